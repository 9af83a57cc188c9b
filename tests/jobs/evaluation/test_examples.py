import pytest

from textsum_jobs.evaluation.examples import highlighted


@pytest.mark.parametrize(
    ("text", "summary", "chosen"),
    [
        ("大桥通车。票价不变。公交调整。", "大桥通车。公交调整。", ["大桥通车。", "公交调整。"]),
        (
            "大桥今天通车，全长两公里。票价不变。",
            "大桥今天通车。票价不变。",
            ["大桥今天通车，", "票价不变。"],
        ),
        ("今天，天气晴朗。今天，大桥正式通车了。", "今天，大桥正式通车了。", ["今天，大桥正式通车了。"]),
        ("站长说：“明早恢复发车。”乘客散去。", "站长说：“明早恢复发车。”", ["站长说：“明早恢复发车。”"]),
        ("大桥通车。票价不变。", "票价不变。大桥通车。", ["大桥通车。票价不变。"]),
        ("先说安装。\n安装\n无关。\n先看说明再动手。", "安装 先看说明再动手。", ["安装", "先看说明再动手。"]),
        ("大桥通车。今天下雨。今天票价不变。", "大桥通车。今天票价不变。", ["大桥通车。", "今天票价不变。"]),
        ("大桥通车。票价不变。", "新桥启用，票。", []),
    ],
)
def test_the_summarys_passages_are_marked(text, summary, chosen):
    pieces = highlighted(text, summary)
    assert "".join(piece.text for piece in pieces) == text
    assert [piece.text for piece in pieces if piece.kind == "chosen"] == chosen


def test_a_long_article_keeps_what_was_chosen():
    pieces = highlighted("无关的话。" * 5000 + "大桥今天通车。" + "别的话。" * 5000, "大桥今天通车。")
    assert [piece.kind for piece in pieces] == ["plain", "gap", "plain", "chosen", "plain", "gap", "plain"]
    assert sum(len(piece.text) for piece in pieces) < 2000
