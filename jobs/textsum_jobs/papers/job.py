"""Rerun every table in one pass over a corpus."""

import json
from collections.abc import Iterable, Iterator, Sequence
from operator import add
from typing import Any

from msgspec import to_builtins
from pyspark.sql import SparkSession
from pyspark.sql import functions as sql

from textsum_core import rouge
from textsum_core.columns import TableSettings, Wanted, article_columns
from textsum_core.errors import InputError
from textsum_core.resources import Resources
from textsum_core.settings import DEFAULT_MAX_CHARS, resolve
from textsum_jobs import manifest
from textsum_jobs.evaluation.metrics import signature_of
from textsum_jobs.evaluation.settings import ScoringSettings
from textsum_jobs.evaluation.tally import Tally
from textsum_jobs.filesystem import Entry, FileSystem
from textsum_jobs.papers import stage, tables
from textsum_jobs.papers.experiments import Plan
from textsum_jobs.progress import progress
from textsum_jobs.reading.part import DETAIL
from textsum_jobs.reading.table import read_table
from textsum_jobs.settings import FileSettings
from textsum_jobs.transform import prepare

KIND = "papers"


def rerun(
    spark: SparkSession,
    files: Sequence[Entry],
    options: dict[str, Any],
    scoring: ScoringSettings,
    file_settings: FileSettings,
    folder: str,
) -> tuple[str, manifest.Manifest]:
    """Write tables.md and tables.json into a folder, and return the first. `options` are the summarizer's."""
    fs = FileSystem(spark)
    common = resolve(TableSettings, options)
    plan = Plan.of(common.max_chars or DEFAULT_MAX_CHARS, with_wmd=common.vectors is not None)
    passes = [(resolve(TableSettings, options, {"keywords": 0}, own), runs) for own, runs in plan.passes()]
    references = Wanted("references", scoring.reference_column, "--reference-column", "texts")
    table = read_table(spark, files, [*article_columns(common, file_settings), references], file_settings)
    resources = Resources.load(common, fs.read_resource)
    for settings, _ in passes:
        prepare(settings, resources)
    rouge.score("桥", "桥")

    title = sql.col("title") if "title" in table.frame.columns else sql.lit(None)
    rows = table.frame.select(
        sql.col("text").cast("binary"),
        title.cast("binary"),
        sql.col("references").cast("array<binary>"),
        DETAIL,
    )
    shipped, baselines, unit = spark.sparkContext.broadcast(resources), plan.baselines(), scoring.unit

    def run(partition: Iterable[Any]) -> Iterator[Tally]:
        return stage.rerun(partition, passes, shipped.value, baselines, unit)

    with progress(spark, f"Rerunning the papers on {table.rows:,} articles"):
        tally = rows.rdd.mapPartitions(run).treeReduce(add) if table.rows else Tally()
    articles = _count_articles(tally)

    reruns, signature = tables.reruns_of(plan, tally), signature_of(scoring)
    heading = f"{articles:,} articles"
    if articles < table.rows:
        heading += f" ({table.rows - articles:,} more have no reference or cannot be read)"
    heading += "" if common.vectors else "; no `wmd`, which needs `--vectors`"
    markdown = f"{heading}. Signature: `{signature}`\n\n{tables.markdown(reruns, plan)}"
    document = {
        "format_version": tables.FORMAT_VERSION,
        "signature": signature,
        "tables": to_builtins(reruns),
    }
    fs.write(f"{folder}/tables.md", markdown.encode())
    fs.write(f"{folder}/tables.json", json.dumps(document, indent=2, allow_nan=False).encode() + b"\n")
    return markdown, {
        "settings": to_builtins(options) | to_builtins(scoring) | to_builtins(file_settings),
        "hashes": resources.hashes(),
        "versions": manifest.versions(spark.version),
        "input": manifest.describe_input(files),
    }


def _count_articles(tally: Tally) -> int:
    if not tally.methods:
        unreadable = tally.ledger.ids.get("unreadable_references")
        cause = f": {unreadable[0]}" if unreadable else "; is --reference-column right?"
        raise InputError(f"no article in CORPUS has a reference{cause}")
    if not any(own.statuses["ok"] for own in tally.methods.values()):
        raise InputError("no article in CORPUS could be summarized; are --text-column and --encoding right?")
    return next(iter(tally.methods.values())).statuses.total()
