"""The main job: read a list of files, summarize them into a folder, and check what was written."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from pyspark.sql import SparkSession

from textsum_core.columns import TableSettings, article_columns
from textsum_core.resources import Resources
from textsum_jobs import manifest
from textsum_jobs.counts import commonest_causes, count_rows
from textsum_jobs.errors import RunError
from textsum_jobs.filesystem import Entry, FileSystem, literal_reader
from textsum_jobs.manifest import Manifest
from textsum_jobs.progress import progress
from textsum_jobs.reading.table import naming_corrupt_file, read_table
from textsum_jobs.settings import FileSettings
from textsum_jobs.transform import prepare, python_stage, summarize_articles

KIND = manifest.SUMMARIES
# Only these columns repeat; for the rest, trying a dictionary first is wasted work.
_WRITE_OPTIONS = {"parquet.enable.dictionary": "false"} | {
    f"parquet.enable.dictionary#{name}": "true" for name in ("method", "status", "detail")
}


def preload(settings: TableSettings) -> None:
    """Load the summarizer on another core while the JVM starts."""
    _in_background(lambda: prepare(settings, Resources.load(settings)))


def _in_background(work: Callable[[], object]) -> None:
    """For work that only saves time later. The job meets any failure again, and reports it then."""
    threading.Thread(target=_quietly, args=[work]).start()


def _quietly(work: Callable[[], object]) -> None:
    with suppress(Exception):
        work()


class SummaryJob:
    """Settings and resources, loaded once for any number of inputs."""

    def __init__(self, spark: SparkSession, settings: TableSettings, file_settings: FileSettings) -> None:
        self.spark, self.settings, self.file_settings = spark, settings, file_settings
        self.resources = Resources.load(settings, FileSystem(spark).read_resource)
        self._broadcast: Any = None

    def _start_workers(self) -> None:
        """Python workers take a second to load, and the cores are idle while the driver plans."""
        context = self.spark.sparkContext
        context.parallelize([], context.defaultParallelism).mapPartitions(
            python_stage(self.settings, self._broadcast)
        ).collect()

    def recipe(self) -> dict[str, Any]:
        """The manifest's entries for all that moves a result but the input, as JSON reads them back."""
        settings = [
            msgspec.json.decode(msgspec.json.encode(part)) for part in (self.settings, self.file_settings)
        ]
        return {
            "settings": settings[0] | settings[1],
            "hashes": self.resources.hashes(),
            "versions": manifest.versions(self.spark.version),
        }

    def write(self, files: Sequence[Entry], folder: str, root: str = "") -> Manifest:
        """Summarize exactly these files into a folder that does not exist, and return its manifest.

        Raises RunError if a row is missing or none is usable. File names are recorded relative to `root`.
        """
        spark, methods = self.spark, self.settings.method
        if self._broadcast is None:
            prepare(self.settings, self.resources)
            self._broadcast = spark.sparkContext.broadcast(self.resources)
            _in_background(self._start_workers)
        started = time.perf_counter()
        source = spark, files, article_columns(self.settings, self.file_settings), self.file_settings
        table = read_table(*source)
        summaries = summarize_articles(table.frame, self.settings, self._broadcast)
        planned = time.perf_counter()
        with progress(spark, f"Summarizing {table.rows:,} articles"), naming_corrupt_file(*source):
            summaries.write.options(**_WRITE_OPTIONS).parquet(folder)
        summarized = time.perf_counter()

        written = literal_reader(spark).schema(summaries.schema).parquet(folder)
        counts = count_rows(written, methods)
        counts["malformed"] = table.malformed
        for method, by_status in counts["methods"].items():
            if (rows := sum(by_status.values())) != table.rows:
                raise RunError(
                    f"the input has {table.rows:,} rows but {method} has {rows:,}; did a file change?"
                )
        causes = commonest_causes(written) if counts["status"]["ok"] < counts["rows"] else []
        if counts["rows"] and not counts["status"]["ok"]:
            tally = ", ".join(
                f"{rows:,} {status}" for status, rows in counts["methods"][methods[0]].items() if rows
            )
            hint = (
                "; see --encoding" if causes[0]["status"] == "bad_encoding" else "; is --text-column right?"
            )
            hint = "" if causes[0]["status"] in ("error", "too_long") or "--" in causes[0]["detail"] else hint
            raise RunError(f"no row is usable ({tally}): {causes[0]['detail']}{hint}")
        finished = time.perf_counter()
        timings = {
            "plan": planned - started,
            "summarize": summarized - planned,
            "check": finished - summarized,
            "total": finished - started,
        }
        return self.recipe() | {
            "input": manifest.describe_input(files, root),
            "schema": {field.name: field.dataType.simpleString() for field in summaries.schema},
            "counts": counts,
            "causes": causes,
            "timings": {f"{step}_seconds": round(seconds, 3) for step, seconds in timings.items()},
        }
