"""The article's opening: the baseline that a news summarizer must beat."""

from textsum_core.analysis import Analysis
from textsum_core.methods import Method, Scores
from textsum_core.methods.parts import frequency_and_position
from textsum_core.selection import select_sentences


def score(analysis: Analysis) -> Scores:
    return Scores.sum_of(position=frequency_and_position(analysis)[1])


METHOD = Method(score, select=lambda analysis: select_sentences(analysis, score(analysis).total, skip=False))
