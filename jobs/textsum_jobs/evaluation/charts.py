"""The report's charts, as SVG to put inline. Only the driver imports this."""

from collections.abc import Mapping
from typing import Any
from xml.etree import ElementTree

import pygal
from markupsafe import Markup
from pygal.style import Style

from textsum_jobs.evaluation.metrics import Evaluation, label_of
from textsum_jobs.evaluation.tally import STEPS, MethodTally
from textsum_jobs.terminal import printable

# Okabe and Ito's colours, which stay apart under colour blindness, and three more.
COLOURS = (
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9",
    "#d55e00", "#6b5b95", "#b8b400", "#8c8c8c", "#7a4b2a",
)  # fmt: skip
_FONT = "system-ui, sans-serif"
_STYLE = Style(
    background="transparent",
    plot_background="transparent",
    foreground="#333b44",
    foreground_strong="#1b2128",
    foreground_subtle="#c9d0d8",
    guide_stroke_color="#dde2e8",
    major_guide_stroke_color="#dde2e8",
    guide_stroke_dasharray="none",
    major_guide_stroke_dasharray="none",
    opacity=0.9,
    colors=COLOURS,
    font_family=_FONT,
    label_font_size=13,
    major_label_font_size=13,
    title_font_size=13,
    legend_font_size=13,
)


def bars(evaluation: Evaluation, part: str) -> Markup:
    """Methods by metric, with 95% intervals: paper A's figure 2."""
    chart = _chart(pygal.Bar, f"bars-{part}", y_title="F1" if part == "f1" else part.capitalize())
    chart.x_labels = list(map(label_of, evaluation.metrics))
    top = 0.0
    for name, method in evaluation.ranked().items():
        values: list[dict[str, Any] | None] = []
        for metric in map(method.metrics.get, evaluation.metrics):
            if metric is None:
                values.append(None)
                continue
            mean = getattr(metric, part)
            low, high = metric.intervals[part] or (mean, mean)
            values.append({"value": mean, "ci": {"low": low, "high": high}})
            top = max(top, high)
        chart.add(printable(name), values)
    return _svg(chart, 0, max(top, 0.05) * 1.05)


def length_against_score(evaluation: Evaluation, tallies: Mapping[str, MethodTally]) -> Markup:
    """A line for each method through the means of its summaries of like length."""
    chart = _chart(pygal.XY, "lengths", x_title="Summary length, characters", y_title="ROUGE-2 F1")
    every: list[tuple[float, float]] = []
    for name in evaluation.ranked():
        bands = tallies[name].length_bands.T.tolist()
        total = sum(articles for articles, _, _ in bands)
        points = []
        for articles, chars, steps in bands:
            if articles and articles >= total / 50:  # The mean of a thinner band is mostly noise.
                length, f1 = chars / articles, steps / articles / STEPS
                points.append({"value": (length, f1), "node": {"r": 2 + 8 * (articles / total) ** 0.5}})
                every.append((length, f1))
        chart.add(printable(name), points)
    lengths, scores = zip(*every or [(0.0, 0.0)], strict=True)
    chart.xrange = (max(min(lengths) - 10, 0), max(lengths) + 10)
    return _svg(chart, max(min(scores) - 0.02, 0), max(scores) + 0.02)


def _chart(kind: Any, name: str, **options: Any) -> Any:
    chart = kind(
        style=_STYLE,
        width=1040,
        height=380,
        js=[],
        truncate_legend=28,
        truncate_label=-1,
        max_scale=8,
        value_formatter=lambda value: f"{value:.3f}".removesuffix("0"),
        x_value_formatter=lambda value: f"{value:.0f}",
        **options,
    )
    chart.uuid = name  # A random one would make equal reports differ.
    return chart


def _svg(chart: Any, bottom: float, top: float) -> Markup:
    chart.range = (bottom, top)
    root = ElementTree.fromstring(chart.render())
    # pygal always embeds its settings as a script for tooltips. The report runs none.
    for parent in list(root.iter()):
        parent[:] = [
            child for child in parent if isinstance(child.tag, str) and not child.tag.endswith("script")
        ]
        parent.tag = parent.tag.rpartition("}")[2]
    return Markup(ElementTree.tostring(root, encoding="unicode"))
