"""Key phrases by a trained network. None of them holds or overlaps another."""

import numpy as np

from textsum_core.analysis import Analysis, Excerpts, room_for_excerpts
from textsum_core.compiled import Chars, Floats, Ints, inlined, kernel, wide
from textsum_core.learned.model_file import network_for
from textsum_core.learned.network import predict
from textsum_core.learned.phrase_features import phrase_rows
from textsum_core.learned.phrases import END_TOKEN, TOKEN, Phrases, phrases_of
from textsum_core.ordering import heapify, pop_best
from textsum_core.text.batch import Batch
from textsum_core.text.word_table import extend_hash


def keywords(analysis: Analysis) -> Excerpts:
    batch, count = analysis.batch, analysis.settings.keywords
    chances = predict(network_for("keywords", analysis.resources), phrase_rows(analysis))
    best = room_for_excerpts(batch.size, min(count * batch.size, len(chances)))
    _take(batch, phrases_of(analysis), chances, count, np.empty(len(chances), np.int32), best)
    return best


@inlined
def _holds(chars: Chars, start: int, end: int, inner_start: int, inner_end: int) -> bool:
    for at in range(start, end - (inner_end - inner_start) + 1):
        i = inner_start
        while i < inner_end and extend_hash(0, chars[i]) == extend_hash(0, chars[at + i - inner_start]):
            i += 1
        if i == inner_end:
            return True
    return False


@kernel
def _take(batch: Batch, phrases: Phrases, chances: Floats, count: int, heap: Ints, best: Excerpts) -> None:
    taken = 0
    for article in range(batch.size):
        size = wide(phrases.first[article + 1] - phrases.first[article])
        for place in range(size):
            heap[place] = phrases.first[article] + place
        heapify(chances, heap, size)
        while size and taken - best.first[article] < count:
            phrase = pop_best(chances, heap, size)
            size -= 1
            start, end = (
                batch.token_start[phrases.facts[phrase, TOKEN]],
                batch.token_start[phrases.facts[phrase, END_TOKEN]],
            )
            for other in range(best.first[article], taken):
                low, high = best.start[other], best.end[other]
                if start < high and low < end:
                    break
                if _holds(batch.chars, start, end, low, high) or _holds(batch.chars, low, high, start, end):
                    break
            else:
                best.start[taken], best.end[taken], best.score[taken] = start, end, chances[phrase]
                taken += 1
        best.first[article + 1] = taken
