"""The analysed batch that every method shares: sentences, tokens and integer word ids in flat arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textsum_core.compiled import Chars, Flags, Hashes, Ints, code_points, kernel, offsets_of, unsigned, wide
from textsum_core.text import sentences
from textsum_core.text.characters import DIGIT, HAN, LETTER, NEWLINE, PAUSE, QUOTE
from textsum_core.text.cleaning import Cleaned
from textsum_core.text.enclosures import ADDRESS
from textsum_core.text.segmenters import Segmenter
from textsum_core.text.word_table import WordTable, extend_hash, slot_of, table_size

# In `token_word`, for the tokens that are not words.
STOP_WORD, USER_STOP_WORD, NOT_CONTENT = -1, -2, -3

_NUMERALS = np.zeros(0x10000, np.uint8)
_NUMERALS[code_points("〇零一二两三四五六七八九十百千万亿分之第多余点个元年月日")] = 1
_OPEN_QUOTE, _CLOSE_QUOTE, _OPEN_CORNER, _CLOSE_CORNER = map(ord, "“”「」")


class Batch(NamedTuple):
    """The n bodies lie end to end in `chars`, then the n titles: article a's title is text n + a.

    An array named `first_x` holds offsets: its owner i has the x's from first_x[i] to first_x[i + 1].
    A word is a distinct token of one article, other than a stop word, punctuation or part of a URL.
    Words are numbered as they first appear. A term is one use of a word in a body.
    """

    size: int
    chars: Chars
    kinds: Flags
    marks: Flags
    first_char: Ints  # By text.
    first_token: Ints  # By text.
    token_start: Ints  # With one more entry: a token ends where the next starts.
    token_hash: Hashes
    token_word: Ints
    first_sentence: Ints  # By article.
    sentence_start: Ints
    sentence_end: Ints
    sentence_token: Ints  # Its first.
    sentence_has_content: Flags
    first_term: Ints  # By sentence.
    term_word: Ints
    term_clause: Ints  # Equal for terms that no punctuation parts.
    first_word: Ints  # By article.
    word_token: Ints  # Where it first appears.
    word_count: Ints  # In the body; 0 for a word of the title alone.
    word_in_title: Flags
    word_can_be_keyword: Flags


def analyse(articles: Sequence[Cleaned], cut: Segmenter, stop_words: WordTable) -> Batch:
    size = len(articles)
    texts = [article.plain for article in articles] + [article.plain_title for article in articles]
    chars, first_char = code_points("".join(texts)), offsets_of(texts)
    split = sentences.split(chars, first_char)
    # Cleaning has removed every NUL. Joining hands all the tokens over without a Python step for each.
    stream = code_points("\0".join(["\0".join(cut(text)) for text in texts if text]) + "\0")
    tokens, count = len(stream) - len(chars), int(split.first[size])
    ints, flags = np.zeros((5, tokens + 1), np.int32), np.zeros((2, tokens), np.uint8)
    batch = Batch(
        size=size,
        chars=chars,
        kinds=split.kinds,
        marks=split.marks,
        first_char=first_char,
        first_token=np.empty(2 * size + 1, np.int32),
        token_start=np.zeros(tokens + 2, np.int32),
        token_hash=np.empty(tokens + 1, np.int64),
        token_word=ints[0],
        first_sentence=split.first[: size + 1],
        sentence_start=split.start[:count],
        sentence_end=split.end[:count],
        sentence_token=np.empty(count, np.int32),
        sentence_has_content=np.zeros(count, np.uint8),
        first_term=np.empty(count + 1, np.int32),
        term_word=ints[1],
        term_clause=ints[2],
        first_word=np.empty(size + 1, np.int32),
        word_token=ints[3],
        word_count=ints[4],
        word_in_title=flags[0],
        word_can_be_keyword=flags[1],
    )
    most_tokens = _read_tokens(stream, batch)
    slots = 4 * most_tokens + 16
    _number_words(batch, stop_words, _NUMERALS, np.empty(slots, np.int64), np.empty(slots, np.int32))
    _list_terms(batch)
    return batch


@kernel
def _read_tokens(stream: Chars, batch: Batch) -> int:
    token = place = state = wide(0)
    for char in stream:
        going_on = wide(char != 0)
        place += going_on
        batch.token_start[unsigned(token + 1)], batch.token_hash[unsigned(token)] = place, state
        state = extend_hash(state, char) & -going_on
        token += 1 - going_on
    low = most = 0
    for text in range(len(batch.first_char)):
        high = token
        while low < high:
            middle = (low + high) // 2
            low, high = (
                (middle + 1, high) if batch.token_start[middle] < batch.first_char[text] else (low, middle)
            )
        batch.first_token[text] = low
    for article in range(batch.size):
        body = batch.first_token[article + 1] - batch.first_token[article]
        most = max(
            most, body + batch.first_token[batch.size + article + 1] - batch.first_token[batch.size + article]
        )
    return most


@kernel
def _can_be_keyword(chars: Chars, kinds: Flags, numerals: Flags, start: int, end: int) -> bool:
    """Neither a single character nor a number."""
    if kinds[start] == HAN:
        i = start
        while i < end and numerals[chars[i] & 0xFFFF]:
            i += 1
        return i < end and end - start > 1
    letters = 0
    for i in range(start, end):
        letters += kinds[i] <= LETTER
    return end - start > 1 and letters > 0 and (kinds[start] == LETTER or 2 * letters >= end - start)


@kernel
def _number_words(batch: Batch, stop_words: WordTable, numerals: Flags, keys: Hashes, numbers: Ints) -> None:
    words = 0
    for article in range(batch.size):
        batch.first_word[article] = words
        title = batch.size + article
        tokens = batch.first_token[article + 1] - batch.first_token[article]
        size = table_size(tokens + batch.first_token[title + 1] - batch.first_token[title])
        for slot in range(size):
            keys[slot] = 0
        for text in (article, title):
            for token in range(unsigned(batch.first_token[text]), unsigned(batch.first_token[text + 1])):
                start, end = unsigned(batch.token_start[token]), unsigned(batch.token_start[token + 1])
                if (
                    min(batch.kinds[start], batch.kinds[unsigned(end - 1)]) > DIGIT
                    or batch.marks[start] & ADDRESS
                ):
                    batch.token_word[token] = NOT_CONTENT
                    continue
                key = batch.token_hash[token]
                slot = slot_of(keys, size, key)
                if keys[slot] == 0:
                    keys[slot] = key
                    listed = slot_of(stop_words.keys, len(stop_words.keys), key)
                    if stop_words.keys[listed]:
                        numbers[slot] = USER_STOP_WORD if stop_words.values[listed] else STOP_WORD
                    else:
                        numbers[slot], batch.word_token[words] = words, token
                        fit = _can_be_keyword(batch.chars, batch.kinds, numerals, start, end)
                        if batch.kinds[start] == LETTER and end < batch.first_char[text + 1]:
                            fit = fit and batch.kinds[end] != LETTER  # Not the "caf" of café.
                        batch.word_can_be_keyword[words] = fit
                        words += 1
                batch.token_word[token] = word = numbers[slot]
                if text == title and word >= 0:
                    batch.word_in_title[word] = 1
    batch.first_word[batch.size] = words


@kernel
def _list_terms(batch: Batch) -> None:
    terms = clause = token = wide(0)
    last_token = batch.first_token[batch.size]
    for sentence in range(len(batch.sentence_start)):
        while batch.token_start[token] < batch.sentence_start[sentence]:
            token += 1
        batch.first_term[sentence], batch.sentence_token[sentence] = terms, token
        clause += 1
        content = 0
        while token < last_token and batch.token_start[unsigned(token)] < batch.sentence_end[sentence]:
            word, start = batch.token_word[unsigned(token)], unsigned(batch.token_start[unsigned(token)])
            batch.term_word[unsigned(terms)], batch.term_clause[unsigned(terms)] = word, clause
            terms += word >= 0
            content |= word != NOT_CONTENT
            kind, char = batch.kinds[start], batch.chars[start]
            quote = (
                (kind == QUOTE)
                | (char == _OPEN_QUOTE)
                | (char == _CLOSE_QUOTE)
                | (char == _OPEN_CORNER)
                | (char == _CLOSE_CORNER)
            )
            clause += quote | ((kind >= NEWLINE) & (kind <= PAUSE))
            token += 1
        batch.sentence_has_content[sentence] = content
    batch.first_term[-1] = terms
    for term in range(terms):
        batch.word_count[unsigned(batch.term_word[term])] += 1
