"""Parquet files. Every footer is read first: that names a corrupt file, gives a row count to check the
output against, and lets each file be read with its own column names and types."""

import json
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as sql
from pyspark.sql.types import NullType, StructField, StructType

from textsum_core.columns import Wanted
from textsum_core.errors import InputError
from textsum_jobs.errors import RunError
from textsum_jobs.filesystem import Entry, FileSystem, literal_reader, shown
from textsum_jobs.reading.columns import column_at, field_paths
from textsum_jobs.reading.part import FILE, POSITION, Part

_FOOTER_THREADS = 8
_NANOSECONDS = re.compile(r"[^{]*\(TIMESTAMP\(NANOS,(true|false)\)\)")


class _Footer(NamedTuple):
    file: Entry
    rows: int
    indivisible: int
    schema: str


def read_parquet(
    spark: SparkSession, fs: FileSystem, files: Sequence[Entry], wanted: Sequence[Wanted], share: float
) -> list[Part]:
    """One part for each schema of the wanted columns.

    Row groups are measured only in files of more than `share` bytes.
    """
    footers = _Footers(fs, share)
    with ThreadPoolExecutor(_FOOTER_THREADS) as pool:
        read = list(pool.map(footers.read, files))
    # Files that differ only in columns that nobody wants share a scan.
    keys = {text: _wanted_part(schema, wanted) for text, schema in footers.schemas.items()}
    groups: dict[tuple[str, ...], list[_Footer]] = {}
    for footer in read:
        groups.setdefault(keys[footer.schema], []).append(footer)
    return [_part(spark, footers.schemas[group[0].schema], group, wanted) for group in groups.values()]


class _Footers:
    def __init__(self, fs: FileSystem, share: float) -> None:
        parquet = fs.jvm.org.apache.parquet
        self.fs, self.share = fs, share
        self.input_file = parquet.hadoop.util.HadoopInputFile.fromPath
        self.open = parquet.hadoop.ParquetFileReader.open
        self.options = parquet.HadoopReadOptions.builder(fs.conf).build()
        self.schemas: dict[str, Any] = {}

    def read(self, file: Entry) -> _Footer:
        try:
            reader = self.open(self.input_file(self.fs.locate(file.path)[1], self.fs.conf), self.options)
        except Py4JJavaError as error:
            cause = error.java_exception.getMessage() or ""
            if not re.search("not a Parquet file|footer", cause):
                raise RunError(f"cannot read {shown(file.path)}: {cause}") from error
            if file.name.lower().endswith(".parquet"):
                raise RunError(f"{shown(file.path)} is corrupt, cut short or not Parquet") from error
            raise InputError(
                f"{shown(file.path)} is not Parquet, and its name does not end in .jsonl, .csv, .tsv or .txt "
                "(.gz may follow); give --input-format, or leave it out with a glob"
            ) from error
        try:
            schema = reader.getFileMetaData().getSchema()
            self.schemas.setdefault(text := schema.toString(), schema)
            indivisible = file.size
            if file.size > self.share:
                indivisible = max((group.getCompressedSize() for group in reader.getRowGroups()), default=0)
            return _Footer(file, reader.getRecordCount(), indivisible, text)
        finally:
            reader.close()


def _stored_columns(message: Any) -> dict[str, Any]:
    return {field.getName(): field for field in message.getFields()}


def _top_column(column: Wanted, stored: dict[str, Any]) -> str | None:
    """The column that is the wanted one, or the struct that may hold it."""
    return column.find(stored) or column._replace(name=column.name.partition(".")[0]).find(stored)


def _wanted_part(message: Any, wanted: Sequence[Wanted]) -> tuple[str, ...]:
    stored = _stored_columns(message)
    return tuple(stored[top].toString() for column in wanted if (top := _top_column(column, stored)))


def _part(spark: SparkSession, message: Any, footers: list[_Footer], wanted: Sequence[Wanted]) -> Part:
    example = footers[0].file.path
    stored = _stored_columns(message)
    fields: dict[str, StructField] = {}
    selected: list[Column] = []
    for column in wanted:
        # Only wanted columns are converted: Spark refuses a whole file for one type that it does not know.
        if (top := _top_column(column, stored)) is None:
            continue
        field = _spark_field(spark, stored[top], example)
        paths = field_paths(StructType([field]))
        if (name := column.find(paths)) is None:
            continue
        if isinstance(field.dataType, NullType):
            selected.append(sql.lit(None).alias(column.alias))
            continue
        fields[top] = field
        selected.append(_as_meant(column_at(paths[name]), field, stored[top].toString()).alias(column.alias))
    scan = literal_reader(spark).schema(StructType(list(fields.values())))
    frame = scan.parquet(*(footer.file.path for footer in footers)).select(
        *selected, sql.col("_metadata.file_path").alias(FILE), sql.col("_metadata.row_index").alias(POSITION)
    )
    for column in wanted:
        if column.kind != "value" and _is_untyped_list(frame, column.alias):
            frame = frame.withColumn(column.alias, sql.col(column.alias).cast("array<string>"))
    rows = sum(footer.rows for footer in footers)
    columns = list(stored | field_paths(StructType(list(fields.values()))))
    return Part(frame, rows, columns, example, max(footer.indivisible for footer in footers))


def _is_untyped_list(frame: DataFrame, name: str) -> bool:
    """Spark 3.5 takes lists that are all empty for lists of integers, so only their content tells."""
    is_integers = dict(frame.dtypes).get(name) == "array<int>"
    return is_integers and frame.where(sql.exists(name, lambda item: item.isNotNull())).isEmpty()


def _spark_field(spark: SparkSession, stored: Any, path: str) -> StructField:
    if re.fullmatch(
        r"[^{]*\(UNKNOWN\)", stored.toString()
    ):  # Arrow's type for a column of nothing but nulls.
        return StructField(stored.getName(), NullType())
    jvm: Any = spark.sparkContext._jvm
    converter = jvm.org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter(
        spark._jsparkSession.sessionState().conf()
    )
    try:
        converted = converter.convert(jvm.org.apache.parquet.schema.MessageType("file", [stored]))
    except (Py4JJavaError, PySparkException) as error:
        raise InputError(f"{shown(path)}: Spark cannot read the column `{stored.toString()}`") from error
    return StructType.fromJson(json.loads(converted.json()))[0]


def _as_meant(column: Column, field: StructField, stored: str) -> Column:
    """Spark reads as plain numbers both nanosecond time stamps and the items of lists that are all empty."""
    if "(UNKNOWN)" in stored and field.dataType.simpleString() == "array<int>":
        return column.cast("array<string>")
    if not (nanoseconds := _NANOSECONDS.fullmatch(stored)):
        return column
    time = sql.timestamp_micros(
        sql.call_function("div", column - sql.pmod(column, sql.lit(1000)), sql.lit(1000))
    )
    return time if nanoseconds[1] == "true" else time.cast("timestamp_ntz")
