"""Keywords by TF-IDF, with jieba's table of inverse document frequencies."""

from functools import cache

import numpy as np

from textsum_core.analysis import Analysis, Excerpts
from textsum_core.compiled import Floats, kernel
from textsum_core.keywords.best import best_words
from textsum_core.text.batch import Batch
from textsum_core.text.word_table import WordTable, jieba_table, slot_of

_IDF_FILE = "analyse/idf.txt"


def keywords(analysis: Analysis) -> Excerpts:
    batch = analysis.batch
    scores = np.empty(batch.first_word[-1])
    _score(batch, jieba_table(_IDF_FILE), _median_idf(), scores)
    return best_words(batch, scores, analysis.settings.keywords)[0]


@cache
def _median_idf() -> float:
    """What a word outside the table gets, as in jieba."""
    table = jieba_table(_IDF_FILE)
    return float(np.median(table.values[table.keys != 0]))


@kernel
def _score(batch: Batch, idf: WordTable, median: float, scores: Floats) -> None:
    for article in range(batch.size):
        terms = (
            batch.first_term[batch.first_sentence[article + 1]]
            - batch.first_term[batch.first_sentence[article]]
        )
        for word in range(batch.first_word[article], batch.first_word[article + 1]):
            slot = slot_of(idf.keys, len(idf.keys), batch.token_hash[batch.word_token[word]])
            scores[word] = (
                batch.word_count[word] / max(terms, 1) * (idf.values[slot] if idf.keys[slot] else median)
            )
