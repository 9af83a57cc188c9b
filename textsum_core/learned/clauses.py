"""Splits sentences into clauses, and records what each clause holds."""

from typing import NamedTuple

import numpy as np

from textsum_core.analysis import Analysis, shared
from textsum_core.compiled import Ints, inlined, kernel, unsigned, wide
from textsum_core.learned.grammar import MARK, Grammar, grammar_of
from textsum_core.text.batch import Batch
from textsum_core.text.characters import DIGIT, PAUSE, SPACE
from textsum_core.text.enclosures import ADDRESS, ENCLOSED

_COLON = ord("：")


class Clauses(NamedTuple):
    """A clause runs up to and includes its pause mark. A quote or a bracket is never split."""

    first: Ints  # By article.
    first_of_sentence: Ints
    sentence: Ints
    start: Ints
    end: Ints
    first_word: Ints  # The first token that is not punctuation, or -1.
    last_word: Ints
    cues: Ints  # Of all its tokens outside quotes and brackets.
    marks: Ints  # Of all its tokens.


@shared
def clauses_of(analysis: Analysis) -> Clauses:
    batch = analysis.batch
    sentences = len(batch.sentence_start)
    columns = np.empty((7, sentences + np.count_nonzero(batch.kinds == PAUSE)), np.int32)
    clauses = Clauses(np.empty(batch.size + 1, np.int32), np.empty(sentences + 1, np.int32), *columns)
    _split(batch, grammar_of(analysis), clauses)
    return clauses


@inlined
def _parts_clauses(batch: Batch, at: int, high: int) -> bool:
    if batch.kinds[at] != PAUSE or batch.marks[at] & (ENCLOSED | ADDRESS):
        return False
    between_digits = at + 1 < high and batch.kinds[at - 1] == DIGIT and batch.kinds[at + 1] == DIGIT
    return not (between_digits and (batch.chars[at] < 128 or batch.chars[at] == _COLON))


@kernel
def _split(batch: Batch, grammar: Grammar, clauses: Clauses) -> None:
    count = wide(0)
    for sentence in range(len(batch.sentence_start)):
        clauses.first_of_sentence[sentence] = count
        token = wide(batch.sentence_token[sentence])
        start, high = batch.sentence_start[sentence], batch.sentence_end[sentence]
        while start < high:
            first_word, last_word, cues, marks, end = -1, -1, 0, 0, high
            while batch.token_start[unsigned(token)] < end:
                at = unsigned(batch.token_start[unsigned(token)])
                marks |= batch.marks[at]
                if grammar.word_class[unsigned(token)] != MARK:
                    first_word, last_word = token if first_word < 0 else first_word, token
                    cues |= 0 if batch.marks[at] & ENCLOSED else grammar.cues[unsigned(token)]
                elif first_word >= 0 and _parts_clauses(batch, at, high):
                    end = at + 1
                token += 1
            clauses.sentence[count], clauses.start[count], clauses.end[count] = sentence, start, end
            clauses.first_word[count], clauses.last_word[count] = first_word, last_word
            clauses.cues[count], clauses.marks[count] = cues, marks
            count += 1
            start = end
            while start < high and batch.kinds[start] == SPACE:
                start += 1
    clauses.first_of_sentence[-1] = count
    for article in range(batch.size + 1):
        clauses.first[article] = clauses.first_of_sentence[batch.first_sentence[article]]
