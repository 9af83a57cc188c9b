"""The part that each clause plays in its sentence, judged by its cue words and parts of speech."""

import numpy as np

from textsum_core.analysis import Analysis, shared
from textsum_core.compiled import Ints, inlined, kernel
from textsum_core.learned.clauses import Clauses, clauses_of
from textsum_core.learned.grammar import (
    ANAPHOR,
    CONDITION,
    CONTRAST,
    DAY,
    DETACHABLE,
    IDIOM,
    INTRODUCER,
    LINK,
    NUMBER,
    POSTPOSITION,
    PREPOSITION,
    RUMOUR,
    SCENE,
    SPEAKER,
    SPEECH,
    SUBORDINATOR,
    TIME,
    VENUE,
    VERBAL_NOUN,
    Grammar,
    grammar_of,
)
from textsum_core.text.batch import Batch
from textsum_core.text.enclosures import ADDRESS, ENCLOSED, UNPAIRED

WAITS = 1  # For a main clause after it.
HAS_SUBJECT = 2
SETS_SCENE = 4  # A purpose, a background or a venue, which can go if a subject follows.
FOLLOWS = 8  # From the clause before.
POINTS_BACK = 16
GOVERNS = 32  # The rest of its sentence.
CAN_GO = 64  # An opening that the sentence is as true without: the day, the source, a connective.
UNFIT = 128  # For any summary.
TURNS = 256  # Against the clause before.
ROLE_COUNT = 9

_SHORTEST_STATEMENT = 7
_COLON, _WIDE_COLON, _ACCORDING, _LEARNT, _OF = map(ord, ":：据悉的")


@shared
def roles_of(analysis: Analysis) -> Ints:
    clauses = clauses_of(analysis)
    roles = np.empty(clauses.first[-1], np.int32)
    _find(analysis.batch, grammar_of(analysis), clauses, roles)
    return roles


@inlined
def _cues(batch: Batch, grammar: Grammar, token: int) -> int:
    """Words inside a quote tie nothing outside it."""
    return 0 if batch.marks[batch.token_start[token]] & ENCLOSED else int(grammar.cues[token])


@inlined
def _is_time(grammar: Grammar, token: int) -> bool:
    return bool(grammar.word_class[token] == TIME or grammar.cues[token] & DAY)


@inlined
def _roles(batch: Batch, grammar: Grammar, clauses: Clauses, clause: int) -> int:
    first, last, cues = clauses.first_word[clause], clauses.last_word[clause], clauses.cues[clause]
    start, end = clauses.start[clause], clauses.end[clause]
    opening, closing = _cues(batch, grammar, first), _cues(batch, grammar, last)
    second, last_char = (
        _cues(batch, grammar, min(first + 1, last)),
        batch.chars[batch.token_start[last + 1] - 1],
    )
    predicates = 0
    for token in range(first, last + 1):
        predicates += VERBAL_NOUN <= grammar.word_class[token] <= IDIOM
    head = first  # The first word after any date.
    while head < last and (
        _is_time(grammar, head) or (grammar.word_class[head] == NUMBER and batch.token_word[head + 1] < 0)
    ):
        head += 1
    colon = batch.chars[end - 1] == _COLON or batch.chars[end - 1] == _WIDE_COLON

    roles = UNFIT if clauses.marks[clause] & (ADDRESS | UNPAIRED) else 0
    if colon or cues & (SPEECH | RUMOUR | CONDITION):
        roles |= GOVERNS
    if (opening | second) & CONTRAST:
        roles |= TURNS
    unfinished = (
        closing & (SPEECH | RUMOUR | POSTPOSITION | INTRODUCER) or _is_time(grammar, last) or last_char == _OF
    )
    dependent = opening & PREPOSITION or cues & (SUBORDINATOR | CONDITION)
    if colon or unfinished or dependent or not predicates or end - start < _SHORTEST_STATEMENT:
        roles |= WAITS

    if opening & (LINK | CONTRAST):
        roles |= FOLLOWS
    elif (opening | _cues(batch, grammar, head) | (second if opening & PREPOSITION else 0)) & ANAPHOR:
        roles |= POINTS_BACK
    elif predicates and not opening & (PREPOSITION | SUBORDINATOR | CONDITION):
        word_class = grammar.word_class[head]
        if word_class <= VERBAL_NOUN or word_class == NUMBER or grammar.cues[head] & SPEAKER:
            roles |= HAS_SUBJECT

    source = (batch.chars[start] == _ACCORDING and closing & INTRODUCER) or last_char == _LEARNT
    day = cues & DAY and not predicates and not opening & PREPOSITION
    if not roles & GOVERNS and (source or day or (first == last and opening & DETACHABLE)):
        roles = (roles | CAN_GO | WAITS) & ~HAS_SUBJECT
    elif not roles & GOVERNS and (
        opening & SCENE or (opening & PREPOSITION and closing & POSTPOSITION and cues & VENUE)
    ):
        roles |= SETS_SCENE | WAITS
    return roles


@kernel
def _find(batch: Batch, grammar: Grammar, clauses: Clauses, roles: Ints) -> None:
    for clause in range(len(roles)):
        roles[clause] = _roles(batch, grammar, clauses, clause) if clauses.first_word[clause] >= 0 else UNFIT
