"""What is known of each token: its part of speech and frequency in jieba's dictionary, and its cues."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from textsum_core.analysis import Analysis, shared
from textsum_core.compiled import (
    Chars,
    Flags,
    Ints,
    Singles,
    code_points,
    inlined,
    kernel,
    rough_log,
    unsigned,
    wide,
)
from textsum_core.text.batch import NOT_CONTENT, Batch
from textsum_core.text.characters import DIGIT, HAN, index_of
from textsum_core.text.word_table import WordTable, jieba_table, slot_of, word_table

# One bit for each list in cues.toml, in its order.
SPEECH, RUMOUR, DENIAL, CONDITION, NEGATION = (1 << bit for bit in range(5))
SUBORDINATOR, PREPOSITION, POSTPOSITION, INTRODUCER = (1 << bit for bit in range(5, 9))
CONTRAST, LINK, DETACHABLE, ANAPHOR, SPEAKER, DAY, SCENE, VENUE = (1 << bit for bit in range(9, 17))
SEQUEL, POINTER, FINITE, FILLER = (1 << bit for bit in range(17, 21))

# Classes of words. Those up to UNKNOWN are names, and those up to VERBAL_NOUN can be subjects.
PERSON, PLACE, BODY, TERM, LATIN, UNKNOWN, NOUN, VERBAL_NOUN = range(8)
VERB, ADJECTIVE, IDIOM, NUMBER, TIME, PRONOUN, ADVERB, FUNCTION, MARK = range(8, 17)

_TAGS = {
    PERSON: "nr",
    PLACE: "ns",
    BODY: "nt j",
    TERM: "nz",
    NOUN: "n ng s",
    VERBAL_NOUN: "vn an l",
    VERB: "v vg vd vi vq",
    ADJECTIVE: "a ad ag b z",
    IDIOM: "i",
    NUMBER: "m mq mg q",
    TIME: "t tg",
    PRONOUN: "r rr rz rg",
    ADVERB: "d df dg",
}


class _Hints(NamedTuple):
    """Characters that give a cue to a word that no list has."""

    pointing: Chars = code_points("该这此他她它")
    saying: Chars = code_points("说称")
    # The segmenter guesses words such as 机在 and 做酸.
    glued_after: Chars = code_points("在的是了和与将也都")
    glued_before: Chars = code_points("在的是了做把被")


class Grammar(NamedTuple):
    word_class: Flags
    cues: Ints
    rarity: Singles  # From 0 for the commonest words to 1 for those outside the dictionary.


@cache
def _class_of_tag() -> Flags:
    classes = np.full(1 << 10, FUNCTION, np.uint8)
    for word_class, tags in _TAGS.items():
        classes[word_table("\n".join(f"{tag} 0 {tag}" for tag in tags.split())).tags] = word_class
    return classes


@cache
def _cue_table() -> WordTable:
    lists = tomllib.loads(Path(__file__).with_name("cues.toml").read_text("utf-8")).values()
    cues: dict[str, int] = {}
    for bit, words in enumerate(lists):
        for word in words.split():
            cues[word] = cues.get(word, 0) | 1 << bit
    return word_table("\n".join(f"{word} {bits}" for word, bits in cues.items()))


@shared
def grammar_of(analysis: Analysis) -> Grammar:
    count = analysis.batch.first_token[-1]
    grammar = Grammar(np.empty(count, np.uint8), np.zeros(count, np.int32), np.zeros(count, np.float32))
    _look_up(analysis.batch, jieba_table("dict.txt"), _cue_table(), _class_of_tag(), _Hints(), grammar)
    return grammar


@kernel
def _look_up(
    batch: Batch,
    known: WordTable,
    cues: WordTable,
    classes: Flags,
    hints: _Hints,
    grammar: Grammar,
) -> None:
    for token in range(len(grammar.cues)):
        word = batch.token_word[token]
        if word == NOT_CONTENT:
            grammar.word_class[token] = MARK
            continue
        if word >= 0 and batch.word_token[unsigned(word)] < token:
            first = unsigned(batch.word_token[unsigned(word)])
            grammar.word_class[token], grammar.cues[token] = grammar.word_class[first], grammar.cues[first]
            grammar.rarity[token] = grammar.rarity[first]
            continue
        key, start, end = batch.token_hash[token], batch.token_start[token], batch.token_start[token + 1]
        slot = slot_of(known.keys, len(known.keys), key)
        if batch.kinds[start] != HAN:
            word_class = NUMBER if batch.kinds[start] == DIGIT else LATIN
        else:
            word_class = classes[known.tags[slot]] if known.keys[slot] else UNKNOWN
        bits = int(cues.values[slot_of(cues.keys, len(cues.keys), key)])
        if not bits and index_of(hints.pointing, batch.chars[start]) >= 0:
            bits = ANAPHOR
        if (word_class == UNKNOWN or word_class == VERB) and index_of(
            hints.saying, batch.chars[end - 1]
        ) >= 0:
            bits |= SPEECH
        if word_class == UNKNOWN and end == start + 2:
            before, after = batch.chars[start], batch.chars[start + 1]
            glued = index_of(hints.glued_before, before) >= 0 or index_of(hints.glued_after, after) >= 0
            bits |= FILLER if glued else 0
        grammar.word_class[token], grammar.cues[token] = word_class, bits
        grammar.rarity[token] = max(1 - rough_log(1 + known.values[slot]) / 12, 0)


@inlined
def common_word(batch: Batch, grammar: Grammar, token: int) -> int:
    """A rare word or a name counts as its class: it would only tell one publisher from another."""
    word_class = wide(grammar.word_class[token])
    return (
        wide(batch.token_hash[token])
        if (grammar.rarity[token] < 0.5) & (word_class > UNKNOWN)
        else word_class
    )
