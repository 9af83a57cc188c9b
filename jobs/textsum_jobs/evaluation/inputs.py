"""Summaries and references as one stream of rows in order of id, which is all that the join needs.

Spark's own join would hide repeats and unmatched rows, and finding those would take a shuffle each.
"""

import math
from collections.abc import Collection

from msgspec import structs
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as sql
from pyspark.sql import types as t

from textsum_core.columns import Wanted, id_column
from textsum_core.errors import InputError
from textsum_jobs.evaluation.settings import EvaluateSettings
from textsum_jobs.reading.columns import text_id
from textsum_jobs.reading.files import Input
from textsum_jobs.reading.part import DETAIL
from textsum_jobs.reading.table import Table, read_table
from textsum_jobs.session import core_count
from textsum_jobs.settings import FileSettings

UNNAMED_METHOD = "system"
MOST_METHODS = 100
ROWS_PER_TASK = 500_000
_LONGEST_SHOWN_ARTICLE = 500_000


class Inputs:
    def __init__(
        self,
        spark: SparkSession,
        summary_files: Input,
        reference_files: Input,
        settings: EvaluateSettings,
        partition_name: str,
        file_settings: FileSettings,
    ) -> None:
        self.spark, self.settings, self.file_settings = spark, settings, file_settings
        self.files = {"summaries": summary_files, "references": reference_files}
        self.partition_name = partition_name
        self._day = Wanted("day", partition_name, "--partition-name", required=False)
        self._text = Wanted("text", settings.text_column, "--text-column", "text", required=False)
        self.summaries = self._read_summaries()
        self.references = self._read_references()
        self.has_days = "day" in self.summaries.frame.columns
        self.by_day = self.has_days and "day" in self.references.frame.columns

    def methods(self) -> list[str]:
        frame = self.summaries.frame
        names = frame.select(_method(frame)).distinct().limit(MOST_METHODS + 1).collect()
        if len(names) > MOST_METHODS:
            raise InputError(f"SUMMARIES has more than {MOST_METHODS} names in its column method")
        return sorted(name for (name,) in names)

    def rows(self) -> DataFrame:
        """id, day, method, texts, keywords, and why the row cannot be read. A reference has no method."""
        summaries, references = self.summaries.frame, self.references.frame
        keywords = _optional(summaries, "keywords", "array<string>")
        if "keywords" not in references.columns:
            keywords = sql.lit(None)
        elif "keywords" in summaries.columns:  # A failed row scores 0 here too.
            keywords = sql.coalesce(keywords, sql.when(sql.col("summary").isNull(), sql.array()))
        both = _laid_out(summaries, self.has_days, _method(summaries), sql.array("summary"), keywords).union(
            _laid_out(
                references,
                self.by_day,
                sql.lit(None),
                _optional(references, "references", "array<string>"),
                _optional(references, "keywords", "array<string>"),
            )
        )
        cores = core_count(self.spark)
        tasks = cores * max(
            1, math.ceil((self.summaries.rows + self.references.rows) / (cores * ROWS_PER_TASK))
        )
        return both.repartition(tasks, "id").sortWithinPartitions("id")

    def original_id(self, key: Column) -> Column:
        """The id in the type that SUMMARIES has it in."""
        kind = self.summaries.frame.schema["id"].dataType
        if isinstance(kind, t.BinaryType):
            return sql.unhex(key)
        return key.cast(kind) if isinstance(kind, t.AtomicType) else key

    def articles(self, keys: Collection[tuple[str, str]]) -> dict[tuple[str, str], str]:
        """The text of a few articles by id and day, where REFERENCES has it."""
        if not keys:
            return {}
        frame = self._with_id(self._read("references", [self._text], with_id=True)).frame
        if "text" not in frame.columns:
            return {}
        rows = (
            frame.where(_key(frame).isin([key for key, _ in keys]))
            .groupBy(_key(frame), _day(frame, self.by_day))
            .agg(sql.max(sql.substring("text", 1, _LONGEST_SHOWN_ARTICLE)))
        )
        texts = {(key, day or ""): text or "" for key, day, text in rows.collect()}
        return {(key, day): texts.get((key, day if self.by_day else ""), "") for key, day in keys}

    def _read(self, side: str, wanted: list[Wanted], with_id: bool = False) -> Table:
        files, settings = self.files[side].files, self.file_settings
        if all(
            file.name.endswith(".parquet") for file in files
        ):  # Then --input-format is for the other side.
            settings = structs.replace(settings, input_format=None)
        wanted = wanted + [id_column(settings)] * with_id + [self._day] * bool(self.partition_name)
        try:
            return read_table(self.spark, files, wanted, settings, spread=False)
        except InputError as error:
            raise InputError(f"{side.upper()}: {error}") from None

    def _read_summaries(self) -> Table:
        # textsum calls its ids `id`, whatever the articles called them.
        named = id_column(self.file_settings)._replace(alias="named_id", required=False)
        wanted = [
            Wanted("summary", self.settings.summary_column, "--summary-column", "text"),
            Wanted("id", "id", "--id-column", required=False),
            *[named] * (self.file_settings.id_column is not None),
            Wanted("method", "method", "a column named method", required=False),
        ]
        if self.settings.keywords_column != "":
            wanted.append(Wanted("keywords", "keywords", "--keywords-column", "texts", required=False))
        table = self._read("summaries", wanted)
        if not table.rows:
            raise InputError("SUMMARIES has no rows")
        if "named_id" in table.frame.columns:
            return table._replace(frame=table.frame.withColumn("id", sql.col("named_id")))
        if "id" not in table.frame.columns:
            raise InputError(f"SUMMARIES has no column {named.name!r}. Choose one with --id-column")
        return table

    def _read_references(self) -> Table:
        wanted = []
        if name := self.settings.reference_column:
            wanted.append(Wanted("references", name, "--reference-column", "texts"))
        if (chosen := self.settings.keywords_column) != "":
            required = chosen is not None or not wanted
            wanted.append(Wanted("keywords", chosen or "keywords", "--keywords-column", "texts", required))
        if not wanted:
            raise InputError("nothing to score: --reference-column and --keywords-column are both empty")
        table = self._read("references", wanted, with_id=True)
        if not table.rows:
            raise InputError("REFERENCES has no rows")
        if "id" in table.frame.columns:
            return table
        return self._with_id(self._read("references", [*wanted, self._text]))

    def _with_id(self, table: Table) -> Table:
        """Articles without ids get those that `textsum summarize` gave them."""
        if "id" in table.frame.columns:
            return table
        if "text" not in table.frame.columns:
            raise InputError("REFERENCES has no column 'id'. Choose one with --id-column")
        return table._replace(frame=table.frame.withColumn("id", text_id(sql.col("text"))))


