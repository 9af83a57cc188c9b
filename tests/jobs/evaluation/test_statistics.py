import random
import statistics
from functools import reduce
from math import atan, pi, sqrt
from operator import add

import numpy as np
import pytest

from textsum_jobs.evaluation.moments import Moments
from textsum_jobs.evaluation.student import critical_value, two_sided_p


def estimate(values):
    return Moments.of(np.array(values, float).reshape(-1, 1)).estimate(0)


@pytest.mark.parametrize("t", [0, 1e-3, 0.5, 1.7, -2.5, 40])
def test_p_matches_the_closed_forms(t):
    assert two_sided_p(t, 1) == pytest.approx(1 - 2 * atan(abs(t)) / pi)
    assert two_sided_p(t, 2) == pytest.approx(1 - abs(t) / sqrt(2 + t * t))
    assert two_sided_p(t, 10**8) == pytest.approx(2 * statistics.NormalDist().cdf(-abs(t)), abs=1e-6)


@pytest.mark.parametrize(("freedom", "printed"), [(1, 12.706), (5, 2.571), (30, 2.042), (10**6, 1.960)])
def test_critical_values_match_the_tables(freedom, printed):
    assert critical_value(freedom) == pytest.approx(printed, abs=5e-4)


def test_students_sleep_data():
    found = estimate(np.array([1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4]) / 10)
    assert found.mean == pytest.approx(0.158)
    assert found.interval == pytest.approx((0.07001, 0.24599), abs=1e-5)
    assert found.p_value == pytest.approx(0.002833, abs=1e-6)


def test_too_few_or_equal_values():
    assert estimate([np.nan]) is None
    assert estimate([0.5, np.nan]) == (1, 0.5, None, None)
    assert estimate([0, 0, 0]) == (3, 0, (0, 0), 1)
    for value in (1 / 3, 0.1, -0.7):
        _, mean, interval, p_value = estimate([value] * 7)
        assert (interval, p_value) == ((mean, mean), 0)


def test_sums_are_the_same_for_any_split_and_never_overflow():
    values = np.random.default_rng(0).uniform(0.5, 1, (70_000, 1))
    whole = Moments.of(values).estimate(0)
    assert whole.mean == pytest.approx(statistics.fmean(values[:, 0]), abs=1e-14)
    for parts in (2, 7, 100):
        pieces = np.array_split(np.random.default_rng(parts).permutation(values), parts)
        random.Random(parts).shuffle(pieces)
        assert reduce(add, map(Moments.of, pieces)).estimate(0) == whole
