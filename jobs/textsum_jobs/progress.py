"""Progress of Spark's work: a bar on a terminal, and a plain line now and then in a log."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from pyspark.sql import SparkSession

from textsum_jobs.terminal import log, printable

_BAR_SECONDS = 0.25
_LOG_SECONDS = 30


@contextmanager
def progress(spark: SparkSession, label: str) -> Iterator[None]:
    """Show how many of the running stages' tasks are done, while the block runs."""
    if not sys.stderr.isatty():
        log(label)
        with _watching(spark, _LOG_SECONDS, lambda done, total: log(f"{label}: {done} of {total} tasks")):
            yield
        return

    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
    )
    console = Console(stderr=True)
    with bars.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(printable(label), total=None)
        with _watching(
            spark, _BAR_SECONDS, lambda done, total: bar.update(task, completed=done, total=total)
        ):
            yield


@contextmanager
def _watching(spark: SparkSession, seconds: float, report: Callable[[int, int], None]) -> Iterator[None]:
    tracker = spark.sparkContext.statusTracker()
    finished = threading.Event()

    def watch() -> None:
        with suppress(Exception):  # If Spark has gone, the main thread says why.
            while not finished.wait(seconds):
                stages = [stage for stage in map(tracker.getStageInfo, tracker.getActiveStageIds()) if stage]
                if stages:
                    report(
                        sum(stage.numCompletedTasks for stage in stages),
                        sum(stage.numTasks for stage in stages),
                    )

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
