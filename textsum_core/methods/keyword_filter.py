"""KWBefTextRank, paper B's foil: rank only the sentences that hold a top keyword."""

import numpy as np

from textsum_core.analysis import Analysis
from textsum_core.compiled import Flags
from textsum_core.methods import Method, Scores, bm25_graph
from textsum_core.methods.parts import keywords_held


def _kept(analysis: Analysis) -> Flags:
    """An article without keywords keeps every sentence."""
    first, holds = analysis.batch.first_sentence, keywords_held(analysis) > 0
    holders = np.diff(np.concatenate(([0], np.cumsum(holds)))[first])
    kept: Flags = (holds | np.repeat(holders == 0, np.diff(first))).astype(np.uint8)
    return kept


def score(analysis: Analysis) -> Scores:
    kept = _kept(analysis)
    return Scores.sum_of(rank=np.where(kept, bm25_graph.ranks_among(analysis, "b", kept), -np.inf))


METHOD = Method(score, graph=lambda analysis: bm25_graph.edge_weights(analysis, "b", _kept(analysis)))
