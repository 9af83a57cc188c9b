"""Summarize each INPUT_ROOT/dt=YYYY-MM-DD/ that is new or has changed, into OUTPUT_ROOT/dt=YYYY-MM-DD/.

A day is published whole or not at all, and a day that fails does not stop the others. The run's summary
goes to stdout, as JSON unless that is a terminal, and with an HTML page to OUTPUT_ROOT/_nightly/_runs/.

examples:
  textsum nightly crawl summaries --config conf/nightly.toml
  textsum nightly crawl summaries --dry-run
  textsum nightly crawl summaries --from 2024-03-01 --to 2024-03-07
  textsum nightly crawl summaries --date 2024-03-05 --force
"""

import argparse
import sys

from textsum_core.columns import TableSettings
from textsum_jobs.nightly.request import Request
from textsum_jobs.nightly.settings import NightlySettings, refuse_name_clash
from textsum_jobs.settings import FileSettings, SparkSettings
from textsum_jobs.terminal import print_facts

SETTINGS = (NightlySettings, TableSettings, FileSettings, SparkSettings)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("input", metavar="INPUT_ROOT", help="folder of days; a path or a URI")
    add("output", metavar="OUTPUT_ROOT", help="the table of summaries; a path or a URI")
    add("--date", metavar="D", action="append", default=[], help="only this day, YYYY-MM-DD; repeatable")
    add("--from", metavar="D", dest="first", help="no day before this")
    add("--to", metavar="D", dest="last", help="no day after this")
    add("--dry-run", action="store_true", help="say what would be done, and write nothing")
    add("--redo-stale", action="store_true", help="also redo the days that were made with other settings")
    add(
        "--force",
        action="store_true",
        help="let a day shrink, redo stale days, and redo the dates given even if they are up to date",
    )


def run(
    arguments: argparse.Namespace,
    nightly: NightlySettings,
    settings: TableSettings,
    file_settings: FileSettings,
    spark_settings: SparkSettings,
) -> int:
    request = Request.from_arguments(arguments)
    refuse_name_clash(nightly, settings)

    from textsum_jobs.job import SummaryJob
    from textsum_jobs.nightly.deadline import Deadline
    from textsum_jobs.nightly.run import Run
    from textsum_jobs.session import spark_session

    with (
        Deadline(nightly.time_limit_minutes) as deadline,
        spark_session(spark_settings, "nightly", arguments.verbose) as spark,
    ):
        summary = Run(SummaryJob(spark, settings, file_settings), nightly, request, deadline).execute()
        if sys.stdout.isatty():
            print_facts(summary.facts())
        else:
            print(summary.as_json(ensure_ascii=True), flush=True)
    return summary.exit_status
