"""Words as 64-bit hashes, and tables that kernels can look them up in."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textsum_core.compiled import Chars, Hashes, Singles, code_points, inlined, kernel, unsigned, wide
from textsum_core.resources import Resource, package_folder
from textsum_core.text.characters import BLANK
from textsum_core.text.cleaning import plain_form

_MULTIPLIER = 0x2545F4914F6CDD1D
_BREAK, _POINT, _ZERO, _UPPER_A = map(ord, "\n.0A")


class WordTable(NamedTuple):
    """Open addressing: a key of 0 is a free slot. A word's number and part of speech share its slot."""

    keys: Hashes
    values: Singles
    tags: NDArray[np.uint16]  # Five bits for each of the first two letters.


@inlined
def extend_hash(state: int, char: int) -> int:
    """From 0, one character at a time. Latin capitals count as small letters."""
    return (state + wide(char) + 32 * (unsigned(char - _UPPER_A) < 26)) * _MULTIPLIER


@inlined
def pair_hash(first: int, second: int) -> int:
    """Different for any two pairs of ids or characters, and never 0."""
    return ((wide(first) << 28) + wide(second) + 1) * _MULTIPLIER


@inlined
def slot_of(keys: Hashes, size: int, key: int) -> int:
    """Where `key` is in keys[:size], or else the free slot for it. `size` is a power of two."""
    slot = unsigned((key >> 36) & (size - 1))
    while keys[slot] != 0 and keys[slot] != key:
        slot = unsigned((slot + 1) & (size - 1))
    return slot


@inlined
def table_size(items: int) -> int:
    size = 16
    while size < 2 * items:
        size *= 2
    return size


@kernel
def _fill(lines: Chars, table: WordTable) -> None:
    i = 0
    while i < len(lines):
        key = wide(0)
        while lines[i] > BLANK:
            key, i = extend_hash(key, lines[i]), i + 1
        i += lines[i] == BLANK
        value, scale = 0.0, 0.0
        while lines[i] > BLANK:
            if lines[i] == _POINT:
                scale = 1.0
            else:
                value, scale = value * 10 + lines[i] - _ZERO, scale * 10
            i += 1
        slot = slot_of(table.keys, len(table.keys), key)
        table.keys[slot], table.values[slot] = key, value / max(scale, 1.0)
        if lines[i] == BLANK and lines[i + 1] > BLANK:
            table.tags[slot] = (lines[i + 1] & 31) << 5 | (lines[i + 2] & 31 if lines[i + 2] > BLANK else 0)
        while lines[i] != _BREAK:
            i += 1
        i += 1


def word_table(lines: str) -> WordTable:
    """From lines of `word [number [tag]]`."""
    size = 1 << (lines.count("\n") * 3 // 2 + 8).bit_length()
    table = WordTable(np.zeros(size, np.int64), np.zeros(size, np.float32), np.zeros(size, np.uint16))
    _fill(code_points(lines + "\n"), table)
    return table


@cache
def jieba_table(name: str) -> WordTable:
    return word_table((package_folder("jieba") / name).read_bytes().decode())


@lru_cache(maxsize=4)
def stop_word_table(extra: Resource | None) -> WordTable:
    """The built-in stop words have the value 0, and the user's 1."""
    lines = Path(__file__).with_name("stop_words.txt").read_text("utf-8").split()
    if extra is not None:
        lines += (f"{plain_form(word)} 1" for line in extra.lines() for word in line.split())
    return word_table("\n".join(lines))
