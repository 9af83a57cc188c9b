"""The summarizer's settings that a rerun leaves open. The papers fix the others."""

from typing import Any

from msgspec import defstruct, structs

from textsum_core.columns import TableSettings
from textsum_core.settings import Section

_OPEN = (
    "text_column",
    "title_column",
    "vectors",
    "segmenter",
    "user_dict",
    "stop_words",
    "max_article_chars",
    "boilerplate",
    "boilerplate_rules",
    "boilerplate_skip",
    "max_chars",
)

RerunSettings: Any = defstruct(
    "RerunSettings",
    [
        (field.name, field.type, field.default)
        for field in structs.fields(TableSettings)
        if field.name in _OPEN
    ],
    bases=(Section,),
    namespace={"__doc__": "Summarizing."},
    frozen=True,
    kw_only=True,
)
