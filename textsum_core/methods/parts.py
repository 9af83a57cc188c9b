"""Sentence scores that several methods are made of."""

import numpy as np

from textsum_core.analysis import Analysis, shared
from textsum_core.compiled import Flags, Floats, Ints, kernel, unsigned
from textsum_core.keywords.best import best_words
from textsum_core.keywords.textrank import word_ranks
from textsum_core.text.batch import Batch


@shared
def frequency_and_position(analysis: Analysis) -> tuple[Floats, Floats]:
    """Paper A's TF (eq. 9) and Pos (eq. 10)."""
    frequency, position = np.empty((2, len(analysis.batch.sentence_start)))
    _frequency_and_position(analysis.batch, frequency, position)
    return frequency, position


@kernel
def _frequency_and_position(batch: Batch, frequency: Floats, position: Floats) -> None:
    for article in range(batch.size):
        low, high = batch.first_sentence[article], batch.first_sentence[article + 1]
        terms = max(batch.first_term[high] - batch.first_term[low], 1)
        for sentence in range(low, high):
            uses = 0
            for term in range(unsigned(batch.first_term[sentence]), unsigned(batch.first_term[sentence + 1])):
                uses += batch.word_count[unsigned(batch.term_word[term])]
            frequency[sentence], position[sentence] = uses / terms, (high - sentence) / (high - low)


@shared
def keywords_held(analysis: Analysis) -> Floats:
    """Paper B's NK: how many of the top TextRank keywords each sentence holds."""
    batch = analysis.batch
    best, words = best_words(batch, word_ranks(analysis), analysis.settings.paper_b.top_keywords)
    is_top = np.zeros(batch.first_word[-1], np.uint8)
    is_top[words[: best.first[-1]]] = 1
    return distinct_words_held(batch, is_top)


def distinct_words_held(batch: Batch, counts_if: Flags) -> Floats:
    held = np.zeros(len(batch.sentence_start))
    _count_distinct(batch, counts_if, np.full(batch.first_word[-1], -1, np.int32), held)
    return held


@kernel
def _count_distinct(batch: Batch, counts_if: Flags, last_seen: Ints, held: Floats) -> None:
    for sentence in range(len(held)):
        count = 0
        for term in range(unsigned(batch.first_term[sentence]), unsigned(batch.first_term[sentence + 1])):
            word = unsigned(batch.term_word[term])
            count += counts_if[word] & (last_seen[word] != sentence)
            last_seen[word] = sentence
        held[sentence] = count
