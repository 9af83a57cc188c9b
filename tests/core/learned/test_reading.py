"""A learned summary reads well and keeps the meaning, whichever clauses the network prefers."""

import re

import numpy as np
import pytest

from tests.core.articles import BRIDGE, generated, noisy
from textsum_core import Summarizer, split_sentences
from textsum_core.learned.clauses import clauses_of
from textsum_core.methods import learned

FILLER = "沿线三个乡镇的农产品可以当天运进城区的批发市场。"
PAIRS = ["“”", "‘’", "「」", "《》", "（）", "()"]


@pytest.fixture
def preferring(monkeypatch):
    """Summarize as if the network liked only the clause that holds `words`."""

    def summarize(text, words, **settings):
        def precision(analysis):
            clauses = clauses_of(analysis)
            places = zip(clauses.start[: clauses.first[-1]], clauses.end, strict=False)
            return np.array([0.9 if words in text[start:end] else 0.001 for start, end in places])

        monkeypatch.setattr(learned, "_precision", precision)
        result = Summarizer(keywords=0, boilerplate="keep", **settings).summarize(text)
        assert result.text == text
        return result.summary

    return summarize


@pytest.mark.parametrize(
    ("passage", "liked"),
    [
        ("有乘客声称，大桥的护栏已经出现裂缝。", "裂缝"),
        ("大桥的护栏已经出现裂缝，一名乘客说。", "裂缝"),
        ("交通局负责人强调说，夜间禁止货车通行。", "负责人"),
        ("司机王师傅告诉记者，过河只要十分钟。", "王师傅"),
        ("如果暴雨持续到周末，水位超过警戒线，交通局就会封闭大桥。", "水位"),
        ("如果暴雨持续到周末，水位超过警戒线，交通局就会封闭大桥。", "封闭"),
        ("虽然大桥已经通车，货车仍然需要绕行。", "已经通车"),
        ("大桥原定五月建成通车，但工期一再推迟。", "原定"),
        ("网传河西大桥发生坍塌事故。警方回应，这是谣言。", "坍塌"),
        ("施工单位赔偿了损失，撤换了项目经理。", "撤换"),
        ("港口今年扩建了两个码头。因此货轮不再排队。", "排队"),
        ("东山镇新建了冷库。该镇的草莓卖到了外省。", "草莓"),
        ("海军舰队进入演习海域。先后两次发射导弹。", "导弹"),
        ("大桥为什么要限制货车通行？桥面材料经不起重压。", "为什么"),
        ("最近的菜价，涨得比去年快。", "去年"),
        ("从老桥拆除那天起，到新桥合龙完工，居民终于等到了新桥。", "合龙"),
        ("河西区横跨澜江的斜拉大桥，早已成为城市的地标。", "横跨"),
        ("省政府根据《桥梁安全条例》的规定，关闭了老桥。", "条例"),
        ("被告人在法庭上大哭陈述，“我是被逼的”。", "陈述"),
        ("施工队长老李不同意停工。\n“这座桥明年一定能通车！”", "明年"),
        ("“这座桥明年一定能通车！”在工地现场，施工队长老李高兴地说。", "明年"),
        ("“这座桥明年一定能通车！”在工地现场，施工队长老李高兴地说。", "老李"),
        ("老李在桥头经营一家茶馆。昨日上午8时40分，他看到了第一辆公交车。", "公交车"),
        ("老李设计了三座跨河大桥。可以说他改变了城市的面貌。", "面貌"),
        ("“这座桥明年一定能通车！”老李说，桥墩已经全部完工。", "明年"),
        ("林小梅是大桥的总工程师。有记者拍到她在深夜巡查工地。", "深夜"),
        ("质检站派人来到桥头工地。购买八份水泥送检。", "水泥"),
        ("老桥的拥堵已经明显缓解，并不意味着问题得到解决。", "缓解"),
        ("货车超载损坏了老桥的桥面。我们将对此展开全面调查。", "调查"),
        ("两区的代表没有谈拢费用。会后，河西区宣布自行出资。", "出资"),
        ("司机越熟悉这条线路，路上花的时间就越少。", "熟悉"),
    ],
)
def test_a_clause_comes_with_all_that_it_needs_or_not_at_all(preferring, passage, liked):
    text = FILLER + passage
    passage = passage.replace("\n", "")
    assert passage in preferring(text, liked, max_chars=len(passage) + 2)
    cramped = preferring(text, liked, max_chars=len(passage) - 1)
    assert liked not in cramped or cramped.endswith("…")


