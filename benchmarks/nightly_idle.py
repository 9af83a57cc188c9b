"""Time a nightly run that has nothing to do, against Spark's start-up alone.

python benchmarks/nightly_idle.py [--days 365] [--files 24]
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

START_SPARK = """
from textsum_jobs.session import spark_session
from textsum_jobs.settings import SparkSettings
with spark_session(SparkSettings(), "nothing"):
    pass
"""


def measure(days: int = 365, files: int = 24, repeats: int = 3) -> dict[str, float]:
    """The best wall-clock seconds of each, over `days` up-to-date days of `files` input files."""
    with tempfile.TemporaryDirectory() as folder:
        crawl, table = Path(folder, "crawl"), Path(folder, "table")
        nightly = ["-m", "textsum_jobs", "nightly", str(crawl), str(table)]
        names = [f"dt={date(2024, 1, 1) + timedelta(step)}" for step in range(days)]
        (crawl / names[0]).mkdir(parents=True)
        for number in range(files):
            articles = pa.table({"id": [number], "text": ["河西大桥今天正式通车。"]})
            pq.write_table(articles, crawl / names[0] / f"part-{number}.parquet")
        _timed(nightly)
        # Copies keep their files' times, so a copied day is up to date.
        for name in names[1:]:
            for root in (crawl, table):
                shutil.copytree(root / names[0], root / name)
        start_up, idle = [], []
        for _ in range(repeats):
            start_up.append(_timed(["-c", START_SPARK])[0])
            seconds, printed = _timed(nightly)
            if (counts := json.loads(printed)["counts"])["up_to_date"] != days:
                raise RuntimeError(f"the run had something to do: {counts}")
            idle.append(seconds)
    return {
        "days": days,
        "files_per_day": files,
        "spark_start_up_seconds": min(start_up),
        "idle_run_seconds": min(idle),
        "beyond_start_up_seconds": min(idle) - min(start_up),
    }


def _timed(arguments: list[str]) -> tuple[float, bytes]:
    started = time.perf_counter()
    finished = subprocess.run([sys.executable, *arguments], capture_output=True)
    if finished.returncode:
        raise RuntimeError(finished.stderr.decode())
    return time.perf_counter() - started, finished.stdout


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--files", type=int, default=24, help="input files a day")
    parser.add_argument("--repeats", type=int, default=3)
    for name, figure in measure(**vars(parser.parse_args())).items():
        print(f"{name:<24} {round(figure, 1)}")
