"""The settings of training."""

from typing import Annotated, Literal

from msgspec import Meta

from textsum_core.settings import Count, Section


class TrainSettings(Section, frozen=True, kw_only=True):
    """Training."""

    target: Annotated[
        Literal["summary", "keywords"] | None, Meta(description="what to learn, if PAIRS has both")
    ] = None
    reference_column: Annotated[
        str, Meta(description="column of reference summaries, each a string or a list")
    ] = "references"
    keywords_column: Annotated[str, Meta(description="column of lists of keywords")] = "keywords"
    from_scratch: Annotated[bool, Meta(description="do not start from the bundled model")] = False
    seed: Annotated[int, Meta(ge=0, le=2**31 - 1, description="of the random numbers")] = 0
    max_articles: Annotated[Count, Meta(description="refuse more articles, which are held in memory")] = (
        50_000
    )
