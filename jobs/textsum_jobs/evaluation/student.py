"""Student's t distribution. These two functions are all that SciPy would be shipped to every executor for."""

from functools import cache
from math import exp, isinf, lgamma, log, log1p


def two_sided_p(t: float, freedom: int) -> float:
    """The chance of a statistic at least as far from 0 as `t`."""
    if isinf(t):
        return 0.0
    a, b, ratio = freedom / 2, 0.5, t * t / freedom
    if ratio == 0:
        return 1.0
    x = 1 / (1 + ratio)
    factor = exp(lgamma(a + b) - lgamma(a) - lgamma(b) - (a + b) * log1p(ratio) + b * log(ratio))
    if x < (a + 1) / (a + b + 2):
        return factor / (a * _beta_fraction(a, b, x))
    return 1 - factor / (b * _beta_fraction(b, a, ratio * x))


@cache
def critical_value(freedom: int) -> float:
    """The half-width of a 95% interval, in standard errors."""
    low, high = 1.9, 13.0
    for _ in range(45):
        middle = (low + high) / 2
        low, high = (middle, high) if two_sided_p(middle, freedom) > 0.05 else (low, middle)
    return high


def _beta_fraction(a: float, b: float, x: float) -> float:
    """The incomplete beta function's continued fraction (DLMF 8.17.22), summed from its tail."""
    value = 1.0
    for m in range(200, -1, -1):
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        value = 1 + odd / (1 + even / value)
    return value
