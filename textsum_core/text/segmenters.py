"""jieba and its Rust port behind one signature, each with a dictionary of its own."""

import re
import warnings
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from types import ModuleType
from typing import NamedTuple

from textsum_core.errors import InputError
from textsum_core.resources import Resource, package_folder
from textsum_core.text.cleaning import plain_form

Segmenter = Callable[[str], list[str]]

_ENTRY = re.compile(r"(?P<word>.+?)(?:\s+(?P<frequency>\d{1,12}))?(?:\s+(?P<tag>[a-z]+))?")
_MISSHAPEN = re.compile(r"[^ -~](?:[\s,，;；]+-?\d+(?:\.\d+)?(?:[\s,，;；]+\S*)?$|\s+[^ -~])")
# Both segmenters break a text at any other character before they look at the dictionary.
_MATCHABLE = re.compile(r"[\u4e00-\u9fd5a-zA-Z0-9+#&._%-]+")


class Entry(NamedTuple):
    word: str
    frequency: int | None
    tag: str | None


def dictionary_entries(file: Resource | None) -> list[Entry]:
    """Lines of `word [frequency] [tag]`."""
    entries = []
    for number, line in enumerate(file.lines() if file else (), 1):
        if match := _ENTRY.fullmatch(line.strip()):
            if file and (_MISSHAPEN.search(match["word"]) or not match["word"].isprintable()):
                raise InputError(
                    f"{file.name}, line {number}: expected `word [frequency] [tag]`, parted by blanks and"
                    f" with a whole number as the frequency, not {line.strip()[:60]!r}"
                )
            frequency = int(match["frequency"]) if match["frequency"] else None
            entries.append(Entry(plain_form(match["word"]), frequency, match["tag"]))
    return entries


@cache
def _rjieba_extension() -> ModuleType:
    """Importing the package would also build its shared segmenter, at 0.1 s and a dictionary's memory."""
    spec = PathFinder.find_spec("rjieba.rjieba", [str(package_folder("rjieba"))])
    assert spec is not None and spec.loader is not None
    extension = module_from_spec(spec)
    spec.loader.exec_module(extension)
    return extension


def _rjieba(entries: list[Entry]) -> Segmenter:
    tokenizer = _rjieba_extension().Jieba()
    for entry in entries:
        tokenizer.add_word(*entry)
    cut: Segmenter = tokenizer.cut
    return cut


def _jieba(entries: list[Entry]) -> Segmenter:
    with warnings.catch_warnings(action="ignore"):
        import jieba

    # initialize() would log, and share a cache file with every user of the machine.
    tokenizer = jieba.Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    for entry in entries:
        # add_word() records a frequency of 0 in a set that all tokenizers share.
        tokenizer.add_word(entry.word, 1 if entry.frequency == 0 else entry.frequency)
        if entry.frequency == 0:
            tokenizer.FREQ[entry.word] = 0
    cut: Segmenter = tokenizer.lcut
    return cut


@lru_cache(maxsize=2)
def segmenter_for(name: str, user_dict: Resource | None = None) -> Segmenter:
    """Built once in a process for each dictionary's content. The words of a text add up to the text."""
    entries = dictionary_entries(user_dict)
    cut = {"rjieba": _rjieba, "jieba": _jieba}[name](entries)
    phrases = {
        entry.word for entry in entries if entry.frequency != 0 and not _MATCHABLE.fullmatch(entry.word)
    }
    if not phrases:
        return cut
    split = re.compile(f"({'|'.join(map(re.escape, sorted(phrases, reverse=True)))})").split
    return lambda text: [
        word for piece in split(text) for word in ([piece] if piece in phrases else cut(piece))
    ]
