"""Which other clauses each clause needs, if a summary is to read well and keep the article's meaning.

A clause needs all that stands before it in its sentence, bar an opening that can go. So it keeps
its subject, and whatever negates it, makes it conditional or puts it in someone's mouth.
"""

from typing import NamedTuple

import numpy as np

from textsum_core.analysis import Analysis, shared
from textsum_core.compiled import Flags, Ints, inlined, kernel, wide
from textsum_core.learned import grammar as g
from textsum_core.learned import roles as r
from textsum_core.learned.clauses import Clauses, clauses_of
from textsum_core.learned.endings import can_end
from textsum_core.selection import is_closed
from textsum_core.text.batch import Batch
from textsum_core.text.characters import CLOSER, PAUSE

NONE = -1
# The clause that it follows, and those that it points back at, is completed by, and is answered or denied by.
BEFORE, ANTECEDENT, AFTER, REPLY = range(4)

_SEMICOLON, _QUESTION, _NARROW_QUESTION = map(ord, "；？?")
_SHORTEST_SENTENCE, _LONGEST_LABEL, _LONGEST_CAPTION = 7, 12, 20
_STANDFIRST_CLAUSES = 4


class Ties(NamedTuple):
    needs: Ints  # Four clauses, or NONE, for each clause.
    unfit: Flags


@shared
def ties_of(analysis: Analysis) -> Ties:
    roles = r.roles_of(analysis)
    ties = Ties(np.full((len(roles), 4), NONE, np.int32), np.zeros(len(roles), np.uint8))
    _tie(
        analysis.batch,
        clauses_of(analysis),
        roles,
        can_end(analysis),
        analysis.settings.whole_sentences,
        ties,
    )
    return ties


@inlined
def _tie_back(
    clauses: Clauses, roles: Ints, low: int, high: int, previous: int, dated: bool, ties: Ties
) -> None:
    """`previous` ends the sentence before. Once the article is `dated`, a day that went would be misread."""
    opening, has_subject, subjectless, has_name = True, False, False, False
    for clause in range(low, high):
        role = roles[clause]
        follows = opening and role & r.FOLLOWS != 0
        ties.unfit[clause] = role & r.UNFIT != 0 or (follows and previous == NONE)
        if not opening:
            ties.needs[clause, BEFORE] = clause - 1
        if follows or (not has_subject and role & r.POINTS_BACK) or (not has_name and role & r.BARE_PRONOUN):
            ties.needs[clause, ANTECEDENT] = previous
        has_name = has_name or role & r.HAS_NAME != 0
        has_subject = has_subject or role & r.HAS_SUBJECT != 0
        subjectless = not has_subject and (subjectless or role & r.LACKS_SUBJECT != 0)
        if subjectless and (clause + 1 == high or not role & r.WAITS):
            ties.needs[clause, ANTECEDENT] = previous
        stands_alone = clause + 1 < high and roles[clause + 1] & (r.HAS_SUBJECT | r.CAN_GO) != 0
        can_go = role & r.CAN_GO != 0 and not (dated and clauses.cues[clause] & g.DAY)
        opening = opening and (can_go or (role & r.SETS_SCENE != 0 and stands_alone))


@inlined
def _tie_ahead(
    batch: Batch, clauses: Clauses, roles: Ints, ends: Flags, low: int, high: int, ties: Ties
) -> None:
    open_cues = 0  # Of a condition, a concession or an opening phrase whose main clause is still to come.
    for clause in range(low, high - 1):
        role, next_role, cues = roles[clause], roles[clause + 1], clauses.cues[clause]
        is_main = role & (r.HAS_SUBJECT | r.POINTS_BACK) and not open_cues & g.CONDITION
        if is_main or (cues & (g.LINK | g.CONTRAST) and not open_cues & g.PREPOSITION):
            open_cues = 0
        open_cues |= cues & (g.CONDITION | g.SUBORDINATOR)
        open_cues |= g.PREPOSITION if clause == low and role & r.ADVERBIAL else 0
        if batch.chars[clauses.end[clause] - 1] == _SEMICOLON:
            waits = open_cues = 0
        else:
            completed = next_role & r.COMPLETES or (role & r.NOMINAL and not next_role & r.HAS_SUBJECT)
            waits = open_cues or role & r.WAITS or completed or not ends[clause]
        speaker_last = clause + 2 == high and next_role & r.GOVERNS and next_role & r.WAITS
        if waits or speaker_last or next_role & r.TURNS:
            ties.needs[clause, AFTER] = clause + 1


