"""An evaluation for people: report.html, and the table in the terminal."""

from collections.abc import Mapping

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from textsum_jobs.evaluation import charts
from textsum_jobs.evaluation.batches import PARTS
from textsum_jobs.evaluation.examples import KINDS, Examples, highlighted
from textsum_jobs.evaluation.metrics import LEFT_OUT, Evaluation, Method, label_of, p_text
from textsum_jobs.evaluation.tally import Tally
from textsum_jobs.pages import render
from textsum_jobs.terminal import printable

PRINTED_METRICS = ("rouge-1", "rouge-2", "rouge-l", "keywords")


def page(
    evaluation: Evaluation,
    tally: Tally,
    examples: Examples,
    articles: Mapping[tuple[str, str], str],
    inputs: Mapping[str, str],
) -> str:
    """`articles` has the text of those examples that have one, by their key."""
    shown = {
        name: [
            (kind, example, highlighted(articles.get(example.key, ""), example.pair.summary or ""))
            for kind in KINDS
            for example in [examples[name, kind]]
        ]
        for name in evaluation.ranked()
        if (name, KINDS[0]) in examples
    }
    return render(
        "evaluation.html",
        evaluation=evaluation,
        methods=evaluation.ranked(),
        inputs=inputs,
        notices=notices(evaluation),
        bars={part: charts.bars(evaluation, part) for part in PARTS},
        lengths=charts.length_against_score(evaluation, tally.methods),
        examples=shown,
        label_of=label_of,
        p_text=p_text,
    )


def notices(evaluation: Evaluation) -> list[str]:
    """What a reader must know before trusting the means."""
    lines = []
    for kind, (rows, ids) in ((kind, (out.rows, out.first_ids)) for kind, out in evaluation.left_out.items()):
        if rows:
            lines.append(f"Not scored, {LEFT_OUT[kind]}: {rows:,}, such as {'; '.join(ids)}")
    unmatched = evaluation.left_out["unmatched_references"].rows
    for name, method in evaluation.methods.items():
        if method.failed or method.empty:
            lines.append(f"{name}: {method.failed:,} failed and {method.empty:,} empty, scored 0")
        if method.missing > unmatched:
            lines.append(
                f"{name}: its means lack {method.missing - unmatched:,} of the articles that others have"
            )
    return lines


def print_table(evaluation: Evaluation) -> None:
    metrics = [metric for metric in PRINTED_METRICS if metric in evaluation.metrics]
    headline = evaluation.headline
    headings = ["articles", "chars", *(label_of(metric).replace("OUGE", "") for metric in metrics)]
    if evaluation.baseline is not None:
        headings.append(f"{label_of(headline).replace('OUGE', '')} vs {printable(evaluation.baseline)}")
    columns = [Column(Text(heading), justify="right") for heading in headings]
    table = Table(
        "method", *columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True
    )
    for name, method in evaluation.ranked().items():
        cells = [printable(name), f"{method.articles:,}", f"{method.mean_chars:.1f}"]
        cells += [_mean(method, metric, with_margin=metric == headline) for metric in metrics]
        if evaluation.baseline is not None:
            cells.append(_against(method, headline))
        table.add_row(*map(Text, cells))
    # Wide enough that Rich never cuts a name or a number short.
    Console(width=10_000, highlight=False).print(table)
    print(
        "\nMean F1, ± half its 95% interval." + (" p is from a paired t-test." if evaluation.baseline else "")
    )
    for line in notices(evaluation):
        print(printable(line))


def _mean(method: Method, metric: str, with_margin: bool) -> str:
    if metric not in method.metrics:
        return ""
    mean, interval = method.metrics[metric].f1, method.metrics[metric].intervals["f1"]
    if with_margin and interval:
        return f"{mean:.4f} ±{max(mean - interval[0], interval[1] - mean):.3f}"
    return f"{mean:.4f}"


def _against(method: Method, metric: str) -> str:
    against = method.metrics[metric].against_baseline if metric in method.metrics else None
    return f"{against['f1'].difference:+.4f} {p_text(against['f1'].p_value)}" if against else ""
