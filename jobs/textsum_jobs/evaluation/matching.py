"""Joining summaries to references, one id at a time, and accounting for every row that is not scored."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from textsum_core.rouge.keywords import listed_keywords

SHOWN_IDS = 5

# id, day, method, texts, keywords. A reference has no method; a summary has one text, or none if it failed.
Row = tuple[str | None, str | None, str | None, list[str], list[str] | None]
Content = tuple[list[str], list[str] | None]


class Pair(NamedTuple):
    id: str
    day: str | None
    method: str
    summary: str | None
    keywords: list[str] | None
    references: list[str]
    reference_keywords: list[str] | None


@dataclass
class Ledger:
    """Counts by kind of row, with the first few ids in sorted order, whatever the partitions were."""

    counts: Counter[str] = field(default_factory=Counter)
    ids: dict[str, list[str]] = field(default_factory=dict)
    references_by_method: Counter[str] = field(default_factory=Counter)

    def note(self, kind: str, label: str) -> None:
        self.counts[kind] += 1
        shown = self.ids.setdefault(kind, [])
        if len(shown) < SHOWN_IDS or label < shown[-1]:
            self.ids[kind] = sorted({*shown, label})[:SHOWN_IDS]

    def __add__(self, other: "Ledger") -> "Ledger":
        ids = {
            kind: sorted({*self.ids.get(kind, ()), *other.ids.get(kind, ())})[:SHOWN_IDS]
            for kind in self.ids | other.ids
        }
        return Ledger(self.counts + other.counts, ids, self.references_by_method + other.references_by_method)


def decoded(rows: Iterable[Any], ledger: Ledger) -> Iterator[Row]:
    """Rows as `inputs` lays them out, less those that cannot be read. Blank references are dropped."""
    for key, day, method, raw, keywords, fault in rows:
        try:
            texts = [text.decode() for text in raw or () if text is not None]
        except UnicodeDecodeError:
            fault = fault or f"{_label(key or '(null)', day, method)}: not UTF-8; see --encoding"
        if fault:
            ledger.note("unreadable_references" if method is None else "unreadable_summaries", fault)
            continue
        if method is None:
            texts = [text for text in texts if text.strip()]
        if keywords:
            keywords = listed_keywords(keywords)
        yield key, day, method, texts, keywords


def match(rows: Iterable[Row], ledger: Ledger, by_day: bool) -> Iterator[list[Pair]]:
    """The pairs of each id, from rows in order of id. With `by_day`, a reference serves its own day only."""
    for key, group in groupby(rows, itemgetter(0)):
        if key is None:
            for _, _, method, _, _ in group:
                ledger.note("unmatched_references" if method is None else "unmatched_summaries", "(null)")
            continue
        references, summaries = _distinct(key, group, ledger)
        pairs, used = [], set()
        for (day, method), (texts, keywords) in summaries.items():
            reference_day = day if by_day else None
            if reference_day in references:
                pairs.append(
                    Pair(key, day, method, texts[0] if texts else None, keywords, *references[reference_day])
                )
                used.add((reference_day, method))
            else:
                ledger.note("unmatched_summaries", _label(key, day, method))
        for _, method in used:
            ledger.references_by_method[method] += 1
        ledger.counts["references"] += len(references)
        for day in references.keys() - {day for day, _ in used}:
            ledger.note("unmatched_references", _label(key, day))
        yield pairs


def _distinct(
    key: str, rows: Iterable[Row], ledger: Ledger
) -> tuple[dict[str | None, Content], dict[tuple[str | None, str], Content]]:
    references: dict[str | None, Content] = {}
    summaries: dict[tuple[str | None, str], Content] = {}
    for _, day, method, texts, keywords in rows:
        content = texts, keywords
        if method is not None:
            side, first = "summaries", summaries.setdefault((day, method), content)
        elif texts or keywords:
            side, first = "references", references.setdefault(day, content)
        else:
            ledger.note("blank_references", _label(key, day))
            continue
        if first is not content:
            ledger.note(
                f"{'repeated' if first == content else 'conflicting'}_{side}", _label(key, day, method)
            )
    return references, summaries


def _label(key: str, *parts: str | None) -> str:
    known = ", ".join(filter(None, parts))
    return f"{key} ({known})" if known else key
