"""Each method's best, median and worst article, and where a summary came from."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from textsum_core.text.characters import CLOSERS, FINAL_MARKS, OPENERS, PAUSE_MARKS
from textsum_jobs.evaluation.batches import Batch, status_of
from textsum_jobs.evaluation.matching import Pair
from textsum_jobs.evaluation.tally import HEADLINE

KINDS = ("best", "median", "worst")
SHORTEST_MATCH = 5
CONTEXT_CHARS = 120
LONGEST_SHOWN = 4000
_MARKS = frozenset(FINAL_MARKS + PAUSE_MARKS)
_UP_TO_LAST_MARK = re.compile(f".*[{FINAL_MARKS}{PAUSE_MARKS}][{re.escape(CLOSERS)}]*", re.DOTALL)


class Example(NamedTuple):
    """Ordered by distance from the score that is sought, then by key, so that one is the least everywhere."""

    distance: float
    key: tuple[str, str]
    f1: float
    pair: Pair


Examples = dict[tuple[str, str], Example]


class Piece(NamedTuple):
    text: str
    kind: str  # plain, chosen, or gap for a note of what is left out


def find(batch: Batch, medians: Mapping[str, float]) -> Examples:
    """By method and kind, among the summaries that did not fail and are not empty."""
    found = {}
    written = np.array([status_of(pair.summary) == "ok" for pair in batch.pairs])
    scores = batch.values[:, HEADLINE]
    for method, own in batch.rows_by_method().items():
        rows = own[written[own] & ~np.isnan(scores[own])]
        if not len(rows):
            continue
        for kind, sought in zip(KINDS, (1.0, medians[method], 0.0), strict=True):
            distances = abs(scores[rows] - sought)
            least = float(distances.min())
            key, row = min((_key(batch.pairs[row]), row) for row in rows[distances == least].tolist())
            found[method, kind] = Example(least, key, float(scores[row]), batch.pairs[row])
    return found


def _key(pair: Pair) -> tuple[str, str]:
    return pair.id, pair.day or ""


def nearest(some: Examples, others: Examples) -> Examples:
    return some | {
        slot: min(other, some.get(slot, other), key=lambda e: e[:2]) for slot, other in others.items()
    }


def highlighted(text: str, summary: str) -> list[Piece]:
    """The text in pieces, with the summary's passages marked and long stretches between them cut short.

    It goes by the words rather than by spans, which other systems do not give.
    """
    pieces, done = [], 0
    for start, end in _places(text, summary[:LONGEST_SHOWN]):
        pieces += [*_shortened(text[done:start]), Piece(text[start:end], "chosen")]
        done = end
    return pieces + _shortened(text[done:])


def _places(text: str, summary: str) -> list[tuple[int, int]]:
    places, at, after = [], 0, 0
    while at < len(summary):
        start, length = _longest_match(text, summary[at:], after)
        if length:
            after = start + length
            places.append((start, after + (text[after : after + 1] in _MARKS)))
        at += length or 1
    merged: list[tuple[int, int]] = []
    for start, end in sorted(places):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _longest_match(text: str, rest: str, after: int) -> tuple[int, int]:
    """Where the text has the longest opening of `rest`, and its length; 0 if that may be chance."""
    if not rest[0].isalnum() and rest[0] not in OPENERS:
        return 0, 0
    length = bisect_left(range(1, len(rest) + 1), True, key=lambda size: rest[:size] not in text)
    # The next sentence of the text may happen to open as the summary's next does.
    whole_clauses = _UP_TO_LAST_MARK.match(rest[:length])
    if whole_clauses and length < len(rest) and length - whole_clauses.end() < SHORTEST_MATCH:
        length = whole_clauses.end()
    wanted = re.escape(rest[:length])
    # A short passage counts only where it stands alone, as a heading does.
    pattern = re.compile(wanted if length >= SHORTEST_MATCH else rf"(?<!\w){wanted}(?:(?<!\w)|(?!\w))")
    found = pattern.search(text, after) or pattern.search(text)
    return (found.start(), length) if found else (0, 0)


def _shortened(text: str) -> list[Piece]:
    if len(text) <= 3 * CONTEXT_CHARS:
        return [Piece(text, "plain")] if text else []
    gap = Piece(f"{len(text) - 2 * CONTEXT_CHARS:,} characters left out", "gap")
    return [Piece(text[:CONTEXT_CHARS], "plain"), gap, Piece(text[-CONTEXT_CHARS:], "plain")]
