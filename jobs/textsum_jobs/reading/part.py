"""What each format's reader returns."""

from typing import NamedTuple

from pyspark.sql import DataFrame

# Columns beside the wanted ones. The first two are null unless the row could not be read.
STATUS = "read_status"
DETAIL = "read_detail"
FILE = "read_file"  # As a percent-encoded URI.
POSITION = "read_position"  # Any number that tells a file's rows apart.


class Part(NamedTuple):
    """Files that one scan reads. `frame` has the wanted columns that they hold, under their aliases."""

    frame: DataFrame
    rows: int
    columns: list[str]  # Every column of the files, for error messages.
    example: str  # One of the files.
    indivisible: int  # Bytes of the largest piece that one task must read alone.
    malformed: int = 0
