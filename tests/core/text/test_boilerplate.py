import re
import time

import pytest

from textsum_core import Summarizer
from textsum_core.settings import Settings
from textsum_core.text.boilerplate import _built_in
from textsum_core.text.cleaning import Cleaner

BODY = "河西大桥今天正式通车，全长两公里。"
DATED = "3月1日，河西大桥正式通车。"


def cleaned(text):
    return Cleaner(Settings()).clean(text).text


@pytest.mark.parametrize(
    "opening",
    [
        "河西消息 ",
        "河西娱乐讯",
        "本报河西讯",
        "【河西网讯】",
        "河西财经APP讯——",
        "河西之家 3 月 1 日消息，",
        "河西网河东3月1日消息 ",
        "河西网-看河西3月1日",
        "河西汇3月1日丨",
        "河西社河西3月1日新媒体专电",
        "HEXI, Nov. 6 (Hexi News) -- ",
        "〔記者王某／河西報導〕",
        "【河西報專訊】",
    ],
)
def test_datelines(opening):
    assert cleaned(opening + BODY) == BODY


@pytest.mark.parametrize(
    "opening",
    [
        "河西新闻记者 王某 通讯员 李某 张某",
        "河西社记者王某、李某",
        "特约记者王某河西报道 ",
        "本报记者 王 某\n",
        "本报记者 乜某某\n",
        "文 | 王某",
        "文/王某图/受访者提供",
        "来源：河西网－本地频道 原创稿",
        "视频截图",
        "桥面 河西图库 资料图",
        "施工现场（图源：河西日报）",
        "图片由河西交通局提供",
        "广告 好茶一斤九元！快来选购 ×",
        "★",
        "▼\n● ",
        "点击上方蓝字关注我们\n",
        "正文：大桥通车 两岸往来从此不必再绕远路",
        "原标题：不绕路了，两岸居民都说好河西晚报3月1日讯（记者 王某）",
        "原标题：两岸往来更方便（记者 王某 通讯员 李某）",
    ],
)
def test_what_runs_into_the_first_sentence(opening):
    assert cleaned(opening + DATED) == DATED


def test_credits_come_in_any_order():
    parts = ["图片由交通局提供", "河西晚报讯 ", "记者 王某 ", "★"]
    for turn in range(len(parts)):
        assert cleaned("".join(parts[turn:] + parts[:turn]) + DATED) == DATED


@pytest.mark.parametrize(
    "ending",
    [
        "编辑 王某校对 李某",
        "END来源：河西交警返回搜狐，查看更多责任编辑：",
        "来 源 | 河西日报",
        "（完）（王某）",
        " 【纠错】",
        "\n--- Jane Doe",
        "\n——《河西县志》",
        "\n（题图：河西图库）",
        "\n本文来自微信公众号“河西观察”。",
        "\n觉得有用就点个在看吧！",
        "\n欢迎在评论区留言。",
        "\n特别声明：以上内容为用户上传，本平台仅提供存储服务。",
        "\n大橋去年動工。本報資料照片",
    ],
)
def test_endings(ending):
    assert cleaned(BODY + ending) == BODY


@pytest.mark.parametrize(
    "text",
    [
        "法院认定，这首歌的版权归河西唱片公司所有。",
        "新规要求，网站不得转载未经核实的消息。",
        "居民提供了新闻线索，记者随即赶到现场。",
        "记者：高温会不会影响工期？",
        "记者：陈列馆明年开放，门票的事已经定了。",
        "河西新闻记者从交通局获悉，大桥不收费。",
        "记者查阅、比对了三份图纸，没有发现问题。",
        "据河西交通局消息：大桥今天通车，不收费。",
        "视频截图显示，桥面已经铺好。",
        "平台向商家提供图片，不另收费。",
        "任何工程都有风险，施工仍需谨慎。",
        "3月1日 19:30 河西队对河东队",
        "编译 内核模块",
        "--help 会列出所有选项。",
        "💡 过桥不必下车。",
        "广告的成效（点击率）下降了。",
        "3月1日电商平台开始促销，腾讯也参加了。",
    ],
)
def test_content_that_looks_like_boilerplate_stays(text):
    assert cleaned(f"{BODY}\n{text}") == f"{BODY}\n{text}"


def test_an_aside_goes_without_its_sentence():
    assert (
        cleaned("河西新闻（报料邮箱：a@example.com）记者了解到，大桥不收费。")
        == "河西新闻记者了解到，大桥不收费。"
    )


@pytest.mark.parametrize("credit", ["记者 王某 通讯员 李某 ", "来源：河西日报 "])
def test_a_credit_leaves_a_short_first_sentence(credit):
    assert cleaned(f"{credit}这座大桥从今天起正式通车了。{BODY}") == f"这座大桥从今天起正式通车了。{BODY}"


def test_a_credit_with_its_own_caption_leaves_the_sentence_before():
    assert cleaned(f"{BODY}第一批车辆排着队从北岸缓缓驶上刚刚铺好的桥面 记者 王某 摄{DATED}") == BODY + DATED


def test_a_notice_takes_little_of_a_text_without_full_stops():
    body = "大桥通车以后，两岸往来更加方便，" * 15
    assert cleaned(body + "欢迎关注我们的公众号").startswith(body[:-20])


def test_english_contractions_are_not_keywords():
    text = "We'll cross the bridge. They don't mind, and we'll wait. You've seen it, but we don't stop."
    assert not {"ll", "don", "ve"} & set(Summarizer(keywords=20).summarize(text).keywords)


@pytest.mark.parametrize("filler", ["", "王某 ", "王某、", "1", "（", "网", "记者王某 "])
def test_no_rule_backtracks_badly(filler):
    cleaned(BODY)
    for rule in _built_in().rules:
        for trigger in rule.triggers:
            word = re.sub("<.*>", " ", trigger)
            started = time.process_time()
            cleaned((word + filler) * 100 + word + filler * 150)
            assert time.process_time() - started < 1, trigger
