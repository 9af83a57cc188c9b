"""JSON Lines, CSV, TSV and .txt on Spark. Spark delivers the bytes; Python decodes and parses them.

Spark's own parsers would replace invalid bytes and turn malformed lines into nulls, both silently.
A first pass counts the records and finds the columns' types, as a Parquet footer would tell them.
"""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from pyspark import RDD
from pyspark.sql import SparkSession
from pyspark.sql import functions as sql
from pyspark.sql import types as t

from textsum_core.columns import Wanted
from textsum_core.errors import InputError
from textsum_jobs.errors import RunError
from textsum_jobs.filesystem import Entry, literal_reader, shown
from textsum_jobs.reading.columns import common_type
from textsum_jobs.reading.files import stem
from textsum_jobs.reading.part import DETAIL, FILE, POSITION, STATUS, Part
from textsum_jobs.reading.records import UNDECODABLE, Parser, Record
from textsum_jobs.reading.tasks import set_task_size, task_size
from textsum_jobs.settings import FileFormat, FileSettings

Block = tuple[str, int]  # A file's URI, and the byte at which a task starts to read it.

_SURROGATE = re.compile("[\ud800-\udfff]")
_TYPES: dict[str, t.DataType] = {
    "bool": t.BooleanType(),
    "int": t.LongType(),
    "float": t.DoubleType(),
    "str": t.StringType(),
    "list": t.ArrayType(t.StringType()),
}
_MARK_INVALID = "textsum"

codecs.register_error(_MARK_INVALID, lambda error: (UNDECODABLE, error.end))


@dataclass
class _Survey:
    """What one block holds."""

    lines: int = 0
    records: int = 0
    malformed: int = 0
    columns: list[str] = field(default_factory=list)
    types: dict[str, set[str]] = field(default_factory=dict)
    first_fault: str | None = None
    refusal: InputError | None = None


def read_text_files(
    spark: SparkSession,
    files: Sequence[Entry],
    file_format: FileFormat,
    wanted: Sequence[Wanted],
    settings: FileSettings,
    cores: int,
) -> Part:
    reader = _Reader(file_format, wanted, settings)
    divisible = file_format == "jsonl" and _unit_bytes(settings.encoding) == 1
    whole = [file.size for file in files if not divisible or file.name.endswith(".gz")]
    size = task_size(sum(file.size for file in files), len(files), cores)
    pieces = _pieces(spark, files, file_format, size if divisible else max(size, *whole))
    if file_format == "txt":
        aliases = next(Parser("", wanted).whole("", "")).values
        surveys = [
            (("", 0), _Survey(0, len(files), 0, ["id", "text"], {alias: {"str"} for alias in aliases}))
        ]
    else:
        surveys = sorted(pieces.mapPartitions(reader.survey).collect(), key=lambda pair: pair[0])

    lines_before: dict[Block, int] = {}
    found: dict[str, set[str]] = {}
    for _, blocks in groupby(surveys, lambda pair: pair[0][0]):
        lines = 0
        for block, survey in blocks:
            if survey.refusal:
                raise survey.refusal
            if lines:
                lines_before[block] = lines
            lines += survey.lines
            for alias, names in survey.types.items():
                found.setdefault(alias, set()).update(names)
    records, malformed = (
        sum(getattr(survey, name) for _, survey in surveys) for name in ("records", "malformed")
    )
    if malformed and malformed == records and not found:
        raise RunError(
            f"no row is usable: {next(survey.first_fault for _, survey in surveys if survey.malformed)}"
        )

    columns = list(dict.fromkeys(name for _, survey in surveys for name in survey.columns))
    if not columns and not records:  # Empty files have any column that is asked of them.
        found = {column.alias: set() for column in wanted if column.required}
    types = {column: _type_of(column, found[column.alias]) for column in wanted if column.alias in found}
    schema = t.StructType([t.StructField(column.alias, kind) for column, kind in types.items()])
    schema.add(STATUS, "string").add(DETAIL, "string").add(FILE, "string").add(POSITION, "long")
    rows = pieces.mapPartitions(lambda partition: reader.rows(partition, types, lines_before))
    frame = spark.createDataFrame(rows, schema, verifySchema=False)
    return Part(frame, records, columns, files[0].path, max(whole, default=0), malformed)


def _pieces(spark: SparkSession, files: Sequence[Entry], file_format: FileFormat, size: int) -> RDD[Any]:
    """Rows of (file, block, bytes): each file's bytes in order, cut at line feeds or, for .txt, whole."""
    set_task_size(spark, size)
    pieces: RDD[Any] = spark.sparkContext.emptyRDD()
    if paths := [file.path for file in files if file.size]:
        scan = literal_reader(spark).text(paths, wholetext=file_format == "txt", lineSep="\n")
        pieces = scan.select(
            "_metadata.file_path", "_metadata.file_block_start", sql.col("value").cast("binary")
        ).rdd
    # Spark passes over empty files, and each .txt file is an article.
    if file_format == "txt" and (
        empty := [(quote(file.path, ":/="), 0, b"") for file in files if not file.size]
    ):
        pieces = pieces.union(spark.sparkContext.parallelize(empty, 1))
    return pieces


