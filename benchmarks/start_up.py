"""The command's start, in wall time, against a Python that only imports NumPy and the segmenter."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from corpus import sample_texts
from tables import Row, at_most
from timing import TEXTSUM, best_seconds, python

FLOOR = "import numpy, rjieba"


def measure(corpus: Path, work: Path, rounds: int) -> Iterator[Row]:
    texts = sorted(sample_texts(corpus, 100_000), key=len)
    article = work / "article.txt"
    article.write_text(texts[len(texts) // 2], "utf-8")
    commands = {
        "`textsum text` on one article, warm": ((*TEXTSUM, "text", article), 4),
        "`textsum --help`": ((*TEXTSUM, "--help"), 2),
        "`textsum summarize --help`": ((*TEXTSUM, "summarize", "--help"), 2),
    }
    works = {what: partial(python, *arguments) for what, (arguments, _) in commands.items()}
    # One round more, as the first may compile.
    seconds = best_seconds(works | {FLOOR: partial(python, "-c", FLOOR)}, rounds + 1, time.perf_counter)
    for what, (_, target) in commands.items():
        detail = f"{seconds[what]:.2f} s against {seconds[FLOOR]:.2f} s"
        yield at_most(f"{what}, against `{FLOOR}`", seconds[what] / seconds[FLOOR], target, detail)
