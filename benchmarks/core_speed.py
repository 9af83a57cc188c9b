"""The Python interface on one core, in CPU time, against bare `rjieba.cut` on the same texts."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

import rjieba
from corpus import sample_texts
from tables import Row, at_most
from timing import best_seconds

from textsum_core import Summarizer

# Settings, and the most that they may cost as a multiple of segmentation alone.
SETUPS = {
    "`bm25_tfpos` with TextRank keywords": ({"method": "bm25_tfpos", "keyword_method": "textrank"}, 2),
    "`keyword_textrank` with TextRank keywords": (
        {"method": "keyword_textrank", "keyword_method": "textrank"},
        2,
    ),
    "The defaults": ({}, 5),
}


def one_by_one(function: Callable[[str], object], texts: list[str]) -> None:
    deque(map(function, texts), maxlen=0)


def measure(corpus: Path, others: Mapping[str, Path | None], chars: int, rounds: int) -> Iterator[Row]:
    """`others` are corpora of other kinds of text. At most about `chars` characters of each are used."""
    texts = sample_texts(corpus, chars)
    kinds = {kind: sample_texts(path, chars) for kind, path in others.items() if path}
    works: dict[tuple[str, str], Callable[[], object]] = {("cut", ""): partial(one_by_one, rjieba.cut, texts)}
    for name, (settings, _) in SETUPS.items():
        summarizer = Summarizer(**settings)
        works["batch", name] = partial(summarizer.summarize_many, texts)
        works["single", name] = partial(one_by_one, summarizer.summarize, texts)
        works |= {(kind, name): partial(summarizer.summarize_many, some) for kind, some in kinds.items()}
        for some in (texts, *kinds.values()):
            summarizer.summarize_many(some[:50])
    seconds = best_seconds(works, rounds)

    def against(what: str, key: tuple[str, str], base: tuple[str, str], target: float) -> Row:
        rates = (
            f"{len(texts) / seconds[key]:,.0f} articles a second against {len(texts) / seconds[base]:,.0f}"
        )
        return at_most(what, seconds[key] / seconds[base], target, rates)

    def microseconds_a_character(key: tuple[str, str], some: list[str]) -> float:
        return 1e6 * seconds[key] / sum(map(len, some))

    for name, (_, target) in SETUPS.items():
        yield against(f"{name}: `summarize_many` against `rjieba.cut`", ("batch", name), ("cut", ""), target)
    for kind in others:
        if kind not in kinds:
            yield Row(f"Cost per character of {kind} text", f"not measured: give --{kind.lower()}")
            continue
        for name in SETUPS:
            cost = microseconds_a_character((kind, name), kinds[kind])
            usual = microseconds_a_character(("batch", name), texts)
            what = f"{name}: cost per character of {kind} text"
            yield at_most(what, cost / usual, 1.5, f"{cost:.2f} µs against {usual:.2f} µs")
    for name in SETUPS:
        yield against(f"{name}: `summarize` against `summarize_many`", ("single", name), ("batch", name), 3)
