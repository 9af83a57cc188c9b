"""Keeping the days one table.

Spark, pyarrow and DuckDB take a table's columns from its first file. So a column has one type on every day,
and every day has the columns of the first.
"""

from collections.abc import Sequence

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sql
from pyspark.sql.types import DataType, IntegralType

from textsum_core.columns import folded
from textsum_jobs.errors import RunError
from textsum_jobs.filesystem import FileSystem, literal_reader
from textsum_jobs.manifest import Manifest
from textsum_jobs.nightly.survey import Day
from textsum_jobs.reading.columns import column_at

_INTEGERS = ("tinyint", "smallint", "int", "bigint")


def read_day(spark: SparkSession, folder: str) -> DataFrame:
    return literal_reader(spark).parquet(folder)


def fit_to_table(
    spark: SparkSession, fs: FileSystem, day: Day, folder: str, made: Manifest, table: Sequence[Day]
) -> dict[str, str]:
    """Give the day that is staged in `folder` the table's columns, or refuse it. Returns its schema."""
    schema: dict[str, str] = made["schema"]
    others = [(other, other.output["schema"]) for other in table if other.output and other is not day]
    if not others:
        return schema
    types = {folded(name): (other, name, kind) for other, held in others for name, kind in held.items()}
    first, first_schema = others[0]
    models = {}  # For each column to change or add: a day that has it as it should be, and its name there.
    for name, kind in schema.items():
        other, name_there, wanted = types.get(folded(name), (day, name, kind))
        if kind == wanted:
            continue
        if not _can_become(read_day(spark, folder), name, wanted):
            raise RunError(
                f"its column {name!r} is of type {kind}, but {wanted} on {other.date}: the days would no "
                "longer read as one table. Mend the input, or start a new OUTPUT_ROOT"
            )
        models[name] = other, name_there
    if first.date < day.date:
        present = set(map(folded, schema))
        models |= {name: (first, name) for name in first_schema if folded(name) not in present}
    else:
        _refuse_added_columns(schema, others)
    if not models:
        return schema
    wanted_types = {
        name: read_day(spark, other.target).schema[name_there].dataType
        for name, (other, name_there) in models.items()
    }
    return _rewrite(spark, fs, folder, wanted_types)


def _can_become(rows: DataFrame, name: str, wanted: str) -> bool:
    """Whether a cast loses nothing: the column is all null, or whole numbers that fit."""
    value, kind = column_at([name]), rows.schema[name].dataType
    if isinstance(kind, IntegralType) and wanted in _INTEGERS:
        return rows.where(value.cast(wanted) != value).isEmpty()
    return rows.where(value.isNotNull()).isEmpty()


def _refuse_added_columns(schema: dict[str, str], others: Sequence[tuple[Day, dict[str, str]]]) -> None:
    for other, held in others:
        present = set(map(folded, held))
        if added := [name for name in schema if folded(name) not in present]:
            raise RunError(
                f"the table's first day cannot have the column {added[0]!r} while {other.date} lacks it; "
                "redo the later days first, with --redo-stale"
            )


def _rewrite(spark: SparkSession, fs: FileSystem, folder: str, types: dict[str, DataType]) -> dict[str, str]:
    fs.rename(folder, unfitted := f"{folder}-unfitted")
    rows = read_day(spark, unfitted)
    columns = {name: column_at([name]) for name in rows.columns}
    for name, kind in types.items():
        has_values = name in columns and isinstance(rows.schema[name].dataType, IntegralType)
        is_number = has_values and isinstance(kind, IntegralType)
        columns[name] = (columns[name] if is_number else sql.lit(None)).cast(kind)
    fitted = rows.select(*(column.alias(name) for name, column in columns.items()))
    fitted.write.parquet(folder)
    if read_day(spark, folder).count() != rows.count():
        raise RunError("rows were lost in giving it the table's columns")
    return {field.name: field.dataType.simpleString() for field in fitted.schema}
