"""Show the first few results in OUTPUT, and the counts of the run that wrote it.

A local folder is read without starting Spark.

examples:
  textsum show out
  textsum show out --articles 20
  textsum show out --status error
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, get_args

from textsum_core.columns import RESULT_COLUMNS
from textsum_core.errors import InputError
from textsum_core.resources import read_local
from textsum_core.results import Status
from textsum_jobs.config import is_uri
from textsum_jobs.settings import SparkSettings
from textsum_jobs.terminal import print_facts, printable

SETTINGS = (SparkSettings,)

Row = dict[str, Any]
_LONGEST_VALUE = 80


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("output", metavar="OUTPUT", help="what summarize wrote, or one day of nightly's")
    parser.add_argument("--articles", type=int, default=5, metavar="N", help="how many to show (default: 5)")
    parser.add_argument("--status", choices=get_args(Status), help="show only rows with this status")


def run(arguments: argparse.Namespace, spark_settings: SparkSettings) -> int:
    from textsum_jobs.overview import causes_of, facts_of

    if arguments.articles < 0:
        raise InputError("--articles must be 0 or more")
    manifest, rows = (
        _from_spark(arguments, spark_settings) if is_uri(arguments.output) else _from_disk(arguments)
    )
    for article in islice(_by_article(rows, list(manifest["counts"]["methods"])), arguments.articles):
        _print_article(article)
    print_facts([*facts_of(manifest), ("written", manifest["created"]), ("output", arguments.output)])
    for cause in causes_of(manifest):
        print(printable(cause))
    return 0


def _checked(manifest: Row | None, folder: str) -> Row:
    from textsum_jobs.manifest import SUMMARIES

    if manifest is None or manifest["kind"] != SUMMARIES:
        raise InputError(f"{folder} is not an output of `textsum summarize`, or one day of `textsum nightly`")
    return manifest


def _from_disk(arguments: argparse.Namespace) -> tuple[Row, Iterator[Row]]:
    import pyarrow.parquet as pq

    from textsum_jobs.manifest import NAME, decode

    folder = Path(arguments.output).expanduser()
    if not folder.exists():
        raise InputError(f"{folder} does not exist")
    found = decode(read_local(str(folder / NAME)), str(folder)) if (folder / NAME).exists() else None
    manifest = _checked(found, arguments.output)

    def rows() -> Iterator[Row]:
        for name in manifest["files"]:
            for batch in pq.ParquetFile(folder / name).iter_batches(256):
                statuses = batch["status"].to_pylist()
                yield from batch.filter(
                    [arguments.status in (None, status) for status in statuses]
                ).to_pylist()

    return manifest, rows()


def _from_spark(arguments: argparse.Namespace, settings: SparkSettings) -> tuple[Row, Iterator[Row]]:
    from textsum_jobs.filesystem import FileSystem, literal_reader
    from textsum_jobs.publishing import read_manifest
    from textsum_jobs.session import spark_session

    with spark_session(settings, "show", arguments.verbose) as spark:
        fs = FileSystem(spark)
        folder = fs.qualified(arguments.output)
        manifest = _checked(read_manifest(fs, folder), arguments.output)
        frame = literal_reader(spark).parquet(folder)
        frame = frame.where(frame["status"] == arguments.status) if arguments.status else frame
        rows = frame.take(min(arguments.articles * len(manifest["counts"]["methods"]), 2**31 - 2))
        return manifest, (row.asDict() for row in rows)


def _by_article(rows: Iterator[Row], methods: list[str]) -> Iterator[list[Row]]:
    """An article's rows are adjacent, in the order of the methods; ids may repeat."""
    article: list[Row] = []
    for row in rows:
        if article and (
            row["id"] != article[-1]["id"]
            or methods.index(row["method"]) <= methods.index(article[-1]["method"])
        ):
            yield article
            article = []
        article.append(row)
    if article:
        yield article


def _print_article(rows: list[Row]) -> None:
    kept = {name: value for name, value in rows[0].items() if name not in RESULT_COLUMNS}
    facts: list[tuple[str, object]] = [(name, str(value)[:_LONGEST_VALUE]) for name, value in kept.items()]
    for row in rows:
        facts.append(
            (
                row["method"],
                row["summary"] if row["status"] == "ok" else f"({row['status']}: {row['detail']})",
            )
        )
    if keywords := next((row["keywords"] for row in rows if row["keywords"]), None):
        facts.append(("keywords", "、".join(keywords)))
    print_facts((name, " ".join(str(value).split())) for name, value in facts)
    print()
