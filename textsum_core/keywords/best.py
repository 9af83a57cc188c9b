"""From a score for each word to each article's keywords."""

import numpy as np

from textsum_core.analysis import Excerpts, room_for_excerpts
from textsum_core.compiled import Floats, Ints, kernel, wide
from textsum_core.ordering import heapify, pop_best
from textsum_core.text.batch import Batch


def best_words(batch: Batch, scores: Floats, count: int) -> tuple[Excerpts, Ints]:
    """Where each article's `count` best words first appear, and their ids."""
    best = room_for_excerpts(batch.size, min(count * batch.size, len(scores)))
    words = np.empty(len(best.start), np.int32)
    _take(batch, scores, count, np.empty(len(scores), np.int32), best, words)
    return best, words


@kernel
def _take(batch: Batch, scores: Floats, count: int, heap: Ints, best: Excerpts, words: Ints) -> None:
    taken = 0
    for article in range(batch.size):
        size = wide(0)
        for word in range(batch.first_word[article], batch.first_word[article + 1]):
            heap[size] = word
            size += batch.word_can_be_keyword[word] & (batch.word_count[word] > 0)
        heapify(scores, heap, size)
        for left in range(size, max(size - count, 0), -1):
            words[taken] = word = pop_best(scores, heap, left)
            token = batch.word_token[word]
            best.start[taken], best.end[taken] = batch.token_start[token], batch.token_start[token + 1]
            best.score[taken] = scores[word]
            taken += 1
        best.first[article + 1] = taken
