"""Removes datelines, credits, captions and notices by rules: boilerplate.toml's, then the user's."""

import re
import tomllib
from functools import cache, cached_property, lru_cache
from pathlib import Path

import msgspec

from textsum_core.errors import InputError
from textsum_core.settings import Rule
from textsum_core.text.lexicon import SURNAMES
from textsum_core.text.script import simplified
from textsum_core.text.triggers import Triggers

Cuts = list[tuple[int, int]]

# Past this, a "sentence" is likely several that lack their marks, and only its last clauses go.
LONGEST_NOTICE = 160
LONGEST_CLAUSE = 30
LONGEST_CAPTION = 80
# A longer photo credit has its caption in it, so the sentence before is the article's.
LONGEST_BARE_CREDIT = 24

_PART = re.compile(r"(?<!\?P)<([A-Z_]+)>")
_ENDING = re.compile("<(SURNAME|MARK|ORNAMENT)>$")
_LEFT_OVER = frozenset(" ，,。.：:|｜丨、；;）)】！？!?”/／")
_LINES_WITHOUT_FULL_STOP = re.compile(r"(?:\n[^\n。]{0,200}+(?=\n|$))*+")


class _RuleFile(msgspec.Struct):
    parts: dict[str, str]
    rules: tuple[Rule, ...]

    def expand(self, pattern: str) -> str:
        return _PART.sub(lambda match: self.expand(self.parts.get(match[1], f"[<]{match[1]}>")), pattern)

    def spell_out(self, triggers: tuple[str, ...]) -> list[str]:
        """A trigger that ends in the name of a set of characters stands for one trigger with each."""
        words = []
        for trigger in triggers:
            if ending := _ENDING.search(trigger):
                words += [trigger[: ending.start()] + char for char in self.parts[ending[1]][1:-1]]
            else:
                words.append(trigger)
        return words


@cache
def _built_in() -> _RuleFile:
    file = msgspec.convert(tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")), _RuleFile)
    file.parts["SURNAME"] = f"[{SURNAMES}]"
    return file


class _LazyRule:
    """Compiling every pattern would cost one article more than summarizing it."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.triggers, self.remove, self.reach = _built_in().spell_out(rule.triggers), rule.remove, rule.reach

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(_built_in().expand(self.rule.pattern) or "|".join(map(re.escape, self.triggers)))


class Boilerplate:
    def __init__(self, extra: tuple[Rule, ...], skip: tuple[str, ...]) -> None:
        names = dict.fromkeys(rule.name for rule in _built_in().rules)
        if unknown := [name for name in skip if name not in names]:
            raise InputError(f"boilerplate_skip: no rule {unknown[0]!r}; there are {', '.join(names)}")
        self._rules = [_checked(rule) for rule in extra]
        self._rules += (_LazyRule(rule) for rule in _built_in().rules if rule.name not in skip)
        self._triggers = Triggers([rule.triggers for rule in self._rules])

    def cuts(self, text: str, captions: bool = True) -> Cuts:
        """The ranges to remove from a simplified text. They may overlap."""
        cuts: Cuts = []
        hits = self._triggers.find(text)
        window = low = high = -1
        number = first_hit = 0
        while number < len(hits):
            start, end, index, triggers_start, triggers_end = hits[number]
            if start != window:
                # A cut that reached on from an earlier sentence has already taken this one's start.
                window, first_hit, low, high = start, number, max(low, start + (text[start] == " ")), end
            number += 1
            if triggers_end <= low or triggers_start >= high or low >= high:
                continue
            rule = self._rules[index]
            rest, at = text[low : high + rule.reach], 0
            while (match := rule.pattern.search(rest, at)) and (at := match.end()) > match.start():
                first, last = low + match.start(), low + at
                if rule.remove == "sentence":
                    whole = high - low <= LONGEST_NOTICE and end - start < len(text)
                    first, last = low if whole else _clause_start(text, low, first, last), high
                elif rule.remove == "list":
                    first, last = low, _LINES_WITHOUT_FULL_STOP.match(text, high).end()  # type: ignore[union-attr]
                elif rule.remove == "caption" and captions and last - start <= LONGEST_BARE_CREDIT:
                    cuts.append((_caption_start(text, start), start))
                if first == low:
                    while last < high and text[last] in _LEFT_OVER:
                        last += 1
                    cuts.append((start if first == start + 1 and last >= high else first, last))
                    # Credits come in any order, so each rule gets another try at what is left.
                    low, number = last, first_hit
                    break
                cuts.append((first, last))
                if first < high <= last:
                    high, number = first, first_hit
                    break
                if last >= triggers_end:
                    break
        return cuts


def _clause_start(text: str, low: int, first: int, last: int) -> int:
    """Where the clause with a match begins. A pattern that starts with ^ has found its words at its end."""
    first = first if first > low else last - 1
    floor = max(low, first - LONGEST_CLAUSE)
    pause = max(text.rfind(mark, floor, first + 1) for mark in "，, ")
    return pause if pause >= 0 else low if floor == low else first


def _caption_start(text: str, end: int) -> int:
    """The sentence before a photo credit is its caption, if it is short enough to be one."""
    if text[end - 1 : end] == "\n":
        return end
    floor = max(end - LONGEST_CAPTION, 0)
    mark = max(text.rfind(mark, floor, max(end - 2, 0)) for mark in "。！？\n")
    if mark < 0:
        return end if floor else 0
    return mark + 1 + (text[mark + 1] in "”」")


def _checked(rule: Rule) -> _LazyRule:
    triggers = tuple(map(simplified, rule.triggers))
    lazy = _LazyRule(msgspec.structs.replace(rule, triggers=triggers, pattern=simplified(rule.pattern)))
    try:
        _ = lazy.pattern
    except re.error as error:
        raise InputError(f"boilerplate rule {rule.name!r}: bad pattern: {error}") from None
    return lazy


boilerplate_for = lru_cache(maxsize=4)(Boilerplate)


def without(text: str, cuts: Cuts) -> str:
    """The text less the sorted cuts, and less the blank lines and edges that they leave."""
    pieces, at = [], 0
    for start, end in cuts:
        if start > at:
            pieces.append(text[at:start])
        at = max(at, end)
    pieces.append(text[at:])
    text = "".join(pieces)
    return "\n".join(filter(None, map(str.strip, text.split("\n")))) if "\n" in text else text.strip()
