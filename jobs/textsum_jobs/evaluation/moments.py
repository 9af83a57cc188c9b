"""Means, intervals and paired tests from sums that come out the same in any order.

Floating-point addition depends on its order, and so on the partitions. Each value is therefore rounded once,
to a multiple of 2**-48, and from there on added as an integer.
"""

from dataclasses import dataclass
from math import inf, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textsum_jobs.evaluation.student import critical_value, two_sided_p

SCALE = 2**48
_ROWS_PER_SUM = 2**14  # So that a sum of values up to 1 fits 64 bits.


class Estimate(NamedTuple):
    """A mean with its 95% t interval and the two-sided p of its being 0. One value gives neither."""

    articles: int
    mean: float
    interval: tuple[float, float] | None
    p_value: float | None


@dataclass(frozen=True)
class Moments:
    """For each column of a table of values from -1 to 1: their number, sum, and sum of squares."""

    sums: NDArray[np.object_]

    @classmethod
    def of(cls, values: NDArray[np.float64]) -> "Moments":
        """NaN stands for a value that was not measured."""
        sums = np.zeros((3, values.shape[1]), object)
        for start in range(0, len(values), _ROWS_PER_SUM):
            part = values[start : start + _ROWS_PER_SUM]
            measured = ~np.isnan(part)
            part = np.where(measured, part, 0)
            terms = np.array([measured, np.rint(part * SCALE), np.rint(part * part * SCALE)], np.int64)
            sums += terms.sum(axis=1).astype(object)
        return cls(sums)

    def __add__(self, other: "Moments") -> "Moments":
        return Moments(self.sums + other.sums)

    def estimate(self, column: int) -> Estimate | None:
        count, total, squares = self.sums[:, column]
        if count == 0:
            return None
        mean = total / (count * SCALE)
        if count == 1:
            return Estimate(count, mean, None, None)
        spread = count * squares * SCALE - total * total
        if spread <= 2 * count * count * SCALE:  # No more than the rounding leaves when all values are equal.
            spread = 0
        error = sqrt(spread / (count * count * (count - 1) * SCALE * SCALE))
        margin = critical_value(count - 1) * error
        t = mean / error if error else inf if mean else 0.0
        return Estimate(count, mean, (mean - margin, mean + margin), two_sided_p(t, count - 1))
