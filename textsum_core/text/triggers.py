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
_OFFSET, _RULE, _NEXT = range(3)
_BREAK, _OPEN, _WIDE_OPEN, _CLOSE, _WIDE_CLOSE = map(ord, "\n(（)）")
_ENDINGS = "。！？\n.!?(（"


class Triggers:
    def __init__(self, triggers_by_rule: Sequence[Sequence[str]]) -> None:
        words = list(chain.from_iterable(triggers_by_rule))
        counts = list(map(len, triggers_by_rule))
        # Triggers are chained by a hash of their last two characters; of their only one, in the second row.
        heads = np.full((2, _SLOTS), -1, np.int32)
        entries = np.zeros((len(words) + 1, 3), np.int32)
        entries[:, _OFFSET], entries[:-1, _RULE] = offsets_of(words), np.arange(len(counts)).repeat(counts)
        alerts = np.zeros(0x10000, np.uint8)
        alerts[list(map(ord, _ENDINGS))] = 1
        for number, word in enumerate(words):
            last = ord(word[-1])
            slot = (0, (ord(word[-2]) * 31 + last) % _SLOTS) if word[1:] else (1, last % _SLOTS)
            entries[number, _NEXT], heads[slot] = heads[slot], number
            if not word[1:]:
                alerts[last & 0xFFFF] = 1
        seen = np.zeros((len(counts), 2), np.int32)  # The scan leaves it all 0 again.
        self._tables = KINDS, alerts, heads, entries, code_points("".join(words)), seen

    def find(self, text: str) -> list[list[int]]:
        """For each sentence and rule, in that order, a row: the sentence's start and end, the rule, and
        where the rule's first trigger starts and its last one ends.
        """
        chars = code_points(f"\n{text}\n")
        hits = np.empty((32, 5), np.int32)
        while (count := _scan(chars, *self._tables, hits)) > len(hits):
            hits = np.empty((count, 5), np.int32)
        found: list[list[int]] = hits[:count].tolist()
        return found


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
        in_english = after == SPACE and chars[i - 1] > 96 and not 47 < chars[i + 2] < 58  # Not in "Nov. 6".
        if not (in_english or (after == HAN and not 47 < chars[i - 1] < 128)):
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
    entries: Ints,
    words: Chars,
    seen: Ints,
    hits: Ints,
) -> int:
    """`chars` has a line break at each end; the places in `hits` leave out the first."""
    count = any_seen = aside_end = wide(0)
    start = i = wide(1)
    while i < len(chars):
        limit = min(start + LONGEST_WINDOW, len(chars) - 1)
        before, char = chars[unsigned(i - 1)], chars[unsigned(i)]
        while i < limit and heads[0, unsigned(before * 31 + char) % _SLOTS] < 0 and not alerts[char & 0xFFFF]:
            i += 1
            before, char = char, chars[unsigned(i)]
        for word in (heads[0, (before * 31 + char) % _SLOTS], heads[1, char % _SLOTS]):
            while word >= 0:
                at, same = entries[word + 1, _OFFSET] - 1, i
                while at >= entries[word, _OFFSET] and same >= 0 and words[at] == chars[same]:
                    at, same = at - 1, same - 1
                if at < entries[word, _OFFSET]:
                    rule = entries[word, _RULE]
                    seen[rule, 0] = min(seen[rule, 0], same) if seen[rule, 1] else same
                    seen[rule, 1], any_seen = i, 1
                word = entries[word, _NEXT]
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
                if seen[rule, 1] and count < len(hits):
                    hits[count, 0], hits[count, 1], hits[count, 2] = start - 1, end - 1, rule
                    hits[count, 3], hits[count, 4] = seen[rule, 0], seen[rule, 1]
                count += seen[rule, 1] > 0
                seen[rule, 1] = 0
            start, any_seen = i, 0
    return count
