"""Reads articles with their references or keywords onto the driver."""

from collections.abc import Sequence
from typing import Any

from pyspark.sql import SparkSession
from pyspark.sql import functions as sql

from textsum_core.columns import TableSettings, Wanted, article_columns
from textsum_core.errors import InputError
from textsum_core.learned.model_file import Target
from textsum_core.rouge.keywords import listed_keywords
from textsum_core.training.trainer import Pair
from textsum_jobs.filesystem import FileSystem
from textsum_jobs.reading.files import find_input
from textsum_jobs.reading.table import read_table
from textsum_jobs.settings import FileSettings
from textsum_jobs.training.settings import TrainSettings


def read_pairs(
    spark: SparkSession,
    paths: Sequence[str],
    training: TrainSettings,
    settings: TableSettings,
    files: FileSettings,
) -> tuple[Target, dict[str, list[Pair]]]:
    """What there is to learn, and a pair for every row of each path."""
    columns: dict[Target, tuple[str, str]] = {
        "summary": (training.reference_column, "--reference-column"),
        "keywords": (training.keywords_column, "--keywords-column"),
    }
    targets = [training.target] if training.target else list(columns)
    answers = [Wanted(target, *columns[target], "texts", bool(training.target)) for target in targets]
    wanted, fs = [*article_columns(settings, files), *answers], FileSystem(spark)
    tables = {
        path: read_table(spark, find_input(fs, path).files, wanted, files, spread=False) for path in paths
    }
    if (count := sum(table.rows for table in tables.values())) > training.max_articles:
        raise InputError(
            f"PAIRS has {count:,} articles, and --max-articles is {training.max_articles:,}."
            " A few thousand are enough: give a sample"
        )

    kinds = {"text": "binary", "title": "binary"} | dict.fromkeys(targets, "array<binary>")
    rows = {}
    for path, table in tables.items():
        found = [sql.col(name).cast(kind) for name, kind in kinds.items() if name in table.frame.columns]
        rows[path] = [row.asDict() for row in table.frame.select(*found).toLocalIterator()]

    given = [
        target for target in targets if any(_answers(row, target) for some in rows.values() for row in some)
    ]
    if not given:
        hints = " or ".join(f"{columns[target][0]!r} ({columns[target][1]})" for target in targets)
        raise InputError(f"nothing to learn from: no row of PAIRS has anything in a column {hints}")
    if len(given) > 1:
        raise InputError(
            "PAIRS has both references and keywords: choose --target summary or --target keywords"
        )
    return given[0], {
        path: [Pair(row["text"], row.get("title"), _answers(row, given[0])) for row in some]
        for path, some in rows.items()
    }


def _answers(row: dict[str, Any], target: Target) -> list[str]:
    """A row with an answer that is not valid text has none, and is counted as left out."""
    try:
        answers = [answer.decode() for answer in row.get(target) or () if answer]
    except UnicodeDecodeError:
        return []
    return listed_keywords(answers) if target == "keywords" else list(filter(str.strip, answers))
