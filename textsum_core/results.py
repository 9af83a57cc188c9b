"""What the summarizer returns for one article and one method."""

from typing import Literal, NamedTuple

import msgspec

Status = Literal["ok", "empty", "too_long", "bad_encoding", "error"]


class Span(NamedTuple):
    """Where a piece of the summary came from, in code points of the cleaned text."""

    start: int
    end: int
    score: float


class Result(msgspec.Struct, gc=False):
    """`summary` is None unless `status` is "ok"; otherwise `detail` gives the cause."""

    status: Status
    detail: str | None
    summary: str | None
    spans: list[Span]
    keywords: list[str]
    keyword_scores: list[float]
    text: str

    @classmethod
    def failed(cls, status: Status, detail: str, text: str = "") -> "Result":
        return cls(status, detail, None, [], [], [], text)