def test_an_opening_day_or_connective_can_go_but_a_second_day_stays(preferring):
    text = "8月3日，河西大桥正式建成通车。此外，港口扩建了两个码头。9日，公交公司新增了两条线路。"
    assert preferring(text, "通车", max_chars=11) == "河西大桥正式建成通车。"
    assert preferring(text, "码头", max_chars=11) == "港口扩建了两个码头。"
    assert preferring(text, "线路", max_chars=15) == "9日，公交公司新增了两条线路。"


def test_a_speaker_who_is_named_after_a_day_keeps_the_quote(preferring):
    text = f"{FILLER}“这座桥明年一定能通车！”近日，施工队长老李高兴地说。"
    for liked in ("明年", "老李"):
        assert preferring(text, liked, max_chars=25) == "“这座桥明年一定能通车！”施工队长老李高兴地说。"


def test_a_sentence_is_cut_at_a_complete_clause_and_closed(preferring):
    text = "市政府公布了河西大桥的建设方案，两岸居民往来的时间有望从四十分钟缩短到十分钟。"
    assert preferring(text, "方案", max_chars=20) == "市政府公布了河西大桥的建设方案。"


@pytest.mark.parametrize(
    "line",
    [
        "工程概况",
        "市交通局和市财政局。",
        "情况说明。",
        "正在施工的大桥。",
        "新的收费标准如下。",
        "交通局负责人表示：",
    ],
)
def test_headings_and_introductions_are_left_out(preferring, line):
    assert line[:4] not in preferring(f"{FILLER}\n{line}\n{FILLER[2:]}", line[:4])


@pytest.mark.parametrize(
    "settings", [{"whole_sentences": True, "max_chars": 120}, {"sentences": 2}, {"ratio": 0.3}]
)
def test_whole_sentences(settings):
    chosen = split_sentences(Summarizer(**settings).summarize(BRIDGE).summary)
    assert len(chosen) >= 2
    assert set(chosen) <= set(split_sentences(BRIDGE))


def check_form(result, budget):
    summary = result.summary
    assert len(summary) <= budget
    assert re.search(r"[。！？!?.…][”’」』）)】\"' ]*$", summary), summary
    spans = "".join(result.text[start:end] for start, end, _ in result.spans)
    assert re.sub(r"\W", "", summary) == re.sub(r"\W", "", spans)
    assert all(a.end <= b.start for a, b in zip(result.spans, result.spans[1:], strict=False))


@pytest.mark.parametrize("budget", [8, 40, 140])
def test_any_text_gets_a_closed_summary_of_its_own_words(budget):
    results = Summarizer(max_chars=budget).summarize_many([*noisy(1, 1500), *generated(2, 200)])
    assert {result.status for result in results} == {"ok", "empty"}
    for result in results:
        if result.status == "ok":
            check_form(result, budget)


@pytest.mark.parametrize("name", ["crawl_news", "crawl_traditional", "crawl_blog"])
@pytest.mark.parametrize("budget", [40, 140])
def test_real_summaries_are_closed_and_balanced(corpus, name, budget):
    results = Summarizer(max_chars=budget).summarize_many(row["text"] for row in corpus(name)[:1000])
    for result in results:
        if result.status == "ok":
            check_form(result, budget)
            for opener, closer in PAIRS:
                if result.text.count(opener) == result.text.count(closer):
                    assert result.summary.count(opener) == result.summary.count(closer), result.summary
