"""Failures of a run, as opposed to a wrong call (InputError)."""

import re
from urllib.parse import unquote

from textsum_core.errors import InputError

_CAUSE = re.compile(r"^(?:Caused by: |: )?(?:[\w$]+\.)*(\w*(?:Error|Exception): .+)$", re.MULTILINE)
_UNREADABLE = re.compile(r"while reading file (?:file:/*(?=/))?(\S+?)\.?\s")


class RunError(RuntimeError):
    """The run failed. The message names the cause and needs no traceback."""


def cause_of(error: BaseException) -> str:
    """One line from an error that may hold a JVM's and a worker's stack traces: the innermost cause."""
    if isinstance(error, RunError | InputError):
        return str(error)
    text = str(error).strip()
    causes: list[str] = _CAUSE.findall(text)
    ours = [cause.partition(": ")[2] for cause in causes if cause.startswith(("RunError", "InputError"))]
    first_line = text.partition("\n")[0]
    cause = (ours or causes or [f"{type(error).__name__}: {first_line}"])[-1][:500]
    if "OutOfMemoryError" in text:
        return "Spark ran out of memory; raise spark.driver.memory, or spark.executor.memory on a cluster"
    if file := _UNREADABLE.search(text):
        return f"cannot read {unquote(file[1])}: {cause}"
    return cause
