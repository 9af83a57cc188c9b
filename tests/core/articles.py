"""Model-written and generated articles for the tests."""

import random

BRIDGE = (
    "河西大桥今天正式通车，两岸居民往来的时间从四十分钟缩短到十分钟。"
    "大桥全长两公里，双向六车道，总投资十二亿元。"
    "市交通局表示，大桥通车后，公交公司将新增两条线路。"
    "沿线三个乡镇的农产品可以当天运进城区的批发市场。"
    "有居民担心，大桥附近的噪音会影响休息。"
    "交通局称，桥面已经铺设降噪材料，夜间禁止货车通行。"
    "河西大桥于三年前开工，是本市第五座跨河大桥。"
)
WORDS = [
    "大桥",
    "通车",
    "公交",
    "线路",
    "港口",
    "扩建",
    "招工",
    "市场",
    "居民",
    "学校",
    "医院",
    "暴雨",
    "水库",
    "机场",
    "航班",
    "球队",
    "比赛",
    "银行",
    "利率",
    "电池",
    "芯片",
    "工厂",
    "订单",
    "游客",
    "景区",
    "粮食",
    "丰收",
    "铁路",
    "车站",
    "图书馆",
    "的",
    "了",
    "在",
    "和",
    "我们",
    "已经",
    "GDP",
    "2026",
]


def generated(seed, count, most_sentences=14):
    """Articles over a few words each, so that sentences share words, repeat, and sometimes have none."""
    rng = random.Random(seed)
    articles = []
    for _ in range(count):
        words = rng.sample(WORDS, rng.randint(2, 25))
        sentences = [
            "，".join(" ".join(rng.choices(words, k=rng.randint(1, 7))) for _ in range(rng.randint(1, 3)))
            + "。"
            for _ in range(rng.randint(1, most_sentences))
        ]
        articles.append("".join(sentences))
    return articles


def noisy(seed, count, longest=120):
    """Strings of the characters that trouble splitters."""
    rng = random.Random(seed)
    pieces = [
        *"。。，，！？；：、…“”‘’「」《》（）()\"'.,!?:; \n",
        "大桥",
        "通车",
        "港口",
        "他说",
        "但是",
        "如果",
        "3.5",
        "GDP",
        "a",
        "𠮷",
        "😀",
        "臺灣",
    ]
    return ["".join(rng.choices(pieces, k=rng.randint(0, longest))) for _ in range(count)]
