"""Fits the model of where a sentence can end. The articles' own punctuation is its teacher."""

from collections.abc import Sequence

import numpy as np

from textsum_core.compiled import Singles
from textsum_core.learned.clauses import clauses_of
from textsum_core.learned.endings import ENDING_IDS, ending_ids
from textsum_core.learned.network import LEXICON_SIZE
from textsum_core.pipeline import Pipeline
from textsum_core.training.examples import Labelled, in_batches

_ROUNDS, _MOMENTUM, _PULL_TO_START = 60, 0.7, 5.0
_FULL_STOP, _COMMAS = ord("。"), list(map(ord, "，,"))


def fit_endings(pipeline: Pipeline, items: Sequence[Labelled], start: Singles | None) -> Singles:
    """Logistic regression, by steps that are scaled to each weight's curvature."""
    found = []
    for batch in in_batches(items):
        analysis = pipeline.analyse([item.article for item in batch])
        ids = ending_ids(analysis)
        marks = analysis.batch.chars[clauses_of(analysis).end[: len(ids)] - 1]
        known = np.isin(marks, [_FULL_STOP, *_COMMAS])
        found.append((ids[known], marks[known] == _FULL_STOP))
    ids, stops = map(np.concatenate, zip(*found, strict=True))

    prior = np.zeros(LEXICON_SIZE) if start is None else start.astype(float)
    weights, velocity = prior.copy(), np.zeros(LEXICON_SIZE)
    for _ in range(_ROUNDS):
        chances = 1 / (1 + np.exp(-weights[ids].sum(axis=1)))
        slope, curvature = (
            np.bincount(ids.ravel(), by_clause.repeat(ENDING_IDS), LEXICON_SIZE)
            for by_clause in (chances - stops, chances * (1 - chances))
        )
        step = (slope + _PULL_TO_START * (weights - prior)) / (curvature + _PULL_TO_START)
        velocity = _MOMENTUM * velocity - 2 * step / ENDING_IDS
        weights += velocity
    return weights.astype(np.float32)
