"""What a partition sends to the driver: integer sums of a fixed size, however many articles it held."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, fields

import numpy as np
from numpy.typing import NDArray

from textsum_jobs.evaluation.batches import COLUMNS, Batch, status_of
from textsum_jobs.evaluation.matching import Ledger
from textsum_jobs.evaluation.moments import Moments

HEADLINE = COLUMNS.index(("rouge-2", "f1"))
STEPS = 10_000  # The median and the length chart need the headline score to four decimals only.
_BANDS_PER_DOUBLING = 3
_BANDS = 32 * _BANDS_PER_DOUBLING


@dataclass(frozen=True)
class MethodTally:
    scores: Moments
    statuses: Counter[str]
    chars: int
    # These two leave out failed and empty summaries.
    histogram: NDArray[np.int64]
    length_bands: NDArray[np.int64]  # Articles, their characters and their headline scores in STEPS.

    @classmethod
    def of(cls, batch: Batch, rows: NDArray[np.intp]) -> "MethodTally":
        summaries = [batch.pairs[row].summary for row in rows.tolist()]
        statuses = list(map(status_of, summaries))
        lengths = np.array([len(summary or "") for summary in summaries])
        headline = batch.values[rows, HEADLINE]
        written = (np.array(statuses) == "ok") & ~np.isnan(headline)
        steps = np.rint(headline[written] * STEPS).astype(np.int64)
        bands = (np.log2(lengths[written]) * _BANDS_PER_DOUBLING + 1e-9).astype(np.int64)
        return cls(
            Moments.of(batch.values[rows]),
            Counter(statuses),
            int(lengths.sum()),
            np.bincount(steps, minlength=STEPS + 1),
            np.array(
                [np.bincount(bands, terms, _BANDS) for terms in (None, lengths[written], steps)], np.int64
            ),
        )

    def __add__(self, other: "MethodTally") -> "MethodTally":
        return MethodTally(*(getattr(self, part.name) + getattr(other, part.name) for part in fields(self)))

    def median(self) -> float:
        return int(np.searchsorted(self.histogram.cumsum(), self.histogram.sum() / 2)) / STEPS


@dataclass
class Tally:
    methods: dict[str, MethodTally] = field(default_factory=dict)
    differences: dict[tuple[str, str], Moments] = field(default_factory=dict)
    ledger: Ledger = field(default_factory=Ledger)

    @classmethod
    def of(cls, batch: Batch, baselines: Mapping[str, list[str]]) -> "Tally":
        """`baselines` names, for a method, those that it is to be tested against."""
        rows = batch.rows_by_method()
        differences = {
            (method, baseline): Moments.of(batch.differences(rows[method].tolist(), rows[baseline].tolist()))
            for method in rows
            for baseline in baselines.get(method, ())
            if baseline in rows
        }
        return cls({method: MethodTally.of(batch, own) for method, own in rows.items()}, differences)

    def __add__(self, other: "Tally") -> "Tally":
        methods, differences = dict(self.methods), dict(self.differences)
        for method, tally in other.methods.items():
            methods[method] = methods[method] + tally if method in methods else tally
        for pair, moments in other.differences.items():
            differences[pair] = differences[pair] + moments if pair in differences else moments
        return Tally(methods, differences, self.ledger + other.ledger)
