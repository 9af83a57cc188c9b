"""Mihalcea and Tarau's TextRank, 2004, with word overlap as the edge (paper A, eq. 1)."""

from math import log

import numpy as np

from textsum_core.analysis import Analysis
from textsum_core.compiled import Floats, Ints, kernel
from textsum_core.methods.dense_graph import dense_method
from textsum_core.text.batch import Batch


def _weights(analysis: Analysis, article: int) -> Floats:
    batch = analysis.batch
    count = batch.first_sentence[article + 1] - batch.first_sentence[article]
    weights = np.zeros((count, count))
    seen = np.full((2, batch.first_word[article + 1] - batch.first_word[article]), -1, np.int32)
    _overlap(batch, article, seen[0], seen[1], weights)
    return weights


@kernel
def _overlap(batch: Batch, article: int, in_sentence: Ints, in_pair: Ints, weights: Floats) -> None:
    first, base = batch.first_term[batch.first_sentence[article] :], batch.first_word[article]
    for i in range(len(weights)):
        for term in range(first[i], first[i + 1]):
            in_sentence[batch.term_word[term] - base] = i
        for j in range(i + 1, len(weights)):
            common, pair = 0, i * len(weights) + j
            for term in range(first[j], first[j + 1]):
                word = batch.term_word[term] - base
                common += (in_sentence[word] == i) & (in_pair[word] != pair)
                in_pair[word] = pair
            lengths = (first[i + 1] - first[i]) * (first[j + 1] - first[j])
            if common and lengths > 1:
                weights[i, j] = common / log(lengths)


METHOD = dense_method(_weights, max_sentences=2000)
