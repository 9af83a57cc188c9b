import io
import json
from xml.etree import ElementTree

import pytest

from tests.core.articles import BRIDGE
from textsum_core import Summarizer
from textsum_jobs.cli import main


@pytest.fixture
def article(tmp_path):
    (path := tmp_path / "文章.txt").write_bytes(f"\ufeff{BRIDGE}\r\n".encode())
    return str(path)


def test_it_prints_what_the_library_returns(article, capsys, monkeypatch):
    expected = Summarizer(max_chars=60).summarize(BRIDGE)
    assert main(["text", article, "--max-chars", "60"]) == 0
    assert capsys.readouterr().out == f"{expected.summary}\nkeywords: {', '.join(expected.keywords)}\n"

    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(BRIDGE.encode("gb18030"))))
    assert main(["text", "-", "--max-chars", "60", "--json", "--encoding", "gb18030"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["summary"], printed["spans"][0]) == (expected.summary, expected.spans[0]._asdict())


@pytest.mark.parametrize("method", ["bm25_tfpos", "learned"])
def test_explain_shows_parts_that_add_up(article, capsys, method):
    assert main(["text", article, "--method", method, "--sentences", "2", "--explain", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (
        "".join(sentence["text"] for sentence in printed["sentences"] if sentence["chosen"])
        == printed["summary"]
    )
    assert all(
        sum(sentence["parts"].values()) == pytest.approx(sentence["score"])
        for sentence in printed["sentences"]
    )
    assert main(["text", article, "--method", method, "--sentences", "2", "--explain"]) == 0
    assert capsys.readouterr().out.count("\n*") == 2


def test_the_graph_keeps_text_as_text(tmp_path):
    (tmp_path / "a.txt").write_text(f"当x<5且y>3时大桥通车&收费。{BRIDGE}", "utf-8")
    assert (
        main(["text", str(tmp_path / "a.txt"), "--method", "bm25", "--graph", str(tmp_path / "g.svg")]) == 0
    )
    drawing = ElementTree.parse(tmp_path / "g.svg")
    assert len(drawing.findall(".//{*}circle")) == 8
    assert drawing.find(".//{*}title").text == "当x<5且y>3时大桥通车&收费。"
    assert drawing.findall(".//{*}line")


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "cannot read"), ("大桥".encode("gb18030"), "--encoding"), (b" ", "empty")]
)
def test_unusable_input_is_named(tmp_path, capsys, content, cause):
    if content:
        (tmp_path / "a.txt").write_bytes(content)
    assert main(["text", str(tmp_path / "a.txt")]) == 2
    assert cause in capsys.readouterr().err
