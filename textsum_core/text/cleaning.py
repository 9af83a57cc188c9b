"""From a crawled body to the text that is summarized."""

import re
from typing import NamedTuple

import numpy as np

from textsum_core.compiled import Chars, Flags, code_points, kernel, unsigned
from textsum_core.settings import Settings
from textsum_core.text import html, layout, markdown, script
from textsum_core.text.boilerplate import Cuts, boilerplate_for, without
from textsum_core.text.characters import BLANK, HAN, KINDS, look_up

# What a text holds. One pass finds these, and each step of cleaning runs only where it has work.
_RARE, _ODD, _MARKDOWN, _TAG, _ENTITY, _LAYOUT, _FULL_WIDTH, _UNUSUAL_HAN = (1 << bit for bit in range(8))

_SHORTEST_TITLE = 4
_AFTER_TITLE = re.compile(r"[。！？!?]*+(?:\n|$)|[。！？!?]++ ?| ")


class Cleaned(NamedTuple):
    """`plain` is `text` in simplified characters and narrow letters, place for place; so too the title."""

    text: str
    plain: str
    title: str
    plain_title: str


def _trait_table() -> Flags:
    table = np.where(KINDS == HAN, _UNUSUAL_HAN, 0).astype(np.uint8)
    table[code_points(script.everyday_simplified())] = 0
    classes = {
        _RARE: layout.INVISIBLE + layout.RARE_BLANKS,
        _ODD: layout.ODD_BLANKS + layout.ODD_BREAKS,
        _MARKDOWN: "*`#]\n",
        _TAG: "<",
        _ENTITY: "&",
        _LAYOUT: "\n",
        _FULL_WIDTH: script.FULL_WIDTH,
    }
    for trait, characters in classes.items():
        for first, last in re.findall("(.)(?:-(.))?", characters, re.S):
            table[ord(first) : ord(last or first) + 1] |= trait
    return table


_TRAITS = _trait_table()


@kernel
def _scan(chars: Chars, table: Flags) -> int:
    traits = 0
    for i in range(len(chars)):
        traits |= look_up(table, chars[unsigned(i)])
    gaps = 0
    for i in range(len(chars) - 1):
        gaps += (chars[unsigned(i)] == BLANK) & (chars[unsigned(i + 1)] == BLANK)
    return traits | _LAYOUT if gaps else traits


def _traits(text: str) -> int:
    try:
        return _scan(code_points(text), _TRAITS)
    except UnicodeEncodeError:  # Half of an emoji that a crawler cut in two.
        return 0xFF


def plain_form(text: str, traits: int | None = None) -> str:
    """The text as it is segmented and compared."""
    traits = _traits(text) if traits is None else traits
    if traits & _UNUSUAL_HAN:
        text = script.simplified(text)
    return script.narrowed(text) if traits & _FULL_WIDTH else text


def _regular(text: str, traits: int) -> str:
    if traits & _RARE:
        text = layout.without_rarities(text)
    return layout.without_oddities(text) if traits & _ODD else text


def _without_markup(text: str) -> tuple[str, str]:
    traits = _traits(text)
    if traits & (_RARE | _ODD):
        text = _regular(text, traits)
    if traits & (_MARKDOWN | _TAG | _RARE | _ODD | _ENTITY):
        marked_up = text
        if traits & _TAG:
            text = text.replace("<Paragraph>", "\n\n")
        if traits & _MARKDOWN and not html.is_laid_out(text):
            text = markdown.prose(text)
        if traits & _TAG and html.is_html(text):
            text = html.visible_text(text)
        if "&" in text:
            text = html.decode_entities(text)
            if html.is_laid_out(text) and not traits & _TAG:  # A feed's body, escaped as a whole.
                text = html.visible_text(text)
        if "&" in marked_up:  # An entity can stand for anything.
            traits = _traits(text)
            text = _regular(text, traits)
        traits |= _LAYOUT
    text = layout.paragraphs(text) if traits & _LAYOUT else text.strip()
    return text, plain_form(text, traits)


def _title_cuts(plain: str, title: str) -> Cuts:
    """Where the title stands again as a line or a sentence of its own."""
    title = title.rstrip("。！？!?")
    cuts: Cuts = []
    at = plain.find(title) if len(title) >= _SHORTEST_TITLE else -1
    while at >= 0:
        after = _AFTER_TITLE.match(plain, at + len(title))
        starts = at == 0 or plain[at - 1] in "\n。！？"
        # After Latin letters, a blank only parts words: the title is the start of a longer sentence.
        if after and starts and not (after[0] == " " and (at > 0 or title[-1].isascii())):
            cuts.append((at, after.end() - after[0].endswith("\n")))
        at = plain.find(title, at + len(title))
    return cuts


class Cleaner:
    def __init__(self, settings: Settings) -> None:
        self._boilerplate = None
        if settings.boilerplate == "remove":
            self._boilerplate = boilerplate_for(settings.boilerplate_rules, settings.boilerplate_skip)

    def clean(self, text: str, title: str | None = None) -> Cleaned:
        text, plain = _without_markup(text)
        title, plain_title = _without_markup(title) if title else ("", "")
        if self._boilerplate is not None:
            cuts = self._boilerplate.cuts(plain)
            kept = _cut(text, plain, cuts)
            if not kept[0]:  # A photo story is all captions.
                kept = _cut(text, plain, self._boilerplate.cuts(plain, captions=False))
            text, plain = kept
            if title:
                kept = _cut(text, plain, _title_cuts(plain, plain_title))
                text, plain = kept if kept[0] else (text, plain)
        return Cleaned(text, plain, title, plain_title)


def _cut(text: str, plain: str, cuts: Cuts) -> tuple[str, str]:
    if not cuts:
        return text, plain
    cuts.sort()
    kept = without(text, cuts)
    return kept, kept if plain is text else without(plain, cuts)
