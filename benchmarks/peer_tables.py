"""textsum beside its peers, on the same articles: speed on one core, and scores at an equal budget."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, get_args

from corpus import Article, sample
from peers import KEYWORD_FINDERS, KEYWORDS, SENTENCE_RANKERS
from tables import print_table
from timing import best_seconds

from textsum_core import Summarizer, rouge
from textsum_core.columns import TableSettings
from textsum_core.settings import DEFAULT_MAX_CHARS, KeywordMethodName

System = Callable[[list[Article]], list[Any]]


def summarizers(budget: int) -> dict[str, System]:
    """A peer's summary is its best sentences, cut at the budget."""

    def cut(rank: Callable[[str], list[str]], articles: list[Article]) -> list[str]:
        return ["".join(_ranked(rank, article["text"]))[:budget] for article in articles]

    ours = {
        f"textsum `{name}`": partial(_ours, Summarizer(name, max_chars=budget, keywords=0), "summary")
        for name in TableSettings().method
    }
    return ours | {name: partial(cut, rank) for name, rank in SENTENCE_RANKERS.items()}


def keyword_finders() -> dict[str, System]:
    """A peer gets the title as the text's first line."""

    def found(rank: Callable[[str], list[str]], articles: list[Article]) -> list[list[str]]:
        return [_ranked(rank, f"{article.get('title') or ''}\n{article['text']}") for article in articles]

    ours = {
        f"textsum `{name}`": partial(
            _ours, Summarizer("lead", keywords=KEYWORDS, keyword_method=name), "keywords"
        )
        for name in get_args(KeywordMethodName)
    }
    return ours | {name: partial(found, rank) for name, rank in KEYWORD_FINDERS.items()}


def _ours(summarizer: Summarizer, field: str, articles: list[Article]) -> list[Any]:
    texts, titles = ([article.get(name) for article in articles] for name in ("text", "title"))
    return [getattr(result, field) for result in summarizer.summarize_many(texts, titles)]


def _ranked(rank: Callable[[str], list[str]], text: str) -> list[str]:
    try:
        return rank(text)
    except Exception as error:
        print(f"A peer failed on one article, which scores 0: {error!r}", file=sys.stderr)
        return []


def print_speeds(corpus: Path, chars: int, rounds: int) -> None:
    articles = sample(corpus, chars)
    tasks = {"Summaries": summarizers(DEFAULT_MAX_CHARS), "Keywords": keyword_finders()}
    systems = {(task, name): system for task, named in tasks.items() for name, system in named.items()}
    for system in systems.values():
        system(articles[:1])
    seconds = best_seconds({key: partial(system, articles) for key, system in systems.items()}, rounds)
    print_table(
        f"One core, on {len(articles):,} articles of {corpus.stem}:",
        ("Task", "System", "Articles a second"),
        ((*key, f"{len(articles) / taken:,.0f}") for key, taken in seconds.items()),
    )


def print_scores(corpus: Path, budget: int, chars: int) -> None:
    """A table for the references, and one for the keywords, where the corpus has them."""
    with_references, with_keywords = (sample(corpus, chars, name) for name in ("references", "keywords"))
    if with_references:
        print_table(
            f"Summaries within {budget} characters, on {len(with_references):,} articles of {corpus.stem}:",
            ("System", "ROUGE-2 F1", "Mean characters"),
            _summary_scores(with_references, budget),
        )
    if with_keywords:
        print_table(
            f"Keywords, on {len(with_keywords):,} articles of {corpus.stem}:",
            ("System", f"F1 at {KEYWORDS}"),
            _keyword_scores(with_keywords),
        )
    if not with_references and not with_keywords:
        sys.exit(f"{corpus} has neither references nor keywords")


def _summary_scores(articles: list[Article], budget: int) -> Iterator[tuple[str, str, str]]:
    opening: dict[str, System] = {"The raw opening": lambda some: [each["text"][:budget] for each in some]}
    for name, system in (summarizers(budget) | opening).items():
        summaries = system(articles)
        f1 = rouge.score_many(summaries, [article["references"] for article in articles])["rouge-2"].f1
        yield name, f"{f1.mean():.3f}", f"{fmean(len(summary or '') for summary in summaries):.0f}"


def _keyword_scores(articles: list[Article]) -> Iterator[tuple[str, str]]:
    for name, system in keyword_finders().items():
        pairs = zip(system(articles), articles, strict=True)
        f1 = fmean(rouge.score_keywords(found, article["keywords"], KEYWORDS).f1 for found, article in pairs)
        yield name, f"{f1:.3f}"
