"""Which other clauses each clause needs, if a summary is to read well and keep the article's meaning.

A clause needs all that stands before it in its sentence, bar an opening that can go. So it keeps
its subject, and whatever negates it, makes it conditional or puts it in someone's mouth.
"""

from typing import NamedTuple

import numpy as np

from textsum_core.analysis import Analysis, shared
from textsum_core.compiled import Flags, Ints, inlined, kernel, wide
from textsum_core.learned.clauses import Clauses, clauses_of
from textsum_core.learned.grammar import DENIAL, RUMOUR
from textsum_core.learned.roles import (
    CAN_GO,
    FOLLOWS,
    GOVERNS,
    HAS_SUBJECT,
    POINTS_BACK,
    SETS_SCENE,
    TURNS,
    UNFIT,
    WAITS,
    roles_of,
)
from textsum_core.selection import is_closed
from textsum_core.text.batch import Batch
from textsum_core.text.characters import PAUSE

NONE = -1
# The clause that it follows, and those that it points back at, is completed by and is denied by.
BEFORE, ANTECEDENT, AFTER, DENIER = range(4)

_SEMICOLON = ord("；")
_LONGEST_HEADING = 12


class Ties(NamedTuple):
    needs: Ints  # Four clauses, or NONE, for each clause.
    unfit: Flags


@shared
def ties_of(analysis: Analysis) -> Ties:
    roles = roles_of(analysis)
    ties = Ties(np.full((len(roles), 4), NONE, np.int32), np.zeros(len(roles), np.uint8))
    _tie(analysis.batch, clauses_of(analysis), roles, analysis.settings.whole_sentences, ties)
    return ties


@inlined
def _tie_back(roles: Ints, low: int, high: int, previous: int, ties: Ties) -> None:
    """`previous` is the last clause of the sentence before."""
    opening, has_subject = True, False
    for clause in range(low, high):
        role = roles[clause]
        ties.unfit[clause] = role & UNFIT != 0 or (opening and role & FOLLOWS != 0 and previous == NONE)
        if not opening:
            ties.needs[clause, BEFORE] = clause - 1
        if (opening and role & FOLLOWS) or (not has_subject and role & POINTS_BACK):
            ties.needs[clause, ANTECEDENT] = previous
        has_subject = has_subject or role & HAS_SUBJECT != 0
        stands_alone = clause + 1 < high and roles[clause + 1] & (HAS_SUBJECT | CAN_GO) != 0
        opening = opening and (role & CAN_GO != 0 or (role & SETS_SCENE != 0 and stands_alone))


@inlined
def _tie_ahead(batch: Batch, clauses: Clauses, roles: Ints, low: int, high: int, ties: Ties) -> None:
    for clause in range(low, high - 1):
        speaker_last = clause + 2 == high and roles[clause + 1] & GOVERNS and roles[clause + 1] & WAITS
        waits = roles[clause] & WAITS and batch.chars[clauses.end[clause] - 1] != _SEMICOLON
        if waits or speaker_last or roles[clause + 1] & TURNS:
            ties.needs[clause, AFTER] = clause + 1
    last, end = high - 1, clauses.end[high - 1]
    introduces = batch.kinds[end - 1] == PAUSE and roles[last] & WAITS
    heading = not is_closed(batch, clauses.start[last], end) and end - clauses.start[low] <= _LONGEST_HEADING
    ties.unfit[last] |= bool(introduces or heading)


@kernel
def _tie(batch: Batch, clauses: Clauses, roles: Ints, whole_sentences: bool, ties: Ties) -> None:
    for article in range(batch.size):
        earlier_low, earlier_cues = wide(clauses.first[article]), 0
        for sentence in range(batch.first_sentence[article], batch.first_sentence[article + 1]):
            low, high = (
                wide(clauses.first_of_sentence[sentence]),
                wide(clauses.first_of_sentence[sentence + 1]),
            )
            _tie_back(roles, low, high, low - 1 if low > clauses.first[article] else NONE, ties)
            _tie_ahead(batch, clauses, roles, low, high, ties)
            cues, denier = 0, NONE
            for clause in range(low, high):
                cues |= clauses.cues[clause]
                denier = clause if clauses.cues[clause] & DENIAL else denier
                if whole_sentences:
                    ties.needs[clause, AFTER] = clause + 1 if clause + 1 < high else low
            if denier != NONE:
                answers = earlier_cues & RUMOUR or roles[low] & (FOLLOWS | POINTS_BACK)
                ties.needs[earlier_low if answers else low : denier, DENIER] = denier
            earlier_low, earlier_cues = low, cues
