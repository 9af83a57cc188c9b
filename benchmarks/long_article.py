"""One ever longer article through the job's default methods: CPU time, and the process's peak memory."""

import re
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path

from corpus import sample_texts
from tables import Row, at_most
from timing import best_seconds

from textsum_core.columns import TableSettings
from textsum_core.pipeline import Pipeline
from textsum_core.resources import Resources

SIZES = (5_000, 50_000, 500_000)


def _seconds_and_peak_mb(text: str, rounds: int) -> tuple[dict[int, float], float]:
    pipeline = Pipeline(TableSettings(), Resources())

    def summarize(article: str) -> None:
        for (result,) in pipeline.run([article]):
            if result.status != "ok":
                raise RuntimeError(f"{len(article):,} characters gave {result.status}: {result.detail}")

    summarize(text[: SIZES[1]])
    seconds = best_seconds({size: partial(summarize, text[:size]) for size in SIZES}, rounds)
    # getrusage would count the parent's peak too.
    peak_kb = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return seconds, int(peak_kb) / 1024


def measure(corpus: Path, rounds: int) -> Iterator[Row]:
    Pipeline(TableSettings(), Resources()).warm_up()  # Compiling takes memory of its own.
    joined = "\n".join(sample_texts(corpus, 2 * SIZES[-1]))
    for kind, text in {"with": joined, "without": re.sub(r"[\W_]", "", joined)}.items():
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            long_enough = text * -(-SIZES[-1] // len(text))
            seconds, peak = fresh.submit(_seconds_and_peak_mb, long_enough, rounds).result()
        what = f"One article {kind} punctuation"
        for short, long in pairwise(SIZES):
            detail = f"{1e3 * seconds[long]:,.1f} ms against {1e3 * seconds[short]:,.1f} ms"
            step = f"{what}: {long:,} characters against {short:,}"
            yield at_most(step, seconds[long] / seconds[short], 15, detail)
        yield Row(f"{what}: peak memory", f"{peak:,.0f} MB", "under 1 GB", peak < 1024)
