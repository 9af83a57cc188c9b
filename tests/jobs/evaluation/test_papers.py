import json
import random
import statistics

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from textsum_core import Summarizer, rouge

WORDS = "大桥 通车 公交 调整 票价 港口 扩建 市民 线路 工程 乘客 车站 码头 货物 学校 医院".split()  # noqa: SIM905


def test_each_row_is_its_method_under_its_settings(textsum, tmp_path):
    rng = random.Random(0)

    def text(sentences):
        return "".join("".join(rng.choices(WORDS, k=rng.randint(2, 8))) + "。" for _ in range(sentences))

    rows = [{"text": text(25), "references": [text(2)]} for _ in range(60)]
    pq.write_table(
        pa.Table.from_pylist([*rows, {"text": text(3), "references": []}]), tmp_path / "in.parquet"
    )
    result = textsum("papers", tmp_path / "in.parquet", tmp_path / "out", "--max-chars=40")
    assert result.status == 0, result.err
    assert result.out == (tmp_path / "out" / "tables.md").read_text()
    assert result.out.startswith("60 articles (1 more have no reference")
    tables = {
        table["name"]: table for table in json.loads((tmp_path / "out/tables.json").read_text())["tables"]
    }

    def recall(**settings):
        results = Summarizer(**settings).summarize_many([row["text"] for row in rows])
        scores = rouge.score_many([found.summary for found in results], [row["references"] for row in rows])
        return statistics.fmean(scores["rouge-2"].recall)

    keyword = {"method": "keyword_textrank"}
    runs = {
        ("A, table 1", "bm25_tfpos", "3 sentences"): {"method": "bm25_tfpos", "sentences": 3},
        ("A, table 1", "bm25", "40 characters"): {"method": "bm25", "max_chars": 40},
        ("B, table 4", "bm25", "40 characters"): {"method": "bm25", "max_chars": 40, "bm25": {"edges": "b"}},
        ("B, table 1", "5 keywords", "10%"): keyword
        | {"ratio": 0.1, "paper_b": {"top_keywords": 5, "t": 0.75}},
        ("B, tables 2 and 3", "t = 0.65", "10%"): keyword | {"ratio": 0.1, "paper_b": {"t": 0.65}},
    }
    for (table, *name), settings in runs.items():
        (row,) = (row for row in tables[table]["rows"] if [row["row"], row["budget"]] == name)
        assert row["scores"]["metrics"]["rouge-2"]["recall"] == pytest.approx(recall(**settings), abs=1e-12)
    (claim,) = (claim for claim in tables["A, table 1"]["claims"] if claim["other"] == "lead")
    difference = recall(method="bm25_tfpos", sentences=3) - recall(method="lead", sentences=3)
    assert claim["differences"]["3 sentences"]["rouge-2"]["recall"]["difference"] == pytest.approx(difference)


def test_a_corpus_without_references_is_refused(textsum, tmp_path):
    pq.write_table(pa.table({"text": ["大桥通车。"], "references": [" "]}), tmp_path / "in.parquet")
    result = textsum("papers", tmp_path / "in.parquet", tmp_path / "out")
    assert result.status == 2 and "--reference-column" in result.err
    assert not (tmp_path / "out").exists()
