"""The rerun's result, as data for papers.json and as Markdown."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from textsum_jobs.evaluation.metrics import Difference, Method, label_of, method_of, p_text
from textsum_jobs.evaluation.tally import Tally
from textsum_jobs.papers.experiments import LEAD, Plan, Table, run_name

FORMAT_VERSION = 1
SIGNIFICANCE = 0.05


class Measured(Struct):
    row: str
    budget: str
    published: tuple[float, float, float] | None
    scores: Method


class Claim(Struct):
    """That `winner` beats `other`: the paired differences by budget, metric, and precision, recall or f1."""

    winner: str
    other: str
    differences: dict[str, dict[str, dict[str, Difference]]]


class Rerun(Struct):
    name: str
    subject: str
    metrics: tuple[str, ...]
    rows: list[Measured]
    claims: list[Claim]


def reruns_of(plan: Plan, tally: Tally) -> list[Rerun]:
    reruns = []
    for table in plan.tables:
        rows = [
            Measured(
                row.label,
                budget.label,
                row.published if budget == table.budget else None,
                method_of(tally.methods[run_name(budget, row.system)], None),
            )
            for budget in plan.budgets(table)
            for row in table.rows
        ]
        claims = [_claim(plan, table, tally, *labels) for labels in table.claims]
        reruns.append(Rerun(table.name, table.subject, table.metrics, rows, claims))
    return reruns


def _claim(plan: Plan, table: Table, tally: Tally, winner: str, other: str) -> Claim:
    differences = {}
    for budget in plan.budgets(table):
        own, baseline = (run_name(budget, table.system(label)) for label in (winner, other))
        metrics = method_of(tally.methods[own], tally.differences[own, baseline]).metrics
        differences[budget.label] = {name: metric.against_baseline or {} for name, metric in metrics.items()}
    return Claim(winner, other, differences)


def markdown(reruns: list[Rerun], plan: Plan) -> str:
    lines = [
        "### The claims",
        "",
        "Differences in ROUGE-2, by paired t-tests: *holds* and *reversed* mean p < 0.05.",
        "The papers make no claim about `lead`.",
        "",
        *_grid(
            ["Paper", "Claim"],
            [f"{budget}: {part}" for budget in ("Its budget", plan.equal.label) for part in ("recall", "F1")],
            (_claim_cells(rerun, claim) for rerun in reruns for claim in rerun.claims),
        ),
    ]
    for rerun in reruns:
        recalls = [label_of(metric).replace("OUGE", "") for metric in rerun.metrics]
        numbers = ["Characters", *recalls, "R-1 F1", "R-2 F1", "R-Lsum F1", "Paper: R-1 / R-2 / R-L"]
        lines += [
            "",
            f"### Paper {rerun.name}: {rerun.subject}",
            "",
            "Mean recall, except where F1 is named.",
            "",
        ]
        lines += _grid(["Budget", "Run"], numbers, (_row_cells(rerun, row) for row in rerun.rows))
        for row in rerun.rows:
            if row.scores.failed:
                lines += ["", f"{row.row}, {row.budget}: {row.scores.failed:,} failed and scored 0."]
    return "\n".join(lines) + "\n"


def _claim_cells(rerun: Rerun, claim: Claim) -> list[str]:
    paper = "none" if claim.other == LEAD.label else rerun.name[0]
    tests = [metrics["rouge-2"][part] for metrics in claim.differences.values() for part in ("recall", "f1")]
    return [paper, f"{claim.winner} beats {claim.other}", *map(_verdict, tests)]


def _verdict(test: Difference) -> str:
    clear = test.p_value is not None and test.p_value < SIGNIFICANCE
    word = "unclear" if not clear else "**holds**" if test.difference > 0 else "**reversed**"
    return f"{word} {test.difference:+.3f}, {p_text(test.p_value)}"


def _row_cells(rerun: Rerun, row: Measured) -> list[str]:
    metrics = row.scores.metrics
    means = [metrics[name].recall for name in rerun.metrics]
    means += [metrics[name].f1 for name in ("rouge-1", "rouge-2", "rouge-lsum")]
    published = " / ".join(map(_share, row.published or ()))
    return [row.budget, row.row, f"{row.scores.mean_chars:.0f}", *map(_share, means), published]


def _share(value: float) -> str:
    return f"{value:.3f}".removeprefix("0")


def _grid(names: list[str], numbers: list[str], rows: Iterable[list[str]]) -> Iterator[str]:
    yield f"| {' | '.join(names + numbers)} |"
    yield "|" + "---|" * len(names) + "--:|" * len(numbers)
    for cells in rows:
        yield f"| {' | '.join(cells)} |"
