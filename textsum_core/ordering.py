"""Taking items best first from a heap, with ties going to the earlier item."""

import numpy as np

from textsum_core.compiled import Floats, Ints, inlined, kernel, unsigned, wide

# Scores that agree this closely differ only by the order in which their terms were added.
_TIE_SCALE = 1e9


@inlined
def _before(scores: Floats, one: int, other: int) -> bool:
    first, second = np.rint(scores[unsigned(one)] * _TIE_SCALE), np.rint(scores[unsigned(other)] * _TIE_SCALE)
    return bool((first > second) | ((first == second) & (one < other)))


@kernel
def _sink(scores: Floats, heap: Ints, size: int, place: int) -> None:
    item = heap[place]
    while 2 * place + 1 < size:
        left = 2 * place + 1
        child = left + _before(scores, heap[unsigned(min(left + 1, size - 1))], heap[unsigned(left)])
        if not _before(scores, heap[unsigned(child)], item):
            break
        heap[unsigned(place)], place = heap[unsigned(child)], child
    heap[unsigned(place)] = item


@kernel
def heapify(scores: Floats, heap: Ints, size: int) -> None:
    """heap[:size] holds indexes into `scores`."""
    for place in range(size // 2 - 1, -1, -1):
        _sink(scores, heap, size, place)


@kernel
def pop_best(scores: Floats, heap: Ints, size: int) -> int:
    """The heap is one shorter afterwards."""
    best: int = heap[0]
    heap[0] = heap[size - 1]
    _sink(scores, heap, size - 1, wide(0))
    return best
