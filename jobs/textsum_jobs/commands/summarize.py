"""Summarize every article in INPUT on Spark, and write one row per article and method to OUTPUT.

INPUT is a file, a folder or a quoted glob: Parquet, JSON Lines, CSV, TSV or .txt files.
OUTPUT becomes a folder of Parquet files with a _manifest.json.

examples:
  textsum summarize articles.parquet out
  textsum summarize 'crawl/*.jsonl.gz' out --text-column content --keep-column url --overwrite
  textsum summarize news.csv out --encoding gb18030 --method lead --sentences 2
"""

import argparse

from textsum_core.columns import TableSettings
from textsum_jobs.settings import FileSettings, SparkSettings
from textsum_jobs.terminal import log, print_facts

SETTINGS = (TableSettings, FileSettings, SparkSettings)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT", help="file, folder or glob; a path or a URI")
    parser.add_argument("output", metavar="OUTPUT", help="folder to create; a path or a URI")
    parser.add_argument("--overwrite", action="store_true", help="replace an earlier output of this command")


def run(
    arguments: argparse.Namespace,
    settings: TableSettings,
    file_settings: FileSettings,
    spark_settings: SparkSettings,
) -> int:
    from textsum_jobs.filesystem import FileSystem, shown
    from textsum_jobs.job import KIND, SummaryJob, preload
    from textsum_jobs.overview import causes_of, facts_of
    from textsum_jobs.publishing import Staging
    from textsum_jobs.reading.files import find_input
    from textsum_jobs.session import spark_session

    preload(settings)
    with spark_session(spark_settings, "summarize", arguments.verbose) as spark:
        fs = FileSystem(spark)
        source = find_input(fs, arguments.input)
        job = SummaryJob(spark, settings, file_settings)
        with Staging(fs, arguments.output, KIND, arguments.overwrite, source.roots) as staging:
            manifest = job.write(source.files, staging.path)
            staging.publish(manifest)
    for cause in causes_of(manifest):
        log(cause)
    print_facts([*facts_of(manifest), ("output", shown(staging.target))])
    return 0
