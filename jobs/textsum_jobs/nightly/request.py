"""What one call of the nightly job asks for."""

import argparse
import re
from datetime import date, timedelta
from typing import NamedTuple

from textsum_core.errors import InputError

_LONGEST_RANGE_DAYS = 36_600


def parse_day(text: str) -> date | None:
    """2024-01-31 or 20240131."""
    if not re.fullmatch(r"[0-9]{4}(-?)[0-9]{2}\1[0-9]{2}", text):
        return None
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None


class Request(NamedTuple):
    """`named` are the dates of --date, or of --from with --to. One of those two alone is only a bound."""

    input_root: str
    output_root: str
    named: frozenset[date]
    first: date
    last: date
    dry_run: bool
    redo_stale: bool
    force: bool

    @classmethod
    def from_arguments(cls, arguments: argparse.Namespace) -> "Request":
        named = {_given("--date", text) for text in arguments.date}
        bounds = [arguments.first is not None, arguments.last is not None]
        if named and any(bounds):
            raise InputError("give --date, or --from and --to, not both")
        first = _given("--from", arguments.first) if bounds[0] else date.min
        last = _given("--to", arguments.last) if bounds[1] else date.max
        if first > last:
            raise InputError(f"--from {first} is after --to {last}")
        if all(bounds):
            if (last - first).days > _LONGEST_RANGE_DAYS:
                raise InputError(f"--from {first} --to {last} is over 100 years; leave one of them out")
            named = {first + timedelta(step) for step in range((last - first).days + 1)}
        return cls(
            arguments.input,
            arguments.output,
            frozenset(named),
            first,
            last,
            arguments.dry_run,
            redo_stale=arguments.redo_stale or arguments.force or bool(named),
            force=arguments.force,
        )

    def covers(self, day: date) -> bool:
        return day in self.named if self.named else self.first <= day <= self.last

    @property
    def is_bounded(self) -> bool:
        return (self.first, self.last) != (date.min, date.max)

    @property
    def reaches_today(self) -> bool:
        return not self.named and self.last == date.max


def _given(flag: str, text: str) -> date:
    if (day := parse_day(text.strip())) is None:
        raise InputError(f"{flag} {text!r} is not a date; write YYYY-MM-DD or YYYYMMDD")
    return day