@inlined
def _is_fragment(
    batch: Batch, clauses: Clauses, roles: Ints, ends: Flags, low: int, high: int, first: int
) -> bool:
    """A heading, a caption, or a line that breaks off. A headline, at clause `first`, may pass."""
    start, end, role = wide(clauses.start[low]), wide(clauses.end[high - 1]), roles[high - 1]
    is_label = high - low == 1 and end - start <= _LONGEST_LABEL
    if high - low == 1 and role & r.VERBLESS and end - start <= _LONGEST_CAPTION:
        return True
    if is_closed(batch, start, end):
        return low > first and (end - start < _SHORTEST_SENTENCE or bool(is_label and role & r.NOMINAL))
    if is_label or (batch.kinds[end - 1] == PAUSE and role & r.WAITS):
        return True
    if high - low == 1:
        is_standfirst = (
            low - first < _STANDFIRST_CLAUSES and role & (r.HAS_SUBJECT | r.WAITS) == r.HAS_SUBJECT
        )
        return low > first and not is_standfirst
    return low > first and bool(role & (r.WAITS | r.NOMINAL) or not ends[high - 1])


@inlined
def _tie_quote(clauses: Clauses, roles: Ints, quote: int, first: int, limit: int, ties: Ties) -> None:
    """A quote that is a sentence of its own needs its speaker, who is named just after it or else before."""
    after = quote + 1
    if after < limit and (quote == first or (clauses.cues[after] & g.SPEECH and roles[after] & r.WAITS)):
        ties.needs[quote, REPLY] = after
    elif quote > first:
        ties.needs[quote, ANTECEDENT] = quote - 1


@inlined
def _names_speaker(batch: Batch, clauses: Clauses, roles: Ints, low: int, high: int) -> bool:
    """Whether the sentence only says who spoke the quote before it, perhaps after a day or a place."""
    if batch.kinds[clauses.end[low - 1] - 1] < CLOSER or not clauses.cues[high - 1] & g.SPEECH:
        return False
    return bool(roles[high - 1] & r.WAITS or (high - low == 1 and roles[low - 1] & r.QUOTE))


@inlined
def _has_end_marks(batch: Batch, article: int) -> bool:
    sentence, limit = batch.first_sentence[article], batch.first_sentence[article + 1]
    while sentence < limit and not is_closed(
        batch, batch.sentence_start[sentence], batch.sentence_end[sentence]
    ):
        sentence += 1
    return bool(sentence < limit)


@kernel
def _tie(batch: Batch, clauses: Clauses, roles: Ints, ends: Flags, whole_sentences: bool, ties: Ties) -> None:
    for article in range(batch.size):
        first, limit = wide(clauses.first[article]), clauses.first[article + 1]
        earlier_low, earlier_cues, dated, is_prose = first, 0, False, _has_end_marks(batch, article)
        for sentence in range(batch.first_sentence[article], batch.first_sentence[article + 1]):
            low, high = (
                wide(clauses.first_of_sentence[sentence]),
                wide(clauses.first_of_sentence[sentence + 1]),
            )
            _tie_back(clauses, roles, low, high, low - 1 if low > first else NONE, dated, ties)
            _tie_ahead(batch, clauses, roles, ends, low, high, ties)
            if is_prose and _is_fragment(batch, clauses, roles, ends, low, high, first):
                ties.unfit[high - 1] = True
            if high - low == 1 and roles[low] & r.QUOTE:
                _tie_quote(clauses, roles, low, first, limit, ties)
            elif low > first and _names_speaker(batch, clauses, roles, low, high):
                ties.needs[high - 1, ANTECEDENT] = low - 1
                if earlier_low == low - 1 and roles[earlier_low] & r.QUOTE and roles[high - 1] & r.WAITS:
                    ties.needs[earlier_low, ANTECEDENT], ties.needs[earlier_low, REPLY] = NONE, high - 1
            mark = batch.chars[clauses.end[high - 1] - 1]
            if mark == _QUESTION or mark == _NARROW_QUESTION:
                ties.needs[low:high, REPLY] = high if high < limit else NONE
                ties.unfit[high - 1] |= high == limit and low > first
            cues, denier = 0, NONE
            for clause in range(low, high):
                cues |= clauses.cues[clause]
                denier = clause if clauses.cues[clause] & g.DENIAL else denier
                if whole_sentences:
                    ties.needs[clause, AFTER] = clause + 1 if clause + 1 < high else low
            if denier != NONE:
                answers = earlier_cues & g.RUMOUR or roles[low] & (r.FOLLOWS | r.POINTS_BACK)
                ties.needs[earlier_low if answers else low : denier, REPLY] = denier
            earlier_low, earlier_cues, dated = low, cues, dated or cues & g.DAY != 0
