"""Tables of articles: which columns go in and which come out, on Spark and off it."""

import codecs
from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, structs

from textsum_core.errors import InputError
from textsum_core.settings import MethodName, Section, Settings, resolve

# The output's columns after `id`. A list stands for an array, a dict for a struct.
RESULT_COLUMNS: dict[str, Any] = {
    "method": str,
    "status": str,
    "detail": str,
    "summary": str,
    "spans": [{"start": int, "end": int, "score": float}],
    "keywords": [str],
    "keyword_scores": [float],
}
# Without an id column, the id is this many hex digits of the SHA-256 of the text's UTF-8 bytes.
ID_DIGITS = 32


class EncodingSettings(Section, frozen=True, kw_only=True):
    """How to read text."""

    encoding: Annotated[str, Meta(description="encoding of text files and binary columns")] = "utf-8"

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding)
        except LookupError:
            raise InputError(f"bad setting encoding: {self.encoding!r} is unknown; try gb18030") from None
        structs.force_setattr(self, "encoding", codecs.lookup(self.encoding).name.removesuffix("-sig"))


class InputSettings(EncodingSettings, frozen=True, kw_only=True):
    """How to read any table, whether of articles or of references."""

    id_column: Annotated[
        str | None, Meta(description="column of ids (default: id, or without one a hash of the text)")
    ] = None


class TableSettings(Settings, frozen=True, kw_only=True):
    """What to compute, from which columns."""

    method: Annotated[tuple[MethodName, ...], Meta(min_length=1, description="how to summarize")] = (
        "learned",
        "bm25_tfpos",
        "keyword_textrank",
    )
    text_column: Annotated[str, Meta(description="column of article bodies")] = "text"
    title_column: Annotated[
        str | None, Meta(description="column of titles (default: title, if there is one; '' for none)")
    ] = None
    keep_column: Annotated[
        tuple[str, ...], Meta(description="copy a column to the output: NAME, or NAME=NEW_NAME")
    ] = ()
    keep_text: Annotated[bool, Meta(description="add the cleaned text, as the column text")] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        structs.force_setattr(self, "keep_column", tuple(dict.fromkeys(self.keep_column)))
        taken = {"id", *self.result_columns()}
        for source, name in self.kept():
            if not name or folded(name) in taken:
                raise InputError(
                    f"--keep-column {source}: the output cannot have {'a second' if name else 'a'} column "
                    f"named {name!r}; rename it with --keep-column {source}=source_{source}"
                )
            taken.add(folded(name))

    def result_columns(self) -> dict[str, Any]:
        return RESULT_COLUMNS | ({"text": str} if self.keep_text else {})

    def kept(self) -> list[tuple[str, str]]:
        """Each kept column's name in the input, and in the output."""
        pairs = (choice.rsplit("=", 1) for choice in self.keep_column)
        return [(pair[0].strip(), pair[-1].strip()) for pair in pairs]


class Wanted(NamedTuple):
    """A column to read: the plain name that code knows it by, and the name that the user gave.

    A "value" keeps its type, a "text" is a string (a list's items become its lines), and "texts" is a
    list of strings (a single string becomes a list of one).
    """

    alias: str
    name: str
    flag: str
    kind: Literal["value", "text", "texts"] = "value"
    required: bool = True

    def find(self, available: Collection[str]) -> str | None:
        """The column that the name means, whatever its case or padding. An exact match wins."""
        if self.name in available:
            return self.name
        matches = [name for name in available if folded(name) == folded(self.name)]
        if len(matches) > 1:
            raise InputError(f"{self.name!r} could be any of {matches}; name one exactly with {self.flag}")
        return matches[0] if matches else None

    def missing(self, available: Collection[str], where: str = "the input") -> InputError:
        names = ", ".join(name[:40] for name in list(available)[:50]) or "none"
        return InputError(
            f"{where} has no column {self.name!r}. Its columns: {names}. Choose one with {self.flag}"
        )

    def not_text(self, type_name: str) -> InputError:
        remedy = f"Choose another with {self.flag}" if self.required else f"Leave it out with {self.flag} ''"
        return InputError(f"the column {self.name!r} holds {type_name}, not text. {remedy}")


def folded(name: str) -> str:
    return name.replace("\ufeff", "").strip().casefold()


def as_utf8(raw: bytes | None, encoding: str) -> bytes | None:
    """A binary column's value in UTF-8. What was invalid stays invalid."""
    try:
        return None if raw is None else raw.decode(encoding).encode()
    except UnicodeError:
        return b"\xff"


def id_column(inputs: InputSettings) -> Wanted:
    """Required only when the user named it."""
    return Wanted("id", inputs.id_column or "id", "--id-column", required=inputs.id_column is not None)


def article_columns(settings: TableSettings, inputs: InputSettings) -> list[Wanted]:
    """The columns text, id and title, then kept_0, kept_1 and so on."""
    wanted = [Wanted("text", settings.text_column, "--text-column", "text"), id_column(inputs)]
    if (title := settings.title_column) != "":
        wanted.append(Wanted("title", title or "title", "--title-column", "text", required=title is not None))
    kept = enumerate(settings.kept())
    return wanted + [Wanted(f"kept_{number}", source, "--keep-column") for number, (source, _) in kept]


def resolve_options(options: Mapping[str, Any]) -> tuple[TableSettings, InputSettings]:
    """Check the keyword arguments of a table function."""
    inputs = {name: value for name, value in options.items() if name in InputSettings.__struct_fields__}
    others = {name: value for name, value in options.items() if name not in inputs}
    return resolve(TableSettings, others), resolve(InputSettings, inputs)
