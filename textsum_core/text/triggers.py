"""Finds, in one pass over a text, which boilerplate rules are worth trying on which sentences."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from textsum_core.compiled import Chars, Flags, Ints, code_points, inlined, kernel, offsets_of, unsigned, wide
from textsum_core.text.characters import CLOSER, DOT, FINAL, HAN, KINDS, NEWLINE, SPACE, look_up

# Patterns never see more than this at once, so even a user's careless one takes linear time overall.
LONGEST_WINDOW = 300
LONGEST_ASIDE = 100

_SLOTS = 1 << 14
_BREAK, _OPEN, _WIDE_OPEN, _CLOSE, _WIDE_CLOSE = map(ord, "\n(（)）")
_ENDINGS = "。！？\n.!?(（"


class Triggers:
    def __init__(self, triggers_by_rule: Sequence[Sequence[str]]) -> None:
        words = list(chain.from_iterable(triggers_by_rule))
        self._rule_count = len(triggers_by_rule)
        self._chars, self._offsets = code_points("".join(words)), offsets_of(words)
        self._rules = np.repeat(np.arange(self._rule_count), list(map(len, triggers_by_rule))).astype(
            np.int32
        )
        # Triggers are chained by a hash of their last two characters; of their only one, in `_singles`.
        self._heads, self._singles = np.full(_SLOTS, -1, np.int32), np.full(_SLOTS, -1, np.int32)
        self._links = np.empty(len(words), np.int32)
        self._alerts = np.zeros(0x10000, np.uint8)
        self._alerts[list(map(ord, _ENDINGS))] = 1
        for number, word in enumerate(words):
            last = ord(word[-1])
            table, slot = (self._heads, ord(word[-2]) * 31 + last) if word[1:] else (self._singles, last)
            self._links[number], table[slot % _SLOTS] = table[slot % _SLOTS], number
            self._alerts[last & 0xFFFF] |= not word[1:]

    def find(self, text: str) -> list[list[int]]:
        """[start, end, rule] for each sentence and rule, in that order."""
        chars = code_points(f"\n{text}\n")
        hits = np.empty((64, 3), np.int32)
        while True:
            count = _scan(
                chars,
                KINDS,
                self._alerts,
                self._heads,
                self._singles,
                self._links,
                self._chars,
                self._offsets,
                self._rules,
                np.zeros(self._rule_count, np.uint8),
                hits,
            )
            if count <= len(hits):
                found: list[list[int]] = hits[:count].tolist()
                return found
            hits = np.empty((count, 3), np.int32)


@inlined
def _window_end(chars: Chars, kinds: Flags, i: int) -> int:
    """Where the sentence ends if chars[i] ends it, otherwise 0."""
    kind = look_up(kinds, chars[i])
    if kind == NEWLINE:
        return i
    if kind != FINAL and kind != DOT:
        return 0
    if chars[i] < 128:
        after = look_up(kinds, chars[i + 1])
        if not ((after == SPACE and chars[i - 1] > 96) or (after == HAN and not 47 < chars[i - 1] < 128)):
            return 0
    end = i + 1
    while look_up(kinds, chars[end]) == FINAL or look_up(kinds, chars[end]) == CLOSER:
        end += 1
    return end


@kernel
def _scan(
    chars: Chars,
    kinds: Flags,
    alerts: Flags,
    heads: Ints,
    singles: Ints,
    links: Ints,
    words: Chars,
    offsets: Ints,
    rules: Ints,
    seen: Flags,
    hits: Ints,
) -> int:
    """`chars` has a line break at each end; the places in `hits` leave out the first."""
    count = any_seen = aside_end = wide(0)
    start = i = wide(1)
    while i < len(chars):
        limit = min(start + LONGEST_WINDOW, len(chars) - 1)
        before, char = chars[unsigned(i - 1)], chars[unsigned(i)]
        while i < limit and heads[unsigned(before * 31 + char) % _SLOTS] < 0 and not alerts[char & 0xFFFF]:
            i += 1
            before, char = char, chars[unsigned(i)]
        for word in (heads[(before * 31 + char) % _SLOTS], singles[char % _SLOTS]):
            while word >= 0:
                at, same = offsets[word + 1] - 1, i
                while at >= offsets[word] and same >= 0 and words[at] == chars[same]:
                    at, same = at - 1, same - 1
                if at < offsets[word]:
                    seen[rules[word]] = any_seen = 1
                word = links[word]
        if char == _OPEN or char == _WIDE_OPEN:
            for j in range(i + 1, min(i + LONGEST_ASIDE, len(chars))):
                if chars[j] == _CLOSE or chars[j] == _WIDE_CLOSE:
                    aside_end = j
                if aside_end == j or chars[j] == _BREAK:
                    break
        end = _window_end(chars, kinds, i) if i >= aside_end - 1 else 0
        if end == 0 and i >= limit:
            end = i + 1
        i = max(i + 1, end)
        if end:
            for rule in range(len(seen) if any_seen else 0):
                if seen[rule] and count < len(hits):
                    hits[count, 0], hits[count, 1], hits[count, 2] = start - 1, end - 1, rule
                count += seen[rule]
                seen[rule] = 0
            start, any_seen = i, 0
    return count
