"""The Python stage, as it runs on executors: rows of articles in, flat rows of results out."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from textsum_core.pipeline import Pipeline

from textsum_core.columns import TableSettings
from textsum_core.resources import Resources
from textsum_core.results import Result

_BATCH_BYTES = 2 << 20
_ROW_BYTES = 256  # Charged for each row, so that a run of empty texts also ends a batch.
_NO_SPANS = ((), (), ())


def summarize_partition(
    rows: Iterable[Sequence[Any]], settings: TableSettings, resources: Resources
) -> Iterator[tuple[Any, ...]]:
    """From (text, title, status, detail, *carried), where a status marks a row that could not be read,
    to (*result columns, *carried) for each method.

    Spans leave as one array for each field: PySpark would convert an array of structs item by item.
    """
    pipeline = Pipeline(settings, resources)
    keep_text = settings.keep_text
    for batch in _batches(rows):
        by_method = pipeline.run([row[0] for row in batch], [row[1] for row in batch])
        for row, results in zip(batch, zip(*by_method, strict=True), strict=True):
            carried = row[4:]
            for method, result in zip(settings.method, results, strict=True):
                if row[2] is not None:
                    result = Result.failed(row[2], row[3])
                starts, ends, scores = zip(*result.spans, strict=True) if result.spans else _NO_SPANS
                flat = (
                    method,
                    result.status,
                    result.detail,
                    result.summary,
                    starts,
                    ends,
                    scores,
                    result.keywords,
                    result.keyword_scores,
                )
                yield (*flat, result.text, *carried) if keep_text else flat + carried


def _batches(rows: Iterable[Sequence[Any]]) -> Iterator[list[Any]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += _ROW_BYTES + len(row[0] or b"")
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
