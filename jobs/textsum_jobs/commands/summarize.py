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

SETTINGS = (TableSettings, FileSettings, SparkSettings)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT", help="file, folder or glob; a path or a URI")
    parser.add_argument("output", metavar="OUTPUT", help="folder to create; a path or a URI")
    parser.add_argument("--overwrite", action="store_true", help="replace an earlier output of this command")
