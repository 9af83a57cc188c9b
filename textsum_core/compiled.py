"""Compiling loops over flat arrays with Numba, and the array types that they use."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Chars = NDArray[np.uint32]
Ints = NDArray[np.int32]
Hashes = NDArray[np.uint64]
Flags = NDArray[np.uint8]
Floats = NDArray[np.float64]

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])


def kernel(function: FunctionT) -> FunctionT:
    """Compile on first use, and keep the machine code on disk where there is a place for it.

    Numba renews that code only when the kernel's own file changes, so a kernel calls no kernel,
    and reads no constant, of another file.
    """
    compiled = numba.njit(function, error_model="numpy", no_cfunc_wrapper=True)
    with suppress(RuntimeError):  # No writable folder, as in a read-only container: compile in each process.
        compiled.enable_caching()
    return cast(FunctionT, compiled)


def code_points(text: str) -> Chars:
    """A read-only array of the text's code points. A lone surrogate raises UnicodeEncodeError."""
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def offsets_of(items: Sequence[Sequence[Any]]) -> Ints:
    """Where each item starts when all are laid end to end, and where the last ends."""
    return np.fromiter(accumulate(map(len, items), initial=0), np.int32, len(items) + 1)
