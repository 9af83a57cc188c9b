"""Train word vectors for the `wmd` baseline, in word2vec's text format.

    python benchmarks/train_vectors.py vectors.txt ../shared/corpora/{*_train,crawl_news,crawl_blog}.parquet

Give it no corpus that you will report on. One thread and a fixed seed make the result repeatable.
"""

import argparse
import sys

import pyarrow.parquet as pq
import rjieba
from gensim.models import Word2Vec

from textsum_core import split_sentences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("output", help="file to write")
    parser.add_argument("corpora", nargs="+", help="Parquet with the column text")
    parser.add_argument("--dimensions", type=int, default=100)
    parser.add_argument("--epochs", type=int, default=5)
    arguments = parser.parse_args()

    sentences = [
        [sys.intern(word.lower()) for word in rjieba.cut(sentence) if any(map(str.isalnum, word))]
        for corpus in arguments.corpora
        for text in pq.read_table(corpus, columns=["text"])["text"].drop_null().to_pylist()
        for sentence in split_sentences(text)
    ]
    model = Word2Vec(sentences, vector_size=arguments.dimensions, epochs=arguments.epochs, workers=1, seed=1)
    model.wv.save_word2vec_format(arguments.output)
    print(f"{len(model.wv):,} words from {sum(map(len, sentences)):,} tokens: {arguments.output}")


if __name__ == "__main__":
    main()
