"""From texts to precision, recall and F1."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

import numpy as np

from textsum_core.compiled import Floats, Ints
from textsum_core.errors import InputError
from textsum_core.rouge import ngrams, subsequences
from textsum_core.rouge.tokens import Unit, tokenize

METRICS = ("rouge-1", "rouge-2", "rouge-3", "rouge-4", "rouge-l", "rouge-lsum", "rouge-su4")
BATCH_CHARS = 60_000


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float


class Scores(NamedTuple):
    """One value for each candidate."""

    precision: Floats
    recall: Floats
    f1: Floats


def score(candidate: str | None, references: str | Sequence[str], unit: Unit = "char") -> dict[str, Score]:
    """Every metric for one summary. An empty or missing summary scores 0."""
    scores = score_many([candidate], [references], unit)
    return {metric: Score(*(part.item() for part in parts)) for metric, parts in scores.items()}


def score_many(
    candidates: Sequence[str | None], references: Sequence[str | Sequence[str]], unit: Unit = "char"
) -> dict[str, Scores]:
    """Every metric for many summaries, each with its own reference or list of references.

    Several references are pooled as by ROUGE-1.5.5's default, `-f A`: matches and units are summed over
    them before dividing.
    """
    if unit not in get_args(Unit):
        raise InputError(f"bad unit {unit!r}: choose char or word")
    if isinstance(candidates, str) or isinstance(references, str) or len(candidates) != len(references):
        raise InputError("give two lists of one length: the candidates, and the references of each")

    totals = np.zeros((len(candidates), 3, len(METRICS)), np.int64)
    for owners, texts in _batches(candidates, references):
        distinct, firsts = np.unique(owners, return_index=True)
        totals[distinct] += np.add.reduceat(_count(texts, unit), firsts, dtype=np.int64)
    matches, given, wanted = totals.transpose(1, 2, 0)
    precision, recall = matches / np.maximum(given, 1), matches / np.maximum(wanted, 1)
    f1 = 2 * matches / np.maximum(given + wanted, 1)
    return {metric: Scores(precision[row], recall[row], f1[row]) for row, metric in enumerate(METRICS)}


def _batches(
    candidates: Sequence[str | None], references: Sequence[str | Sequence[str]]
) -> Iterator[tuple[list[int], list[str]]]:
    """Candidates and references by turns, one pair for each reference, and whose each pair is."""
    owners: list[int] = []
    texts: list[str] = []
    chars = 0
    for number, (candidate, wanted) in enumerate(zip(candidates, references, strict=True)):
        candidate = "" if candidate is None else candidate
        listed = [wanted] if isinstance(wanted, str) else wanted
        if listed is None or not len(listed):
            raise InputError(f"candidate {number} has no reference")
        for reference in listed:
            if not (isinstance(candidate, str) and isinstance(reference, str)):
                kinds = f"{type(candidate).__name__} and {type(reference).__name__}"
                raise InputError(f"candidate {number} and its references must be text, not {kinds}")
            owners.append(number)
            texts += (candidate, reference)
            chars += len(candidate) + len(reference)
            if chars >= BATCH_CHARS:
                yield owners, texts
                owners, texts, chars = [], [], 0
    if owners:
        yield owners, texts


def _count(texts: list[str], unit: Unit) -> Ints:
    """By pair: the matches, the candidate's units and the reference's units, in each metric."""
    tokens = tokenize(texts, unit)
    matches, ids = ngrams.count_matches(tokens.hashes, tokens.first)
    common = subsequences.count_matches(ids, tokens.opens_sentence, tokens.first)
    # Both kinds of ROUGE-L divide by the number of tokens, as ROUGE-1 does.
    units = ngrams.count_units(np.diff(tokens.first))[:, [0, 1, 2, 3, 0, 0, 4]]
    return np.stack([np.hstack([matches[:, :4], common, matches[:, 4:]]), units[::2], units[1::2]], axis=1)
