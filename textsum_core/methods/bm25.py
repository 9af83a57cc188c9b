"""TextRank with BM25 edges and nothing added: a baseline of both papers."""

from textsum_core.analysis import Analysis
from textsum_core.methods import Method, Scores, bm25_graph


def score(analysis: Analysis) -> Scores:
    return Scores.sum_of(rank=bm25_graph.ranks(analysis, analysis.settings.bm25.edges))


METHOD = Method(score, graph=lambda analysis: bm25_graph.edge_weights(analysis, analysis.settings.bm25.edges))
