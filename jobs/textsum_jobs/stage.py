"""The Python stage, as it runs on executors: rows of articles in, flat rows of results out."""

import gc
from binascii import a2b_base64
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from textsum_core.columns import TableSettings
from textsum_core.pipeline import Pipeline
from textsum_core.resources import Resources
from textsum_core.results import Result

_BATCH_BYTES = 1 << 20
_ROW_BYTES = 256  # Charged for each row, so that a run of empty texts also ends a batch.
_NO_SPANS = ((), (), ())


def summarize_partition(
    rows: Iterable[Sequence[Any]], settings: TableSettings, resources: Resources
) -> Iterator[tuple[Any, ...]]:
    """From (text, title, status, detail, *carried) to (*result columns, *carried) for each method.

    Text and title come in Base64, and a status marks a row that could not be read. Spans leave as one
    array for each field: PySpark would convert an array of structs item by item.
    """
    pipeline = Pipeline(settings, resources)
    pipeline.warm_up()
    _spare_the_collector()
    methods, keep_text = settings.method, settings.keep_text
    for batch in _batches(rows):
        texts = [row[0] and a2b_base64(row[0]) for row in batch]
        titles = [row[1] and a2b_base64(row[1]) for row in batch]
        for row, results in zip(batch, zip(*pipeline.run(texts, titles), strict=True), strict=True):
            carried = row[4:]
            for method, result in zip(methods, results, strict=True):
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


@cache
def _spare_the_collector() -> None:
    """A worker keeps its modules and tables for life, yet would search them for garbage after each task."""
    gc.freeze()
    gc.set_threshold(50_000)


def _batches(rows: Iterable[Sequence[Any]]) -> Iterator[list[tuple[Any, ...]]]:
    batch, size = [], 0
    for row in map(tuple, rows):  # A Row is slow to index.
        batch.append(row)
        size += _ROW_BYTES + len(row[0] or "")
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
