"""Texts as ROUGE sees them: tokens in flat arrays, with the sentence starts marked."""

import sys
import unicodedata
from collections.abc import Sequence
from itertools import chain
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from textsum_core.compiled import Chars, Flags, Ints, kernel, offsets_of
from textsum_core.text.sentences import split

Unit = Literal["char", "word"]
Bits = NDArray[np.uint64]

# A character's entry: its folded code point, and above that its kind. 0 means not yet looked up.
PUNCTUATION, IDEOGRAPH, ALPHANUMERIC = 1 << 21, 2 << 21, 3 << 21
_ENTRIES = np.zeros(sys.maxunicode + 1, np.uint32)


class Tokens(NamedTuple):
    """Text t owns `hashes[first[t]:first[t + 1]]`."""

    hashes: Bits
    opens_sentence: Flags
    first: Ints


def tokenize(texts: Sequence[str], unit: Unit) -> Tokens:
    chars = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), np.uint32)
    offsets = offsets_of(texts)
    entries = _entries_of(chars)

    opens_token = np.zeros(len(chars) + 1, np.uint8)
    if unit == "char":
        in_run = entries >= ALPHANUMERIC
        opens_token[1:-1] = ~(in_run[1:] & in_run[:-1])
    else:
        from rjieba import cut

        # The segmenter refuses a lone surrogate; its replacement is one character too.
        words = chain.from_iterable(cut(text.encode(errors="replace").decode()) for text in texts)
        opens_token[offsets_of(list(words))] = 1
    opens_token[offsets] = 1

    hashes, starts = np.empty(len(chars), np.uint64), np.empty(len(chars), np.int32)
    count = _hash_tokens(entries, opens_token, hashes, starts)
    opens_sentence = np.zeros(count + 1, np.uint8)
    opens_sentence[np.searchsorted(starts[:count], split(chars, offsets).start)] = 1
    return Tokens(hashes, opens_sentence, np.searchsorted(starts[:count], offsets).astype(np.int32))


def _entries_of(chars: Chars) -> Chars:
    entries: Chars = _ENTRIES.take(chars)
    if entries.all():
        return entries
    for code in set(chars[entries == 0].tolist()):
        _ENTRIES[code] = _entry(chr(code))
    return _ENTRIES.take(chars)


def _entry(char: str) -> int:
    if "！" <= char <= "～":
        char = unicodedata.normalize("NFKC", char)
    category = unicodedata.category(char)
    # The two ideographic planes go by range, as Python's Unicode tables lag behind new characters.
    if category == "Lo" or char == "〇" or "\U00020000" <= char <= "\U0003ffff":
        return IDEOGRAPH | ord(char)
    if category in ("Lu", "Ll", "Lt", "Nd"):
        return ALPHANUMERIC | ord(char.lower()[0])
    return PUNCTUATION | ord(char)


@kernel
def _hash_tokens(entries: Chars, opens_token: Flags, hashes: Bits, starts: Ints) -> int:
    """Give each token that is more than punctuation a 64-bit hash, never 0. Returns their number."""
    count = start = 0
    state = np.uint64(0)
    has_content = False
    for at in range(len(entries)):
        state = (state ^ np.uint64(entries[at])) * np.uint64(0x9E3779B97F4A7C15)
        state ^= state >> np.uint64(32)
        has_content |= entries[at] >= IDEOGRAPH
        if opens_token[at + 1]:
            hashes[count] = state | np.uint64(1)
            starts[count] = start
            count += has_content
            start, state, has_content = at + 1, np.uint64(0), False
    return count
