"""The main job without Spark: a pyarrow Table in, a Table with the job's schema out."""

import hashlib
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from textsum_core.columns import ID_DIGITS, TableSettings, Wanted, article_columns, as_utf8, resolve_options
from textsum_core.pipeline import Pipeline
from textsum_core.resources import Resources

_PLAIN_TYPES = {str: pa.string(), int: pa.int32(), float: pa.float64()}
_STRINGS = (pa.string(), pa.large_string(), pa.string_view(), pa.null())
_BATCH_ROWS = 2048


def summarize_table(articles: pa.Table, **options: Any) -> pa.Table:
    """One row per article and method, in the input's order. Options are the flags, with underscores.

    `articles` may be anything that `pyarrow.table` takes, such as a pandas or Polars DataFrame.
    """
    settings, inputs = resolve_options(options)
    available = dict(_with_fields(pa.table(articles)))
    found = {}
    for column in article_columns(settings, inputs):
        if (name := column.find(available)) is not None:
            values = _plain(available[name])
            found[column.alias] = values if column.kind == "value" else _utf8(column, values, inputs.encoding)
        elif column.required:
            raise column.missing(available, "the table")
    chosen = pa.table(found)
    pipeline = Pipeline(settings, Resources.load(settings))
    starts = range(0, max(chosen.num_rows, 1), _BATCH_ROWS)
    return pa.concat_tables(
        _summarized(chosen.slice(start, _BATCH_ROWS), pipeline, settings) for start in starts
    )


def _summarized(articles: pa.Table, pipeline: Pipeline, settings: TableSettings) -> pa.Table:
    texts = articles["text"].to_pylist()
    titles = articles["title"].to_pylist() if "title" in articles.column_names else None
    results = [result for by_method in zip(*pipeline.run(texts, titles), strict=True) for result in by_method]
    if "id" in articles.column_names:
        ids = articles["id"]
    else:
        ids = pa.array([hashlib.sha256(text or b"").hexdigest()[:ID_DIGITS] for text in texts], pa.string())
    each_method = np.repeat(np.arange(len(texts)), len(settings.method))
    columns = {"id": ids.take(each_method)}
    for name, kind in settings.result_columns().items():
        values = (
            settings.method * len(texts)
            if name == "method"
            else [getattr(result, name) for result in results]
        )
        columns[name] = pa.array(values, _arrow_type(kind))
    for number, (_, name) in enumerate(settings.kept()):
        columns[name] = articles[f"kept_{number}"].take(each_method)
    return pa.table(columns)


def _with_fields(table: pa.Table) -> Iterator[tuple[str, pa.ChunkedArray]]:
    """Every field of a struct by its dotted name, then every column."""
    if any(pa.types.is_struct(kind) for kind in table.schema.types):
        yield from _with_fields(table.flatten())
    yield from zip(table.column_names, table.columns, strict=True)


def _plain(values: pa.ChunkedArray) -> pa.ChunkedArray:
    """Without the encodings that not every Arrow function takes."""
    if pa.types.is_dictionary(values.type):
        decoded = _plain(pa.chunked_array([], values.type.value_type)).type
        return values.cast(pa.dictionary(values.type.index_type, decoded)).cast(decoded)
    views = {pa.string_view(): pa.large_string(), pa.binary_view(): pa.large_binary()}
    return values.cast(views[values.type]) if values.type in views else values


def _utf8(column: Wanted, values: pa.ChunkedArray, encoding: str) -> pa.ChunkedArray:
    """The column as bytes, which the pipeline checks row by row."""
    if pa.types.is_list(values.type) or pa.types.is_large_list(values.type):
        if values.type.value_type not in _STRINGS:
            raise column.not_text(str(values.type))
        lists = values.cast(pa.large_list(pa.large_binary())).to_pylist()
        joined = [lines and b"\n".join(line for line in lines if line is not None) for lines in lists]
        return pa.chunked_array([[text or None for text in joined]], pa.large_binary())
    if values.type in (pa.binary(), pa.large_binary()):
        if encoding != "utf-8":
            return pa.chunked_array(
                [[as_utf8(raw, encoding) for raw in values.to_pylist()]], pa.large_binary()
            )
    elif values.type not in _STRINGS:
        if column.required or pa.types.is_nested(values.type):
            raise column.not_text(str(values.type))
        values = pc.cast(values, pa.string())
    return values.cast(pa.large_binary())


def _arrow_type(kind: Any) -> pa.DataType:
    if isinstance(kind, list):
        # As Spark writes them: only a struct in a list is declared never to be null.
        return pa.list_(pa.field("element", _arrow_type(kind[0]), nullable=not isinstance(kind[0], dict)))
    if isinstance(kind, dict):
        return pa.struct([(name, _arrow_type(part)) for name, part in kind.items()])
    return _PLAIN_TYPES[kind]
