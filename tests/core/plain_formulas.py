"""The papers' formulas as plain loops, sharing no code with the product."""

import re
from collections import Counter
from math import log
from pathlib import Path

import rjieba

import textsum_core

STOP_WORDS = set((Path(textsum_core.__file__).parent / "text" / "stop_words.txt").read_text("utf-8").split())


def words_of(text):
    tokens = (token.lower() for token in rjieba.cut(text))
    return [token for token in tokens if token not in STOP_WORDS and any(char.isalnum() for char in token)]


def rank(weights):
    nodes = range(len(weights))
    out = [sum(weights[j][k] for k in nodes if k != j) for j in nodes]
    scores = [1.0 for _ in nodes]
    for _ in range(200):
        new = [
            0.15 + 0.85 * sum(weights[j][i] / out[j] * scores[j] for j in nodes if j != i and out[j] > 0)
            for i in nodes
        ]
        moved = max((abs(new[i] - scores[i]) for i in nodes), default=0)
        scores = new
        if moved <= 1e-4:
            break
    return scores


def bm25_edges(sentences, paper):
    size, k1 = len(sentences), 1.2 if paper == "a" else 1.0
    holders = Counter(word for sentence in sentences for word in set(sentence))
    if paper == "a":
        raw = {word: log(size - n + 0.5) - log(n + 0.5) for word, n in holders.items()}
        floor = max(0.25 * sum(raw.values()) / max(len(raw), 1), 0)
        idf = {word: raw[word] if n <= size / 2 else floor for word, n in holders.items()}
    else:
        idf = {word: log((size + 0.5) / (n + 0.5)) for word, n in holders.items()}
    average = sum(map(len, sentences)) / size

    def weight(query, target):
        total = 0.0
        for word in set(query):
            if f := target.count(word):
                total += idf[word] * f * (k1 + 1) / (f + k1 * (1 - 0.75 + 0.75 * len(target) / average))
        return total

    return [[weight(query, target) for target in sentences] for query in sentences]


def keyword_ranks(text, window=4):
    clauses = [words_of(clause) for clause in re.split("[，。：；！？“”]", text)]
    words = list(dict.fromkeys(word for clause in clauses for word in clause))
    weights = [[0] * len(words) for _ in words]
    for clause in clauses:
        for place, word in enumerate(clause):
            for other in clause[place + 1 : place + 1 + window]:
                weights[words.index(word)][words.index(other)] = weights[words.index(other)][
                    words.index(word)
                ] = 1
    return dict(zip(words, rank(weights), strict=True))


def top_keywords(text, count):
    ranks = keyword_ranks(text)
    fit = [
        word
        for word in ranks
        if len(word) > 1 and not re.fullmatch("[\\d一二三四五六七八九十两亿元第年]+", word)
    ]
    return sorted(fit, key=lambda word: -round(ranks[word], 9))[:count]


def frequency(sentences):
    counts = Counter(word for sentence in sentences for word in sentence)
    return [sum(counts[word] / counts.total() for word in sentence) for sentence in sentences]


def scores(method, texts, title=""):
    """A score for each of an article's sentences; None for one that the method rules out."""
    sentences, size = [words_of(text) for text in texts], len(texts)
    position = [(size - p + 1) / size for p in range(1, size + 1)]
    top = set(top_keywords("".join(texts), 4))
    held = [len(top & set(sentence)) for sentence in sentences]
    if method == "bm25":
        return rank(bm25_edges(sentences, "a"))
    if method == "bm25_tfpos":
        parts = zip(rank(bm25_edges(sentences, "a")), frequency(sentences), position, strict=True)
        return [ws + tf + 0.2 * pos for ws, tf, pos in parts]
    if method == "keyword_textrank":
        return [0.85 * ws + 0.15 * nk for ws, nk in zip(rank(bm25_edges(sentences, "b")), held, strict=True)]
    if method == "keyword_filter":
        kept = [i for i in range(size) if held[i] or not top]
        ranks = dict(zip(kept, rank(bm25_edges([sentences[i] for i in kept], "b")), strict=True))
        return [ranks.get(i) for i in range(size)]
    if method == "wust":
        wanted, longest = set(words_of(title)), max(*map(len, sentences), 1)
        return [
            tf + 2 * pos + len(wanted & set(sentence)) / max(len(wanted), 1) + len(sentence) / longest
            for tf, pos, sentence in zip(frequency(sentences), position, sentences, strict=True)
        ]
    assert method == "textrank"

    def overlap(one, other):
        below = log(len(one)) + log(len(other)) if one and other else 0
        return len(set(one) & set(other)) / below if below else 0

    return rank([[overlap(one, other) for other in sentences] for one in sentences])
