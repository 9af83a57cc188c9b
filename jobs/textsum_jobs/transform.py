"""Articles in, summaries out, as DataFrames."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from pyspark import Broadcast
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as sql
from pyspark.sql import types as t

from textsum_core.columns import TableSettings, article_columns, resolve_options
from textsum_core.resources import Resources
from textsum_jobs.filesystem import FileSystem
from textsum_jobs.reading.columns import column_at, common_type, converted, field_paths, text_id
from textsum_jobs.reading.part import DETAIL, STATUS

_PLAIN_TYPES: dict[type, t.DataType] = {str: t.StringType(), int: t.IntegerType(), float: t.DoubleType()}


def summarize_frame(articles: DataFrame, **options: Any) -> DataFrame:
    """One row per article and method, in the job's schema. Options are the flags, with underscores.

    The result is lazy, and each action on it summarizes again: write it once, or persist it. It keeps the
    partitions of `articles`, and changes no setting of the session.
    """
    settings, inputs = resolve_options(options)
    paths = field_paths(articles.schema)
    found = {}
    for column in article_columns(settings, inputs):
        if (name := column.find(paths)) is not None:
            found[column] = column_at(paths[name]).alias(column.alias)
        elif column.required:
            raise column.missing(paths)
    chosen = articles.select(*found.values())
    typed = [
        converted(column, field.dataType, common_type(column, [field.dataType]), inputs.encoding).alias(
            column.alias
        )
        for column, field in zip(found, chosen.schema, strict=True)
    ]
    resources = Resources.load(settings, FileSystem(articles.sparkSession).read_resource)
    prepare(settings, resources)
    return summarize_articles(
        chosen.select(*typed), settings, articles.sparkSession.sparkContext.broadcast(resources)
    )


def prepare(settings: TableSettings, resources: Resources) -> None:
    """Refuse a bad dictionary, model or rule on the driver, and compile once what local workers will load."""
    from textsum_core.pipeline import Pipeline

    Pipeline(settings, resources).warm_up()


def python_stage(
    settings: TableSettings, resources: Broadcast[Resources]
) -> Callable[[Iterable[Any]], Iterator[tuple[Any, ...]]]:
    def run(rows: Iterable[Any]) -> Iterator[tuple[Any, ...]]:
        from textsum_jobs.stage import summarize_partition

        return summarize_partition(rows, settings, resources.value)

    return run


def summarize_articles(
    articles: DataFrame, settings: TableSettings, resources: Broadcast[Resources]
) -> DataFrame:
    """`articles` has the aliases of `article_columns`; all but the text may be absent."""
    types = {field.name: field.dataType for field in articles.schema}

    def optional(name: str) -> Column:
        return sql.col(name) if name in types else sql.lit(None).cast("string")

    carried = {
        "id": (sql.col("id"), types["id"]) if "id" in types else (text_id(sql.col("text")), t.StringType())
    }
    for number, (_, name) in enumerate(settings.kept()):
        carried[name] = sql.col(f"kept_{number}"), types[f"kept_{number}"]
    status, detail = optional(STATUS), optional(DETAIL)
    for name, (value, kind) in carried.items():
        if isinstance(kind, t.StringType) and (name != "id" or "id" in types):
            status = sql.coalesce(status, sql.when(_is_invalid(value), "bad_encoding"))
            detail = sql.coalesce(detail, sql.when(_is_invalid(value), f"the column {name} is not UTF-8"))
    # A string with invalid UTF-8 would reach Python silently mended, and the JVM is slow to pickle bytes.
    source = articles.select(
        *(sql.base64(optional(name).cast("binary")).alias(name) for name in ("text", "title")),
        status.alias(STATUS),
        detail.alias(DETAIL),
        *(_packed(*pair).alias(f"carried_{number}") for number, pair in enumerate(carried.values())),
    )

    flat: list[t.StructField] = []
    results: list[Column] = []
    for name, kind in settings.result_columns().items():
        if name == "spans":
            flat += [t.StructField(part, _spark_type([part_kind])) for part, part_kind in kind[0].items()]
            results.append(sql.arrays_zip(*kind[0]).cast(_spark_type(kind)).alias(name))
        else:
            flat.append(t.StructField(name, _spark_type(kind)))
            results.append(sql.col(name))
    passed = [t.StructField(field.name, field.dataType) for field in source.schema.fields[4:]]
    rows = articles.sparkSession.createDataFrame(
        source.rdd.mapPartitions(python_stage(settings, resources)),
        t.StructType(flat + passed),
        verifySchema=False,
    )
    identifier, *kept = (
        _unpacked(sql.col(field.name), kind).alias(name)
        for field, (name, (_, kind)) in zip(passed, carried.items(), strict=True)
    )
    return rows.select(identifier, *results, *kept)


def _is_invalid(text: Column) -> Column:
    """Only invalid UTF-8 is changed by passing through a Java string. Spark 3.5 has no is_valid_utf8."""
    return sql.regexp_replace(text, "^", "") != text


def _spark_type(kind: Any) -> t.DataType:
    if isinstance(kind, list):
        return t.ArrayType(_spark_type(kind[0]))
    if isinstance(kind, dict):
        return t.StructType([t.StructField(name, _spark_type(part)) for name, part in kind.items()])
    return _PLAIN_TYPES[kind]


def _packed(column: Column, kind: t.DataType) -> Column:
    """Times cross Python as numbers or text: `datetime` lacks some years, and local time some hours."""
    if isinstance(kind, t.TimestampType):
        return sql.unix_micros(column)
    return column.cast(_nullable(kind, times_as_text=True)) if kind.needConversion() else column


def _unpacked(column: Column, kind: t.DataType) -> Column:
    if isinstance(kind, t.TimestampType):
        return sql.timestamp_micros(column)
    return column.cast(_nullable(kind)) if kind.needConversion() else column


def _nullable(kind: t.DataType, times_as_text: bool = False) -> t.DataType:
    """The type with nulls allowed throughout, as a cast from text requires."""
    if isinstance(kind, t.ArrayType):
        return t.ArrayType(_nullable(kind.elementType, times_as_text))
    if isinstance(kind, t.MapType):
        return t.MapType(_nullable(kind.keyType), _nullable(kind.valueType, times_as_text))
    if isinstance(kind, t.StructType):
        return t.StructType(
            [t.StructField(field.name, _nullable(field.dataType, times_as_text)) for field in kind]
        )
    is_time = isinstance(kind, t.DateType | t.TimestampType | t.TimestampNTZType)
    return t.StringType() if times_as_text and is_time else kind
