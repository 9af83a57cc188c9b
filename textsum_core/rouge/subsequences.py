"""Longest common subsequences: of whole texts (`rouge-l`) and sentence by sentence (`rouge-lsum`).

The table of lengths is never built. A 64-bit word stands for 64 of its rows, which are reference tokens,
in one column, which is a candidate token; a bit is 0 where the length grows (Crochemore et al. 2001).
"""

import numpy as np

from textsum_core.compiled import Flags, Ints, kernel
from textsum_core.rouge.tokens import Bits
from textsum_core.text.sentences import LONGEST_SENTENCE

BLOCK = 64


def count_matches(ids: Ints, opens_sentence: Flags, bounds: Ints) -> Ints:
    """Per pair, the plain and the summary-level matches. The arguments are laid out as in `ngrams`."""
    sizes = np.diff(bounds)
    width, height = int(sizes[::2].max()) + 1, int(sizes[1::2].max()) + 1
    # Walking back needs every block's columns, but only for one sentence, so memory stays linear.
    columns = np.empty((LONGEST_SENTENCE // BLOCK + 1, width), np.uint64)
    carries = np.empty(width, np.uint8)
    masks, spare, marked = np.zeros(width, np.uint64), np.zeros(width, np.int32), np.zeros(height, np.uint8)

    matches = np.zeros((len(bounds) // 2, 2), np.int32)
    _count(ids, opens_sentence, bounds, matches, masks, carries, columns, spare, marked)
    return matches


@kernel
def _sweep(block: Ints, candidate: Ints, masks: Bits, carries: Flags, columns: Bits) -> np.uint64:
    """Fill in one block's word for every column, and return the last. `carries` link it to the next block."""
    for at in range(len(block)):
        masks[block[at]] |= np.uint64(1) << np.uint64(at)
    masks[0] = 0
    word = ~np.uint64(0)
    for at in range(len(candidate)):
        matching = word & masks[candidate[at]]
        total = word + matching + np.uint64(carries[at])
        carries[at] = (matching | (word & ~total)) >> np.uint64(63)
        word = columns[at] = total | (word ^ matching)
    for token in block:
        masks[token] = 0
    return word


@kernel
def _mark(
    reference: Ints, candidate: Ints, marked: Flags, masks: Bits, carries: Flags, columns: Bits
) -> None:
    """Mark the reference's tokens on the one longest subsequence that ROUGE-1.5.5 would pick.

    From the end, it takes a match where there is one, else drops a reference token if that costs nothing.
    """
    for at in range(len(candidate)):
        carries[at] = 0
    for low in range(0, len(reference), BLOCK):
        _sweep(reference[low : low + BLOCK], candidate, masks, carries, columns[low // BLOCK])
    row, column = len(reference) - 1, len(candidate) - 1
    while row >= 0 and column >= 0:
        if reference[row] == candidate[column] and reference[row]:
            marked[row] = 1
            row, column = row - 1, column - 1
        else:
            level = int(np.int64(columns[row >> 6, column] >> np.uint64(row & 63))) & 1
            row, column = row - level, column - 1 + level


@kernel
def _count(
    ids: Ints,
    opens_sentence: Flags,
    bounds: Ints,
    matches: Ints,
    masks: Bits,
    carries: Flags,
    columns: Bits,
    spare: Ints,
    marked: Flags,
) -> None:
    for pair in range(len(matches)):
        start, middle, end = int(bounds[2 * pair]), int(bounds[2 * pair + 1]), int(bounds[2 * pair + 2])
        if start == middle:
            continue
        candidate, reference = ids[start:middle], ids[middle:end]

        for at in range(len(candidate)):
            carries[at] = spare[at + 1] = 0
        for low in range(0, len(reference), BLOCK):
            grown = ~_sweep(reference[low : low + BLOCK], candidate, masks, carries, columns[0])
            while grown:
                grown &= grown - np.uint64(1)
                matches[pair, 0] += 1

        top = 0
        for bottom in range(1, len(reference) + 1):
            if bottom == len(reference) or opens_sentence[middle + bottom]:
                left = 0
                for right in range(1, len(candidate) + 1):
                    if right == len(candidate) or opens_sentence[start + right]:
                        sentence = reference[top:bottom]
                        _mark(sentence, candidate[left:right], marked[top:bottom], masks, carries, columns)
                        left = right
                top = bottom

        # A candidate token may lie on the subsequences of several reference sentences, but counts once.
        for token in candidate:
            spare[token] += 1
        for at in range(len(reference)):
            if marked[at] and spare[reference[at]]:
                spare[reference[at]] -= 1
                matches[pair, 1] += 1
            marked[at] = 0
