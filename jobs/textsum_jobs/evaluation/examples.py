"""Each method's best, median and worst article, and where a summary came from."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from textsum_jobs.evaluation.batches import Batch, status_of
from textsum_jobs.evaluation.matching import Pair
from textsum_jobs.evaluation.tally import HEADLINE

KINDS = ("best", "median", "worst")
SHORTEST_MATCH = 4
CONTEXT_CHARS = 120
_CLAUSE = re.compile(r"[^，,；;：:。！？!?…\n]+")
_CLOSING_MARKS = re.compile(r"[，,；;：:。！？!?…”’」』]*")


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
    """The text in pieces, with the summary's clauses marked and long stretches between them cut short.

    It goes by the words rather than by spans, which other systems do not give.
    """
    pieces, done = [], 0
    for start, end in _places(text, summary):
        pieces += [*_shortened(text[done:start]), Piece(text[start:end], "chosen")]
        done = end
    return pieces + _shortened(text[done:])


def _places(text: str, summary: str) -> list[tuple[int, int]]:
    places, after = [], 0
    for match in _CLAUSE.finditer(summary):
        clause = match[0].strip().lstrip("”’」』")
        # A clause may stand in the text twice: prefer the place where the same words follow it.
        longer = summary[match.start() : match.end() + 2 * SHORTEST_MATCH].strip()
        attempts = [(longer, after)] if longer.startswith(clause) else []
        if len(clause) >= SHORTEST_MATCH or text.startswith(clause, after):
            attempts += [(clause, after), (clause, 0)]
        start = next((at for wanted, since in attempts if (at := text.find(wanted, since)) >= 0), None)
        if clause and start is not None:
            marks = _CLOSING_MARKS.match(text, start + len(clause))
            after = marks.end() if marks else start + len(clause)
            places.append((start, after))
    merged: list[tuple[int, int]] = []
    for start, end in sorted(places):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _shortened(text: str) -> list[Piece]:
    if len(text) <= 3 * CONTEXT_CHARS:
        return [Piece(text, "plain")] if text else []
    gap = Piece(f"{len(text) - 2 * CONTEXT_CHARS:,} characters left out", "gap")
    return [Piece(text[:CONTEXT_CHARS], "plain"), gap, Piece(text[-CONTEXT_CHARS:], "plain")]
