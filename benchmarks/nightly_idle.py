"""A nightly run that has nothing to do, in wall time, against Spark's start-up alone."""

import json
import shutil
import time
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from tables import Row
from timing import TEXTSUM, best_seconds, python

FILES_A_DAY = 24
A_FEW_SECONDS = 5
START_SPARK = """
from textsum_jobs.session import spark_session
from textsum_jobs.settings import SparkSettings
with spark_session(SparkSettings(), "nothing"):
    pass
"""


def measure(work: Path, days: int, rounds: int) -> Iterator[Row]:
    crawl, table = work / "crawl", work / "table"
    nightly = partial(python, *TEXTSUM, "nightly", crawl, table)
    names = [f"dt={date(2024, 1, 1) + timedelta(step)}" for step in range(days)]
    (crawl / names[0]).mkdir(parents=True)
    for number in range(FILES_A_DAY):
        articles = pa.table({"id": [number], "text": ["河西大桥今天正式通车。"]})
        pq.write_table(articles, crawl / names[0] / f"part-{number}.parquet")
    nightly()
    # Copies keep their files' times, so a copied day is up to date.
    for name in names[1:]:
        for root in (crawl, table):
            shutil.copytree(root / names[0], root / name)

    def idle() -> None:
        if (counts := json.loads(nightly())["counts"])["up_to_date"] != days:
            raise RuntimeError(f"the run had something to do: {counts}")

    works: dict[str, Callable[[], object]] = {"start": partial(python, "-c", START_SPARK), "idle": idle}
    start, whole = best_seconds(works, rounds, time.perf_counter).values()
    yield Row(
        f"A nightly run with nothing to do, over {days} days of {FILES_A_DAY} files",
        f"{whole - start:.1f} s more than Spark's start-up: {whole:.1f} s against {start:.1f} s",
        f"at most {A_FEW_SECONDS} s more",
        whole - start <= A_FEW_SECONDS,
    )
