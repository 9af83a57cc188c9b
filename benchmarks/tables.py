"""Printing measurements as Markdown tables."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Row(NamedTuple):
    """`met` is None where there is no target, or nothing was measured."""

    what: str
    measured: str
    target: str = ""
    met: bool | None = None

    def cells(self) -> tuple[str, ...]:
        return *self[:3], {True: "yes", False: "no", None: ""}[self.met]


def at_most(what: str, ratio: float, target: float, detail: str) -> Row:
    return Row(what, f"{ratio:.2f}x: {detail}", f"at most {target:g}x", ratio <= target)


def at_least(what: str, ratio: float, target: float, detail: str) -> Row:
    return Row(what, f"{ratio:.2f}x: {detail}", f"at least {target:g}x", ratio >= target)


def print_table(caption: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Each row is printed as soon as it is measured."""
    print(f"{caption}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
