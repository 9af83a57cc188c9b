"""Finds what must stay whole: quotes, brackets, titles, URLs and e-mail addresses."""

import numpy as np

from textsum_core.compiled import Chars, Flags, Ints, code_points, kernel, wide
from textsum_core.text.characters import (
    BLANK,
    CLOSER,
    CLOSERS,
    DIGIT,
    DOT,
    LETTER,
    NEWLINE,
    OPENER,
    OPENERS,
    SYMBOL,
    index_of,
    is_listed,
)

# A longer quote is split like any text: it is more often two stray marks than one speech.
LONGEST_PAIR = 300

ENCLOSED = 1  # From an opening mark up to, but not including, its closing mark.
ADDRESS = 2  # Part of a URL or an e-mail address.
UNPAIRED = 4  # A quote or bracket without its other half.

AT = ord("@")
_PERIOD, _COLON, _SLASH, _W, _APOSTROPHE = map(ord, ".:/w’")
_PAIRS = code_points(OPENERS + CLOSERS)
_QUOTE_PAIRS = 4
_FULL_WIDTH_SHIFT = ord("（") - ord("(")
_DOMAINS = code_points(" com cn org net gov edu ")
_NOT_IN_ADDRESS = code_points('"(),<>[]`{}|')


def mark(chars: Chars, offsets: Ints, kinds: Flags, punctuation: Ints) -> Flags:
    """The bits above for each character. `punctuation` lists the places to look at."""
    marks = np.zeros(len(chars), np.uint8)
    _mark_addresses(chars, offsets, kinds, punctuation, _DOMAINS, _NOT_IN_ADDRESS, marks)
    _mark_pairs(chars, offsets, kinds, punctuation, _PAIRS, np.empty(8, np.int32), marks)
    return marks


@kernel
def _mark_addresses(
    chars: Chars, offsets: Ints, kinds: Flags, punctuation: Ints, domains: Chars, outside: Chars, marks: Flags
) -> None:
    text = 0
    for i in punctuation:
        if chars[i] > AT or marks[i]:
            continue
        while offsets[text + 1] <= i:
            text += 1
        low, high = offsets[text], offsets[text + 1]
        if i == low or i + 2 >= high or chars[i - 1] > 127 or kinds[i - 1] > DIGIT:
            continue
        word_end = i + 1
        while word_end < high and chars[word_end] < 128 and kinds[word_end] <= DIGIT:
            word_end += 1
        if chars[i] == _COLON:
            found = chars[i + 1] == _SLASH and chars[i + 2] == _SLASH
        elif chars[i] == AT:
            found = word_end + 1 < high and chars[word_end] == _PERIOD and kinds[word_end + 1] == LETTER
        elif chars[i] == _PERIOD and word_end > i + 1:
            found = i - low >= 3 and chars[i - 1] == _W and chars[i - 2] == _W and chars[i - 3] == _W
            found = found or (chars[i + 1] > 96 and is_listed(chars, i + 1, word_end, domains))
        else:
            found = False
        if not found:
            continue
        start = end = i
        while start > low and chars[start - 1] < 128 and not marks[start - 1]:
            if kinds[start - 1] > SYMBOL and kinds[start - 1] != DOT:
                break
            start -= 1
        while end < high and BLANK < chars[end] < 127 and index_of(outside, chars[end]) < 0:
            end += 1
        while end > i + 1 and kinds[end - 1] > SYMBOL:
            end -= 1
        for j in range(start, end):
            marks[j] = ADDRESS


@kernel
def _mark_pairs(
    chars: Chars, offsets: Ints, kinds: Flags, punctuation: Ints, pairs: Chars, stack: Ints, marks: Flags
) -> None:
    text = depth = 0
    for i in punctuation:
        while offsets[text + 1] <= i:
            text, depth = text + 1, 0
        kind = kinds[i]
        if kind == NEWLINE:
            depth = 0
        if kind < OPENER:
            continue
        if chars[i] == _APOSTROPHE and i + 1 < offsets[text + 1] and kinds[i + 1] == LETTER:
            continue
        marks[i] |= UNPAIRED
        opener = chars[i] if kind != CLOSER else pairs[index_of(pairs, chars[i]) - len(pairs) // 2]
        level = depth - 1
        while level >= 0:
            distance = abs(wide(chars[stack[level]]) - wide(opener))
            if distance == 0 or distance == _FULL_WIDTH_SHIFT:  # Writers mix the widths of round brackets.
                break
            level -= 1
        if level >= 0 and kind != OPENER and i - stack[level] <= LONGEST_PAIR:
            marks[i] ^= UNPAIRED
            marks[stack[level]] ^= UNPAIRED
            for j in range(stack[level], i):
                marks[j] |= ENCLOSED
            depth = level
        elif kind != CLOSER:
            if level >= 0 and index_of(pairs, opener) < _QUOTE_PAIRS:  # It opens again, so it never closed.
                depth = level
            if depth == len(stack):
                depth = 0
            stack[depth] = i
            depth += 1
