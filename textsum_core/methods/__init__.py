"""Summarizing methods. Each is a module of the method's name, with `METHOD` in it."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import NamedTuple

from textsum_core.analysis import Analysis, Excerpts
from textsum_core.compiled import Floats
from textsum_core.resources import Resources
from textsum_core.selection import select_sentences
from textsum_core.settings import MethodName


class Scores(NamedTuple):
    """A score for each sentence of the batch, and the named parts that add up to it."""

    total: Floats
    parts: dict[str, Floats]

    @classmethod
    def sum_of(cls, **parts: Floats) -> "Scores":
        first, *others = parts.values()
        return cls(sum(others, first), parts)


class Method(NamedTuple):
    score: Callable[[Analysis], Scores]
    # The weights w(from, to) of the sentence graph of a batch of one article, for a method that has one.
    graph: Callable[[Analysis], Floats] | None = None
    # The limit of a method whose work grows with the square of the sentences.
    max_sentences: int | None = None
    # In place of taking the best sentences.
    select: Callable[[Analysis], Excerpts] | None = None
    # Reads what the method needs from the user's files, so that a fault in them shows before any work.
    prepare: Callable[[Resources], object] | None = None

    def summarize(self, analysis: Analysis) -> Excerpts:
        return (
            self.select(analysis) if self.select else select_sentences(analysis, self.score(analysis).total)
        )


@cache
def method_named(name: MethodName) -> Method:
    method: Method = import_module(f"{__name__}.{name}").METHOD
    return method
