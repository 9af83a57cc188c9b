"""Character bigrams, as ROUGE-2 counts them, and how they recur through an article."""

from typing import NamedTuple

import numpy as np

from textsum_core.analysis import Analysis, shared, widest
from textsum_core.compiled import Flags, Hashes, Ints, inlined, kernel, unsigned, wide
from textsum_core.learned.clauses import Clauses, clauses_of
from textsum_core.text.batch import Batch
from textsum_core.text.characters import DIGIT, HAN
from textsum_core.text.word_table import extend_hash, pair_hash, slot_of, table_size


class Pairs(NamedTuple):
    """A use is one bigram at one place. Bigrams are numbered through the batch, apart for each article."""

    first_use: Ints  # By clause.
    bigram: Ints  # By use.
    uses: Ints  # By bigram, as are the next two.
    first_sentence: Ints  # Counted from the article's start.
    in_title: Flags
    title_size: Ints  # By article.


@shared
def pairs_of(analysis: Analysis) -> Pairs:
    batch, clauses = analysis.batch, clauses_of(analysis)
    ints = np.zeros((3, len(batch.chars) + 1), np.int32)
    first_use, in_title = np.empty(clauses.first[-1] + 1, np.int32), np.zeros(len(batch.chars) + 1, np.uint8)
    pairs = Pairs(first_use, ints[0], ints[1], ints[2], in_title, np.empty(batch.size, np.int32))
    longest = widest(batch.first_char)
    keys, numbers = np.empty(4 * longest + 16, np.int64), np.empty(4 * longest + 16, np.int32)
    _number(batch, clauses, np.empty(longest + 1, np.int64), keys, numbers, pairs)
    return pairs


@inlined
def _hash_bigrams(batch: Batch, start: int, end: int, hashes: Hashes) -> int:
    """A unit is a Chinese character, or a run of letters and digits."""
    count = previous = wide(0)
    i = wide(start)
    while i < end:
        kind, unit = batch.kinds[unsigned(i)], wide(batch.chars[unsigned(i)])
        i += 1
        if kind != HAN:
            if kind > DIGIT:
                continue
            unit = extend_hash(wide(0), unit)
            while i < end and HAN < batch.kinds[unsigned(i)] <= DIGIT:
                unit, i = extend_hash(unit, batch.chars[unsigned(i)]), i + 1
        hashes[unsigned(count)] = pair_hash(previous, unit)
        count += previous != 0
        previous = unit
    return count


@kernel
def _number(
    batch: Batch, clauses: Clauses, hashes: Hashes, keys: Hashes, numbers: Ints, pairs: Pairs
) -> None:
    uses = bigrams = wide(0)
    for article in range(batch.size):
        size = table_size(batch.first_char[article + 1] - batch.first_char[article])
        for slot in range(size):
            keys[slot] = 0
        for clause in range(clauses.first[article], clauses.first[article + 1]):
            pairs.first_use[clause] = uses
            sentence = clauses.sentence[clause] - batch.first_sentence[article]
            for i in range(_hash_bigrams(batch, clauses.start[clause], clauses.end[clause], hashes)):
                slot = slot_of(keys, size, hashes[i])
                new = keys[slot] == 0
                bigram = bigrams if new else numbers[slot]
                keys[slot], numbers[slot], pairs.first_sentence[unsigned(bigrams)] = (
                    hashes[i],
                    bigram,
                    sentence,
                )
                pairs.bigram[unsigned(uses)] = bigram
                pairs.uses[unsigned(bigram)] += 1
                uses, bigrams = uses + 1, bigrams + new
        start, end = batch.first_char[batch.size + article], batch.first_char[batch.size + article + 1]
        pairs.title_size[article] = _hash_bigrams(batch, start, end, hashes)
        for i in range(pairs.title_size[article]):
            slot = slot_of(keys, size, hashes[i])
            if keys[slot]:
                pairs.in_title[numbers[slot]] = 1
    pairs.first_use[-1] = uses
