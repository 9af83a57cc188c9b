"""The Spark job with both papers' methods and TextRank keywords: wall time of the real command, start-up
included, against sumy's TextRank with jieba's TF-IDF keywords on the same two cores.

Each run is pinned to its cores, JVM and all, which needs Linux. The peer is timed on the first articles
of the same input, with its start-up, reading and writing left out.
"""

import gc
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import psutil
from corpus import Layout, recombined, write_input
from tables import Row, at_least, at_most
from timing import TEXTSUM

FLAGS = ("--method=bm25_tfpos", "--method=keyword_textrank", "--keyword-method=textrank")
CORES = 2
PEER_ARTICLES = 5000
LAYOUTS: dict[Layout, str] = {
    "one_row_group": "One huge row group",
    "tiny_files": "2,000 tiny files",
    "long_articles": "A few very long articles among short ones",
}


class Run(NamedTuple):
    articles: int
    seconds: float
    peak_mb: float  # Resident memory of the driver, the JVM and the workers together.

    @property
    def rate(self) -> float:
        return self.articles / self.seconds


class Bench:
    """Makes each input, and each measurement, once. `articles` is the smaller size; the larger is tenfold."""

    def __init__(self, corpus: Path, work: Path, articles: int = 100_000) -> None:
        self.corpus, self.work, self.articles = corpus, work, articles
        self.runs: dict[tuple[int, Layout, int], Run] = {}
        self.peer_rate = cache(lambda: peer_rate(corpus, min(articles, PEER_ARTICLES)))

    def run(self, articles: int, layout: Layout = "split", cores: int = CORES) -> Run:
        if not self.runs:  # Compile the kernels, and bring Spark's jars into the page cache.
            time_job(write_input(self.corpus, self.work / "warm-up", 100), self.work / "out", CORES)
        if (key := (articles, layout, cores)) not in self.runs:
            source = write_input(self.corpus, self.work / "in", articles, layout)
            self.runs[key] = time_job(source, self.work / "out", cores)
            shutil.rmtree(source)
        return self.runs[key]


def _pin(cores: int) -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])


def time_job(source: Path, output: Path, cores: int) -> Run:
    command = [sys.executable, *TEXTSUM, "summarize", str(source), str(output), *FLAGS]
    start, peak = time.perf_counter(), 0
    job = psutil.Popen(command, stdout=subprocess.DEVNULL, preexec_fn=lambda: _pin(cores))
    while True:
        with suppress(psutil.Error):  # A process may end between being listed and being measured.
            peak = max(
                peak, sum(process.memory_info().rss for process in [job, *job.children(recursive=True)])
            )
        with suppress(psutil.TimeoutExpired):
            status = job.wait(0.5)
            break
    seconds = time.perf_counter() - start
    if status:
        raise subprocess.CalledProcessError(status, command)
    articles = json.loads((output / "_manifest.json").read_bytes())["counts"]["articles"]
    shutil.rmtree(output)
    return Run(articles, seconds, peak / 2**20)


def _run_peer(text: str) -> tuple[list[str], list[str]]:
    from peers import KEYWORD_FINDERS, SENTENCE_RANKERS  # Late: their models would weigh on earlier rows.

    return SENTENCE_RANKERS["sumy TextRank"](text)[:3], KEYWORD_FINDERS["jieba TF-IDF"](text)


def peer_rate(corpus: Path, articles: int) -> float:
    """Articles a second, from two processes."""
    texts = [text for batch in recombined(corpus, articles) for text in batch.to_pylist()]
    _run_peer(texts[0])  # Forked processes start with it loaded.
    gc.freeze()  # Their collectors are not to search the other benchmarks' objects.
    with get_context("fork").Pool(CORES, _pin, [CORES]) as pool:
        start = time.perf_counter()
        pool.map(_run_peer, texts, chunksize=20)
        return articles / (time.perf_counter() - start)


def _against_peer(bench: Bench, articles: int, target: int) -> Row:
    run, peer = bench.run(articles), bench.peer_rate()
    what = f"The Spark job with the papers' methods, {articles:,} articles, against sumy and jieba"
    detail = f"{run.seconds:.1f} s, {run.rate:,.0f} articles a second against {peer:,.0f}"
    return at_least(what, run.rate / peer, target, detail)


def _seconds(run: Run, other: Run) -> str:
    return f"{run.seconds:.1f} s against {other.seconds:.1f} s"


def smaller_input(bench: Bench) -> Iterator[Row]:
    yield _against_peer(bench, bench.articles, 8)


def larger_input(bench: Bench) -> Iterator[Row]:
    small, large = bench.run(bench.articles), bench.run(10 * bench.articles)
    yield _against_peer(bench, 10 * bench.articles, 16)
    yield at_most(
        "Time for ten times the articles", large.seconds / small.seconds, 10, _seconds(large, small)
    )
    memory = f"{large.peak_mb:,.0f} MB against {small.peak_mb:,.0f} MB"
    yield at_most("Peak memory for ten times the articles", large.peak_mb / small.peak_mb, 1.25, memory)


def two_cores_against_one(bench: Bench) -> Iterator[Row]:
    one, two = bench.run(bench.articles, cores=1), bench.run(bench.articles)
    what = f"Two cores against one, {bench.articles:,} articles"
    yield at_least(what, one.seconds / two.seconds, 1.7, _seconds(two, one))


def awkward_layouts(bench: Bench) -> Iterator[Row]:
    for layout, what in LAYOUTS.items():
        run, split = bench.run(bench.articles, layout), bench.run(bench.articles)
        slower = run.seconds / split.seconds
        yield at_most(f"{what}, against well-split input", slower, 1.5, _seconds(run, split))


GROUPS = {
    "spark": smaller_input,
    "large": larger_input,
    "cores": two_cores_against_one,
    "layouts": awkward_layouts,
}
