"""Clipped n-gram and skip-bigram matches (Lin 2004), counted as ROUGE-1.5.5 counts them.

Pair p has its candidate at `bounds[2p]:bounds[2p + 1]`, and its reference from there to `bounds[2p + 2]`.
"""

import numpy as np

from textsum_core.compiled import Ints, kernel
from textsum_core.rouge.tokens import Bits

LONGEST_NGRAM = 4
SKIP = 4
UNITS_PER_TOKEN = SKIP + 2  # A unigram, and a skip-bigram with each of the next SKIP + 1 tokens.


def count_matches(hashes: Bits, bounds: Ints) -> tuple[Ints, Ints]:
    """Per pair, the matches of ROUGE-1 to 4 and of SU4; per token, an id within its pair.

    A token's id is 1 + its first position in the candidate, or 0 if only one side has it.
    """
    room = UNITS_PER_TOKEN * int(np.diff(bounds[::2]).max()) + 1
    matches = np.zeros((len(bounds) // 2, LONGEST_NGRAM + 1), np.int32)
    ids = np.empty(len(hashes), np.int32)
    keys, slots = np.empty(room, np.uint64), np.empty(8 * room + 16, np.int32)
    _count(hashes, bounds, matches, ids, keys, np.empty(room, np.int32), slots, np.empty(room, np.int32))
    return matches, ids


def count_units(tokens: Ints) -> Ints:
    """How many units of ROUGE-1 to 4 and of SU4 there are in texts with these numbers of tokens."""
    spans = np.maximum(tokens[:, None] - np.arange(SKIP + 2, dtype=np.int32), 0)
    # ROUGE-1.5.5 leaves a text's last unigram out of SU4.
    su4 = spans[:, 1] + spans[:, 1:].sum(axis=1, dtype=np.int32)
    return np.column_stack([spans[:, :LONGEST_NGRAM], su4])


@kernel
def _match(keys: Bits, middle: int, end: int, ids: Ints, slots: Ints, unused: Ints) -> int:
    """Count the keys that both sides have, each as often as the side with fewer, and give them ids.

    The candidate's lie before `middle`, the reference's from there to `end`. The key 0 matches nothing.
    """
    bits = 4
    while 1 << bits < 4 * middle:
        bits += 1
    for slot in range(1 << bits):
        slots[slot] = 0

    matches = 0
    for at in range(end):
        key, found = keys[at], 0
        if key:
            slot = int(np.int64((key * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - bits)))
            while slots[slot] and keys[slots[slot] - 1] != key:
                slot = (slot + 1) & ((1 << bits) - 1)
            found = slots[slot]
            if at < middle:
                if not found:
                    found = slots[slot] = at + 1
                    unused[found] = 0
                unused[found] += 2
            elif found:
                # The count goes in twos; the low bit notes that the reference has the key.
                hit = unused[found] > 1
                matches += hit
                unused[found] = (unused[found] - 2 * hit) | 1
        ids[at] = found
    for at in range(middle):
        ids[at] *= unused[ids[at]] & 1
    return matches


@kernel
def _count(
    hashes: Bits,
    bounds: Ints,
    matches: Ints,
    ids: Ints,
    keys: Bits,
    grams: Ints,
    slots: Ints,
    unused: Ints,
) -> None:
    for pair in range(len(matches)):
        start = bounds[2 * pair]
        middle, end = bounds[2 * pair + 1] - start, bounds[2 * pair + 2] - start
        own = ids[start : start + end]
        matches[pair, 0] = _match(hashes[start : start + end], middle, end, own, slots, unused)

        # An n-gram is the id of its first n - 1 tokens and the id of its last, so keys never collide.
        heads = own
        for reach in range(1, LONGEST_NGRAM):
            for at in range(end):
                tail = own[at + reach] if at + reach < (middle if at < middle else end) else 0
                keys[at] = ((heads[at] << 32) | tail) * ((heads[at] != 0) & (tail != 0))
            matches[pair, reach] = _match(keys, middle, end, grams, slots, unused)
            heads = grams

        size = in_candidate = 0
        for side in range(2):
            in_candidate = size
            stop = end if side else middle
            for at in range(middle * side, stop - 1):
                if own[at]:
                    keys[size] = own[at] << 32
                    size += 1
                    for other in range(at + 1, min(at + SKIP + 2, stop)):
                        keys[size] = (own[at] << 32) | own[other]
                        size += own[other] != 0
        matches[pair, LONGEST_NGRAM] = _match(keys, in_candidate, size, grams, slots, unused)
