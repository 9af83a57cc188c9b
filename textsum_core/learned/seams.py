"""Turns the chosen clauses into a summary in which every piece ends as a sentence does."""

import numpy as np

from textsum_core.analysis import ELLIPSIS_SEAM, FULL_STOP, PERIOD, Analysis, Excerpts, room_for_excerpts
from textsum_core.compiled import Flags, Floats, Ints, inlined, kernel, wide
from textsum_core.learned.clauses import Clauses, clauses_of
from textsum_core.learned.roles import CAN_GO, roles_of
from textsum_core.selection import is_closed, needs_blank
from textsum_core.text.batch import Batch
from textsum_core.text.characters import DIGIT, DOT, FINAL, HAN, OPENER, PAUSE, SPACE
from textsum_core.text.enclosures import ENCLOSED, UNPAIRED

_ENUMERATION = ord("、")


def costs(analysis: Analysis) -> Ints:
    """The most characters that each clause can add to a summary."""
    clauses = clauses_of(analysis)
    cost = np.empty(clauses.first[-1], np.int32)
    _costs(analysis.batch, clauses, cost)
    return cost


def stitch(analysis: Analysis, chosen: Flags, precision: Floats) -> Excerpts:
    """Where nothing was chosen, as when no clause fits, the best sentence is broken off with an ellipsis."""
    batch = analysis.batch
    summaries = room_for_excerpts(batch.size, len(batch.sentence_start) + len(chosen))
    budget = analysis.settings.max_chars or len(batch.chars) + 1
    _stitch(batch, clauses_of(analysis), roles_of(analysis), chosen, precision, budget, summaries)
    return summaries


@inlined
def _is_latin(batch: Batch, start: int, end: int) -> bool:
    i = end - 1
    while i >= start and batch.kinds[i] != HAN:
        i -= 1
    return i < start


@kernel
def _costs(batch: Batch, clauses: Clauses, cost: Ints) -> None:
    for sentence in range(len(batch.sentence_start)):
        last = clauses.first_of_sentence[sentence + 1] - 1
        for clause in range(clauses.first_of_sentence[sentence], last + 1):
            start, end = wide(clauses.start[clause]), wide(clauses.end[clause])
            if clause < last:
                cost[clause] = max(
                    clauses.start[clause + 1] - start, end - start + _is_latin(batch, start, end)
                )
            elif is_closed(batch, start, end):
                cost[clause] = end - start + needs_blank(batch, end)
            else:
                cost[clause] = end - start + 1 + _is_latin(batch, start, end)


@kernel
def _write(
    batch: Batch, start: int, end: int, last_start: int, score: float, summaries: Excerpts, at: int
) -> None:
    """The pause mark at the end gives way to a full stop, and a stray one at the start goes."""
    while start + 1 < end and (batch.kinds[start] == PAUSE or batch.kinds[start] == SPACE):
        start += 1
    if not is_closed(batch, start, end):
        summaries.seam[at] = PERIOD if _is_latin(batch, last_start, end) else FULL_STOP
        while end > start + 1 and (
            batch.kinds[end - 1] == PAUSE
            or batch.kinds[end - 1] == SPACE
            or batch.chars[end - 1] == _ENUMERATION
        ):
            end -= 1
        summaries.seam[at] *= not is_closed(batch, start, end)
    summaries.start[at], summaries.end[at], summaries.score[at] = start, end, score


@kernel
def _break_off(batch: Batch, sentence: int, start: int, budget: int, inside_pairs: bool) -> int:
    """The last end of a clause, or else of a word, that leaves no quote or bracket open."""
    token, high = batch.sentence_token[sentence], batch.sentence_end[sentence]
    word_end = clause_end = start
    while batch.token_start[token] < high:
        at, end = batch.token_start[token], min(batch.token_start[token + 1], high)
        token += 1
        if end <= start:
            continue
        closes = end == high and is_closed(batch, start, end)
        if (
            end - start + (not closes) > budget
            or batch.marks[at] & UNPAIRED
            or (inside_pairs and batch.kinds[at] >= OPENER)
        ):
            break
        if inside_pairs or not batch.marks[end - 1] & ENCLOSED:
            if end == high:
                return wide(end)
            clause_end = (
                word_end if FINAL <= batch.kinds[at] <= PAUSE and batch.kinds[at] != DOT else clause_end
            )
            word_end = end if batch.kinds[end - 1] <= DIGIT or batch.kinds[end - 1] > OPENER else word_end
    return clause_end if 2 * (clause_end - start) >= word_end - start else word_end


@kernel
def _stitch(
    batch: Batch,
    clauses: Clauses,
    roles: Ints,
    chosen: Flags,
    precision: Floats,
    budget: int,
    summaries: Excerpts,
) -> None:
    written = wide(0)
    for article in range(batch.size):
        clause, high, best = clauses.first[article], clauses.first[article + 1], -1
        while clause < high:
            first, weighted = clause, 0.0
            while clause < high and chosen[clause] and clauses.sentence[clause] == clauses.sentence[first]:
                weighted += precision[clause] * (clauses.end[clause] - clauses.start[clause])
                clause += 1
            if clause > first:
                start, end = wide(clauses.start[first]), wide(clauses.end[clause - 1])
                _write(
                    batch,
                    start,
                    end,
                    wide(clauses.start[clause - 1]),
                    weighted / (end - start),
                    summaries,
                    written,
                )
                written += 1
                continue
            if clauses.first_word[clause] >= 0 and (best < 0 or precision[clause] > precision[best]):
                best = clause
            clause += 1
        for piece in range(summaries.first[article], written - 1):
            seam = summaries.seam[piece]
            summaries.seam[piece] |= seam == PERIOD or (
                seam == 0 and needs_blank(batch, summaries.end[piece])
            )

        if written == summaries.first[article] and best >= 0:
            sentence = wide(clauses.sentence[best])
            first = clauses.first_of_sentence[sentence]
            while first < best and roles[first] & CAN_GO:
                first += 1
            start = wide(clauses.start[first])
            end = _break_off(batch, sentence, start, budget, best < 0)
            if end <= batch.token_start[clauses.first_word[first]]:
                start = wide(batch.token_start[clauses.first_word[first]])
                end = _break_off(batch, sentence, start, budget, best >= 0)
            whole = end == batch.sentence_end[sentence]
            end = end if end > start else min(start + max(budget - 1, 1), batch.sentence_end[sentence])
            _write(batch, start, end, start, precision[best], summaries, written)
            if not whole:
                summaries.seam[written] = ELLIPSIS_SEAM * (end - start < budget)
            written += 1
        summaries.first[article + 1] = written
