"""Writing to the terminal so that users' text stays text. Results go to stdout, the rest to stderr."""

import re
import sys
from collections.abc import Iterable

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    """The text with control codes spelt out, so that it cannot steer a terminal."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), str(text))


def log(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def print_facts(facts: Iterable[tuple[str, object]]) -> None:
    """A two-column table of names and values."""
    rows = [(name, f"{value:,}" if isinstance(value, int) else value) for name, value in facts]
    width = max(len(name) for name, _ in rows)
    for name, value in rows:
        print(printable(f"{name:<{width}}  {value}"))
