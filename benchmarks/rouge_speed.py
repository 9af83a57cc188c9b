"""All ROUGE metrics against rouge-metric's PyRouge, on the same pairs, in CPU time.

A pair is an article's first 140 characters and its references. PyRouge is given its tokens ready-made and
has only one kind of ROUGE-L; textsum's time includes splitting and tokenizing, and both kinds.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from corpus import sample
from rouge_metric import PyRouge
from tables import Row, at_least
from timing import best_seconds

from textsum_core import rouge

WHAT = "Every ROUGE metric, against PyRouge"


def tokenized(text: str) -> list[list[str]]:
    return [
        re.findall(r"[\u4e00-\u9fff]|[a-z0-9]+", line)
        for line in re.split("[。！？\n]", text.lower())
        if line
    ]


def measure(corpora: list[Path], chars: int, rounds: int) -> Iterator[Row]:
    """On the first of the corpora that has references."""
    rows = next(filter(None, (sample(corpus, chars, "references") for corpus in corpora)), None)
    if rows is None:
        yield Row(WHAT, "not measured: give --scored, with references")
        return
    candidates, references = [row["text"][:140] for row in rows], [row["references"] for row in rows]
    tokens = list(map(tokenized, candidates)), [list(map(tokenized, texts)) for texts in references]
    scorer = PyRouge(rouge_n=(1, 2, 3, 4), rouge_l=True, rouge_su=True, skip_gap=4)
    rouge.score("大桥", "大桥")
    works = {
        "peer": lambda: scorer.evaluate_tokenized(*tokens),
        "ours": lambda: rouge.score_many(candidates, references),
    }
    peer, ours = best_seconds(works, rounds).values()
    detail = f"{len(rows) / ours:,.0f} pairs a second against {len(rows) / peer:,.0f}"
    yield at_least(WHAT, peer / ours, 30, detail)
