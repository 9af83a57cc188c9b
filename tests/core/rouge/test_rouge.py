import json
import random
import re
import tracemalloc

import numpy as np
import pytest

from tests.core.rouge import perl_rouge
from textsum_core import rouge
from textsum_core.compiled import code_points, offsets_of
from textsum_core.errors import InputError
from textsum_core.rouge import scoring
from textsum_core.text.sentences import split

FIXTURE = [json.loads(line) for line in perl_rouge.FIXTURE.read_text(encoding="utf-8").splitlines()]
needs_perl = pytest.mark.skipif(not perl_rouge.can_run(), reason="needs Perl with XML::Parser")


def assert_agrees(ours, perls):
    assert ours.keys() == perls.keys()
    for metric, (precision, recall, f1) in perls.items():
        assert f"{ours[metric].precision:.5f} {ours[metric].recall:.5f}" == f"{precision:.5f} {recall:.5f}", (
            metric
        )
        assert ours[metric].f1 == pytest.approx(f1, abs=2e-5), metric


def sentences_of(text):
    found = split(code_points(text), offsets_of([text]))
    return [text[start:end] for start, end in zip(found.start, found.end, strict=True)]


@pytest.mark.parametrize("case", FIXTURE)
def test_agrees_with_recorded_perl_scores(case):
    assert_agrees(rouge.score(case["candidate"], case["references"], case["unit"]), case["scores"])


@needs_perl
@pytest.mark.parametrize("unit", ["char", "word"])
def test_agrees_with_perl_on_every_news_article(corpus, unit):
    articles = corpus("news_dev")
    pairs = [("".join(sentences_of(row["text"])[:3]), row["references"]) for row in articles]
    pairs += [(text, [*references, text[20:90], pairs[0][0]]) for text, references in pairs[:20]]
    cases = [(sentences_of(text), list(map(sentences_of, references))) for text, references in pairs]
    for pair, expected in zip(pairs, perl_rouge.perl_scores(cases, unit), strict=True):
        assert_agrees(rouge.score(*pair, unit), expected)


@needs_perl
def test_agrees_with_perl_on_long_texts_without_marks():
    rng = random.Random(3)
    texts = ["".join(rng.choices("甲乙丙丁戊", k=size)) for size in (60, 2000, 700, 800)]
    pairs = [(texts[0], [texts[1]]), (texts[2], [texts[3]])]
    cases = [(sentences_of(text), list(map(sentences_of, references))) for text, references in pairs]
    for pair, expected in zip(pairs, perl_rouge.perl_scores(cases, "char"), strict=True):
        assert_agrees(rouge.score(*pair), expected)


@pytest.mark.parametrize(
    ("candidate", "reference", "unit", "metric", "expected"),
    [
        ("3号线停运", "3人获奖", "char", "rouge-1", (1 / 5, 1 / 4, 2 / 9)),
        ("好好好好", "好天", "char", "rouge-1", (0.25, 0.5, 1 / 3)),
        ("大桥今天通车", "大桥明天通车", "char", "rouge-1", (5 / 6,) * 3),
        ("大桥今天通车", "大桥明天通车", "word", "rouge-1", (2 / 3,) * 3),
        ("甲乙。丙丁。", "丙丁。甲乙。", "char", "rouge-l", (0.5,) * 3),
        ("甲乙。丙丁。", "丙丁。甲乙。", "char", "rouge-lsum", (1,) * 3),
        ("ab", "ba", "char", "rouge-1", (0,) * 3),
        ("大桥通车（责任编辑：某某）", "大桥通车", "char", "rouge-1", (0.4, 1, 4 / 7)),
    ],
)
def test_worked_examples(candidate, reference, unit, metric, expected):
    assert rouge.score(candidate, reference, unit)[metric] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("candidate", "reference"),
    [
        ("大桥通车", "大桥通车"),
        ("ＧＤＰ增长５％了", "gdp，增长 5% 了"),
        ("大\ud800桥\0通🎉车", "大桥通车"),
        ("こんにちは", "こんにちは"),
        ("Мост открыт Café Émile", "мост открыт café émile"),
    ],
)
def test_the_same_tokens_score_one(candidate, reference):
    assert set(rouge.score(candidate, reference).values()) == {(1, 1, 1)}


@pytest.mark.parametrize("unit", ["char", "word"])
@pytest.mark.parametrize(
    ("candidate", "reference"),
    [("", "大桥"), (None, "大桥"), ("大桥", ""), ("", ""), ("。\ud800", "。"), ("桥" * 3000, "路" * 3000)],
    ids=range(6),
)
def test_nothing_in_common_scores_zero(candidate, reference, unit):
    assert set(rouge.score(candidate, reference, unit).values()) == {(0, 0, 0)}


@pytest.mark.parametrize("unit", ["char", "word"])
def test_a_score_does_not_depend_on_its_batch(monkeypatch, unit):
    pairs = [(case["candidate"], case["references"]) for case in FIXTURE] + [
        ("ab", ["cd"]),
        ("", ["abcd"]),
    ] * 2
    random.Random(0).shuffle(pairs)
    alone = [list(rouge.score(*pair, unit).values()) for pair in pairs]
    for batch_chars in (1, 100, 10**6):
        monkeypatch.setattr(scoring, "BATCH_CHARS", batch_chars)
        together = rouge.score_many(*zip(*pairs, strict=True), unit)
        assert np.array_equal(np.array(list(together.values())).transpose(2, 0, 1), alone)


def test_long_texts_need_no_table_of_lengths():
    text = "".join(random.Random(0).choices("甲乙丙丁戊己庚辛", k=60_000))
    rouge.score("桥", "桥")
    tracemalloc.start()
    scores = rouge.score(text[::2], text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert scores["rouge-l"] == pytest.approx((1, 0.5, 2 / 3))
    assert peak < 30_000 * 60_000 / 8 / 4  # A quarter of the table at one bit a cell.


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("桥", []), "no reference"), (("桥", [None]), "must be text"), (("桥", "桥", "byte"), "bad unit")],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(InputError, match=re.escape(message)):
        rouge.score(*arguments)


def test_keywords_match_whole_and_ignore_case():
    found = ["Spark", "spark", "向量", "大桥", "港口"]
    assert rouge.score_keywords(found, [" SPARK", "支持向量机", "港口", ""], k=4) == pytest.approx(
        (1 / 3,) * 3
    )
    assert rouge.score_keywords(["港口"], ["港口", "大桥"]) == pytest.approx((1, 0.5, 2 / 3))
    assert rouge.score_keywords([], ["港口"]) == (0, 0, 0)
