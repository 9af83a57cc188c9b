"""Compiling loops over flat arrays with Numba, and the array types that they use."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from math import log
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numpy.typing import NDArray

Chars = NDArray[np.uint32]
Ints = NDArray[np.int32]
Hashes = NDArray[np.int64]
Flags = NDArray[np.uint8]
Floats = NDArray[np.float64]
Singles = NDArray[np.float32]

# Casts for kernels. A `wide` zero is not a literal, for which Numba would compile a callee a second
# time; an `unsigned` index needs no test for counting from the end.
wide = cast(Callable[[Any], int], np.int64)
unsigned = cast(Callable[[Any], int], np.uint32)

_BITS_OF_ONE = 127 << 23
_LOG_PER_BIT = log(2) / (1 << 23)

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])


def kernel(function: FunctionT) -> FunctionT:
    """Compile on first use, and keep the machine code on disk where there is a place for it.

    A kernel cannot allocate, so its caller passes in the arrays to fill. That spares reference
    counting, and much of the time to compile.
    """
    return _compile(function)


def inlined(function: FunctionT) -> FunctionT:
    """A small kernel that is pasted into its callers."""
    return _compile(function, forceinline=True)


def float_kernel(function: FunctionT) -> FunctionT:
    """A kernel whose sums may be reordered and fused, so that they use vector instructions."""
    # Not a set, whose order would give each process its own stamp, and so its own cache.
    return _compile(function, fastmath=dict.fromkeys(("reassoc", "contract", "nsz"), True))


class _LeanCache(FunctionCache):  # type: ignore[misc]
    """Numba's own first loads its whole compiler and allocator, and SciPy: a third of a short run's time.

    Kernels need none of them, as they do not allocate.
    """

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, target_context)


def _compile(function: FunctionT, **options: Any) -> FunctionT:
    # Numba renews its cache only when the kernel's own file changes. The cache goes by the kernel's
    # name, so a stamp there covers what the kernel takes from other files.
    function.__qualname__ += f"_{zlib.crc32(repr([options, *_borrowed(function)]).encode()):08x}"
    compiled = numba.njit(function, error_model="numpy", no_cfunc_wrapper=True, _nrt=False, **options)
    with suppress(RuntimeError):  # No writable folder, as in a read-only container: compile in each process.
        compiled._cache = _LeanCache(function)
    return cast(FunctionT, compiled)


def _borrowed(function: Callable[..., Any]) -> Iterator[object]:
    """The record layouts, constants and kernels that a kernel uses."""
    for annotation in function.__annotations__.values():
        yield getattr(annotation, "_fields", None)
    for name in function.__code__.co_names:
        value = function.__globals__.get(name)
        if isinstance(value, int | float | np.generic):
            yield value
        elif callee := getattr(value, "py_func", None):
            yield callee.__qualname__, callee.__code__.co_code, callee.__code__.co_consts


@inlined
def rough_log(value: float) -> float:
    """The natural logarithm to within 0.06, read off a float's bits: a feature needs no more."""
    return float(np.float32(value).view(np.int32) - _BITS_OF_ONE) * _LOG_PER_BIT


def code_points(text: str) -> Chars:
    """A read-only array of the text's code points. A lone surrogate raises UnicodeEncodeError."""
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def offsets_of(items: Sequence[Sequence[Any]]) -> Ints:
    """Where each item starts when all are laid end to end, and where the last ends."""
    return np.fromiter(accumulate(map(len, items), initial=0), np.int32, len(items) + 1)
