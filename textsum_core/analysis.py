"""One batch, with the results that several methods need, each worked out once."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import numpy as np

from textsum_core.compiled import Floats, Ints, kernel
from textsum_core.resources import Resources
from textsum_core.settings import Settings
from textsum_core.text.batch import Batch

ArgumentsP = ParamSpec("ArgumentsP")
ResultT = TypeVar("ResultT")


SEAMS = ("", " ", ".", ". ", "。", "…")
# BLANK_SEAM can be added to PERIOD.
BLANK_SEAM, PERIOD, FULL_STOP, ELLIPSIS_SEAM = 1, 2, 4, 5


class Analysis:
    def __init__(self, batch: Batch, settings: Settings, resources: Resources) -> None:
        self.batch, self.settings, self.resources = batch, settings, resources
        self.known: dict[Hashable, Any] = {}


def shared(
    compute: Callable[Concatenate[Analysis, ArgumentsP], ResultT],
) -> Callable[Concatenate[Analysis, ArgumentsP], ResultT]:
    """Run once for each analysis and positional arguments."""

    @wraps(compute)
    def remembered(analysis: Analysis, /, *args: ArgumentsP.args, **kwargs: ArgumentsP.kwargs) -> ResultT:
        key = compute, *args
        if key not in analysis.known:
            analysis.known[key] = compute(analysis, *args, **kwargs)
        result: ResultT = analysis.known[key]
        return result

    return remembered


class Excerpts(NamedTuple):
    """Scored ranges of the batch's characters. Article a has those from first[a] to first[a + 1]."""

    first: Ints
    start: Ints
    end: Ints
    score: Floats
    seam: Ints  # What to write after each: an index into SEAMS.


def room_for_excerpts(articles: int, excerpts: int) -> Excerpts:
    places = np.zeros((3, excerpts), np.int32)
    return Excerpts(np.zeros(articles + 1, np.int32), places[0], places[1], np.empty(excerpts), places[2])


@kernel
def widest(first: Ints) -> int:
    """The most items that any owner has, given their offsets."""
    most = 0
    for owner in range(len(first) - 1):
        most = max(most, first[owner + 1] - first[owner])
    return most
