"""The settings of scoring."""

from typing import Annotated, Literal

from msgspec import Meta

from textsum_core.settings import Section


class ScoringSettings(Section, frozen=True, kw_only=True):
    """Scoring."""

    reference_column: Annotated[
        str, Meta(description="column of reference summaries, each a string or a list")
    ] = "references"
    unit: Annotated[Literal["char", "word"], Meta(description="ROUGE's tokens")] = "char"


class EvaluateSettings(ScoringSettings, frozen=True, kw_only=True):
    """Scoring."""

    summary_column: Annotated[str, Meta(description="column of summaries in SUMMARIES")] = "summary"
    text_column: Annotated[str, Meta(description="column of article bodies in REFERENCES, if any")] = "text"
    keywords_column: Annotated[
        str | None,
        Meta(description="column of reference keywords (default: keywords, if there is one; '' for none)"),
    ] = None
    keywords_at: Annotated[int, Meta(ge=1, le=1000, description="score the first N keywords")] = 5
    baseline: Annotated[
        str | None,
        Meta(description="method to test the others against (default: lead, or the first by name)"),
    ] = None
