"""Counting an output's rows from the files that were written."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, get_args

from pyspark.sql import DataFrame
from pyspark.sql import functions as sql

from textsum_core.results import Status

STATUSES: tuple[str, ...] = get_args(Status)
_CAUSES_KEPT = 10


def count_rows(written: DataFrame, methods: Sequence[str]) -> dict[str, Any]:
    """The manifest's counts. `status` counts rows, `methods` splits that, and the rest count articles."""
    by_method: dict[str, Counter[str]] = {method: Counter() for method in methods}
    null_ids = 0
    for method, status, has_no_id, rows in (
        written.groupBy("method", "status", sql.isnull("id")).count().collect()
    ):
        by_method[method][status] += rows
        null_ids += rows if has_no_id and method == methods[0] else 0
    total = sum(by_method.values(), Counter())
    articles = by_method[methods[0]].total()
    distinct = written.where(sql.col("id").isNotNull()).select("id").distinct().count()
    return {
        "articles": articles,
        "rows": total.total(),
        "status": {status: total[status] for status in STATUSES},
        "methods": {
            method: {status: count[status] for status in STATUSES} for method, count in by_method.items()
        },
        "null_ids": null_ids,
        "repeated_ids": articles - null_ids - distinct,
    }


def commonest_causes(written: DataFrame) -> list[dict[str, Any]]:
    """Why rows are not ok. Faults that name a file and a line come first, as only the user can mend them."""
    causes = (
        written.where(sql.col("status") != "ok").groupBy("status", "detail").agg(sql.count("*").alias("rows"))
    )
    order = (sql.col("status") != "error", sql.desc("rows"), sql.length("detail"), sql.col("detail"))
    return [row.asDict() for row in causes.orderBy(*order).limit(_CAUSES_KEPT).collect()]
