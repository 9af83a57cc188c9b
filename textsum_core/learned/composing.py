"""Chooses clauses for the best expected ROUGE-2 F1, each with all the clauses that it needs."""

from typing import NamedTuple

import numpy as np

from textsum_core.analysis import Analysis, widest
from textsum_core.compiled import Flags, Floats, Ints, inlined, kernel, unsigned, wide
from textsum_core.learned.clauses import clauses_of
from textsum_core.learned.pairs import Pairs, pairs_of
from textsum_core.learned.ties import Ties, ties_of
from textsum_core.ordering import heapify, pop_best

# The best clauses are candidates, more for a larger budget. A draft is grown from each of the first few.
CANDIDATES, _CHARS_PER_CANDIDATE, OPENINGS = 8, 20, 4
# Set on held-out training articles, and on training sources that the model had not seen: the reference's
# bigrams as a share of the budget, what a repeated bigram costs in new ones, and the share of repeats at
# which a passage is refused.
_BUDGETS, _REFERENCE_SHARES = (40, 140), (0.45, 0.55)
_REPEAT_COST, _MOSTLY_SAID = 1.5, 0.6


class _Search(NamedTuple):
    precision: (
        Floats  # By clause, as are the next three: the share of its bigrams that a reference would hold.
    )
    cost: Ints
    stamp: Ints  # The draft or trial that holds it.
    chosen: Flags
    said: Ints  # By bigram: the draft or trial that holds it.
    heap: Ints
    candidates: Ints
    bundle: Ints
    draft: Ints
    clock: Ints  # One number, which gives each draft and trial a stamp of its own.


def compose(analysis: Analysis, precision: Floats, cost: Ints, budget: int) -> Flags:
    """Which clauses to take. An article has none if no clause fits with all that it needs."""
    first, pairs = clauses_of(analysis).first, pairs_of(analysis)
    stamp, chosen = np.zeros(len(cost), np.int32), np.zeros(len(cost), np.uint8)
    room = np.zeros((5, widest(first) + 1), np.int32)
    search = _Search(precision, cost, stamp, chosen, np.zeros(len(pairs.uses), np.int32), *room)
    reference = budget * float(np.interp(budget, _BUDGETS, _REFERENCE_SHARES))
    _compose(first, ties_of(analysis), pairs, budget, reference, search)
    return chosen


@inlined
def _tick(search: _Search) -> int:
    search.clock[0] += 1
    return wide(search.clock[0])


@inlined
def _try(
    ties: Ties, pairs: Pairs, search: _Search, clause: int, draft: int, stamp: int, room: int
) -> tuple[int, int, int, float]:
    """Add a clause and its needs under `stamp`. Returns their number, characters, bigrams and matches."""
    search.bundle[0], search.stamp[clause] = clause, stamp
    size, done, chars = 1, 0, 0
    while done < size:
        member = unsigned(search.bundle[done])
        done, chars = done + 1, chars + search.cost[member]
        if chars > room or ties.unfit[member]:
            return 0, 0, 0, 0.0
        for tie in range(4):
            need = ties.needs[member, tie]
            if need >= 0 and search.stamp[need] != draft and search.stamp[need] != stamp:
                search.bundle[size], search.stamp[need] = need, stamp
                size += 1
    bigrams, repeated, matches = 0, 0, 0.0
    for member in search.bundle[:size]:
        again = 0
        for use in range(unsigned(pairs.first_use[member]), unsigned(pairs.first_use[member + 1])):
            bigram = unsigned(pairs.bigram[use])
            holder = search.said[bigram]
            again += (holder == draft) | (holder == stamp)
            search.said[bigram] = draft if holder == draft else stamp
        uses = pairs.first_use[member + 1] - pairs.first_use[member]
        matches += search.precision[member] * max(uses - again * _REPEAT_COST, 0)
        bigrams, repeated = bigrams + uses + 1, repeated + again
    if repeated > _MOSTLY_SAID * (bigrams - size):
        return 0, 0, 0, 0.0
    return size, chars, bigrams, matches


@kernel
def _compose(first: Ints, ties: Ties, pairs: Pairs, budget: int, reference: float, search: _Search) -> None:
    for article in range(len(first) - 1):
        size = count = wide(0)
        for clause in range(first[article], first[article + 1]):
            search.heap[size] = clause
            size += 1
        heapify(search.precision, search.heap, size)
        while size and count < CANDIDATES + budget // _CHARS_PER_CANDIDATE:
            clause = wide(pop_best(search.precision, search.heap, size))
            size -= 1
            search.candidates[count] = clause
            count += _try(ties, pairs, search, clause, _tick(search), _tick(search), budget)[0] > 0

        best = -1.0
        for opening in range(min(OPENINGS, count)):
            draft, taken, room, length, matches = _tick(search), 0, budget, reference, 0.0
            clause = wide(search.candidates[opening])
            while clause >= 0:
                size, chars, bigrams, gain = _try(ties, pairs, search, clause, draft, draft, room)
                for member in search.bundle[:size]:
                    search.draft[taken] = member
                    taken += 1
                room, length, matches = room - chars, length + bigrams, matches + gain
                clause, rate = wide(-1), matches / length
                for other in search.candidates[:count]:
                    if search.stamp[other] != draft and search.cost[other] <= room:
                        size, chars, bigrams, gain = _try(
                            ties, pairs, search, wide(other), draft, _tick(search), room
                        )
                        if size and gain / bigrams > rate:
                            clause, rate = wide(other), gain / bigrams
            if matches / length > best:
                best = matches / length
                search.chosen[first[article] : first[article + 1]] = 0
                for member in search.draft[:taken]:
                    search.chosen[member] = 1
