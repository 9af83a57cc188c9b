"""Timing pieces of work side by side."""

import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from typing import TypeVar

Key = TypeVar("Key")

TEXTSUM = ("-m", "textsum_jobs")


def best_seconds(
    works: Mapping[Key, Callable[[], object]], rounds: int, clock: Callable[[], float] = time.process_time
) -> dict[Key, float]:
    """Each round runs every piece, so that a busy moment of the machine falls on all of them alike."""
    best = dict.fromkeys(works, float("inf"))
    for _ in range(rounds):
        for key, work in works.items():
            start = clock()
            work()
            best[key] = min(best[key], clock() - start)
    return best


def python(*arguments: object) -> bytes:
    """Run this Python in a new process, and return what it printed."""
    finished = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True)
    if finished.returncode:
        raise RuntimeError(finished.stderr.decode())
    return finished.stdout
