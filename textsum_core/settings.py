"""Every setting of the summarizer, declared once: keyword arguments, flags and config keys come from here."""

import os
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import Meta

from textsum_core.errors import InputError

MethodName = Literal[
    "learned", "bm25_tfpos", "keyword_textrank", "lead", "textrank", "bm25", "keyword_filter", "wust", "wmd"
]
KeywordMethodName = Literal["learned", "textrank", "tfidf"]

DEFAULT_MAX_CHARS = 140
BUDGETS = ("max_chars", "sentences", "ratio")

Count = Annotated[int, Meta(ge=1, le=2**31 - 1)]
Share = Annotated[float, Meta(ge=0, le=1)]
Weight = Annotated[float, Meta(ge=0, le=1e6)]


class Section(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A group of settings; a table in a config file."""


class Ranking(Section, frozen=True, kw_only=True):
    """The TextRank iteration, for sentences and words alike."""

    damping: Share = 0.85
    tolerance: Weight = 1e-4
    max_rounds: Count = 200


class PaperA(Section, frozen=True, kw_only=True):
    """Constants of `bm25_tfpos`, and of paper A's BM25 edges wherever they are used."""

    k1: Weight = 1.2
    b: Share = 0.75
    epsilon: Weight = 0.25
    tf_weight: Weight = 1.0
    position_weight: Weight = 0.2


class PaperB(Section, frozen=True, kw_only=True):
    """Constants of `keyword_textrank`, and of paper B's BM25 edges and keywords wherever they are used."""

    k1: Weight = 1.0
    b: Share = 0.75
    t: Share = 0.85
    top_keywords: Count = 4
    window: Annotated[int, Meta(ge=1, le=50)] = 4


class Bm25(Section, frozen=True, kw_only=True):
    """Which paper's edges the `bm25` baseline ranks."""

    edges: Literal["a", "b"] = "a"


class Wust(Section, frozen=True, kw_only=True):
    """Weights of the `wust` baseline."""

    tf_weight: Weight = 1.0
    position_weight: Weight = 2.0
    title_weight: Weight = 1.0
    length_weight: Weight = 1.0


class Rule(Section, frozen=True, kw_only=True):
    """Boilerplate: what `pattern` matches in a sentence that holds one of `triggers`."""

    name: str
    triggers: Annotated[tuple[Annotated[str, Meta(min_length=1)], ...], Meta(min_length=1)]
    pattern: str = ""
    remove: Literal["match", "sentence", "caption", "list"] = "sentence"
    reach: Annotated[int, Meta(ge=0, le=300)] = 0


class Settings(Section, frozen=True, kw_only=True):
    """What to compute. A field with a description is also a flag."""

    method: Annotated[tuple[MethodName, ...], Meta(min_length=1, description="how to summarize")] = (
        "learned",
    )
    max_chars: Annotated[
        Count | None, Meta(description=f"longest summary, in characters (default: {DEFAULT_MAX_CHARS})")
    ] = None
    sentences: Annotated[Count | None, Meta(description="take this many sentences instead")] = None
    ratio: Annotated[
        Annotated[float, Meta(gt=0, le=1)] | None,
        Meta(description="take this share of the sentences instead"),
    ] = None
    whole_sentences: Annotated[bool, Meta(description="`learned` takes whole sentences, not clauses")] = False
    keywords: Annotated[int, Meta(ge=0, le=1000, description="keywords per article")] = 5
    keyword_method: Annotated[KeywordMethodName, Meta(description="how to find keywords")] = "learned"
    model: Annotated[
        tuple[str, ...], Meta(description="file from `textsum train`, used in place of the bundled model")
    ] = ()
    segmenter: Annotated[Literal["rjieba", "jieba"], Meta(description="word segmenter")] = "rjieba"
    user_dict: Annotated[str | None, Meta(description="extra words, in jieba's dictionary format")] = None
    stop_words: Annotated[str | None, Meta(description="extra stop words, one a line")] = None
    vectors: Annotated[str | None, Meta(description="word vectors for `wmd`, in word2vec text format")] = None
    max_article_chars: Annotated[
        int, Meta(ge=1, le=100_000_000, description="longer articles get the status too_long")
    ] = 500_000
    boilerplate: Annotated[
        Literal["remove", "keep"], Meta(description="what to do with datelines, credits and notices")
    ] = "remove"
    boilerplate_rules: tuple[Rule, ...] = ()
    boilerplate_skip: tuple[str, ...] = ()
    ranking: Ranking = Ranking()
    paper_a: PaperA = PaperA()
    paper_b: PaperB = PaperB()
    bm25: Bm25 = Bm25()
    wust: Wust = Wust()

    def __post_init__(self) -> None:
        chosen = [name for name in BUDGETS if getattr(self, name) is not None]
        if len(chosen) > 1:
            raise InputError(f"choose one length budget, not {' and '.join(chosen)}")
        if not chosen:
            msgspec.structs.force_setattr(self, "max_chars", DEFAULT_MAX_CHARS)
        msgspec.structs.force_setattr(self, "method", tuple(dict.fromkeys(self.method)))
        if "wmd" in self.method and self.vectors is None:
            raise InputError("the method wmd needs word vectors: give --vectors FILE")


SectionT = TypeVar("SectionT", bound=Section)


def resolve(kind: type[SectionT], *layers: Mapping[str, Any]) -> SectionT:
    """Merge and check settings. A later layer wins, and its length budget cancels an earlier layer's."""
    merged: dict[str, Any] = {}
    for layer in layers:
        given = {name: value for name, value in layer.items() if value is not None}
        if given.keys() & BUDGETS:
            merged = {name: value for name, value in merged.items() if name not in BUDGETS}
        for name, value in given.items():
            both_tables = isinstance(value, Mapping) and isinstance(merged.get(name), Mapping)
            merged[name] = {**merged[name], **value} if both_tables else value

    types = {field.name: _bare(field.type) for field in msgspec.structs.fields(kind)}
    for name, value in merged.items():
        if name not in types:
            likely = get_close_matches(name, types, n=1)
            raise InputError(
                f"unknown setting {name!r}" + (f"; did you mean {likely[0]!r}?" if likely else "")
            )
        merged[name] = _plain(name, value, types[name])
    try:
        return msgspec.convert(merged, kind)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$.")
        raise InputError(f"bad setting {path.rstrip('`')}: {cause}" if path else cause) from None


def _bare(annotation: Any) -> Any:
    return get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation


def _plain(name: str, value: Any, annotation: Any) -> Any:
    """Take a path for its text and one item for a list of one; name the choices when a value is not one."""
    if get_origin(annotation) is tuple:
        items = value if isinstance(value, list | tuple) else [value]
        return [_plain(name, item, get_args(annotation)[0]) for item in items]
    if get_origin(annotation) is Literal and value not in get_args(annotation):
        raise InputError(f"bad setting {name}: {value!r} is not one of {', '.join(get_args(annotation))}")
    return os.fspath(value) if isinstance(value, os.PathLike) else value
