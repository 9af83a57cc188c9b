"""Candidate key phrases: runs of one to four words, with where and how often each is used."""

from typing import NamedTuple

import numpy as np

from textsum_core.analysis import Analysis, shared
from textsum_core.compiled import Chars, Hashes, Ints, code_points, inlined, kernel, unsigned, wide
from textsum_core.learned.grammar import ANAPHOR, FILLER, NOUN, NUMBER, UNKNOWN, Grammar, grammar_of
from textsum_core.text.batch import NOT_CONTENT, STOP_WORD, Batch
from textsum_core.text.characters import BLANK, CLOSER, DIGIT, HAN, LETTER, OPENER, index_of
from textsum_core.text.word_table import pair_hash, slot_of, table_size

MOST_WORDS = 4
MOST_CHARS = 30
# Further into the body, a phrase that is used only once is worth scoring only if it is a name.
EARLY_CHARS = 260
_USES_OF_A_COUNT = 4  # Used more often, a word that looks like a count is a term.

# The columns of `Phrases.facts`. A phrase's tokens, from TOKEN to END_TOKEN, are those of its first use.
TOKEN, END_TOKEN, WORDS, USES, TITLE_USES, LAST_PLACE, FREE_LEFT, FREE_RIGHT, QUOTED = range(9)
# Its shorter phrases, without the last word and without the first; the uses of its commonest longer ones.
HEAD, TAIL, LONGER_RIGHT, LONGER_LEFT = range(9, 13)
# The character before every use and the one after, or else -1. With them it may be a piece of a name.
_ALWAYS_BEFORE, _ALWAYS_AFTER, _IS_PIECE = range(13, 16)
_COLUMNS = 16

# Stop words that terms hold, as in 非线性; and what stands between the parts of a foreign name.
_AFFIXES = code_points("非不无多大小自可中点上下前")
_ONE, _TWO, _SOME = map(ord, "一两几")
_NAME_DOTS = code_points("·•‧・")


class Phrases(NamedTuple):
    first: Ints  # By article.
    facts: Ints


@shared
def phrases_of(analysis: Analysis) -> Phrases:
    batch = analysis.batch
    tokens = batch.first_token[1:] - batch.first_token[:-1]
    room = MOST_WORDS * int((tokens[: batch.size] + tokens[batch.size :]).max()) + 4
    facts = np.empty((MOST_WORDS * int(batch.first_token[-1]) + 1, _COLUMNS), np.int32)
    phrases = Phrases(np.zeros(batch.size + 1, np.int32), facts)
    table = np.empty(3 * room + 16, np.int64), np.empty(3 * room + 16, np.int32)
    _collect(
        batch, grammar_of(analysis), _AFFIXES, _NAME_DOTS, *table, np.empty(MOST_WORDS, np.int32), phrases
    )
    return phrases


@inlined
def _next_word(batch: Batch, grammar: Grammar, dots: Chars, affixes: Chars, token: int, limit: int) -> int:
    """The word that can follow `token` in a phrase, or -1."""
    following = token + 1
    if following + 1 < limit and batch.token_word[unsigned(following)] == NOT_CONTENT:
        at = batch.token_start[unsigned(following)]
        spaced = (
            batch.chars[at] == BLANK and batch.kinds[at - 1] == LETTER and HAN < batch.kinds[at + 1] <= DIGIT
        )
        if spaced or index_of(dots, batch.chars[at]) >= 0:
            return following + 1 if batch.token_word[following + 1] >= 0 else -1
    if following >= limit or batch.token_word[unsigned(following)] == NOT_CONTENT:
        return -1
    if batch.token_word[unsigned(following)] < 0:
        return following if _is_affix(batch, affixes, following) else -1
    # A measure word, such as 克 or 度, may be part of a name or a term.
    is_number = grammar.word_class[unsigned(following)] == NUMBER and not _is_one_han(batch, following)
    return -1 if is_number or grammar.cues[unsigned(following)] & FILLER else following


@inlined
def _is_affix(batch: Batch, affixes: Chars, token: int) -> bool:
    if batch.token_word[token] != STOP_WORD or not _is_one_han(batch, token):
        return False
    return index_of(affixes, batch.chars[batch.token_start[token]]) >= 0


@inlined
def _is_one_han(batch: Batch, token: int) -> bool:
    start = unsigned(batch.token_start[unsigned(token)])
    return bool(batch.token_start[unsigned(token + 1)] == start + 1 and batch.kinds[start] == HAN)


@inlined
def _can_start(batch: Batch, grammar: Grammar, affixes: Chars, token: int) -> bool:
    word, word_class = batch.token_word[token], grammar.word_class[token]
    if word < 0:
        return _is_affix(batch, affixes, token)
    if word_class == NUMBER:  # 5G and 三维 can, 两名 cannot.
        char = batch.chars[batch.token_start[token]]
        return bool(batch.word_can_be_keyword[word]) and char != _ONE and char != _TWO and char != _SOME
    return not (grammar.cues[token] & FILLER or (grammar.cues[token] & ANAPHOR and word_class != NOUN))


