"""`textsum evaluate` against `textsum summarize` on the same pairs, in wall time with Spark's start-up.

A pair is one summary and its reference, so each article gives a pair for each default method. A reference is
100 characters from its article: the scores mean nothing, but the overlap, and so the work, is realistic.
"""

import json
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from corpus import ROW_GROUP, write_input
from tables import Row, at_most
from timing import TEXTSUM, best_seconds, python

from textsum_core import rouge
from textsum_core.columns import TableSettings
from textsum_core.pipeline import Pipeline
from textsum_core.resources import Resources


def write_with_references(corpus: Path, folder: Path, articles: int) -> Path:
    for file in write_input(corpus, folder, articles).iterdir():
        table = pq.read_table(file)
        texts = pc.utf8_trim_whitespace(table["text"])
        parts = pc.utf8_slice_codeunits(texts, 0, 50), pc.utf8_slice_codeunits(texts, 150, 200)
        references = pc.binary_join_element_wise(*parts, pa.scalar("。", texts.type))
        pq.write_table(table.append_column("references", references), file, row_group_size=ROW_GROUP)
    return folder


def measure(corpus: Path, work: Path, pairs: int) -> Iterator[Row]:
    settings = TableSettings()
    Pipeline(settings, Resources()).warm_up()  # Neither job is to compile its kernels.
    rouge.score("大桥", "大桥")
    articles = -(-pairs // len(settings.method))
    source = write_with_references(corpus, work / "in", articles)
    jobs = {
        "summarize": partial(python, *TEXTSUM, "summarize", source, work / "out"),
        "evaluate": partial(python, *TEXTSUM, "evaluate", work / "out", source, work / "scored"),
    }
    summarizing, evaluating = best_seconds(jobs, 1, time.perf_counter).values()
    metrics = json.loads((work / "scored" / "metrics.json").read_bytes())
    scored = sum(method["articles"] for method in metrics["methods"].values())
    yield Row(
        f"The Spark job with its default methods, {articles:,} articles",
        f"{summarizing:.1f} s, {articles / summarizing:,.0f} articles a second",
    )
    detail = f"{evaluating:.1f} s against {summarizing:.1f} s"
    yield at_most(f"`evaluate` on those {scored:,} pairs, against that", evaluating / summarizing, 1, detail)
