"""Sentence splitting over texts that lie end to end."""

from dataclasses import dataclass

import numpy as np

from textsum_core.compiled import Chars, Flags, Ints, code_points, kernel, unsigned, wide
from textsum_core.text import enclosures
from textsum_core.text.characters import (
    CLOSER,
    DIGIT,
    DOT,
    ELLIPSIS,
    FINAL,
    HAN,
    KINDS,
    LETTER,
    NEWLINE,
    OPENER,
    PAUSE,
    QUOTE,
    SPACE,
    SYMBOL,
    index_of,
    is_listed,
    look_up,
)
from textsum_core.text.enclosures import ADDRESS, AT, ENCLOSED

# Text without final marks is cut into sentences of at most this length.
LONGEST_SENTENCE = 500
LONGEST_ATTRIBUTION = 24

_ABBREVIATIONS = code_points(" mr mrs ms dr prof st vs inc ltd co corp no fig jr sr gen gov sen ")
_SPEECH_ENDS = code_points("说說道称稱示绍紹问問答忆憶言")
_FULL_STOP, _TITLE_END, _OF, _AND_SO_ON, _ENUMERATION, _EQUALS, _A, _Z = map(ord, "。》的等、=az")


@dataclass(frozen=True, slots=True)
class Sentences:
    """Sentence s is chars[start[s]:end[s]], and text t owns the sentences first[t] to first[t + 1]."""

    start: Ints
    end: Ints
    first: Ints
    kinds: Flags  # Of each character; see `characters`.
    marks: Flags  # Of each character; see `enclosures`.
    punctuation: Ints  # Where the punctuation is, then len(chars).


def split(chars: Chars, offsets: Ints) -> Sentences:
    """Only white space falls between sentences."""
    kinds, punctuation = np.empty(len(chars), np.uint8), np.empty(len(chars) + 1, np.int32)
    punctuation = punctuation[: _classify(chars, KINDS, kinds, punctuation)]
    marks = enclosures.mark(chars, offsets, kinds, punctuation[:-1])
    start, end, first = np.empty(len(chars), np.int32), np.empty(len(chars), np.int32), np.empty_like(offsets)
    count = _split(chars, offsets, kinds, punctuation, marks, _ABBREVIATIONS, _SPEECH_ENDS, start, end, first)
    return Sentences(start[:count], end[:count], first, kinds, marks, punctuation)


@kernel
def _classify(chars: Chars, table: Flags, kinds: Flags, punctuation: Ints) -> int:
    count = 0
    for i in range(len(chars)):
        kinds[i] = kind = look_up(table, chars[i])
        punctuation[unsigned(count)] = i
        count += (kind > SPACE) | (chars[i] == AT)
    punctuation[count] = len(chars)
    return count + 1


@kernel
def _dot_ends(
    chars: Chars, kinds: Flags, start: int, i: int, high: int, full_stops: bool, abbreviations: Chars
) -> bool:
    if i == start or i + 1 == high:
        return i > start
    word = i
    while word > start and i - word < 8 and LETTER <= kinds[word - 1] <= DIGIT:
        word -= 1
    before, after = kinds[i - 1], kinds[i + 1]
    if word == start and i - word <= 2:  # The number of a list item.
        return False
    if before == LETTER and after != HAN and (i - word == 1 or is_listed(chars, word, i, abbreviations)):
        return False
    if after == SPACE:
        if before == DIGIT and full_stops:
            return False
        return i + 2 == high or not (_A <= chars[i + 2] <= _Z or (kinds[i + 2] == DIGIT and before == LETTER))
    if full_stops:  # Beside real full stops, a bare dot parts a foreign name or a version.
        return False
    if before == DIGIT and word > start and (kinds[word - 1] == PAUSE or kinds[word - 1] == SPACE):
        return False
    return bool(after == HAN or ((after == OPENER or after <= DIGIT) and (before == HAN or before == CLOSER)))


