"""The nightly job's own settings. None of them changes a summary."""

import re
from typing import Annotated

from msgspec import Meta

from textsum_core.columns import TableSettings, folded
from textsum_core.errors import InputError
from textsum_core.settings import Share
from textsum_jobs.settings import DaySettings

Minutes = Annotated[float, Meta(gt=0, le=1e6)]


class NightlySettings(DaySettings, frozen=True, kw_only=True):
    """Days, and when a run has failed."""

    wait_for_success: Annotated[bool, Meta(description="take a day only once its input has _SUCCESS")] = False
    max_unusable: Annotated[
        Share, Meta(description="refuse a day if more than this share of its rows is not ok")
    ] = 0.2
    max_input_age_days: Annotated[
        Annotated[int, Meta(ge=0)] | None,
        Meta(description="freshness: fail if the newest day of input is more than N days before today"),
    ] = None
    time_limit_minutes: Annotated[Minutes, Meta(description="stop and fail after this long")] = 720
    lock_timeout_minutes: Annotated[
        Minutes, Meta(description="other runs may take over once this one has been silent for this long")
    ] = 10

    def __post_init__(self) -> None:
        # Table readers skip a folder whose name starts with _.
        if not re.fullmatch(r"[^\W_][\w-]*", self.partition_name):
            raise InputError(
                f"bad setting partition_name: {self.partition_name!r}; give the NAME of NAME=YYYY-MM-DD, "
                "starting with a letter"
            )


def refuse_name_clash(nightly: NightlySettings, settings: TableSettings) -> None:
    """Readers make a column of the folders' name, and fail or hide a stored column of that name."""
    partition = folded(nightly.partition_name)
    for source, name in settings.kept():
        if folded(name) == partition:
            raise InputError(
                f"--keep-column {source}: the table gets the column {name!r} from its folders' names; "
                f"leave it out, or rename it with --keep-column {source}=source_{source}"
            )
    if partition in ("id", *settings.result_columns()):
        raise InputError(f"bad setting partition_name: the output has a column named {partition!r}")
