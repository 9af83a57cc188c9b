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
LONGEST_CAPTION = 80

_PART = re.compile(r"(?<!\?P)<([A-Z_]+)>")
_LEFT_OVER = frozenset(" ，,。.：:|｜丨、；;）)】")
_LINES_WITHOUT_FULL_STOP = re.compile(r"(?:\n[^\n。]{0,200}+(?=\n|$))*+")


class _RuleFile(msgspec.Struct):
    parts: dict[str, str]
    rules: tuple[Rule, ...]

    def expand(self, pattern: str) -> str:
        return _PART.sub(lambda match: self.expand(self.parts.get(match[1], f"[<]{match[1]}>")), pattern)


@cache
def _built_in() -> _RuleFile:
    file = msgspec.convert(tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")), _RuleFile)
    file.parts["SURNAME"] = f"[{SURNAMES}]"
    return file


class _LazyRule:
    """Compiling every pattern would cost one article more than summarizing it."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.remove, self.reach = rule.remove, rule.reach

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(
            _built_in().expand(self.rule.pattern) or "|".join(map(re.escape, self.rule.triggers))
        )


class Boilerplate:
    def __init__(self, extra: tuple[Rule, ...], skip: tuple[str, ...]) -> None:
        names = [rule.name for rule in _built_in().rules]
        if unknown := [name for name in skip if name not in names]:
            raise InputError(f"boilerplate_skip: no rule {unknown[0]!r}; there are {', '.join(names)}")
        self._rules = [_checked(rule) for rule in extra]
        self._rules += (_LazyRule(rule) for rule in _built_in().rules if rule.name not in skip)
        self._triggers = Triggers([rule.rule.triggers for rule in self._rules])

    def cuts(self, text: str, captions: bool = True) -> Cuts:
        """The ranges to remove from a simplified text. They may overlap."""
        cuts: Cuts = []
        window = low = high = -1
        for start, end, number in self._triggers.find(text):
            if start != window:
                window, low, high = start, start + (text[start] == " "), end
            rule = self._rules[number]
            at = 0
            while low < high and (match := rule.pattern.search(text[low : high + rule.reach], at)):
                first, last = low + match.start(), low + match.end()
                if first == last:
                    break
                if rule.remove == "sentence":
                    whole = high - low <= LONGEST_NOTICE and end - start < len(text)
                    pause = max(text.rfind(mark, low, first + 1) for mark in "，, ")
                    first, last = low if whole else max(low, pause), high
                elif rule.remove == "list":
                    first, last = low, _LINES_WITHOUT_FULL_STOP.match(text, high).end()  # type: ignore[union-attr]
                elif rule.remove == "caption" and captions and text[start - 1 : start] != "\n":
                    cuts.append((_caption_start(text, start), start))
                if first == low:
                    while last < high and text[last] in _LEFT_OVER:
                        last += 1
                    low, at = last, 0
                    first = start if first == start + 1 and low >= high else first
                elif last >= high:
                    high = first
                else:
                    at = last - low
                cuts.append((first, last))
        return cuts


def _caption_start(text: str, end: int) -> int:
    """The sentence before a photo credit is its caption, if it is short enough to be one."""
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
