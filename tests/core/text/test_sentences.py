import json
from pathlib import Path

import pytest

from tests.core.articles import noisy
from textsum_core import split_sentences
from textsum_core.text.sentences import LONGEST_SENTENCE

CASES = [
    json.loads(line) for line in Path(__file__).with_name("sentences.jsonl").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_case(case):
    assert split_sentences(case["text"]) == case["sentences"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["站长说：“明早发车。票价不变。”", "乘客散去。"],
        ["“明早恢复发车。”站长说。", "乘客散去。"],
        ["他高喊“加油！”并挥手。", "比赛结束。"],
        ["他说：“明天通车。", "她问：“几点？”", "没人回答。"],
        ['他说:"明天通车!"', "大家鼓掌!"],
        ["迈克尔.乔丹到访。", "球迷欢呼。"],
        ["1.先关电源。", "2.再拔插头。"],
        ["Mr. Li met U.S. officials, e.g. mayors.", " Did it work?", " Yes!"],
        ["版本v1.2.3已发布。", "请写信到a.b@example.com。"],
        ["他想了很久……", "最后还是走了。"],
    ],
    ids=lambda sentences: sentences[0],
)
def test_more_cases(sentences):
    assert split_sentences("".join(sentences)) == [sentence.strip() for sentence in sentences]


def test_text_without_punctuation_is_cut_into_bounded_sentences():
    text = "大桥今天通车公交明天调整" * 500
    sentences = split_sentences(text)
    assert "".join(sentences) == text
    assert max(map(len, sentences)) <= LONGEST_SENTENCE


def test_no_character_is_lost_or_reordered():
    for text in noisy(seed=5, count=3000):
        sentences = split_sentences(text, boilerplate="keep")
        assert "".join("".join(sentences).split()) == "".join(text.split())
        assert all(sentence and sentence == sentence.strip() for sentence in sentences)
