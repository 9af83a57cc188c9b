"""The form of a text that jieba's dictionary knows, character for character as long as the original."""

import re
from collections.abc import Callable
from functools import cache

import numpy as np

from textsum_core.compiled import Chars, Ints, code_points, kernel, unsigned
from textsum_core.text.characters import HAN, KINDS

FULL_WIDTH = "０-９Ａ-Ｚａ-ｚ％"

_FULL_WIDTH_RUN = re.compile(f"[{FULL_WIDTH}]+")
_NARROW = {char: char - 0xFEE0 for char in range(0xFF01, 0xFF5F)}
# These simplify one way or another by the word that they are in: 計畫 to 计划, but 畫家 to 画家.
_AMBIGUOUS = "畫著藉覆瞭甦彷鍊乾徵"
_CONTEXT = 2


def everyday_simplified() -> str:
    """The Chinese characters of GB 2312. A text with no others needs no conversion."""
    pairs = bytes(byte for row in range(0xB0, 0xF8) for cell in range(0xA1, 0xFF) for byte in (row, cell))
    return pairs.decode("gb2312", "ignore")


@cache
def _converter() -> tuple[Callable[[str], str], Chars]:
    """OpenCC, and what it makes of each character alone; 0 for an ambiguous one.

    Converting whole texts with OpenCC would cost as much as segmenting them.
    """
    from opencc import OpenCC

    convert = OpenCC("tw2s").convert
    table = np.arange(len(KINDS), dtype=np.uint32)
    han = table[KINDS == HAN]
    apart = np.stack([han, np.full_like(han, ord("\n"))], axis=1)
    table[han] = code_points(convert(apart.tobytes().decode("utf-32-le")))[::2]
    table[ord("么")] = ord("么")  # The Taiwan table takes it for 幺, which would break simplified passages.
    table[code_points(_AMBIGUOUS)] = 0
    return convert, table


@kernel
def _map(chars: Chars, table: Chars, mapped: Chars, ambiguous: Ints) -> int:
    count = 0
    for i in range(len(chars)):
        char = chars[unsigned(i)]
        mapped[unsigned(i)] = table[char] if char < len(table) else char
        if mapped[unsigned(i)] == 0 and char != 0:
            ambiguous[count] = i
            count += 1
    return count


def simplified(text: str) -> str:
    convert, table = _converter()
    mapped, ambiguous = np.empty(len(text), np.uint32), np.empty(len(text), np.int32)
    for at in ambiguous[: _map(code_points(text), table, mapped, ambiguous)].tolist():
        start = max(at - _CONTEXT, 0)
        mapped[at] = ord(convert(text[start : at + _CONTEXT + 1].replace("\0", " "))[at - start])
    return mapped.tobytes().decode("utf-32-le")


def narrowed(text: str) -> str:
    """Full-width letters and digits as ASCII."""
    return _FULL_WIDTH_RUN.sub(lambda match: match[0].translate(_NARROW), text)
