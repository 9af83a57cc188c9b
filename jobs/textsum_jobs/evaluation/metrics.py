"""The result of an evaluation, as metrics.json, the report and the terminal all show it."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from msgspec import Struct, to_builtins

from textsum_jobs.evaluation.batches import COLUMNS, METRICS, PARTS
from textsum_jobs.evaluation.moments import Estimate, Moments
from textsum_jobs.evaluation.settings import ScoringSettings
from textsum_jobs.evaluation.tally import MethodTally, Tally

FORMAT_VERSION = 1
LEFT_OUT = {
    "unmatched_summaries": "summaries with no reference",
    "unmatched_references": "references with no summary",
    "blank_references": "rows of REFERENCES that hold no reference",
    "unreadable_references": "rows of REFERENCES that cannot be read",
    "repeated_summaries": "exact repeats of a summary",
    "repeated_references": "exact repeats of a reference",
}


class Difference(Struct):
    """The mean of a method's score less the baseline's, over the articles that both have; a paired t-test."""

    articles: int
    difference: float
    interval: tuple[float, float] | None
    p_value: float | None


class Metric(Struct, omit_defaults=True):
    precision: float
    recall: float
    f1: float
    articles: int
    intervals: dict[str, tuple[float, float] | None]
    against_baseline: dict[str, Difference] | None = None


class Method(Struct):
    articles: int
    failed: int
    empty: int
    missing: int
    mean_chars: float
    metrics: dict[str, Metric]


class LeftOut(Struct):
    rows: int
    first_ids: list[str]


class Evaluation(Struct):
    signature: str
    baseline: str | None
    left_out: dict[str, LeftOut]
    methods: dict[str, Method]

    @classmethod
    def of(cls, tally: Tally, baseline: str | None, signature: str) -> "Evaluation":
        ledger = tally.ledger
        methods = {
            name: method_of(
                own,
                tally.differences.get((name, baseline or "")),
                missing=ledger.counts["references"] - ledger.references_by_method[name],
            )
            for name, own in sorted(tally.methods.items())
        }
        left_out = {kind: LeftOut(ledger.counts[kind], ledger.ids.get(kind, [])) for kind in LEFT_OUT}
        return cls(signature, baseline, left_out, methods)

    @property
    def metrics(self) -> list[str]:
        """Those that there was something to score against."""
        return [name for name in METRICS if any(name in method.metrics for method in self.methods.values())]

    @property
    def headline(self) -> str:
        return "rouge-2" if "rouge-2" in self.metrics else "keywords"

    def ranked(self) -> Mapping[str, Method]:
        def f1(method: Method) -> float:
            return method.metrics[self.headline].f1 if self.headline in method.metrics else -1

        return dict(sorted(self.methods.items(), key=lambda item: -f1(item[1])))

    def document(self) -> dict[str, Any]:
        document = to_builtins(self)
        for method in document["methods"].values():
            method.update(method.pop("metrics"))
        return {"format_version": FORMAT_VERSION, **document}


def signature_of(settings: ScoringSettings, **more: object) -> str:
    """Everything besides the texts that moves a score."""
    parts: dict[str, object] = {"textsum": version("textsum"), "rouge": "1.5.5", "unit": settings.unit}
    if settings.unit == "word":
        parts["segmenter"] = f"rjieba-{version('rjieba')}"
    parts |= {"case": "lower", "punctuation": "dropped", "failed": 0, "references": "pooled"}
    parts |= {"column": settings.reference_column, **more}
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def method_of(tally: MethodTally, differences: Moments | None, missing: int = 0) -> Method:
    metrics = {}
    for name in METRICS:
        if means := _estimates(tally.scores, name):
            against = _estimates(differences, name) if differences else {}
            metrics[name] = Metric(
                precision=means["precision"].mean,
                recall=means["recall"].mean,
                f1=means["f1"].mean,
                articles=means["f1"].articles,
                intervals={part: _within_range(estimate.interval) for part, estimate in means.items()},
                against_baseline={part: Difference(*estimate) for part, estimate in against.items()} or None,
            )
    articles = tally.statuses.total()
    failed, empty = tally.statuses["failed"], tally.statuses["empty"]
    return Method(articles, failed, empty, missing, tally.chars / articles, metrics)


def _estimates(moments: Moments, metric: str) -> dict[str, Estimate]:
    return {part: found for part in PARTS if (found := moments.estimate(COLUMNS.index((metric, part))))}


def _within_range(interval: tuple[float, float] | None) -> tuple[float, float] | None:
    return None if interval is None else (max(interval[0], 0.0), min(interval[1], 1.0))


def p_text(p_value: float | None) -> str:
    if p_value is None:
        return "p n/a"
    return "p<0.001" if p_value < 0.001 else f"p={p_value:.3f}"


def label_of(metric: str) -> str:
    return "Keywords" if metric == "keywords" else metric.upper().replace("LSUM", "Lsum")
