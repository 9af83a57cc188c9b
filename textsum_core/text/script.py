"""The form of a text that jieba's dictionary knows, character for character as long as the original."""

import re
from functools import cache
from typing import Any

FULL_WIDTH = "０-９Ａ-Ｚａ-ｚ％"

_FULL_WIDTH_RUN = re.compile(f"[{FULL_WIDTH}]+")
_NARROW = {char: char - 0xFEE0 for char in range(0xFF01, 0xFF5F)}


def everyday_simplified() -> str:
    """The Chinese characters of GB 2312. A text with no others needs no conversion."""
    pairs = bytes(byte for row in range(0xB0, 0xF8) for cell in range(0xA1, 0xFF) for byte in (row, cell))
    return pairs.decode("gb2312", "ignore")


@cache
def _converter() -> Any:
    from opencc import OpenCC

    return OpenCC("tw2s")


def simplified(text: str) -> str:
    # The Taiwan table knows 著 for 着, but takes 么 for 幺, which would break simplified passages.
    converted: str = _converter().convert(text).replace("幺", "么")
    if len(converted) != len(text):
        raise ValueError("conversion to simplified Chinese changed the text's length")
    return converted


def narrowed(text: str) -> str:
    """Full-width letters and digits as ASCII."""
    return _FULL_WIDTH_RUN.sub(lambda match: match[0].translate(_NARROW), text)