@kernel
def _quote_ends(
    chars: Chars, kinds: Flags, marks: Flags, start: int, i: int, high: int, speech_ends: Chars
) -> bool:
    """Whether the sentence ends with the closing mark at i, as it may if a final mark is just inside."""
    inner = i
    while inner > start and kinds[inner] >= CLOSER and chars[inner] != _TITLE_END:
        inner -= 1
    if not FINAL <= kinds[inner] <= ELLIPSIS or (i + 1 < high and chars[i + 1] == _OF):
        return False
    opener = i
    while opener > start and marks[opener - 1] & ENCLOSED:
        opener -= 1
    if opener > start:
        stopped = chars[inner] == _FULL_STOP or kinds[inner] == DOT or opener == i
        return bool(stopped or kinds[opener - 1] == PAUSE or kinds[opener - 1] == SPACE)
    for j in range(i + 1, min(high, i + 2 + LONGEST_ATTRIBUTION)):
        if kinds[j] >= FINAL:  # “……。”站长说。 keeps its speaker.
            return bool(kinds[j] != FINAL or index_of(speech_ends, chars[j - 1]) < 0)
    return True


@kernel
def _add(kinds: Flags, low: int, high: int, start: Ints, end: Ints, count: int) -> int:
    while True:
        while low < high and kinds[low] == SPACE:
            low += 1
        if low == high:
            return count
        cut = high
        if high - low > LONGEST_SENTENCE:
            cut = low + LONGEST_SENTENCE
            for wanted in (PAUSE, SPACE):
                at = cut
                while at > low + LONGEST_SENTENCE // 4 and kinds[at - 1] != wanted:
                    at -= 1
                if kinds[at - 1] == wanted:
                    cut = at
                    break
        start[count], low = low, cut
        while kinds[cut - 1] == SPACE:
            cut -= 1
        end[count] = cut
        count += 1


@kernel
def _split(
    chars: Chars,
    offsets: Ints,
    kinds: Flags,
    punctuation: Ints,
    marks: Flags,
    abbreviations: Chars,
    speech_ends: Chars,
    start: Ints,
    end: Ints,
    first: Ints,
) -> int:
    count = at = wide(0)
    for text in range(len(offsets) - 1):
        first[text] = count
        low, text_end = wide(offsets[text]), wide(offsets[text + 1])
        while low < text_end:
            line_at, full_stops = at, wide(0)
            while punctuation[at] < text_end and kinds[punctuation[at]] != NEWLINE:
                full_stops += chars[punctuation[at]] == _FULL_STOP
                at += 1
            high = min(punctuation[at], text_end)
            for mark in range(line_at, at):
                i = wide(punctuation[mark])
                kind = kinds[i]
                if kind == PAUSE or kind == OPENER or kind == SYMBOL or marks[i] & (ENCLOSED | ADDRESS):
                    continue
                following = chars[i + 1] if i + 1 < high else 0
                if following and (following == _ENUMERATION or FINAL <= kinds[i + 1] <= PAUSE):
                    continue
                if following and (
                    kinds[i + 1] == CLOSER or (kinds[i + 1] == QUOTE and not marks[i + 1] & ENCLOSED)
                ):
                    continue
                while kinds[low] == SPACE:
                    low += 1
                if kind == FINAL:
                    in_code = chars[i] < 128 and i > low and chars[i - 1] < 128
                    ends = not (in_code and (following == _EQUALS or _A <= following <= _Z))
                elif kind == DOT:
                    ends = _dot_ends(chars, kinds, low, i, high, full_stops > 0, abbreviations)
                elif kind == ELLIPSIS:
                    ends = i - low > 4 and following != _OF and following != _AND_SO_ON
                else:
                    ends = _quote_ends(chars, kinds, marks, low, i, high, speech_ends)
                if ends:
                    count = _add(kinds, low, i + 1, start, end, count)
                    low = i + 1
            count = _add(kinds, low, high, start, end, count)
            low = high + 1
            at += high < text_end
    first[-1] = count
    return count
