"""The benchmarks' inputs: samples of a corpus, and large inputs made from it.

    python benchmarks/corpus.py news.parquet big --articles 100000 --layout split

A large input is the corpus's sentences recombined with a seed, so that no two articles are equal. Each has
as many sentences as a real one and keeps most of them, so lengths, topics and boilerplate stay like the
corpus's; the rest are drawn from anywhere in it.
"""

import argparse
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

Layout = Literal["split", "one_row_group", "tiny_files", "long_articles"]
Article = dict[str, Any]

TINY_FILES = 2000
SPLIT_FILES = 8
ROW_GROUP = 5000
LONG_CHARS = 400_000
LONG_SHARE = 0.1  # Of all characters.
REPLACED_SHARE = 0.25

_SENTENCE = re.compile(r"[^。！？\n]+[。！？\n]*")


def sample(corpus: Path, chars: int, having: str = "text") -> list[Article]:
    """Articles with text and a value in the column `having`, drawn with a seed until they reach `chars`."""
    rows = pq.read_table(corpus).to_pylist()
    articles = [row for row in rows if (row["text"] or "").strip() and row.get(having)]
    random.Random(0).shuffle(articles)
    ends = np.cumsum([len(article["text"]) for article in articles])
    return articles[: np.searchsorted(ends, chars) + 1]


def sample_texts(corpus: Path, chars: int) -> list[str]:
    return [article["text"] for article in sample(corpus, chars)]


def recombined(corpus: Path, count: int, seed: int = 0) -> Iterator[pa.Array]:
    """`count` distinct texts, in batches."""
    texts = pq.read_table(corpus, columns=["text"])["text"].to_pylist()
    articles = [found for text in texts if (found := _SENTENCE.findall(text or ""))]
    sentences = pa.array([sentence for article in articles for sentence in article], pa.large_string())
    lengths = np.array([len(article) for article in articles])
    starts = lengths.cumsum() - lengths
    chance = np.random.default_rng(seed)
    seen: set[int] = set()
    while (missing := min(count - len(seen), ROW_GROUP)) > 0:
        chosen = chance.integers(len(articles), size=ROW_GROUP)
        offsets = np.concatenate([[0], lengths[chosen].cumsum()])
        picks = np.arange(offsets[-1]) + (starts[chosen] - offsets[:-1]).repeat(lengths[chosen])
        replaced = chance.random(len(picks)) < REPLACED_SHARE
        picks[replaced] = chance.integers(len(sentences), size=replaced.sum())
        lists = pa.LargeListArray.from_arrays(offsets, sentences.take(picks))
        batch = pc.binary_join(lists, pa.scalar("", pa.large_string()))
        fresh: list[int] = []
        for index, text in enumerate(batch.cast(pa.large_binary()).to_pylist()):
            if len(fresh) < missing and (key := hash(text)) not in seen:
                seen.add(key)
                fresh.append(index)
        if not fresh:
            raise ValueError(f"{corpus} has too few sentences for {count:,} distinct articles")
        yield batch.take(fresh)


def with_long_articles(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """The same characters, with the first tenth of them joined into a few very long articles."""
    ends = pc.utf8_length(texts).to_numpy().cumsum()
    joined_rows = int(np.searchsorted(ends, ends[-1] * LONG_SHARE))
    joined = "".join(texts[:joined_rows].to_pylist())
    long = [joined[start : start + LONG_CHARS] for start in range(0, len(joined), LONG_CHARS)]
    return pa.chunked_array([pa.array(long, texts.type), *texts[joined_rows:].chunks])


def write_input(corpus: Path, folder: Path, count: int, layout: Layout = "split", seed: int = 0) -> Path:
    """Write the articles as Parquet with the columns id and text. Every layout holds the same text."""
    texts = pa.chunked_array(recombined(corpus, count, seed))
    if layout == "long_articles":
        texts = with_long_articles(texts)
    table = pa.table({"id": np.arange(len(texts)), "text": texts})
    files = min({"one_row_group": 1, "tiny_files": TINY_FILES}.get(layout, SPLIT_FILES), len(table))
    bounds = np.linspace(0, len(table), files + 1).astype(int)
    folder.mkdir(parents=True)
    for number in range(files):
        pq.write_table(
            table[bounds[number] : bounds[number + 1]],
            folder / f"part-{number:05}.parquet",
            row_group_size=len(table) if layout == "one_row_group" else ROW_GROUP,
        )
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path, help="Parquet with the column text")
    parser.add_argument("folder", type=Path, help="folder to create")
    parser.add_argument("--articles", type=int, default=100_000)
    parser.add_argument("--layout", choices=get_args(Layout), default="split")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    write_input(arguments.corpus, arguments.folder, arguments.articles, arguments.layout, arguments.seed)


if __name__ == "__main__":
    main()
