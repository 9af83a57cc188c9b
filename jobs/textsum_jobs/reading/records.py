"""Parsing JSON Lines, CSV, TSV and .txt into records, in plain Python. Every line is accounted for."""

import ast
import csv
import json
import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from textsum_core.columns import Wanted, folded
from textsum_core.errors import InputError

# Stands for bytes that the encoding does not allow. No valid text decodes to a lone surrogate.
UNDECODABLE = "\udcff"

_SEPARATORS = ",\t;|"
_HEADER_WITHIN_LINES = 30
_LONGEST_FIELD = 1 << 27
_LIKE_AN_ID = re.compile(r"[0-9A-Za-z][!-~]*")
_QUOTED = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
_LIST = re.compile(rf"\[\s*+(?:{_QUOTED}[\s,]*+)*+\]")


class Record(NamedTuple):
    """The wanted values by alias. `line` is where the record starts; `fault` says why it is malformed."""

    line: int
    values: dict[str, Any]
    fault: str | None = None


class Parser:
    """Parses one file, or one block of a JSON Lines file. Notes its columns and counts its lines."""

    def __init__(self, path: str, wanted: Sequence[Wanted], lines_before: int = 0) -> None:
        self.path, self.wanted = path, wanted
        self.line = lines_before
        self.columns: dict[str, None] = {}
        self.present: set[str] = set()
        self._keys: dict[tuple[str, ...], list[tuple[Wanted, str, str]]] = {}

    def whole(self, text: str, name: str) -> Iterator[Record]:
        """A .txt file: its name is the id, and its content is whichever text is required."""
        texts = [column for column in self.wanted if column.kind != "value" and column.required]
        yield Record(1, {"id": name} | {column.alias: text.removeprefix("\ufeff") for column in texts[:1]})

    def json_lines(self, lines: Iterator[str], from_start: bool) -> Iterator[Record]:
        decode = json.JSONDecoder(strict=False, parse_constant=lambda _: None).decode
        for line in lines:
            self.line += 1
            if not (line := line.lstrip("\ufeff").strip()):
                continue
            if from_start and re.match(r"\[\s*(\{|$)|\{$", line):
                raise InputError(f"{self.path} is one JSON document; JSON Lines has one object on each line")
            from_start = False
            try:
                parsed = decode(line)
            except (ValueError, RecursionError) as error:
                cause = (
                    f"{error.msg}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
                )
                yield Record(self.line, {}, f"not JSON ({cause}){_encoding_hint(line)}: {line[:60]}")
                continue
            if isinstance(parsed, dict):
                yield self._from_object(parsed)
            else:
                yield Record(self.line, {}, f"not a JSON object: {line[:60]}")

    def _from_object(self, parsed: dict[str, Any]) -> Record:
        values, fault = {}, None
        for column, key, below in self._matching(tuple(parsed)):
            value, found = parsed[key], True
            for step in below.split(".") if below else ():
                inner = column._replace(name=step).find(value) if isinstance(value, dict) else None
                value, found = (None, False) if inner is None else (value[inner], True)
            if found:
                self.present.add(column.alias)
            items = value if isinstance(value, list) else [value]
            if column.kind != "value" and any(isinstance(item, dict | list) for item in items):
                fault = (
                    f"{column.name} holds an object, not text; name a field with {column.flag} {key}.FIELD"
                )
            else:
                values[column.alias] = value
        return Record(self.line, values, fault)

    def _matching(self, keys: tuple[str, ...]) -> list[tuple[Wanted, str, str]]:
        """For each wanted column that the keys have: its key, and the dotted path below that."""
        if keys not in self._keys:
            if len(self._keys) > 1000:
                self._keys.clear()
            if len(self.columns) < 100:
                self.columns.update(dict.fromkeys(keys))
            matches = self._keys[keys] = []
            for column in self.wanted:
                top, _, below = column.name.partition(".")
                if (key := column.find(keys)) is not None:
                    matches.append((column, key, ""))
                elif below and (key := column._replace(name=top).find(keys)) is not None:
                    matches.append((column, key, below))
        return self._keys[keys]

    def delimited(self, lines: Iterator[str], separator: str | None, usual: str) -> Iterator[Record]:
        csv.field_size_limit(_LONGEST_FIELD)
        for first in lines:
            if first.lstrip("\ufeff").strip():
                break
            self.line += 1
        else:
            return
        opening = [first.lstrip("\ufeff"), *islice(lines, _HEADER_WITHIN_LINES)]
        above, separator, header = self._header(opening, separator or usual + _SEPARATORS)
        self.line += above + 1
        self.columns = dict.fromkeys(header)
        places = self._places(header)
        self.present = {column.alias for column, _ in places}
        width = max(index for index, name in enumerate(header, 1) if name.strip())
        for line, cells, fault in self._rows(chain(opening[above + 1 :], lines), separator, len(header)):
            is_blank = cells != [""] and not any(cell.strip() for cell in cells)
            # Files that were joined repeat their header, BOM and all.
            is_header = cells[1:] == header[1:] and "".join(cells[:1]).strip('\ufeff"') == header[0]
            if fault is None and (is_blank or is_header):
                continue
            is_ragged = len(cells) < width or any(cell.strip() for cell in cells[len(header) :])
            if fault is None and is_ragged:
                fault = (
                    f"{len(cells)} fields, where the header has {len(header)}: {separator.join(cells)[:60]}"
                )
            # In a malformed row, only the first field is sure to be in its place.
            sure = 1 if fault else len(cells)
            yield Record(
                line, {column.alias: _cell(column, cells[at]) for column, at in places if at < sure}, fault
            )

    def _header(self, opening: list[str], separators: str) -> tuple[int, str, list[str]]:
        """The first line that names the text column; what stands above it is a title."""
        needed = next((column for column in self.wanted if column.required), self.wanted[0])
        first: list[str] = []
        for above, line in enumerate(opening):
            splits = {
                mark: next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for mark in separators
            }
            for mark, cells in sorted(splits.items(), key=lambda split: -len(split[1])):
                named = [column for column in self.wanted if column.find(dict.fromkeys(cells)) is not None]
                # Below the first line, one matching cell could be data that happens to say "text".
                is_wider = sum(map(bool, cells)) > sum(map(bool, first))
                if needed in named and (above == 0 or len(named) > 1 or is_wider):
                    return above, mark, cells
            first = first or max(splits.values(), key=len)
        if hint := _encoding_hint("".join(first)):
            raise InputError(f"{self.path}: cannot read the header{hint}")
        raise needed.missing(first, self.path)

    def _places(self, header: list[str]) -> list[tuple[Wanted, int]]:
        places = []
        for column in self.wanted:
            if (name := column.find(self.columns)) is None:
                continue
            if header.count(name) > 1:
                raise InputError(f"{self.path} has two columns named {folded(name)!r}; rename one")
            places.append((column, header.index(name)))
        return places

    def _rows(
        self, lines: Iterator[str], separator: str, width: int
    ) -> Iterator[tuple[int, list[str], str | None]]:
        """After a stray quote, parsing starts again on the next line, so that it swallows no other row."""
        again: deque[str] = deque()
        taken: list[str] = []

        def source() -> Iterator[str]:
            while (line := again.popleft() if again else next(lines, None)) is not None:
                taken.append(line)
                yield line

        while True:
            is_ambiguous = False
            try:
                for cells in csv.reader(source(), delimiter=separator, skipinitialspace=True, strict=True):
                    if len(taken) > 1 and len(cells) != width and any(cells[width:] or [True]):
                        raise csv.Error
                    if is_ambiguous := len(taken) > 1 and separator == "\t" and _are_rows(taken, width):
                        raise csv.Error
                    yield self.line + 1, cells if taken[0].strip() else [], None
                    self.line += len(taken)
                    taken.clear()
                return
            except csv.Error:
                self.line += 1
                cells = taken[0].rstrip("\r\n").split(separator)
                unquoted = separator == "\t" and len(cells) == width  # Many TSV writers never quote.
                fault = f'a quote is not closed, or not doubled as "": {taken[0].strip()[:60]}'
                yield self.line, cells, None if unquoted and not is_ambiguous else fault
                again.extendleft(reversed(taken[1:]))
                taken.clear()


def _are_rows(lines: list[str], width: int) -> bool:
    """Whether the lines between two quotes could as well be rows of a TSV file that never quotes."""
    rows = (line.split("\t") for line in lines if line.strip())
    return width > 1 and all(len(cells) == width and _LIKE_AN_ID.fullmatch(cells[0]) for cells in rows)


def _cell(column: Wanted, cell: str) -> str | list[str] | None:
    if column.kind == "texts" and _LIST.fullmatch(cell):  # A list, as JSON, Python or NumPy prints it.
        try:
            items = re.findall(_QUOTED, cell)
            return [
                json.loads(item, strict=False) if item[0] == '"' else ast.literal_eval(item) for item in items
            ]
        except (ValueError, SyntaxError):
            return cell
    return (cell.strip() if column.alias == "id" else cell) or None


def _encoding_hint(text: str) -> str:
    if "\0" in text:
        return "; it looks like UTF-16, so try --encoding utf-16"
    return "; its bytes do not fit the encoding, so try --encoding gb18030" if UNDECODABLE in text else ""
