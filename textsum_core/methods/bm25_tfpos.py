"""BM25_TFPos: Li Nan and Tao Hongcai, 2018, doi 10.16836/j.cnki.jcuit.2018.02.002 (paper A)."""

from textsum_core.analysis import Analysis
from textsum_core.methods import Method, Scores, bm25_graph
from textsum_core.methods.parts import frequency_and_position


def score(analysis: Analysis) -> Scores:
    constants = analysis.settings.paper_a
    frequency, position = frequency_and_position(analysis)
    return Scores.sum_of(
        rank=bm25_graph.ranks(analysis, "a"),
        frequency=constants.tf_weight * frequency,
        position=constants.position_weight * position,
    )


METHOD = Method(score, graph=lambda analysis: bm25_graph.edge_weights(analysis, "a"))
