"""`textsum evaluate` against `textsum summarize` on the same pairs, in wall time with Spark's start-up.

    python benchmarks/evaluate_job.py ../shared/corpora/crawl_news.parquet --pairs 1000000

A pair is one summary and its reference, so each article gives a pair for each method. A reference is 100
characters from its article: the scores mean nothing, but the overlap, and so the work, is like a real one's.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from corpus import ROW_GROUP, write_input

from textsum_core.columns import TableSettings


def write_with_references(corpus: Path, folder: Path, articles: int) -> Path:
    for file in write_input(corpus, folder, articles).iterdir():
        table = pq.read_table(file)
        texts = pc.utf8_trim_whitespace(table["text"])
        parts = pc.utf8_slice_codeunits(texts, 0, 50), pc.utf8_slice_codeunits(texts, 150, 200)
        references = pc.binary_join_element_wise(*parts, pa.scalar("。", texts.type))
        pq.write_table(table.append_column("references", references), file, row_group_size=ROW_GROUP)
    return folder


def seconds_of(*arguments: object) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "textsum_jobs", *map(str, arguments)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def measure(corpus: Path, pairs: int, methods: list[str]) -> tuple[int, float, float]:
    """The pairs that were scored, and the seconds to summarize and to evaluate."""
    flags = [f"--method={method}" for method in methods]
    with tempfile.TemporaryDirectory() as work:
        for articles in (100, -(-pairs // len(methods))):  # The small run compiles the kernels.
            folder = Path(tempfile.mkdtemp(dir=work))
            source = write_with_references(corpus, folder / "in", articles)
            summarizing = seconds_of("summarize", source, folder / "out", *flags)
            evaluating = seconds_of("evaluate", folder / "out", source, folder / "scored")
        metrics = json.loads((folder / "scored" / "metrics.json").read_bytes())
    return sum(method["articles"] for method in metrics["methods"].values()), summarizing, evaluating


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path, help="Parquet with the column text")
    parser.add_argument("--pairs", type=int, default=1_000_000)
    parser.add_argument("--method", action="append", help="repeatable (default: the job's own methods)")
    arguments = parser.parse_args()

    methods = arguments.method or list(TableSettings().method)
    pairs, summarizing, evaluating = measure(arguments.corpus, arguments.pairs, methods)
    print(f"{pairs:,} pairs from {', '.join(methods)}\n")
    print("| Job | Seconds | Pairs a second |\n|---|--:|--:|")
    for name, seconds in (("summarize", summarizing), ("evaluate", evaluating)):
        print(f"| {name} | {seconds:.1f} | {pairs / seconds:,.0f} |")
    print(f"\nevaluate takes {evaluating / summarizing:.2f}x the time of summarize; the target is at most 1x")


if __name__ == "__main__":
    main()
