"""From sentence scores to a summary within the budget: one step for all methods."""

from typing import NamedTuple

import numpy as np

from textsum_core.analysis import BLANK_SEAM, Analysis, Excerpts, room_for_excerpts, widest
from textsum_core.compiled import Floats, Hashes, Ints, inlined, kernel, unsigned, wide
from textsum_core.ordering import heapify, pop_best
from textsum_core.text.batch import Batch
from textsum_core.text.characters import CLOSER, DIGIT, ELLIPSIS, FINAL, NEWLINE, PAUSE, SPACE
from textsum_core.text.enclosures import ADDRESS, ENCLOSED
from textsum_core.text.word_table import extend_hash, slot_of, table_size

_UNLIMITED = 2**40
_TITLE_END = ord("》")


class _Budget(NamedTuple):
    chars: int
    sentences: int
    ratio: float
    skip: bool


def select_sentences(analysis: Analysis, scores: Floats, skip: bool = True) -> Excerpts:
    """Take sentences best first, never one twice, and return them in reading order.

    One that doesn't fit is skipped. If it is the first, or `skip` is off, it is cut and ends the summary.
    A score of minus infinity rules a sentence out.
    """
    batch, settings = analysis.batch, analysis.settings
    budget = _Budget(
        settings.max_chars or _UNLIMITED, settings.sentences or _UNLIMITED, settings.ratio or 0.0, skip
    )
    most = widest(batch.first_sentence)
    summaries = room_for_excerpts(batch.size, len(scores))
    heap, ends = np.empty(most + 1, np.int32), np.zeros(len(scores), np.int32)
    _select(batch, scores, budget, heap, np.empty(4 * most + 16, np.int64), ends, summaries)
    return summaries


@kernel
def _content_hash(batch: Batch, start: int, end: int) -> int:
    """Equal for two passages that differ only in punctuation, blanks or the case of letters."""
    state = wide(0)
    for i in range(unsigned(start), unsigned(end)):
        if batch.kinds[i] <= DIGIT:
            state = extend_hash(state, batch.chars[i])
    return state | 1


@kernel
def _cut_to_fit(batch: Batch, sentence: int, start: int, room: int, anywhere: bool) -> int:
    """The last clause end within `room`, outside quotes if there is one; else a word's end, if `anywhere`."""
    enclosed = start
    for i in range(start + room - 1, start, -1):
        if (FINAL <= batch.kinds[i] <= PAUSE and batch.kinds[i - 1] < NEWLINE) or batch.kinds[i] == PAUSE:
            inside_word = batch.chars[i] < 128 and batch.kinds[i + 1] <= DIGIT and batch.chars[i + 1] < 128
            if (inside_word and batch.chars[i - 1] < 128) or batch.marks[i] & ADDRESS:
                continue
            if not batch.marks[i] & ENCLOSED:
                return i + 1
            enclosed = max(enclosed, i + 1)
    if enclosed > start or not anywhere:
        return enclosed
    token = batch.sentence_token[sentence]
    while batch.token_start[token + 1] <= start + room:
        token += 1
    end: int = batch.token_start[token] if batch.token_start[token] > start else start + room
    return end - 1 if batch.kinds[end - 1] == SPACE else end


@inlined
def is_closed(batch: Batch, start: int, end: int) -> bool:
    """Whether a passage ends on a sentence-final mark, or on quotes and brackets that close around one."""
    last = end - 1
    while last > start and batch.kinds[last] >= CLOSER and batch.chars[last] != _TITLE_END:
        last -= 1
    return bool(FINAL <= batch.kinds[last] <= ELLIPSIS)


@inlined
def needs_blank(batch: Batch, end: int) -> bool:
    """Whether a sentence that ends here would run into the next: a heading, or English."""
    last = end - 1
    while last > 0 and batch.kinds[last] >= CLOSER:
        last -= 1
    closed = (batch.kinds[last] == FINAL or batch.kinds[last] == ELLIPSIS) and batch.chars[last] > 127
    return bool(not closed and end < len(batch.kinds) and SPACE <= batch.kinds[end] <= NEWLINE)


@kernel
def _select(
    batch: Batch, scores: Floats, budget: _Budget, heap: Ints, seen: Hashes, ends: Ints, summaries: Excerpts
) -> None:
    written = 0
    for article in range(batch.size):
        low, high = batch.first_sentence[article], batch.first_sentence[article + 1]
        wanted = max(int(budget.ratio * (high - low) + 0.5 + 1e-9), 1) if budget.ratio else budget.sentences
        size, slots, shortest = wide(0), table_size(high - low), _UNLIMITED
        for sentence in range(low, high):
            heap[size] = sentence
            size += batch.sentence_has_content[sentence] & (scores[sentence] > -np.inf)
            shortest = min(shortest, batch.sentence_end[sentence] - batch.sentence_start[sentence])
        seen[:slots] = 0
        heapify(scores, heap, size)
        used = taken = 0
        last, last_blank = -1, 0
        for left in range(size, 0, -1):
            sentence = pop_best(scores, heap, left)
            start, end = wide(batch.sentence_start[sentence]), wide(batch.sentence_end[sentence])
            blank = wide(needs_blank(batch, end))
            room = budget.chars - used - (last_blank if sentence > last else blank)
            if end - start > room and taken and budget.skip:
                continue
            key = _content_hash(batch, start, end)
            slot = slot_of(seen, slots, key)
            if seen[slot]:
                continue
            if end - start > room:
                cut = _cut_to_fit(batch, wide(sentence), start, room, taken == 0)
                ends[sentence] = cut if cut > start else 0
                break
            seen[slot], ends[sentence] = key, end
            used, taken = budget.chars - room + end - start, taken + 1
            if sentence > last:
                last, last_blank = sentence, blank
            if taken == wanted or (budget.skip and budget.chars - used < shortest):
                break
        for sentence in range(low, high):
            if ends[sentence]:
                if written > summaries.first[article] and needs_blank(batch, summaries.end[written - 1]):
                    summaries.seam[written - 1] = BLANK_SEAM
                summaries.start[written], summaries.end[written] = (
                    batch.sentence_start[sentence],
                    ends[sentence],
                )
                summaries.score[written] = scores[sentence]
                written += 1
        summaries.first[article + 1] = written
