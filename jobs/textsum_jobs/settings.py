"""The settings of the Spark side. Those of the summarizer and of its columns are in textsum_core."""

from typing import Annotated, Any, Literal

from msgspec import Meta, defstruct, structs

from textsum_core.columns import InputSettings, TableSettings
from textsum_core.errors import InputError
from textsum_core.settings import Section

FileFormat = Literal["parquet", "jsonl", "csv", "tsv", "txt"]


class FileSettings(InputSettings, frozen=True, kw_only=True):
    """How to read files."""

    input_format: Annotated[
        FileFormat | None, Meta(description="the files' format, where their names do not tell")
    ] = None
    delimiter: Annotated[
        str | None, Meta(description="CSV's separator (default: the one that the header uses)")
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.delimiter is not None and (len(self.separator or "") != 1 or self.delimiter in '"\r\n'):
            raise InputError(f"bad setting delimiter: {self.delimiter!r}; give one character, or \\t")

    @property
    def separator(self) -> str | None:
        return "\t" if self.delimiter in ("\\t", "tab") else self.delimiter


class SparkSettings(Section, frozen=True, kw_only=True):
    """Where to run. `spark` is a table of Spark properties; spark-submit's own beat them."""

    master: Annotated[
        str | None, Meta(description="Spark master (default: spark-submit's, or else every local core)")
    ] = None
    spark: dict[str, Any] = {}  # noqa: RUF012 - msgspec copies an empty default


class DaySettings(Section, frozen=True, kw_only=True):
    """Folders of days."""

    partition_name: Annotated[str, Meta(description="NAME in the folders NAME=YYYY-MM-DD")] = "dt"


_OF_ARTICLES = (
    "text_column",
    "title_column",
    "segmenter",
    "user_dict",
    "stop_words",
    "max_article_chars",
    "boilerplate",
    "boilerplate_rules",
    "boilerplate_skip",
    "max_chars",
)


def article_settings(*others: str) -> Any:
    """The summarizer's settings that stay open in a command that chooses the methods itself."""
    fields = [field for field in structs.fields(TableSettings) if field.name in (*_OF_ARTICLES, *others)]
    return defstruct(
        "ArticleSettings",
        [(field.name, field.type, field.default) for field in fields],
        bases=(Section,),
        namespace={"__doc__": "Summarizing."},
        frozen=True,
        kw_only=True,
    )
