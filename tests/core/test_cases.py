"""Kinds of fault that users of summarizers hit, for every default method."""

import math
import os
import pickle
import re
import subprocess
import sys

import pytest
from opencc import OpenCC

from tests.core.articles import BRIDGE, generated
from textsum_core import InputError, Summarizer, pipeline

METHODS = ["learned", "bm25_tfpos", "keyword_textrank", "lead"]
KEYWORD_METHODS = ["learned", "textrank", "tfidf"]
each_method = pytest.mark.parametrize("method", METHODS)
each_keyword_method = pytest.mark.parametrize("keyword_method", KEYWORD_METHODS)


@each_method
def test_nothing_to_summarize_is_empty_and_the_rest_go_on(method):
    results = Summarizer(method).summarize_many(
        [None, "", " \u3000\n", "。。。", "<p></p>", float("nan"), BRIDGE]
    )
    assert [result.status for result in results] == ["empty"] * 6 + ["ok"]
    assert all(result.summary is None and result.detail and not result.keywords for result in results[:6])


@each_method
@each_keyword_method
def test_one_short_sentence(method, keyword_method):
    result = Summarizer(method, keyword_method=keyword_method).summarize("大桥通车。")
    assert result.summary == "大桥通车。"
    assert result.keywords


@each_method
def test_only_stop_words(method):
    result = Summarizer(method).summarize("的。了。吗。")
    assert result.summary
    assert "的。了。吗。".startswith(result.summary)
    assert all(math.isfinite(span.score) for span in result.spans)


@each_method
def test_no_sentence_twice(method):
    text = "河西大桥今天正式通车。" * 3 + "大桥全长两公里。公交新增两条线路。"
    sentences = Summarizer(method, sentences=2).summarize(text).summary.split("。")[:-1]
    assert len(sentences) == len(set(sentences)) == 2


@each_method
def test_one_long_sentence_is_cut(method):
    text = "，".join(f"第{number}座大桥今天正式通车" for number in range(10, 34)) + "。"
    summary = Summarizer(method, max_chars=60).summarize(text).summary
    assert 0 < len(summary) <= 60
    assert summary[:-1].endswith("通车")
    assert 0 < len(Summarizer(method, max_chars=60).summarize("大桥通车" * 75).summary) <= 60


@each_method
@pytest.mark.parametrize("boilerplate", ["remove", "keep"])
def test_lines_of_urls(method, boilerplate):
    urls = [f"https://example.com/news/{number}.html" for number in range(200)]
    text = "\n".join([*urls[:150], "河西大桥今天正式通车。", *urls[150:]])
    assert Summarizer(method, boilerplate=boilerplate).summarize(text).summary == "河西大桥今天正式通车。"


@each_method
@pytest.mark.parametrize("ending", ["（责任编辑：某某）", "点击关注公众号"])
def test_closing_notices(method, ending):
    result = Summarizer(method, keywords=20).summarize("河西大桥今天正式通车。" + ending)
    assert result.summary == "河西大桥今天正式通车。"
    assert not any(word in ending for word in result.keywords)


@each_keyword_method
def test_keywords(keyword_method, tmp_path):
    def keywords(text, **options):
        return Summarizer("lead", keyword_method=keyword_method, **options).summarize(text).keywords

    assert keywords("港口") == ["港口"]
    found = keywords("港口2026年增长12.5%……详见www.example.com", keywords=20)
    assert "港口" in found
    assert all(re.fullmatch("[一-鿿]+", word) for word in found)

    (tmp_path / "stop.txt").write_bytes("\ufeff港口\r\n".encode())
    found = keywords("港口扩建，港口招工。", stop_words=tmp_path / "stop.txt")
    assert sorted(found) == ["扩建", "招工"]

    lists = [keywords("苹果 香蕉 橘子 葡萄", keywords=count) for count in range(5)]
    assert [lists[4][:count] for count in range(5)] == lists
    assert len(lists[4]) == 4