class _Stream(io.RawIOBase):
    """The bytes of a block, with the line feeds put back that Spark cut them at."""

    def __init__(self, pieces: Iterator[Any], encoding: str) -> None:
        self.chunks = self._chunks(pieces, _unit_bytes(encoding))
        self.rest = memoryview(b"")

    @staticmethod
    def _chunks(pieces: Iterator[Any], unit: int) -> Iterator[bytes]:
        size = 0
        for number, piece in enumerate(pieces):
            chunk = b"\n" + piece[2] if number else piece[2]
            size += len(chunk)
            yield chunk
        # Spark drops a last line feed. In UTF-16, that byte is missing only if a character lacks it.
        if unit == 1 or size % unit:
            yield b"\n"

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not self.rest:
            if (chunk := next(self.chunks, None)) is None:
                return 0
            self.rest = memoryview(chunk)
        size = min(len(buffer), len(self.rest))
        buffer[:size], self.rest = self.rest[:size], self.rest[size:]
        return size


class _Reader(NamedTuple):
    """The two passes, as they run on executors."""

    file_format: FileFormat
    wanted: Sequence[Wanted]
    settings: FileSettings

    def _parsed(
        self, partition: Iterable[Any], lines_before: Mapping[Block, int]
    ) -> Iterator[tuple[Block, Parser, Iterator[Record]]]:
        encoding = self.settings.encoding
        for block, pieces in groupby(partition, lambda piece: (piece[0], piece[1])):
            path = shown(unquote(block[0]))
            parser = Parser(path, self.wanted, lines_before.get(block, 0))
            if self.file_format == "txt":
                text = b"".join(piece[2] for piece in pieces).decode(encoding, _MARK_INVALID)
                yield block, parser, parser.whole(text, stem(path))
                continue
            lines = io.TextIOWrapper(
                io.BufferedReader(_Stream(pieces, encoding)), encoding, _MARK_INVALID, newline=""
            )
            if self.file_format == "jsonl":
                yield block, parser, parser.json_lines(lines, from_start=block[1] == 0)
            else:
                usual = "\t" if self.file_format == "tsv" else ","
                yield block, parser, parser.delimited(lines, self.settings.separator, usual)

    def survey(self, partition: Iterable[Any]) -> Iterator[tuple[Block, _Survey]]:
        for block, parser, records in self._parsed(partition, {}):
            survey = _Survey()
            try:
                for line, values, fault in records:
                    survey.records += 1
                    if fault:
                        survey.malformed += 1
                        survey.first_fault = survey.first_fault or f"{parser.path}, line {line}: {fault}"
                    for alias, value in values.items():
                        if value is not None:
                            survey.types.setdefault(alias, set()).add(_type_name(value))
            except InputError as error:
                survey.refusal = error
            except UnicodeError as error:
                survey.refusal = InputError(f"{parser.path} is not {self.settings.encoding}: {error}")
            survey.types = {alias: survey.types.get(alias, set()) for alias in parser.present}
            survey.lines, survey.columns = parser.line, list(parser.columns)
            yield block, survey

    def rows(
        self, partition: Iterable[Any], types: Mapping[Wanted, t.DataType], lines_before: Mapping[Block, int]
    ) -> Iterator[tuple[Any, ...]]:
        for block, parser, records in self._parsed(partition, lines_before):
            for line, values, fault in records:
                status = "error" if fault else None
                if not fault and any(map(_is_undecodable, values.values())):
                    status = "bad_encoding"
                    fault = f"not valid {self.settings.encoding}; name the file's encoding with --encoding"
                detail = fault and _valid(f"{parser.path}, line {line}: {fault}")
                cells = (_fitted(values.get(column.alias), column, kind) for column, kind in types.items())
                yield (*cells, status, detail, block[0], line)


def _unit_bytes(encoding: str) -> int:
    return len("\n\n".encode(encoding)) - len("\n".encode(encoding))


def _type_name(value: Any) -> str:
    if isinstance(value, list):
        return "list" if all(isinstance(item, str) for item in value) else "str"
    too_large = isinstance(value, int) and not -(2**63) <= value < 2**63
    return "str" if too_large or isinstance(value, dict) else type(value).__name__


def _type_of(column: Wanted, names: set[str]) -> t.DataType:
    """A column of nothing but nulls has no say in the type when other files are read with these."""
    return common_type(column, [_TYPES[name] for name in sorted(names)]) if names else t.NullType()


def _is_undecodable(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_is_undecodable, value))
    return isinstance(value, str) and UNDECODABLE in value


def _fitted(value: Any, column: Wanted, kind: t.DataType) -> Any:
    if value is None:
        return None
    if isinstance(kind, t.ArrayType):
        return [
            _as_text(item) for item in (value if isinstance(value, list) else [value]) if item is not None
        ]
    if column.kind == "text" and isinstance(value, list):
        return "\n".join(_as_text(item) for item in value if item is not None)
    if isinstance(kind, t.StringType):
        return _as_text(int(value) if isinstance(value, float) and value.is_integer() else value)
    return float(value) if isinstance(kind, t.DoubleType) else value


def _as_text(value: Any) -> str:
    return _valid(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


def _valid(text: str) -> str:
    """JSON can spell half of a surrogate pair, which no Parquet string can hold."""
    try:
        text.encode("utf-32-le")
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text
