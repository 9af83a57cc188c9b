"""A trained network predicts how much of each clause a person's summary would hold."""

import numpy as np

from textsum_core.analysis import Analysis, Excerpts, shared
from textsum_core.compiled import Floats
from textsum_core.learned import seams
from textsum_core.learned.clause_features import clause_rows
from textsum_core.learned.clauses import clauses_of
from textsum_core.learned.composing import compose
from textsum_core.learned.model_file import network_for
from textsum_core.learned.network import predict
from textsum_core.learned.pairs import pairs_of
from textsum_core.learned.ties import ANTECEDENT, REPLY, ties_of
from textsum_core.methods import Method, Scores
from textsum_core.selection import select_sentences
from textsum_core.settings import DEFAULT_MAX_CHARS

# People write summaries of about this share of the limit that they are given.
_SHARE_OF_BUDGET = 0.65
# On a kind of article that the network has not seen, the opening is a safer bet than it thinks.
_OPENING_BONUS = 0.05
# Added to a sentence's bigrams, so that a short heading doesn't beat a statement that is as apt.
_SHORT_SENTENCE = 15


@shared
def _precision(analysis: Analysis) -> Floats:
    batch, clauses, budget = (
        analysis.batch,
        clauses_of(analysis),
        analysis.settings.max_chars or DEFAULT_MAX_CHARS,
    )
    rows = clause_rows(analysis, np.full(batch.size, _SHARE_OF_BUDGET * budget))
    place = clauses.start[: clauses.first[-1]] - batch.first_char[: batch.size].repeat(np.diff(clauses.first))
    bonus = _OPENING_BONUS * min(budget / DEFAULT_MAX_CHARS, 1) / (1 + (place / (2 * budget)) ** 2)
    precision: Floats = predict(network_for("summary", analysis.resources), rows) + bonus
    return precision


def score(analysis: Analysis) -> Scores:
    """A sentence that cannot stand alone comes after all those that can."""
    clauses, ties = clauses_of(analysis), ties_of(analysis)
    firsts, sizes = clauses.first_of_sentence[:-1], np.diff(pairs_of(analysis).first_use)
    sentence = clauses.sentence[: len(sizes)]
    others = ties.needs[:, [ANTECEDENT, REPLY]]
    leans = ties.unfit | ((others >= 0) & (sentence[others] != sentence[:, None])).any(axis=1)
    matches = np.add.reduceat(_precision(analysis) * sizes, firsts)
    return Scores.sum_of(
        overlap=matches / (np.add.reduceat(sizes, firsts) + _SHORT_SENTENCE),
        dependent=0.0 - np.maximum.reduceat(leans, firsts),
    )


def select(analysis: Analysis) -> Excerpts:
    precision, clauses = _precision(analysis), clauses_of(analysis)
    if budget := analysis.settings.max_chars:
        chosen = compose(analysis, precision, seams.costs(analysis), budget)
    else:
        taken = select_sentences(analysis, score(analysis).total)
        starts = analysis.batch.sentence_start[clauses.sentence[: len(precision)]]
        chosen = np.isin(starts, taken.start[: taken.first[-1]]).astype(np.uint8)
    return seams.stitch(analysis, chosen, precision)


METHOD = Method(score, select=select)