def _laid_out(frame: DataFrame, by_day: bool, method: Column, texts: Column, keywords: Column) -> DataFrame:
    return frame.select(
        _key(frame).alias("id"),
        _day(frame, by_day).alias("day"),
        method.cast("string").alias("method"),
        # As bytes, because a string with invalid UTF-8 would reach Python silently mended.
        texts.cast("array<binary>").alias("texts"),
        keywords.cast("array<string>").alias("keywords"),
        DETAIL,
    )


def _key(frame: DataFrame) -> Column:
    """The id as text, so that 7, 7.0 and "7" are one id."""
    key, kind = sql.col("id"), frame.schema["id"].dataType
    if isinstance(kind, t.BinaryType):
        return sql.hex(key)
    if isinstance(kind, t.FractionalType):
        whole = key.cast("decimal(38,0)")
        return sql.when(whole == key, whole.cast("string")).when(~sql.isnan(key), key.cast("string"))
    return key.cast("string")


def _day(frame: DataFrame, by_day: bool) -> Column:
    if not by_day:
        return sql.lit(None).cast("string")
    return sql.regexp_replace(_optional(frame, "day"), r"^(\d{4})-?(\d\d)-?(\d\d)( 00:00:00)?$", "$1-$2-$3")


def _method(frame: DataFrame) -> Column:
    name = _optional(frame, "method")
    return sql.when(name != "", name).otherwise(UNNAMED_METHOD)


def _optional(frame: DataFrame, name: str, kind: str = "string") -> Column:
    return (sql.col(name) if name in frame.columns else sql.lit(None)).cast(kind)
