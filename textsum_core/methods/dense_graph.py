"""Methods that must weigh every pair of sentences, and so have a limit on their number."""

from collections.abc import Callable

import numpy as np

from textsum_core.analysis import Analysis
from textsum_core.compiled import Floats
from textsum_core.methods import Method, Scores
from textsum_core.ranking import rank_edges, ranker_for


def dense_method(weights_of: Callable[[Analysis, int], Floats], max_sentences: int) -> Method:
    """`weights_of(analysis, article)` fills the upper triangle of a square of edge weights."""

    def score(analysis: Analysis) -> Scores:
        first = analysis.batch.first_sentence.tolist()
        ranks, ranker = np.zeros(first[-1]), ranker_for(analysis.settings.ranking, max_sentences)
        for article in range(analysis.batch.size):
            if first[article + 1] - first[article] <= max_sentences:
                weights = weights_of(analysis, article)
                one, other = (nodes.astype(np.int32) for nodes in weights.nonzero())
                rank_edges(
                    ranker, one, other, weights[one, other], ranks[first[article] : first[article + 1]]
                )
        return Scores.sum_of(rank=ranks)

    def graph(analysis: Analysis) -> Floats:
        weights = weights_of(analysis, 0)
        return weights + weights.T

    return Method(score, graph, max_sentences)
