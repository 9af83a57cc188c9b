"""The Spark job with both papers' methods and TextRank keywords: wall time of the real command, start-up
included, against sumy's TextRank with jieba's TF-IDF keywords on the same two cores.

    pip install -e '.[bench]'
    python benchmarks/spark_job.py ../shared/corpora/crawl_news.parquet

Each run is pinned to its cores, JVM and all, which needs Linux. The peer is timed on the first articles
of the same input, with its start-up, reading and writing left out.
"""

import argparse
import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from corpus import Layout, recombined, write_input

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


class Row(NamedTuple):
    what: str
    measured: str
    target: str
    met: bool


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
    command = [sys.executable, "-m", "textsum_jobs", "summarize", str(source), str(output), *FLAGS]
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


@cache
def _peer() -> Callable[[str], Any]:
    import jieba.analyse
    from sumy.nlp.tokenizers import Tokenizer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.text_rank import TextRankSummarizer
    from sumy.utils import get_stop_words

    jieba.setLogLevel(logging.ERROR)
    jieba.initialize()
    tokenizer, summarizer = Tokenizer("chinese"), TextRankSummarizer()
    summarizer.stop_words = get_stop_words("chinese")
    return lambda text: (
        [str(sentence) for sentence in summarizer(PlaintextParser.from_string(text, tokenizer).document, 3)],
        jieba.analyse.extract_tags(text, topK=5),
    )


def _run_peer(text: str) -> Any:
    return _peer()(text)


def peer_rate(corpus: Path, articles: int) -> float:
    """Articles a second, from two processes."""
    texts = [text for batch in recombined(corpus, articles) for text in batch.to_pylist()]
    _run_peer(texts[0])  # Forked processes start with it loaded.
    with get_context("fork").Pool(CORES, _pin, [CORES]) as pool:
        start = time.perf_counter()
        pool.map(_run_peer, texts, chunksize=20)
        return articles / (time.perf_counter() - start)


def _against_peer(bench: Bench, articles: int, target: int) -> Row:
    run, peer = bench.run(articles), bench.peer_rate()
    measured = (
        f"{run.rate / peer:.1f}x: {run.seconds:.1f} s, {run.rate:,.0f} articles a second against {peer:,.0f}"
    )
    return Row(
        f"The Spark job, {articles:,} articles", measured, f"at least {target}x", run.rate >= target * peer
    )


def smaller_input(bench: Bench) -> list[Row]:
    return [_against_peer(bench, bench.articles, 8)]


def larger_input(bench: Bench) -> list[Row]:
    small, large = bench.run(bench.articles), bench.run(10 * bench.articles)
    slower, larger = large.seconds / small.seconds, large.peak_mb / small.peak_mb
    memory = f"{larger:.2f}x: {large.peak_mb:,.0f} MB against {small.peak_mb:,.0f} MB"
    return [
        _against_peer(bench, 10 * bench.articles, 16),
        Row("Time for ten times the articles", f"{slower:.1f}x", "at most 10x", slower <= 10),
        Row("Peak memory for ten times the articles", memory, "flat: at most 1.25x", larger <= 1.25),
    ]


def two_cores_against_one(bench: Bench) -> list[Row]:
    one, two = bench.run(bench.articles, cores=1), bench.run(bench.articles)
    gain = one.seconds / two.seconds
    measured = f"{gain:.2f}x: {two.seconds:.1f} s against {one.seconds:.1f} s"
    return [
        Row(f"Two cores against one, {bench.articles:,} articles", measured, "at least 1.7x", gain >= 1.7)
    ]


def awkward_layouts(bench: Bench) -> list[Row]:
    rows = []
    for layout, what in LAYOUTS.items():
        run, split = bench.run(bench.articles, layout), bench.run(bench.articles)
        slower = run.seconds / split.seconds
        measured = f"{slower:.2f}x: {run.seconds:.1f} s against {split.seconds:.1f} s"
        rows.append(Row(what, measured, "within 1.5x of well-split input", slower <= 1.5))
    return rows


MEASUREMENTS = {
    measure.__name__: measure
    for measure in (smaller_input, larger_input, two_cores_against_one, awkward_layouts)
}


def measure(corpus: Path, articles: int = 100_000, only: list[str] | None = None) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(corpus, Path(work), articles)
        for name in only or MEASUREMENTS:
            yield from MEASUREMENTS[name](bench)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path, help="Parquet with the column text")
    parser.add_argument("--articles", type=int, default=100_000, help="the smaller size (default: 100000)")
    parser.add_argument("--only", action="append", choices=MEASUREMENTS, help="repeatable (default: all)")
    arguments = parser.parse_args()
    print("| What | Measured | Target | Met |\n|---|---|---|---|")
    for row in measure(arguments.corpus, arguments.articles, arguments.only):
        print(f"| {row.what} | {row.measured} | {row.target} | {'yes' if row.met else 'no'} |", flush=True)


if __name__ == "__main__":
    main()
