"""From articles with references or keywords to the rows that a network is fitted to."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from textsum_core import rouge
from textsum_core.compiled import Ints, Singles, code_points, offsets_of
from textsum_core.learned.clause_features import clause_rows
from textsum_core.learned.clauses import clauses_of
from textsum_core.learned.pairs import pairs_of
from textsum_core.learned.phrase_features import phrase_rows
from textsum_core.learned.phrases import END_TOKEN, TOKEN, phrases_of
from textsum_core.pipeline import Pipeline
from textsum_core.text import sentences
from textsum_core.text.cleaning import Cleaned, plain_form

# An article's later rows teach little and would crowd out other articles.
MOST_ROWS = 400
_AT_ONCE = 100
_HEADLINE_CHARS = range(10, 37)
_LONGEST_CLAUSE = 40
_OPENING_CHARS = 70
_FULL_SENTENCE = re.compile("(?<![^。\n])[^。\n]{24,}+。")


class Labelled(NamedTuple):
    article: Cleaned
    answers: list[str]  # Its references, or its keywords.


class Example(NamedTuple):
    """One article's rows."""

    features: Singles
    ids: Ints
    sentence: Ints
    target: Singles
    weight: Singles


def variants(labelled: Labelled) -> list[Labelled]:
    """The forms of an article that a summary model is fitted to.

    A headline alone would teach nothing about longer summaries of its kind of news, so it also serves
    with the story's opening after it.
    """
    found = title_variants(labelled)
    opening = "".join(_FULL_SENTENCE.findall(labelled.article.text))[:_OPENING_CHARS]
    if len(found) > 1 or not opening or max(map(len, labelled.answers)) >= _HEADLINE_CHARS.stop:
        return found
    return [labelled._replace(answers=[f"{answer}。{opening}" for answer in labelled.answers]), labelled]


def title_variants(labelled: Labelled) -> list[Labelled]:
    """The article with its title and without, and the title as a short summary of the body.

    So a model learns to do without titles and to use them, and what a small budget is spent on. A
    first sentence that looks like a headline serves where there is no title.
    """
    article, answers = labelled
    if not article.title:
        found = sentences.split(code_points(article.plain), offsets_of([article.plain]))
        end = int(found.end[0])
        headline = article.plain[:end]
        if len(found.end) < 4 or end not in _HEADLINE_CHARS or "，" in headline or headline[-1] != "。":
            return [labelled]
        body = int(found.start[1])
        titled = Cleaned(article.text[body:], article.plain[body:], article.text[: end - 1], headline[:-1])
        other = titled
    else:
        titled, other = article, article._replace(title="", plain_title="")
    return [
        labelled,
        Labelled(other, answers),
        Labelled(titled._replace(title="", plain_title=""), [titled.title]),
    ]


def in_batches(items: Sequence[Labelled]) -> Iterator[Sequence[Labelled]]:
    return (items[at : at + _AT_ONCE] for at in range(0, len(items), _AT_ONCE))


def clause_examples(pipeline: Pipeline, items: Sequence[Labelled]) -> Iterator[Example]:
    """The target is a clause's ROUGE-2 precision; the weight, what the clause can add to F1."""
    for batch in in_batches(items):
        analysis = pipeline.analyse([item.article for item in batch])
        lengths = np.array([np.mean([len(answer) for answer in item.answers]) for item in batch])
        rows, clauses = clause_rows(analysis, lengths), clauses_of(analysis)
        text, sizes = "".join(item.article.plain for item in batch), np.diff(pairs_of(analysis).first_use)
        for item, length, (low, high) in zip(batch, lengths, pairwise(rows.first), strict=True):
            kept = slice(low, min(high, low + MOST_ROWS))
            texts = [
                text[start:end] for start, end in zip(clauses.start[kept], clauses.end[kept], strict=True)
            ]
            scores = rouge.score_many(texts, [list(map(plain_form, item.answers))] * len(texts))["rouge-2"]
            yield Example(
                features=rows.features[kept].copy(),
                ids=np.zeros((len(texts), 0), np.int32),
                sentence=clauses.sentence[kept] - clauses.sentence[low],
                target=np.asarray(scores.precision, np.float32),
                weight=((np.minimum(sizes[kept], _LONGEST_CLAUSE) + 1) / (2.4 * length + 10)).astype(
                    np.float32
                ),
            )


def phrase_examples(pipeline: Pipeline, items: Sequence[Labelled]) -> Iterator[Example]:
    """The target is whether a phrase is one of the keywords."""
    for batch in in_batches(items):
        analysis = pipeline.analyse([item.article for item in batch])
        rows, facts = phrase_rows(analysis), phrases_of(analysis).facts
        assert rows.ids is not None
        text = analysis.batch.chars.tobytes().decode("utf-32-le")
        for item, (low, high) in zip(batch, pairwise(rows.first), strict=True):
            wanted = {plain_form(answer).strip().lower() for answer in item.answers}
            places = analysis.batch.token_start[facts[low:high, [TOKEN, END_TOKEN]]]
            target = np.array([text[start:end].lower() in wanted for start, end in places], np.float32)
            kept = np.argsort(places[:, 0], kind="stable")[:MOST_ROWS]
            yield Example(
                features=rows.features[low:high][kept],
                ids=rows.ids[low:high][kept],
                sentence=np.zeros(len(kept), np.int32),
                target=target[kept],
                weight=np.ones(len(kept), np.float32),
            )
