import subprocess
import sys

import pytest
import rjieba

from textsum_core import InputError, Summarizer
from textsum_core.resources import Resource
from textsum_core.text.segmenters import segmenter_for

TEXT = "记者在岚溪镇采访"


@pytest.mark.parametrize("name", ["rjieba", "jieba"])
def test_a_dictionary_as_notepad_saves_it_applies_to_its_own_segmenter_only(name):
    words = Resource(
        "words.txt", "\ufeff岚溪镇 5000 ns\r\n\r\n雲帆\t9\r\n阿木·云帆\r\nBig Bridge nz\r\n".encode()
    )
    cut = segmenter_for(name, words)
    assert cut(TEXT) == ["记者", "在", "岚溪镇", "采访"]
    assert cut("阿木·云帆走过Big Bridge。") == ["阿木·云帆", "走过", "Big Bridge", "。"]
    assert "岚溪镇" not in segmenter_for(name, None)(TEXT) + rjieba.cut(TEXT)


@pytest.mark.parametrize("keyword_method", ["learned", "textrank", "tfidf"])
def test_a_dictionary_word_becomes_a_keyword(tmp_path, keyword_method):
    (tmp_path / "words.txt").write_text("岚溪镇", "utf-8")
    summarizer = Summarizer(user_dict=tmp_path / "words.txt", keyword_method=keyword_method)
    assert "岚溪镇" in summarizer.summarize(TEXT).keywords


@pytest.mark.parametrize(
    "line",
    ["岚溪镇 3.5 ns".encode(), "岚溪镇,5".encode(), "岚溪镇 名词".encode(), "岚溪镇".encode("gb18030")],
)
def test_a_bad_line_is_reported_with_its_number(line):
    with pytest.raises(InputError, match=r"words\.txt, line 2"):
        segmenter_for("rjieba", Resource("words.txt", "大桥 5\n".encode() + line))


def test_jieba_starts_quietly_and_writes_no_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    program = "from textsum_core.text.segmenters import segmenter_for; segmenter_for('jieba')('大桥通车')"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert done.stdout == done.stderr == b""
    assert not list(tmp_path.iterdir())


def test_rjieba_still_imports_afterwards_and_its_words_stay_its_own():
    program = f"""
import sys
from textsum_core.text.segmenters import segmenter_for
cut = segmenter_for("rjieba")
assert "rjieba" not in sys.modules
import rjieba
rjieba.add_word("岚溪镇", 5000, "ns")
assert "岚溪镇" in rjieba.cut({TEXT!r}) and "岚溪镇" not in cut({TEXT!r})
"""
    subprocess.run([sys.executable, "-c", program], check=True)
