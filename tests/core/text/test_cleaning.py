import pytest

from textsum_core import InputError, Summarizer, split_sentences

BODY = "河西大桥今天正式通车，全长两公里。"


def cleaned(text, title=None, **options):
    return Summarizer("lead", keywords=0, **options).summarize(text, title).text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('<p style="text-indent:2em">大桥<br>通车&nbsp;了。</p>', "大桥\n通车 了。"),
        (
            "<div><style>p{}</style><nav>首页</nav><p>大桥今天\n通车。</p><!-- 广告 --></div>",
            "大桥今天通车。",
        ),
        ("<figure><img src=a.png><figcaption>桥面</figcaption></figure><p>大桥通车。</p>", "大桥通车。"),
        ('<p align="center"><img src="a"></p><p align="center">桥面</p><p>大桥通车。</p>', "大桥通车。"),
        ("<p>当x<5时用List<T>。</p><o:p></o:p><x1>好</x1>", "当x<5时用List<T>。\n好"),
        ("&lt;p&gt;大桥通车。&lt;/p&gt;&lt;p&gt;票价不变。&lt;/p&gt;", "大桥通车。\n票价不变。"),
        ("<div>" * 5000 + "大桥通车。" + "</div>" * 5000, "大桥通车。"),
        ("&ldquo;大桥&#x901A;车&rdquo;&amp;nbsp;了", "“大桥通车” 了"),
        ("\ufeff大\u200b桥通\xad车。\r\n\r\n\u3000\u3000票价不变。", "大桥通车。\n票价不变。"),
        ("大桥通车\u3000\u3000票价不变。", "大桥通车\n票价不变。"),
        (
            "---\ntitle: 桥\n---\n# 安装\n- 先*备份*\n- 再看`<div>`标签\n\n![图](a.png)",
            "安装\n先备份\n再看<div>标签",
        ),
        (
            "## 用法\n\n    rm -rf build\n\n| a | b |\n|---|---|\n\n> 见[手册][1]。\n\n[1]: http://a.b",
            "用法\n见手册。",
        ),
        ("```sh\nmake all\n\n之后就可以运行了。", "之后就可以运行了。"),
        ("大桥**今天**通车。", "大桥今天通车。"),
        (
            "The new bridge over the river will open\nnext month, the city said on Monday at\nnoon.",
            "The new bridge over the river will open next month, the city said on Monday at noon.",
        ),
        ("大桥通车以后，\n票价不变。", "大桥通车以后，票价不变。"),
    ],
    ids=lambda text: text[:24],
)
def test_markup(text, expected):
    assert cleaned(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "若a<b and c>d，则3*4*5=60，2**3**2=512。",
        "张**和李**已被带走，电话138****0000。",
        "用<p>标签分段，用List<String>存放a[i][j]。",
        "详见https://example.com/?a=1&copy=2，AT&T也有。",
        "*ST海润与*ST保千今天停牌。",
        "#大桥通车#登上热搜。",
        "一、总体要求\n二、主要任务\n三、保障措施",
        "记者从市交通局获悉，大桥今天通车。",
        "记者于昨日来到现场，记者高兴地看到大桥通车了。",
        "据市交通局7日消息，大桥今天通车。",
        "8月1日电影《大桥》上映，8月2日电力恢复。",
        "腾讯（控股）发布财报，收入来源：游戏和广告。",
        "法院认定，该网站未经授权使用图片，侵犯了版权所有者的权利。",
        "请市民关注天气变化，比赛19:30开始。",
        "作者认为，编辑的工作很重要。",
        "2023年8月1日，大桥通车。",
        "他爱好摄影，常去桥头拍摄。",
    ],
)
def test_plain_text_loses_nothing(text):
    assert cleaned(text) == text
    assert cleaned(f"{BODY}\n{text}") == f"{BODY}\n{text}"


@pytest.mark.parametrize(
    "opening",
    [
        "2026-03-01 08:15:00，正文：",
        "，正文：原标题：两岸往来更方便了\n",
        "发布时间：2026-03-01 08:15\n",
        "2026年3月1日 08:15 来源：河西日报\n",
        "河西社河西3月1日电（记者 王某）",
        "河西网3月1日电 ",
        "本报讯 (记者王某 通讯员李某)",
        "河西晚报讯 记者 王某 ",
        "河西在线3月1日消息，",
        "【河西网报道 记者 王某】",
        "□本报记者 王某\n",
        "来源：河西日报\n作者：王某\n",
        "图为大桥全景。\n",
        "车辆驶过桥面。河西社记者 王某 摄\n",
        "首页 > 新闻 > 本地\n导读：",
        "中央社記者王某／河西報導\n",
        "（中央社記者王某河西1日電）",
    ],
)
def test_what_comes_before_an_article(opening):
    assert cleaned(opening + BODY) == BODY


@pytest.mark.parametrize(
    "ending",
    [
        "(完)",
        "（王某）",
        "（记者 王某 通讯员 李某）",
        "\n本报记者 王某",
        "来源：河西日报编辑：王某返回搜狐，查看更多",
        "\n责任编辑：王某 A01",
        "\n版权所有，未经授权不得转载。",
        "本文不构成投资建议。",
        "\n欢迎关注我们的微信公众号！",
        "\n相关阅读：\n河东大桥明年开工\n公交票价不变",
        "\n大橋全景。圖／交通局提供",
    ],
)
def test_what_comes_after_an_article(ending):
    assert cleaned(BODY + ending) == BODY


def test_a_repeated_title_goes_unless_it_is_all_there_is():
    assert cleaned(f"河西大桥通车\n{BODY}", "河西大桥通车") == BODY
    assert cleaned(BODY, "河西大桥") == BODY
    assert cleaned("河西大桥通车", "河西大桥通车") == "河西大桥通车"


def test_rules_can_be_added_skipped_and_turned_off():
    text = f"{BODY}河西车行祝您平安。（王某）"
    rule = {"name": "advert", "triggers": ["車行祝"]}
    assert cleaned(text, boilerplate_rules=[rule]) == BODY
    part = {"name": "name", "triggers": ["河西"], "pattern": "河西(?=车行)", "remove": "match"}
    assert (
        cleaned(text, boilerplate_rules=[part], boilerplate_skip=["sign-off"])
        == f"{BODY}车行祝您平安。（王某）"
    )
    assert "".join(split_sentences(text, boilerplate="keep")) == text
    with pytest.raises(InputError, match="'advert': bad pattern"):
        Summarizer(boilerplate_rules=[rule | {"pattern": "("}])
    with pytest.raises(InputError, match="no rule 'adverts'; there are crawl-header"):
        Summarizer(boilerplate_skip=["adverts"])


@pytest.mark.parametrize("name", ["crawl_news", "crawl_html", "crawl_blog", "crawl_traditional"])
def test_every_crawled_article_is_summarized(corpus, name):
    rows = corpus(name)
    results = Summarizer().summarize_many([row["text"] for row in rows], [row["title"] for row in rows])
    assert {result.status for result in results} <= {"ok", "empty"}
    summaries = [result.summary for result in results if result.status == "ok"]
    assert len(summaries) >= 0.995 * len(rows)
    assert max(map(len, summaries)) <= 140
    marks = ("<p ", "</", "](", "正文：", "责任编辑", "责编：", "返回搜狐", "&nbsp;", "```")
    assert sum(any(mark in summary for mark in marks) for summary in summaries) <= len(rows) / 200