def test_any_hash_seed_gives_the_same_result():
    program = (
        "from textsum_core import Summarizer\n"
        f"for method, keywords in zip({METHODS}, {KEYWORD_METHODS}):\n"
        "    summarizer = Summarizer(method, keyword_method=keywords)\n"
        f"    print(summarizer.summarize_many(['苹果 香蕉 橘子 葡萄', '{BRIDGE}']))"
    )
    outputs = {
        subprocess.run(
            [sys.executable, "-c", program],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in ("1", "2")
    }
    assert len(outputs) == 1


@pytest.mark.parametrize(("method", "keyword_method"), list(zip(METHODS, KEYWORD_METHODS, strict=False)))
def test_any_batch_size_gives_the_same_result(method, keyword_method, monkeypatch):
    texts = [*generated(seed=4, count=80), None, BRIDGE]
    titles = [None, "港口扩建招工"] * 41
    summarizer = Summarizer(method, keyword_method=keyword_method, max_chars=60)
    together = summarizer.summarize_many(texts, titles)
    assert together == [summarizer.summarize(*pair) for pair in zip(texts, titles, strict=True)]
    monkeypatch.setattr(pipeline, "BATCH_CHARS", 700)
    assert together == summarizer.summarize_many(texts, titles)


@each_method
def test_a_traditional_twin_gets_the_same_sentences_in_its_own_script(method):
    to_traditional = OpenCC("s2tw").convert
    text = "本报讯（记者 王某）" + BRIDGE + "随着大桥通车，游客越来越多。责任编辑：李某"
    simple, twin = Summarizer(method, max_chars=80).summarize_many([text, to_traditional(text)])
    assert twin.spans == simple.spans
    assert twin.summary == to_traditional(simple.summary) != simple.summary
    assert twin.keywords == list(map(to_traditional, simple.keywords))


@each_method
def test_odd_characters(method):
    result = Summarizer(method).summarize("𠮷田\ud83d大桥\0今天通车😀。公交新增两条线路。")
    assert result.text == "𠮷田大桥今天通车😀。公交新增两条线路。"
    assert "".join(result.text[start:end] for start, end, _ in result.spans) == result.summary


def test_bad_rows_get_a_status():
    texts = ["大桥通车。".encode(), "大桥通车。".encode("gb18030"), "桥" * 101, 7]
    results = Summarizer(max_article_chars=100).summarize_many(texts)
    assert [result.status for result in results] == ["ok", "bad_encoding", "too_long", "error"]


def test_an_article_that_breaks_a_batch_fails_alone(monkeypatch):
    def cut(text):
        if "港口" in text:
            raise RuntimeError("broken")
        return list(text)

    monkeypatch.setattr(pipeline, "segmenter_for", lambda *_: cut)
    results = Summarizer().summarize_many([BRIDGE, BRIDGE, "港口扩建。", BRIDGE])
    assert [result.status for result in results] == ["ok", "ok", "error", "ok"]
    assert results[2].detail == "RuntimeError: broken"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"max_char": 5}, "did you mean 'max_chars'"),
        ({"max_chars": 0}, "max_chars"),
        ({"sentences": 2, "ratio": 0.5}, "one length budget"),
        ({"method": "best"}, "is not one of"),
        ({"method": "wmd"}, "--vectors"),
        ({"user_dict": "no-such-file"}, "cannot read no-such-file"),
    ],
)
def test_a_bad_setting_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        Summarizer(**options)


def test_a_summarizer_pickles_with_its_files(tmp_path):
    (path := tmp_path / "stop.txt").write_text("港口", "utf-8")
    saved = pickle.dumps(Summarizer(stop_words=path))
    path.unlink()
    assert pickle.loads(saved).summarize("港口扩建。").keywords == ["扩建"]


def test_the_core_never_imports_spark():
    program = "import sys, textsum_core as t; t.Summarizer().summarize('大桥通车。')\n"
    program += "assert 'pyspark' not in sys.modules"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert done.stdout == done.stderr == b""
