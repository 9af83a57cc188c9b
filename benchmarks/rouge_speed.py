"""All ROUGE metrics against rouge-metric's PyRouge, on the same pairs, in CPU time.

    python benchmarks/rouge_speed.py ../shared/corpora/news_dev.parquet

A pair is an article's first 140 characters and its references. PyRouge is given its tokens ready-made and
has only one kind of ROUGE-L; textsum's time includes splitting and tokenizing, and both kinds.
"""

import argparse
import re
import time
from collections.abc import Callable

import pyarrow.parquet as pq
from rouge_metric import PyRouge

from textsum_core import rouge

TARGET = 30


def tokenized(text: str) -> list[list[str]]:
    return [
        re.findall(r"[\u4e00-\u9fff]|[a-z0-9]+", line)
        for line in re.split("[。！？\n]", text.lower())
        if line
    ]


def best_seconds(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", help="Parquet with the columns text and references")
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()

    rows = pq.read_table(arguments.corpus, columns=["text", "references"]).to_pylist()
    candidates, references = [row["text"][:140] for row in rows], [row["references"] for row in rows]
    tokens = list(map(tokenized, candidates)), [list(map(tokenized, texts)) for texts in references]
    peer = PyRouge(rouge_n=(1, 2, 3, 4), rouge_l=True, rouge_su=True, skip_gap=4)
    runs: dict[str, Callable[[], object]] = {
        "PyRouge": lambda: peer.evaluate_tokenized(*tokens),
        "rouge.score_many": lambda: rouge.score_many(candidates, references),
        "rouge.score_many, by word": lambda: rouge.score_many(candidates, references, "word"),
        "rouge.score, pair by pair": lambda: list(map(rouge.score, candidates, references)),
    }
    rouge.score("大桥", "大桥", "word")
    seconds = {name: best_seconds(work, arguments.repeats) for name, work in runs.items()}

    print(f"{len(rows)} pairs; the target for rouge.score_many is {TARGET}x\n")
    print("| Scorer | Pairs a second | Against PyRouge |\n|---|--:|--:|")
    for name, taken in seconds.items():
        print(f"| {name} | {len(rows) / taken:,.0f} | {seconds['PyRouge'] / taken:.1f}x |")


if __name__ == "__main__":
    main()