@inlined
def _count_use(batch: Batch, facts: Ints, phrase: int, token: int, last: int, text: int) -> None:
    low, high = batch.first_token[text], batch.first_token[text + 1]
    row = facts[unsigned(phrase)]
    before = wide(batch.chars[unsigned(batch.token_start[token] - 1)]) if token > low else -1
    after = wide(batch.chars[unsigned(batch.token_start[last + 1])]) if last + 1 < high else -1
    is_new = row[USES] + row[TITLE_USES] == 0
    row[_ALWAYS_BEFORE] = before if is_new or row[_ALWAYS_BEFORE] == before else -1
    row[_ALWAYS_AFTER] = after if is_new or row[_ALWAYS_AFTER] == after else -1
    if text < batch.size:
        row[USES] += 1
        row[LAST_PLACE] = batch.token_start[token]
    else:
        row[TITLE_USES] += 1
    row[FREE_LEFT] += token == low or batch.token_word[unsigned(token - 1)] < 0
    row[FREE_RIGHT] += last + 1 == high or batch.token_word[unsigned(last + 1)] < 0
    if token > low and last + 1 < high and batch.kinds[unsigned(batch.token_start[token] - 1)] == OPENER:
        row[QUOTED] += batch.kinds[batch.token_start[last + 1]] == CLOSER


@inlined
def _note_longer(batch: Batch, longer: Ints, shorter: Ints, added: int, always: int, column: int) -> None:
    """By characters, as the segmenter may give 向量/机 in one place and 向量/机在 in another."""
    shorter[column] = max(shorter[column], longer[USES] + longer[TITLE_USES])
    is_word = batch.token_word[added] >= 0 and _is_one_han(batch, added)
    if is_word and shorter[always] >= 0 and shorter[USES] + shorter[TITLE_USES] > 1:
        shorter[_IS_PIECE] = 1
        longer[USES] = shorter[USES] if longer[USES] else 0


@inlined
def _is_worth_scoring(batch: Batch, grammar: Grammar, facts: Ints, article: int) -> bool:
    token, alone = facts[TOKEN], facts[WORDS] == 1
    if facts[_IS_PIECE] or (batch.token_word[facts[END_TOKEN] - 1] < 0 and facts[USES] < 2):
        return False
    if alone and not (batch.token_word[token] >= 0 and batch.word_can_be_keyword[batch.token_word[token]]):
        return False
    if alone and grammar.word_class[token] == NUMBER and batch.kinds[batch.token_start[token]] == HAN:
        return bool(facts[USES] > _USES_OF_A_COUNT)
    early = batch.token_start[token] - batch.first_char[article] < EARLY_CHARS
    return bool(
        facts[USES] > 1 or facts[TITLE_USES] or early or (alone and grammar.word_class[token] <= UNKNOWN)
    )


@kernel
def _collect(
    batch: Batch,
    grammar: Grammar,
    affixes: Chars,
    dots: Chars,
    keys: Hashes,
    numbers: Ints,
    after: Ints,
    phrases: Phrases,
) -> None:
    facts, kept = phrases.facts, wide(0)
    for article in range(batch.size):
        title, base = batch.size + article, kept
        tokens = batch.first_token[article + 1] - batch.first_token[article]
        size = table_size(
            (tokens + batch.first_token[title + 1] - batch.first_token[title]) * MOST_WORDS * 2 // 3 + 1
        )
        for slot in range(size):
            keys[slot] = 0
        count = base
        for text in (title, article):
            low, high = batch.first_token[text], batch.first_token[text + 1]
            # Backwards, so that a first use is written last, and `after` has the phrases one word on.
            expected = -1
            for token in range(high - 1, low - 1, -1):
                if not _can_start(batch, grammar, affixes, unsigned(token)):
                    continue
                start = batch.token_start[unsigned(token)]
                key, last, head, tail = wide(0), wide(token), -1, -1
                for words in range(MOST_WORDS):
                    key = pair_hash(key >> 28, batch.token_hash[unsigned(last)])
                    slot = slot_of(keys, size, key)
                    if keys[slot] == 0:
                        keys[slot], numbers[slot] = key, count
                        for column in range(_COLUMNS):
                            facts[unsigned(count), column] = 0
                        count += 1
                    phrase = numbers[slot]
                    row = facts[unsigned(phrase)]
                    row[TOKEN], row[END_TOKEN], row[WORDS], row[HEAD], row[TAIL] = (
                        token,
                        last + 1,
                        words + 1,
                        head,
                        tail,
                    )
                    _count_use(batch, facts, phrase, token, last, text)
                    last = _next_word(batch, grammar, dots, affixes, last, high)
                    linked = last == expected if words == 0 else tail >= 0
                    head, tail, after[words] = phrase, after[words] if linked else -1, phrase
                    if last < 0 or batch.token_start[last + 1] - start > MOST_CHARS:
                        break
                expected = token

        for phrase in range(base, count):
            row = facts[unsigned(phrase)]
            if row[HEAD] >= 0:
                _note_longer(batch, row, facts[row[HEAD]], row[END_TOKEN] - 1, _ALWAYS_AFTER, LONGER_RIGHT)
            if row[TAIL] >= 0:
                _note_longer(batch, row, facts[row[TAIL]], row[TOKEN], _ALWAYS_BEFORE, LONGER_LEFT)
        for phrase in range(base, count):
            if _is_worth_scoring(batch, grammar, facts[phrase], article):
                for column in range(_COLUMNS):
                    facts[unsigned(kept), column] = facts[unsigned(phrase), column]
                kept += 1
        phrases.first[article + 1] = kept
