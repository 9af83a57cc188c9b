"""One DataFrame from a list of files, whose formats, column names and types may all differ."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import NamedTuple

from py4j.protocol import Py4JJavaError
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as sql
from pyspark.sql.types import DataType, NullType

from textsum_core.columns import Wanted
from textsum_jobs.errors import RunError, cause_of
from textsum_jobs.filesystem import Entry, FileSystem, shown
from textsum_jobs.reading.columns import common_type, converted
from textsum_jobs.reading.files import by_format, partition_folders
from textsum_jobs.reading.parquet import read_parquet
from textsum_jobs.reading.part import DETAIL, FILE, POSITION, STATUS, Part
from textsum_jobs.reading.tasks import set_task_size, task_count, task_size
from textsum_jobs.reading.text_files import read_text_files
from textsum_jobs.session import core_count
from textsum_jobs.settings import FileSettings

# A shuffle pays once one task would have this many times a core's fair share.
_UNEVEN = 1.25
_TOO_FEW_ROWS, _TOO_FEW_BYTES = 100, 256 << 10


class Table(NamedTuple):
    """`frame` has each wanted column that any file has, under its alias, then STATUS and DETAIL.

    `rows` is counted apart from `frame`, to check an output against. It includes the `malformed` lines.
    """

    frame: DataFrame
    rows: int
    malformed: int


def read_table(
    spark: SparkSession,
    files: Sequence[Entry],
    wanted: Sequence[Wanted],
    settings: FileSettings,
    spread: bool = True,
) -> Table:
    """Read exactly these files. With `spread`, rows are shuffled if they would not reach every core."""
    cores, total = core_count(spark), sum(file.size for file in files)
    with naming_corrupt_file(spark, files, wanted, settings):
        parts = _parts(spark, files, wanted, settings)
    folders = partition_folders(files)
    parts = [_with_folder_columns(part, wanted, folders) for part in parts]

    described = [part for part in parts if part.columns] or parts  # An empty file claims every column.
    types: dict[Wanted, DataType] = {}
    for column in wanted:
        having = [part for part in described if column.alias in part.frame.columns]
        if having:
            deciding = [part for part in having if part.rows] or having
            types[column] = common_type(
                column, [part.frame.schema[column.alias].dataType for part in deciding]
            )
        elif column.required:
            raise column.missing(dict.fromkeys(name for part in parts for name in (*part.columns, *folders)))
    frame = reduce(DataFrame.union, (_conformed(part, types, settings.encoding) for part in parts))

    rows = sum(part.rows for part in parts)
    set_task_size(spark, task_size(total, len(files), cores))
    is_uneven = max(part.indivisible for part in parts) > _UNEVEN * total / cores
    if spread and is_uneven and (rows >= _TOO_FEW_ROWS or total >= _TOO_FEW_BYTES):
        # By position: a retried task deals its rows as before, without the sort that round-robin needs.
        frame = frame.repartition(task_count(total, cores), POSITION)
    return Table(frame.drop(POSITION), rows, sum(part.malformed for part in parts))


@contextmanager
def naming_corrupt_file(
    spark: SparkSession, files: Sequence[Entry], wanted: Sequence[Wanted], settings: FileSettings
) -> Iterator[None]:
    """Spark 3.5 names a file only if its first rows are unreadable. Find any other by halving the list."""

    def is_readable(some: Sequence[Entry]) -> bool:
        try:
            for part in _parts(spark, some, wanted, settings):
                part.frame.write.format("noop").mode("append").save()
        except Py4JJavaError:
            return False
        return True

    try:
        yield
    except Py4JJavaError as error:
        if "FileScanRDD" not in (trace := str(error)) or re.search("while reading file|OutOfMemory", trace):
            raise
        while len(files) > 1:
            middle = len(files) // 2
            files = files[middle:] if is_readable(files[:middle]) else files[:middle]
        if is_readable(files):
            raise
        raise RunError(f"cannot read {shown(files[0].path)}: {cause_of(error)}") from error


def _parts(
    spark: SparkSession, files: Sequence[Entry], wanted: Sequence[Wanted], settings: FileSettings
) -> list[Part]:
    cores = core_count(spark)
    share = sum(file.size for file in files) / cores
    # Spark looks up each named file again, by default in a task of its own.
    spark.conf.set("spark.sql.sources.parallelPartitionDiscovery.parallelism", str(cores))
    parts: list[Part] = []
    for file_format, group in by_format(files, settings.input_format).items():
        if file_format == "parquet":
            parts += read_parquet(spark, FileSystem(spark), group, wanted, share)
        else:
            parts.append(read_text_files(spark, group, file_format, wanted, settings, cores))
    return parts


def _with_folder_columns(
    part: Part, wanted: Sequence[Wanted], folders: Mapping[str, Mapping[str, str | None]]
) -> Part:
    """Add the wanted columns that only folder names such as dt=2024-01-01 hold. They are strings."""
    frame = part.frame
    for column in wanted:
        if column.alias not in frame.columns and (key := column.find(folders)) is not None:
            path = sql.url_decode(sql.regexp_replace(FILE, r"\+", "%2B"))
            spelt = sql.regexp_extract(path, f".*/{re.escape(key)}=([^/]*)/", 1)
            meanings = sql.from_json(sql.lit(json.dumps(folders[key])), "map<string,string>")
            frame = frame.withColumn(column.alias, meanings[spelt])
    return part._replace(frame=frame)


def _conformed(part: Part, types: Mapping[Wanted, DataType], encoding: str) -> DataFrame:
    found = {field.name: field.dataType for field in part.frame.schema}
    status, detail = (
        sql.col(name) if name in found else sql.lit(None).cast("string") for name in (STATUS, DETAIL)
    )
    columns: list[Column] = []
    for column, kind in types.items():
        if part.rows and not isinstance(found.get(column.alias, NullType()), NullType):
            columns.append(converted(column, found[column.alias], kind, encoding).alias(column.alias))
            continue
        columns.append(sql.lit(None).cast(kind).alias(column.alias))
        if (
            column.alias not in found
            and column.required
            and column.kind != "value"
            and column.alias != "title"
        ):
            status = sql.coalesce(status, sql.lit("empty"))
            cause = f"no column {column.name!r} in {shown(part.example)} and files like it"
            detail = sql.coalesce(detail, sql.lit(cause))
    return part.frame.select(*columns, status.alias(STATUS), detail.alias(DETAIL), POSITION)
