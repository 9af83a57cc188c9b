from itertools import permutations

from tests.core.articles import BRIDGE, generated
from textsum_core import Summarizer


def keywords(text, title=None, count=5):
    return Summarizer("lead", keywords=count).summarize(text, title).keywords


def test_a_term_comes_whole():
    found = keywords(
        "本文提出一种基于支持向量机的故障诊断方法。支持向量机在小样本下表现稳定。"
        "实验表明，支持向量机的故障诊断准确率高于神经网络。"
    )
    assert {"支持向量机", "故障诊断"} <= set(found)
    assert not {"支持", "向量", "向量机"} & set(found)


def test_a_name_that_the_segmenter_breaks_comes_whole():
    found = keywords(
        "塞尔蒂克今晚主场取胜。塞尔蒂克的替补表现出色。迈克·布朗称赞了塞尔蒂克，迈克·布朗还谈到防守。"
    )
    assert {"塞尔蒂克", "迈克·布朗"} <= set(found)


def test_the_title_counts():
    assert "噪音" not in keywords(BRIDGE)
    assert "噪音" in keywords(BRIDGE, "大桥噪音惹人担心")


def test_no_phrase_holds_another_and_each_is_in_the_text():
    for result in Summarizer(keywords=12).summarize_many([BRIDGE, *generated(3, 150)]):
        assert all(keyword in result.text for keyword in result.keywords)
        assert not any(a in b for a, b in permutations(result.keywords, 2))
        assert result.keyword_scores == sorted(result.keyword_scores, reverse=True)
