import math
from importlib import import_module
from typing import get_args

import numpy as np
import pytest
import rjieba

from tests.core import plain_formulas
from tests.core.articles import BRIDGE, generated
from textsum_core import InputError, Summarizer, split_sentences
from textsum_core.explanation import explain
from textsum_core.methods import method_named
from textsum_core.pipeline import Pipeline
from textsum_core.resources import Resources
from textsum_core.settings import KeywordMethodName, MethodName, Settings, resolve

HAND_SIZED = [
    BRIDGE,
    "大桥通车。",
    "的。了。吗。",
    "大桥通车。大桥封闭。",
    "港口。港口。港口。",
    "港口扩建。的。港口招工，招工。",
]
ARTICLES = HAND_SIZED + generated(seed=1, count=60)
TITLE = "大桥通车 港口扩建招工"


def explained(method, text, title=None, **options):
    settings = resolve(Settings, {"method": method, **options})
    pipeline = Pipeline(settings, Resources.load(settings))
    return explain(pipeline, method, text, title, pipeline.run([text], [title])[0][0])


@pytest.mark.parametrize(
    "method", ["bm25_tfpos", "keyword_textrank", "bm25", "textrank", "keyword_filter", "wust"]
)
def test_scores_match_the_formulas_as_plain_loops(method):
    for text in ARTICLES:
        found = [sentence.score for sentence in explained(method, text, TITLE).sentences]
        assert found == pytest.approx(
            plain_formulas.scores(method, split_sentences(text), TITLE), abs=1e-4
        ), text


@pytest.mark.parametrize("paper", ["a", "b"])
def test_the_drawn_graph_has_the_bm25_edges(paper):
    sentences = [plain_formulas.words_of(sentence) for sentence in split_sentences(BRIDGE)]
    expected = np.array(plain_formulas.bm25_edges(sentences, paper)) * (1 - np.eye(len(sentences)))
    assert explained("bm25", BRIDGE, bm25={"edges": paper}).graph() == pytest.approx(expected)


def test_textrank_keywords_match_the_formulas_as_plain_loops():
    results = Summarizer("lead", keyword_method="textrank", keywords=6).summarize_many(ARTICLES)
    for text, result in zip(ARTICLES, results, strict=True):
        ranks, expected = plain_formulas.keyword_ranks(text), plain_formulas.top_keywords(text, 6)
        assert [word.lower() for word in result.keywords] == expected
        assert result.keyword_scores == pytest.approx([ranks[word] for word in expected], abs=1e-4)


def test_tfidf_keywords_weigh_counts_by_jiebas_table():
    from textsum_core.resources import package_folder

    lines = (package_folder("jieba") / "analyse/idf.txt").read_text("utf-8").splitlines()
    idf = dict(line.split() for line in lines)
    words = plain_formulas.words_of(BRIDGE)
    result = Summarizer("lead", keyword_method="tfidf", keywords=3).summarize(BRIDGE)
    assert result.keywords[0] == "大桥"
    expected = [words.count(word) / len(words) * float(idf[word]) for word in result.keywords]
    assert result.keyword_scores == pytest.approx(expected, rel=1e-5)


def test_constants_are_settings():
    plain = explained("bm25_tfpos", BRIDGE).sentences[0].parts
    tuned = explained("bm25_tfpos", BRIDGE, paper_a={"position_weight": 3, "k1": 5}).sentences[0].parts
    assert tuned["position"] == 3
    assert tuned["rank"] != plain["rank"]
    assert {s.score for s in explained("bm25", BRIDGE, ranking={"damping": 0}).sentences} == {1.0}


def test_wmd_ranks_by_transport_distance(tmp_path):
    pytest.importorskip("ot")
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("3 2\n大桥 0 0\n港口 3 4\n机场 0 2\n", "utf-8")
    text = "大桥。港口。大桥 机场。学校。"
    assert "机场" in rjieba.cut(text)
    # One word against two: each half of the mass has only one way to go.
    distances = {(0, 1): 5, (0, 2): 1, (1, 2): (5 + math.hypot(3, 2)) / 2}
    weights = np.zeros((4, 4))
    for (i, j), distance in distances.items():
        weights[i, j] = weights[j, i] = 1 / (1 + distance)
    found = [sentence.score for sentence in explained("wmd", text, vectors=vectors).sentences]
    assert found == pytest.approx(plain_formulas.rank(weights), abs=1e-4)

    vectors.write_text("2 2\n大桥 0 0\n港口 3\n", "utf-8")
    with pytest.raises(InputError, match="line 3"):
        Summarizer("wmd", vectors=vectors)


def test_a_quadratic_baseline_refuses_past_its_limit():
    long, short = Summarizer("textrank").summarize_many(["大桥通车。" * 2001, BRIDGE])
    assert (long.status, short.status) == ("too_long", "ok")
    assert "2,000" in long.detail


def test_every_name_has_its_module():
    assert all(callable(method_named(name).score) for name in get_args(MethodName))
    assert all(
        import_module(f"textsum_core.keywords.{name}").keywords for name in get_args(KeywordMethodName)
    )
