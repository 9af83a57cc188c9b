"""Rerun paper A's table 1 and paper B's tables 1 to 4 on CORPUS, and test their claims.

CORPUS is a table of articles with reference summaries. Each table is run under its paper's length budget,
and again at an equal --max-chars. The method wmd is left out unless --vectors is given.
OUTPUT becomes a folder with tables.md, which is also printed, and tables.json.

examples:
  textsum papers articles.parquet tables
  textsum papers articles.parquet tables --vectors vectors.txt --overwrite
"""

import argparse

from msgspec import to_builtins

from textsum_core.settings import Section
from textsum_jobs.evaluation.settings import ScoringSettings
from textsum_jobs.settings import FileSettings, SparkSettings, article_settings

SETTINGS = (article_settings("vectors"), ScoringSettings, FileSettings, SparkSettings)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="CORPUS", help="file, folder or glob; a path or a URI")
    parser.add_argument("output", metavar="OUTPUT", help="folder to create; a path or a URI")
    parser.add_argument("--overwrite", action="store_true", help="replace an earlier output of this command")


def run(
    arguments: argparse.Namespace,
    settings: Section,
    scoring: ScoringSettings,
    file_settings: FileSettings,
    spark_settings: SparkSettings,
) -> int:
    from textsum_jobs.filesystem import FileSystem
    from textsum_jobs.papers.job import KIND, rerun
    from textsum_jobs.publishing import Staging
    from textsum_jobs.reading.files import find_input
    from textsum_jobs.session import spark_session

    with spark_session(spark_settings, "papers", arguments.verbose) as spark:
        fs = FileSystem(spark)
        source = find_input(fs, arguments.corpus)
        with Staging(fs, arguments.output, KIND, arguments.overwrite, source.roots) as staging:
            tables, manifest = rerun(
                spark, source.files, to_builtins(settings), scoring, file_settings, staging.path
            )
            staging.publish(manifest)
    print(tables, end="")
    return 0
