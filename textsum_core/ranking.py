"""The TextRank iteration (paper A, eq. 8) on one article's graph, given as edges or as two factors."""

from typing import NamedTuple

import numpy as np

from textsum_core.compiled import Floats, Ints, float_kernel, kernel, unsigned
from textsum_core.settings import Ranking


class Ranker(NamedTuple):
    """The settings, and room for one graph's nodes."""

    damping: float
    tolerance: float
    max_rounds: int
    per_unit: Floats  # 1 / out(j), or 0 for a node that passes nothing on.
    sent: Floats  # WS(j) / out(j).
    received: Floats


def ranker_for(settings: Ranking, nodes: int) -> Ranker:
    room = np.empty((3, nodes))
    return Ranker(
        float(settings.damping), float(settings.tolerance), settings.max_rounds, room[0], room[1], room[2]
    )


@kernel
def _begin(ranker: Ranker, scores: Floats) -> None:
    """Takes out(j) from `received`."""
    for node in range(len(scores)):
        out = ranker.received[node]
        ranker.per_unit[node] = ranker.sent[node] = 1 / out if out > 0 else 0.0
        scores[node], ranker.received[node] = 1.0, 0.0


@float_kernel
def _settled(ranker: Ranker, scores: Floats) -> bool:
    moved = 0
    for node in range(len(scores)):
        score = 1 - ranker.damping + ranker.damping * ranker.received[node]
        moved += abs(score - scores[node]) > ranker.tolerance
        scores[node], ranker.sent[node], ranker.received[node] = score, score * ranker.per_unit[node], 0.0
    return moved == 0


@kernel
def rank_edges(ranker: Ranker, one: Ints, other: Ints, weights: Floats | None, scores: Floats) -> None:
    """An undirected graph, each edge listed once."""
    sent, received = ranker.sent, ranker.received
    for node in range(len(scores)):
        received[node], sent[node] = 0.0, 1.0
    for done in range(ranker.max_rounds + 1):
        for edge in range(len(one)):
            i, j = unsigned(one[edge]), unsigned(other[edge])
            weight = 1.0 if weights is None else weights[edge]
            received[i] += weight * sent[j]
            received[j] += weight * sent[i]
        if done == 0:
            _begin(ranker, scores)
        elif _settled(ranker, scores):
            return


@kernel
def rank_factors(
    ranker: Ranker, nodes: Ints, words: Ints, weights: Floats, totals: Floats, scores: Floats
) -> None:
    """The directed graph in which w(j, i) sums i's `weights` over the words that it shares with j.

    Entry e says that nodes[e] holds words[e]. The edges are never built: a round passes through the
    words, and takes back what each node sent to itself. `totals` is room for one number a word.
    """
    sent, received = ranker.sent, ranker.received
    received[: len(scores)] = 0.0
    totals[:] = 0.0
    for entry in range(len(nodes)):
        totals[words[entry]] += weights[entry]
    for entry in range(len(nodes)):
        received[nodes[entry]] += totals[words[entry]] - weights[entry]
    _begin(ranker, scores)
    for _ in range(ranker.max_rounds):
        for word in range(len(totals)):
            totals[word] = 0.0
        for entry in range(len(nodes)):
            totals[unsigned(words[entry])] += sent[unsigned(nodes[entry])]
        for entry in range(len(nodes)):
            node = unsigned(nodes[entry])
            received[node] += weights[entry] * (totals[unsigned(words[entry])] - sent[node])
        if _settled(ranker, scores):
            return
