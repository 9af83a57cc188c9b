"""The rerun's work on one partition, as it runs on executors: summarize every way, and score at once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from textsum_core.pipeline import Pipeline
from textsum_core.resources import Resources
from textsum_core.rouge import Unit
from textsum_core.settings import Settings
from textsum_jobs.evaluation.batches import scored
from textsum_jobs.evaluation.matching import Ledger, Pair, decoded
from textsum_jobs.evaluation.tally import Tally

_ARTICLES_AT_ONCE = 50


def rerun(
    rows: Iterable[Any],
    passes: Sequence[tuple[Settings, list[str]]],
    resources: Resources,
    baselines: Mapping[str, list[str]],
    unit: Unit,
) -> Iterator[Tally]:
    """From (text, title, references, why the row cannot be read), as bytes."""
    pipelines = [(Pipeline(settings, resources), runs) for settings, runs in passes]
    ledger, tally = Ledger(), Tally()
    usable = _with_references(rows, ledger)
    while articles := list(islice(usable, _ARTICLES_AT_ONCE)):
        texts, titles, references = zip(*articles, strict=True)
        summaries = {
            run: [result.summary for result in results]
            for pipeline, runs in pipelines
            for run, results in zip(runs, pipeline.run(texts, titles), strict=True)
        }
        pairs = (
            [Pair(str(number), None, run, own[number], None, wanted, None) for run, own in summaries.items()]
            for number, wanted in enumerate(references)
        )
        tally = sum((Tally.of(batch, baselines) for batch in scored(pairs, unit, keywords_at=1)), tally)
    yield tally + Tally(ledger=ledger)


def _with_references(rows: Iterable[Any], ledger: Ledger) -> Iterator[tuple[bytes, bytes, list[str]]]:
    for text, title, raw, fault in rows:
        for _, _, _, references, _ in decoded([("a reference", None, None, raw, None, fault)], ledger):
            if references:
                yield text, title, references
            else:
                ledger.counts["blank_references"] += 1
