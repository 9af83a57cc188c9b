"""The sentence graph with BM25 edges (paper A, eq. 7; paper B, eq. 8), and its ranking.

Edges are directed, and f and dl belong to the sentence that an edge points at, as in standard BM25.
"""

from math import log
from typing import Literal, NamedTuple

import numpy as np

from textsum_core.analysis import Analysis, shared, widest
from textsum_core.compiled import Flags, Floats, Ints, kernel, unsigned, wide
from textsum_core.ranking import Ranker, rank_factors, ranker_for
from textsum_core.text.batch import Batch

Paper = Literal["a", "b"]


class _Factors(NamedTuple):
    """The constants, and room for one article's entries: a sentence, a word in it, and their weight."""

    k1: float
    b: float
    epsilon: float  # Negative for paper B's IDF.
    sentences: Ints
    words: Ints
    weights: Floats
    last_entry: Ints  # By word, as are the next three.
    holders: Ints
    shared_number: Ints
    idf: Floats


def _factors(analysis: Analysis, paper: Paper) -> _Factors:
    batch, a, b = analysis.batch, analysis.settings.paper_a, analysis.settings.paper_b
    k1, b_, epsilon = (a.k1, a.b, a.epsilon) if paper == "a" else (b.k1, b.b, -1)
    room = max(widest(batch.first_term[batch.first_sentence]), widest(batch.first_word)) + 1
    ints, floats = np.empty((5, room), np.int32), np.empty((2, room))
    return _Factors(
        float(k1),
        float(b_),
        float(epsilon),
        ints[0],
        ints[1],
        floats[0],
        ints[2],
        ints[3],
        ints[4],
        floats[1],
    )


def ranks_among(analysis: Analysis, paper: Paper, kept: Flags) -> Floats:
    """WS in the graph of the kept sentences."""
    ranker = ranker_for(analysis.settings.ranking, widest(analysis.batch.first_sentence))
    scores = np.empty(len(kept))
    _rank(analysis.batch, kept, _factors(analysis, paper), ranker, scores)
    return scores


@shared
def ranks(analysis: Analysis, paper: Paper) -> Floats:
    return ranks_among(analysis, paper, np.ones(len(analysis.batch.sentence_start), np.uint8))


def edge_weights(analysis: Analysis, paper: Paper, kept: Flags | None = None) -> Floats:
    count, factors = len(analysis.batch.sentence_start), _factors(analysis, paper)
    entries, words = _weigh(analysis.batch, 0, np.ones(count, np.uint8) if kept is None else kept, factors)
    holds, weights = np.zeros((2, count, words))
    places = factors.sentences[:entries], factors.words[:entries]
    holds[places], weights[places] = 1, factors.weights[:entries]
    edges: Floats = holds @ weights.T * (1 - np.eye(count))
    return edges


@kernel
def _weigh(batch: Batch, article: int, kept: Flags, factors: _Factors) -> tuple[int, int]:
    """Fills the entries of the words that two sentences share; the others make no edge."""
    low, base = batch.first_sentence[article], batch.first_word[article]
    vocabulary = batch.first_word[article + 1] - base
    for word in range(vocabulary):
        factors.last_entry[word], factors.holders[word] = -1, 0
    entries = sentences = terms = wide(0)
    for sentence in range(low, batch.first_sentence[article + 1]):
        if not kept[sentence]:
            continue
        sentences, first_entry = sentences + 1, entries
        terms += batch.first_term[sentence + 1] - batch.first_term[sentence]
        for term in range(unsigned(batch.first_term[sentence]), unsigned(batch.first_term[sentence + 1])):
            word = unsigned(batch.term_word[term] - base)
            if factors.last_entry[word] >= first_entry:
                factors.weights[factors.last_entry[word]] += 1
                continue
            at = unsigned(entries)
            factors.sentences[at], factors.words[at], factors.weights[at] = sentence - low, word, 1
            factors.last_entry[word] = entries
            factors.holders[word] += 1
            entries += 1

    shared_words = present = wide(0)
    total, of_one = 0.0, log((sentences - 0.5) / 1.5) if sentences else 0.0
    for word in range(vocabulary):
        holders = factors.holders[word]
        present += holders > 0
        total += of_one * (holders == 1)
        if holders > 1:
            factors.shared_number[word] = shared_words
            shared_words += 1
            others = sentences if factors.epsilon < 0 else sentences - holders
            factors.idf[word] = log((others + 0.5) / (holders + 0.5))
            total += factors.idf[word]
    floor = max(factors.epsilon * total / max(present, 1), 0.0)

    used = wide(0)
    for entry in range(entries):
        sentence, word, f = factors.sentences[entry], unsigned(factors.words[entry]), factors.weights[entry]
        if factors.holders[word] > 1:
            length = batch.first_term[low + sentence + 1] - batch.first_term[low + sentence]
            saturation = factors.k1 * (1 - factors.b + factors.b * length * sentences / terms)
            idf = factors.idf[word] if factors.idf[word] >= 0 else floor
            factors.sentences[used], factors.words[used] = sentence, factors.shared_number[word]
            factors.weights[used] = idf * f * (factors.k1 + 1) / (f + saturation)
            used += 1
    return used, shared_words


@kernel
def _rank(batch: Batch, kept: Flags, factors: _Factors, ranker: Ranker, scores: Floats) -> None:
    for article in range(batch.size):
        used, words = _weigh(batch, article, kept, factors)
        rank_factors(
            ranker,
            factors.sentences[:used],
            factors.words[:used],
            factors.weights[:used],
            factors.idf[:words],
            scores[batch.first_sentence[article] : batch.first_sentence[article + 1]],
        )
