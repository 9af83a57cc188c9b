"""Failures of a run, as opposed to a wrong call (InputError)."""

import re

_CAUSE = re.compile(r"^(?:Caused by: |: )?(?:[\w$]+\.)*(\w*(?:Error|Exception): .+)$", re.MULTILINE)


class RunError(RuntimeError):
    """The run failed. The message names the cause and needs no traceback."""


def cause_of(error: BaseException) -> str:
    """One line from an error that may hold a JVM's and a worker's stack traces: the innermost cause."""
    text = str(error).strip()
    causes: list[str] = _CAUSE.findall(text)
    ours = [cause.partition(": ")[2] for cause in causes if cause.startswith(("RunError", "InputError"))]
    if ours or causes:
        return (ours or causes)[-1]
    first_line = text.partition("\n")[0]
    return first_line if isinstance(error, RunError) else f"{type(error).__name__}: {first_line}"
