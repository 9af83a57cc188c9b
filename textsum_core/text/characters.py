"""The kind of every character, as one table for kernels to look into."""

import numpy as np

from textsum_core.compiled import Chars, Flags, inlined, kernel, unsigned

# The kinds up to DIGIT are content; the rest are not.
HAN, LETTER, DIGIT, SYMBOL, SPACE, NEWLINE, FINAL, DOT, ELLIPSIS, PAUSE, OPENER, CLOSER, QUOTE = range(13)

FINAL_MARKS = "。！？!?｡"
PAUSE_MARKS = "，；：,;:"
OPENERS = "“‘「『《〈（(【[〔"
CLOSERS = "”’」』》〉）)】]〕"

HAN_RANGES = ((0x3007, 0x3008), (0x3400, 0x4DC0), (0x4E00, 0xA000), (0xF900, 0xFB00), (0x20000, 0x33480))
TABLE_END = HAN_RANGES[-1][1]
BLANK = ord(" ")


def _kinds() -> Flags:
    table = np.full(TABLE_END + 1, SYMBOL, np.uint8)
    basic_plane = np.arange(0x10000, dtype=np.uint32).view("U1")
    table[np.flatnonzero(np.strings.isalpha(basic_plane))] = LETTER
    table[np.flatnonzero(np.strings.isdecimal(basic_plane))] = DIGIT
    for start, end in HAN_RANGES:
        table[start:end] = HAN
    marks = {
        SPACE: " \t\r\xa0\u3000",
        NEWLINE: "\n",
        FINAL: FINAL_MARKS,
        DOT: ".．",
        ELLIPSIS: "…",
        PAUSE: PAUSE_MARKS,
        OPENER: OPENERS,
        CLOSER: CLOSERS,
        QUOTE: '"',
    }
    for kind, characters in marks.items():
        table[list(map(ord, characters))] = kind
    return table


KINDS = _kinds()


@inlined
def look_up(table: Flags, char: int) -> int:
    """A character's entry in a table whose last entry stands for all the characters beyond it."""
    entry: int = table[unsigned(min(char, len(table) - 1))]
    return entry


@kernel
def index_of(chars: Chars, char: int) -> int:
    for i in range(len(chars)):
        if chars[i] == char:
            return i
    return -1


@kernel
def is_listed(chars: Chars, start: int, end: int, words: Chars) -> bool:
    """Whether the Latin word chars[start:end] is among the lower-case `words`, each between blanks."""
    length = end - start
    for at in range(1, len(words) - length):
        if words[at - 1] == BLANK and words[at + length] == BLANK:
            same = 0
            while same < length and chars[start + same] | 32 == words[at + same]:
                same += 1
            if same == length:
                return True
    return False
