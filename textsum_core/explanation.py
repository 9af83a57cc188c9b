"""Why an article got its summary: each sentence's score, the parts of that score, and the graph."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textsum_core.compiled import Floats
from textsum_core.methods import method_named
from textsum_core.pipeline import Pipeline, Text
from textsum_core.results import Result
from textsum_core.settings import MethodName


class ScoredSentence(NamedTuple):
    text: str
    score: float | None  # None where the method rules the sentence out.
    parts: dict[str, float]
    chosen: bool  # Wholly or in part.


class Explanation(NamedTuple):
    sentences: list[ScoredSentence]
    graph: Callable[[], Floats] | None  # Gives the weight from each sentence to each other.


def explain(pipeline: Pipeline, name: MethodName, text: Text, title: Text, result: Result) -> Explanation:
    """`result` is what the pipeline gave for this article and method."""
    article = pipeline.prepare(text, title)
    if isinstance(article, Result) or result.status != "ok":
        return Explanation([], None)
    analysis, method = pipeline.analyse([article]), method_named(name)
    scores, batch = method.score(analysis), analysis.batch
    sentences = []
    for number, (start, end) in enumerate(zip(batch.sentence_start, batch.sentence_end, strict=True)):
        ranked = scores.total[number] > float("-inf")
        sentences.append(
            ScoredSentence(
                text=article.text[start:end],
                score=float(scores.total[number]) if ranked else None,
                parts={part: float(values[number]) for part, values in scores.parts.items() if ranked},
                chosen=any(start <= span.start < end for span in result.spans),
            )
        )
    return Explanation(sentences, method.graph and partial(method.graph, analysis))
