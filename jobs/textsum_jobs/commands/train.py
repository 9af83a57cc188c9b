"""Fit `learned` to your own articles, and write MODEL for --model to load.

Each of PAIRS is a table of articles with reference summaries or keywords, and counts as much as any other.
A fifth of the articles is held out, to score a trial model beside the bundled one. MODEL is then fitted to
all of them. Needs the train extra.

examples:
  textsum train articles.parquet summary.json
  textsum train news.parquet blogs.jsonl keywords.json --target keywords
  textsum summarize crawl out --model summary.json --model keywords.json
"""

import argparse

from textsum_core.settings import Section
from textsum_jobs.settings import FileSettings, SparkSettings, article_settings
from textsum_jobs.terminal import printable
from textsum_jobs.training.settings import TrainSettings

SETTINGS = (TrainSettings, article_settings(), FileSettings, SparkSettings)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pairs", metavar="PAIRS...", nargs="+", help="files, folders or globs; paths or URIs")
    parser.add_argument("output", metavar="MODEL", help="file to create, on this machine")
    parser.add_argument("--overwrite", action="store_true", help="replace an earlier model")


def run(
    arguments: argparse.Namespace,
    training: TrainSettings,
    articles: Section,
    file_settings: FileSettings,
    spark_settings: SparkSettings,
) -> int:
    from msgspec import to_builtins

    from textsum_core.columns import TableSettings
    from textsum_core.resources import Resources
    from textsum_core.settings import resolve
    from textsum_core.training.trainer import check_installed
    from textsum_jobs.filesystem import FileSystem
    from textsum_jobs.session import spark_session
    from textsum_jobs.training.job import train
    from textsum_jobs.training.model_output import ModelOutput
    from textsum_jobs.training.pairs import read_pairs

    check_installed()
    settings = resolve(TableSettings, to_builtins(articles))
    output = ModelOutput(arguments.output, arguments.overwrite)
    with spark_session(spark_settings, "train", arguments.verbose) as spark:
        resources = Resources.load(settings, FileSystem(spark).read_resource)
        target, sources = read_pairs(spark, arguments.pairs, training, settings, file_settings)
    model, report = train(target, sources, training, settings, resources)
    output.write(model.content)
    print(f"{report}\n\nUse it with --model {printable(arguments.output)}")
    return 0
