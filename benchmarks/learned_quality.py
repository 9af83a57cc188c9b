"""Score the learned models on articles that they were not fitted to. docs/learned.md has the result.

    .venv/bin/python benchmarks/learned_quality.py ../shared/corpora

It fits eight models, which takes about five minutes, and needs the train extra.
"""

import argparse
import zlib
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import numpy as np
import pyarrow.parquet as pq
from corpus import Article
from tables import print_table

from textsum_core import Summarizer, rouge
from textsum_core.analysis import Analysis
from textsum_core.learned import composing
from textsum_core.learned.ties import NONE, Ties, ties_of
from textsum_core.resources import Resources
from textsum_core.settings import Settings
from textsum_core.training.examples import Labelled, title_variants
from textsum_core.training.trainer import Pair, Trainer, fold_of

BUDGETS = {"news": 140, "blogs": 140, "headlines": 40}
KEYWORD_SETS = ("keywords_abstracts", "keywords_news")
FOLDS = 5

SUMMARIES, KEYWORDS = (Trainer(target, Settings(), Resources()) for target in ("summary", "keywords"))


def read(folder: Path, name: str) -> list[Article]:
    return pq.read_table(folder / f"{name}.parquet").to_pylist()


def labelled(trainer: Trainer, rows: list[Article]) -> list[Labelled]:
    column = "references" if trainer is SUMMARIES else "keywords"
    return trainer.usable(Pair(row["text"], row["title"], row[column]) for row in rows)


def cells(name: str, *scores: float) -> tuple[str, ...]:
    return name, *(f"{score:.3f}" for score in scores)


def no_ties(analysis: Analysis) -> Ties:
    """Any clause may then be chosen alone, however it reads."""
    needs, unfit = ties_of(analysis)
    return Ties(np.full_like(needs, NONE), np.zeros_like(unfit))


def summary_rows(folder: Path) -> Iterator[tuple[str, ...]]:
    training = {source: labelled(SUMMARIES, read(folder, f"{source}_train")) for source in BUDGETS}
    for source, budget in BUDGETS.items():
        rows = read(folder, f"{source}_dev")
        items = labelled(SUMMARIES, rows)
        stranger = SUMMARIES.fit([training[other] for other in BUDGETS if other != source], 0, True)
        runs = (None, {}), (stranger, {}), (None, {"whole_sentences": True}), (None, {"method": ("lead",)})
        # An article that cleaning leaves empty scores 0.
        share = len(items) / len(rows)
        scores = [
            share * SUMMARIES.score(items, model, max_chars=budget, **changes) for model, changes in runs
        ]
        with patch.object(composing, "ties_of", no_ties):
            scores.insert(3, share * SUMMARIES.score(items, max_chars=budget))
        opening = rouge.score_many(
            [row["text"][:budget] for row in rows], [row["references"] for row in rows]
        )
        yield cells(f"{source}_dev, {budget}", *scores, opening["rouge-2"].f1.mean())


def keyword_rows(folder: Path) -> Iterator[tuple[str, ...]]:
    corpora = [read(folder, name) for name in KEYWORD_SETS]
    sources = [labelled(KEYWORDS, rows) for rows in corpora]
    models = [
        KEYWORDS.fit([[item for item in items if fold_of(item, FOLDS) != fold] for items in sources], 0, True)
        for fold in range(FOLDS)
    ]

    def cross_validated(rows: list[Article]) -> float:
        items = labelled(KEYWORDS, rows)
        parts = [[item for item in items if fold_of(item, FOLDS) == fold] for fold in range(FOLDS)]
        pairs = zip(parts, models, strict=True)
        return sum(len(part) * KEYWORDS.score(part, model) for part, model in pairs) / len(rows)

    for name, rows in zip(KEYWORD_SETS, corpora, strict=True):
        # The features and the recipe were chosen on the other half.
        rows = [row for row in rows if zlib.crc32(str(row["id"]).encode()) % 2]
        items, untitled = labelled(KEYWORDS, rows), [row | {"title": None} for row in rows]
        baselines = (KEYWORDS.score(items, keyword_method=method) for method in ("tfidf", "textrank"))
        yield cells(f"{name}, {len(rows)} rows", cross_validated(rows), cross_validated(untitled), *baselines)


def title_rows(folder: Path) -> Iterator[tuple[str, ...]]:
    blogs = labelled(SUMMARIES, read(folder, "blogs_dev"))
    news = [
        variants[1]
        for item in labelled(SUMMARIES, read(folder, "news_dev"))
        if len(variants := title_variants(item)) > 1
    ]
    for name, items in {"blogs_dev": blogs, "news_dev, headline line as the title": news}.items():
        untitled = [
            Labelled(article._replace(title="", plain_title=""), answers) for article, answers in items
        ]
        yield cells(f"{name} ({len(items)}): ROUGE-2 F1", SUMMARIES.score(items), SUMMARIES.score(untitled))

    def summaries(rows: list[Article], titled: bool) -> list[str]:
        titles = [row["title"] for row in rows] if titled else None
        results = Summarizer(keywords=0).summarize_many([row["text"] for row in rows], titles)
        return [result.summary or "" for result in results]

    rows = [row for row in read(folder, "keywords_news") if row["keywords"]]
    tags_held = (
        fmean(
            fmean(tag in summary for tag in row["keywords"])
            for row, summary in zip(rows, summaries(rows, titled), strict=True)
        )
        for titled in (True, False)
    )
    yield cells(f"keywords_news ({len(rows)}): share of the site's tags in the summary", *tags_held)
    rows = [row for row in read(folder, "crawl_html") if row["title"]]
    recalls = (
        rouge.score_many(summaries(rows, titled), [row["title"] for row in rows]) for titled in (True, False)
    )
    yield cells(
        f"crawl_html ({len(rows)}): ROUGE-2 recall of the title",
        *(scores["rouge-2"].recall.mean() for scores in recalls),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="the corpora that docs/learned.md lists")
    folder = parser.parse_args().folder
    header = (
        "Corpus, characters",
        "`learned`",
        "Source left out",
        "Whole sentences",
        "No ties",
        "`lead`",
        "Raw opening",
    )
    print_table("Summaries, ROUGE-2 F1:", header, summary_rows(folder))
    print_table("What a title does:", ("Corpus and measure", "With", "Without"), title_rows(folder))
    header = "Corpus", "`learned`", "Without titles", "`tfidf`", "`textrank`"
    print_table(f"Keywords, F1 at 5, over {FOLDS} folds:", header, keyword_rows(folder))


if __name__ == "__main__":
    main()
