"""KWAftTextRank: Li Min and Tao Hongcai, 2020, doi 10.16836/j.cnki.jcuit.2020.02.006 (paper B)."""

from textsum_core.analysis import Analysis
from textsum_core.methods import Method, Scores, bm25_graph
from textsum_core.methods.parts import keywords_held


def score(analysis: Analysis) -> Scores:
    t = analysis.settings.paper_b.t
    return Scores.sum_of(rank=t * bm25_graph.ranks(analysis, "b"), keywords=(1 - t) * keywords_held(analysis))


METHOD = Method(score, graph=lambda analysis: bm25_graph.edge_weights(analysis, "b"))
