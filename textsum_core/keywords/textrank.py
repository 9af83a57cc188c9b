"""Keywords by TextRank on the graph of words that stand near each other (paper B, 2.2).

The paper gives no window, and cites the undamped formula; the damped one always converges.
"""

import numpy as np

from textsum_core.analysis import Analysis, Excerpts, shared, widest
from textsum_core.compiled import Floats, Hashes, Ints, kernel, unsigned, wide
from textsum_core.keywords.best import best_words
from textsum_core.ranking import Ranker, rank_edges, ranker_for
from textsum_core.text.batch import Batch
from textsum_core.text.word_table import pair_hash, slot_of, table_size


def keywords(analysis: Analysis) -> Excerpts:
    return best_words(analysis.batch, word_ranks(analysis), analysis.settings.keywords)[0]


@shared
def word_ranks(analysis: Analysis) -> Floats:
    batch, window = analysis.batch, analysis.settings.paper_b.window
    terms = widest(batch.first_term[batch.first_sentence])
    edges = np.empty((2, terms * window + 1), np.int32)
    ranks = np.empty(batch.first_word[-1])
    ranker = ranker_for(analysis.settings.ranking, widest(batch.first_word))
    _rank(batch, window, ranker, np.empty(4 * terms * window + 16, np.int64), edges[0], edges[1], ranks)
    return ranks


@kernel
def _rank(
    batch: Batch, window: int, ranker: Ranker, seen: Hashes, one: Ints, other: Ints, ranks: Floats
) -> None:
    for article in range(batch.size):
        low, high = (
            batch.first_term[batch.first_sentence[article]],
            batch.first_term[batch.first_sentence[article + 1]],
        )
        base = batch.first_word[article]
        size = table_size((high - low) * window)
        for slot in range(size):
            seen[slot] = 0
        edges = wide(0)
        # By distance first: then neighbouring edges seldom share a node, and their sums run side by side.
        for distance in range(1, window + 1):
            for term in range(low, high - distance):
                here, there = unsigned(term), unsigned(term + distance)
                i, j = batch.term_word[here] - base, batch.term_word[there] - base
                key = pair_hash(min(i, j), max(i, j))
                slot = slot_of(seen, size, key)
                new = (seen[slot] == 0) & (i != j) & (batch.term_clause[here] == batch.term_clause[there])
                seen[slot] |= key & -wide(new)
                one[unsigned(edges)], other[unsigned(edges)] = i, j
                edges += new
        rank_edges(ranker, one[:edges], other[:edges], None, ranks[base : batch.first_word[article + 1]])
