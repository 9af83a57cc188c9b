"""Scoring pairs a batch at a time. This runs on the executors."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textsum_core import rouge
from textsum_core.compiled import Floats
from textsum_jobs.evaluation.matching import Pair

METRICS = (*rouge.METRICS, "keywords")
PARTS = rouge.Score._fields
COLUMNS = tuple((metric, part) for metric in METRICS for part in PARTS)
BATCH_PAIRS = 2_000
BATCH_CHARS = 1_000_000


@dataclass
class Batch:
    """`values` has a row for each pair, and the COLUMNS; NaN where there was nothing to score against."""

    pairs: list[Pair]
    values: Floats

    def __reduce__(self) -> tuple[Any, ...]:
        # Spark stores batches between passes, and pickle is several times slower with named tuples.
        return _restored, (list(map(tuple, self.pairs)), self.values)

    def rows_by_method(self) -> dict[str, NDArray[np.intp]]:
        rows: dict[str, list[int]] = {}
        for row, pair in enumerate(self.pairs):
            rows.setdefault(pair.method, []).append(row)
        return {method: np.array(own) for method, own in rows.items()}

    def differences(self, rows: Iterable[int], baseline_rows: Iterable[int]) -> Floats:
        """Scores less the baseline's, for the articles that both have."""
        baseline = {self.pairs[row][:2]: row for row in baseline_rows}
        twins = [(row, baseline[key]) for row in rows if (key := self.pairs[row][:2]) in baseline]
        own, other = np.array(twins, np.intp).reshape(-1, 2).T
        return self.values[own] - self.values[other]


def _restored(pairs: list[tuple[Any, ...]], values: Floats) -> Batch:
    return Batch(list(map(Pair._make, pairs)), values)


def status_of(summary: str | None) -> str:
    return "failed" if summary is None else "ok" if summary.strip() else "empty"


def scored(articles: Iterable[Sequence[Pair]], unit: rouge.Unit, keywords_at: int) -> Iterator[Batch]:
    """An article's pairs stay in one batch, so that methods can be compared within it."""
    pairs: list[Pair] = []
    chars = 0
    for article in articles:
        pairs += article
        for pair in article:
            chars += len(pair.summary or "") + sum(map(len, pair.references))
        if len(pairs) >= BATCH_PAIRS or chars >= BATCH_CHARS:
            yield _score(pairs, unit, keywords_at)
            pairs, chars = [], 0
    if pairs:
        yield _score(pairs, unit, keywords_at)


def _score(pairs: list[Pair], unit: rouge.Unit, keywords_at: int) -> Batch:
    values = np.full((len(pairs), len(COLUMNS)), np.nan)
    rows = [row for row, pair in enumerate(pairs) if pair.references]
    scores = rouge.score_many(
        [pairs[row].summary for row in rows], [pairs[row].references for row in rows], unit
    )
    values[rows, : -len(PARTS)] = np.concatenate(list(scores.values())).T
    for row, pair in enumerate(pairs):
        if pair.reference_keywords and pair.keywords is not None:
            values[row, -len(PARTS) :] = rouge.score_keywords(
                pair.keywords, pair.reference_keywords, keywords_at
            )
    return Batch(pairs, values)
