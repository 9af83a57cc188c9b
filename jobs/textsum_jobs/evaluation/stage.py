"""The evaluation's work on one partition, as it runs on executors."""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from typing import Any

from textsum_jobs.evaluation import examples
from textsum_jobs.evaluation.batches import Batch, scored, status_of
from textsum_jobs.evaluation.matching import Ledger, decoded, match
from textsum_jobs.evaluation.settings import EvaluateSettings
from textsum_jobs.evaluation.tally import Tally

# A partition's batches, then the ledger of its rows.
Scored = Batch | Ledger


def score(rows: Iterable[Any], settings: EvaluateSettings, by_day: bool) -> Iterator[Scored]:
    ledger = Ledger()
    yield from scored(match(decoded(rows, ledger), ledger, by_day), settings.unit, settings.keywords_at)
    yield ledger


def tally(parts: Iterable[Scored], baselines: Mapping[str, list[str]]) -> Iterator[Tally]:
    tallies = (Tally.of(part, baselines) if isinstance(part, Batch) else Tally(ledger=part) for part in parts)
    yield sum(tallies, Tally())


def find_examples(parts: Iterable[Scored], medians: Mapping[str, float]) -> Iterator[examples.Examples]:
    found = (examples.find(part, medians) for part in parts if isinstance(part, Batch))
    yield reduce(examples.nearest, found, {})


def score_rows(parts: Iterable[Scored]) -> Iterator[tuple[Any, ...]]:
    """id, day, method, status, characters, then the batch's COLUMNS."""
    for part in parts:
        if isinstance(part, Batch):
            for pair, values in zip(part.pairs, part.values.tolist(), strict=True):
                yield (
                    pair.id,
                    pair.day,
                    pair.method,
                    status_of(pair.summary),
                    len(pair.summary or ""),
                    *values,
                )
