"""Trains a model on several sources at once, and scores models on rows that they have not seen."""

import zlib
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from statistics import fmean
from typing import Any, NamedTuple

import msgspec
import numpy as np

from textsum_core import rouge
from textsum_core.errors import InputError
from textsum_core.learned import model_file
from textsum_core.learned.model_file import Target
from textsum_core.pipeline import Pipeline, Text
from textsum_core.resources import Resource, Resources
from textsum_core.results import Result
from textsum_core.settings import Settings
from textsum_core.training.endings import fit_endings
from textsum_core.training.examples import Example, Labelled, clause_examples, phrase_examples, variants

KEYWORDS_SCORED = 5
# How often each of `variants` is drawn.
_VARIANT_SHARES = np.array([0.4, 0.4, 0.2])


class Pair(NamedTuple):
    text: Text
    title: Text
    answers: Sequence[str]  # Its references, or its keywords.


def check_installed() -> None:
    if not (find_spec("jax") and find_spec("optax")):
        raise InputError(
            "training needs the train extra. In the checkout: .venv/bin/pip install -e '.[train]'"
        )


class Trainer:
    def __init__(self, target: Target, settings: Settings, resources: Resources) -> None:
        self.target, self._settings, self._resources = target, settings, resources
        self._pipeline = Pipeline(settings, resources)

    def usable(self, pairs: Iterable[Pair]) -> list[Labelled]:
        """The pairs that have both an article and an answer."""
        labelled = []
        for text, title, given in pairs:
            answers = [answer for answer in given if answer and answer.strip()]
            if answers and not isinstance(article := self._pipeline.prepare(text, title), Result):
                labelled.append(Labelled(article, answers))
        return labelled

    def fit(self, sources: Sequence[Sequence[Labelled]], seed: int, from_scratch: bool) -> Resource:
        """A model file. Each source counts as much as any other, whatever its size."""
        from textsum_core.training.fitting import fit

        examples: list[Example] = []
        choices: list[list[range]] = []
        for items in filter(None, sources):
            groups = [variants(item) if self.target == "summary" else [item] for item in items]
            ends = np.cumsum([len(group) for group in groups]) + len(examples)
            choices.append([range(end - len(group), end) for group, end in zip(groups, ends, strict=True)])
            make = clause_examples if self.target == "summary" else phrase_examples
            examples += make(self._pipeline, [item for group in groups for item in group])
        if not any(example.target.any() for example in examples):
            raise InputError("nothing to learn from: no reference or keyword has any words of its article")

        def draw(rng: np.random.Generator) -> int:
            source = choices[rng.integers(len(choices))]
            group = source[rng.integers(len(source))]
            return group[min(int(np.searchsorted(_VARIANT_SHARES.cumsum(), rng.random())), len(group) - 1)]

        start = None if from_scratch else model_file.network_for(self.target, self._resources)
        network = fit(self.target, examples, draw, seed, start)
        if self.target == "summary":
            everything = [item for items in sources for item in items]
            network = network._replace(
                endings=fit_endings(self._pipeline, everything, start and start.endings)
            )
        training = {"articles": list(map(len, sources)), "seed": seed, "from_scratch": from_scratch}
        return Resource("the new model", model_file.encode(self.target, network, training))

    def score(self, items: Sequence[Labelled], model: Resource | None = None, **changes: Any) -> float:
        """Mean ROUGE-2 F1, or keyword F1 at 5, of `model` or else the bundled one."""
        summary = self.target == "summary"
        task = {"method": ("learned" if summary else "lead",), "keywords": 0 if summary else KEYWORDS_SCORED}
        settings = msgspec.structs.replace(self._settings, **(task | {"keyword_method": "learned"} | changes))
        pipeline = Pipeline(
            settings, msgspec.structs.replace(self._resources, models=(model,) if model else ())
        )
        results = pipeline.summarize_cleaned([item.article for item in items])[0]
        answers = [item.answers for item in items]
        if summary:
            return fmean(
                rouge.score_many([result.summary or "" for result in results], answers)["rouge-2"].f1
            )
        pairs = zip(results, answers, strict=True)
        return fmean(
            rouge.score_keywords(result.keywords, wanted, KEYWORDS_SCORED).f1 for result, wanted in pairs
        )


def fold_of(item: Labelled, folds: int) -> int:
    """By the article's text, so that copies of one article fall on the same side."""
    return zlib.crc32(item.article.plain.encode()) % folds
