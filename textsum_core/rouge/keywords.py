"""Precision, recall and F1 of the first k keywords."""

import re
from collections.abc import Iterable, Sequence

from textsum_core.errors import InputError
from textsum_core.rouge.scoring import Score

_BETWEEN_KEYWORDS = re.compile("[,，;；、|]")


def listed_keywords(given: Sequence[str]) -> list[str]:
    """Without blank ones. A single string may hold them all, as a spreadsheet's cell does."""
    parts = _BETWEEN_KEYWORDS.split(given[0]) if len(given) == 1 and given[0] else given
    return [keyword for keyword in parts if keyword and not keyword.isspace()]


def score_keywords(keywords: Sequence[str], references: Iterable[str], k: int = 5) -> Score:
    """Match whole keywords, ignoring case and the blanks around them. A repeat counts once.

    Precision is over the keywords given, which may be fewer than `k`.
    """
    if isinstance(keywords, str) or isinstance(references, str):
        raise InputError("keywords and their references must be lists, not one string")
    if k < 1:
        raise InputError(f"k must be at least 1, not {k}")
    given, wanted = _distinct(keywords[:k]), _distinct(references)
    hits = len(given & wanted)
    if not hits:
        return Score(0.0, 0.0, 0.0)
    return Score(hits / len(given), hits / len(wanted), 2 * hits / (len(given) + len(wanted)))


def _distinct(keywords: Iterable[str]) -> set[str]:
    return {keyword.strip().lower() for keyword in keywords} - {""}
