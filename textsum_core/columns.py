"""Tables of articles: which columns go in and which come out, on Spark and off it."""

import codecs
from typing import Annotated

from msgspec import Meta

from textsum_core.errors import InputError
from textsum_core.settings import MethodName, Section, Settings


class InputSettings(Section, frozen=True, kw_only=True):
    """How to read any table, whether of articles or of references."""

    id_column: Annotated[
        str | None, Meta(description="column of ids (default: id, or without one a hash of the text)")
    ] = None
    encoding: Annotated[str, Meta(description="encoding of text files and binary columns")] = "utf-8"

    def __post_init__(self) -> None:
        try:
            "".encode(codecs.lookup(self.encoding).name)
        except LookupError:
            raise InputError(f"bad setting encoding: {self.encoding!r} is unknown; try gb18030") from None


class TableSettings(Settings, frozen=True, kw_only=True):
    """What to compute, from which columns."""

    method: Annotated[tuple[MethodName, ...], Meta(min_length=1, description="how to summarize")] = (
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
