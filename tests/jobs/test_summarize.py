import datetime
import gzip
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from textsum_core import Summarizer
from textsum_core.table import summarize_table
from textsum_jobs import job
from textsum_jobs.transform import summarize_frame

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "examples/articles.jsonl"
ARTICLES = [json.loads(line) for line in SAMPLE.read_text(encoding="utf-8").splitlines()]
TEXT = "河西大桥今天正式通车。大桥全长两公里。"


def write(path, **columns):
    pq.write_table(pa.table(columns), path)
    return path


def rows_of(table):
    table = table if isinstance(table, pa.Table) else pq.read_table(table)
    return sorted(table.to_pylist(), key=lambda row: (str(row["id"]), row["method"], row["status"]))


def manifest_of(folder):
    return json.loads((folder / "_manifest.json").read_text(encoding="utf-8"))


def test_the_sample_gives_what_the_summarizer_gives(textsum, tmp_path):
    out = tmp_path / "结果 [1]"
    methods = ("--method", "bm25_tfpos", "--method", "lead", "--keyword-method", "textrank")
    done = textsum("summarize", SAMPLE, out, *methods, "--keep-text", "--keep-column", "title")
    assert done.status == 0, done.err
    assert str(out) in done.out
    articles = {article["id"]: article for article in ARTICLES}
    rows = rows_of(out)
    assert len(rows) == 2 * len(articles)
    for row in rows:
        article = articles[row["id"]]
        summarizer = Summarizer(method=row["method"], keyword_method="textrank")
        result = summarizer.summarize(article["text"], article["title"])
        assert (row["summary"], row["keywords"], row["text"]) == (
            result.summary,
            result.keywords,
            result.text,
        )
        assert row["spans"] == [span._asdict() for span in result.spans]
        assert row["title"] == article["title"]
    manifest = manifest_of(out)
    assert (out / "_SUCCESS").exists()
    assert manifest["format_version"] == 1
    assert manifest["settings"]["method"] == ["bm25_tfpos", "lead"]
    assert manifest["counts"]["status"]["ok"] == len(rows)

    local, by_uri = (textsum("show", path, "--articles", 2) for path in (out, f"file://{out}"))
    assert local.out.count("\nkeywords") == by_uri.out.count("\nkeywords") == 2
    assert any(row["summary"] in local.out for row in rows)


def test_bad_rows_get_a_status_and_ids_are_counted(textsum, tmp_path):
    raw = [TEXT.encode(), None, b"", "。。。".encode(), b"\xe5\xa4", TEXT.encode() * 9, TEXT.encode()]
    texts = pa.array(raw).view(pa.string())
    source = write(tmp_path / "in.parquet", id=[1, 2, 3, 4, 5, None, 1], text=texts)
    options = ("--method", "bm25_tfpos", "--method", "lead", "--max-article-chars", 100)
    assert textsum("summarize", source, tmp_path / "out", *options).status == 0
    rows = [row for row in rows_of(tmp_path / "out") if row["method"] == "lead"]
    assert [row["id"] for row in rows] == [1, 1, 2, 3, 4, 5, None]
    assert [row["status"] for row in rows] == [
        "ok",
        "ok",
        "empty",
        "empty",
        "empty",
        "bad_encoding",
        "too_long",
    ]
    assert all((row["summary"] is None) == bool(row["detail"]) == (row["status"] != "ok") for row in rows)
    counts = manifest_of(tmp_path / "out")["counts"]
    assert (counts["articles"], counts["rows"], counts["null_ids"], counts["repeated_ids"]) == (7, 14, 1, 1)
    assert counts["methods"]["lead"] == {"ok": 2, "empty": 3, "too_long": 1, "bad_encoding": 1, "error": 0}
    assert textsum("show", tmp_path / "out", "--status", "too_long").out.count("(too_long: ") == 2


def test_an_id_that_is_not_utf8_is_not_mended_silently(textsum, tmp_path):
    ids = pa.array([b"\xff", "甲\ufffd".encode(), None]).view(pa.string())
    source = write(tmp_path / "in.parquet", id=ids, text=[TEXT] * 3)
    assert textsum("summarize", source, tmp_path / "out", "--method", "lead").status == 0
    assert {row["id"]: (row["status"], row["detail"]) for row in rows_of(tmp_path / "out")} == {
        "\ufffd": ("bad_encoding", "the column id is not UTF-8"),
        "甲\ufffd": ("ok", None),
        None: ("ok", None),
    }


def test_a_malformed_line_is_a_row_that_is_reported(textsum, tmp_path):
    (tmp_path / "in.jsonl").write_text(json.dumps({"id": 1, "text": TEXT}) + '\n{"id": 2, \x1b[2J\n')
    done = textsum("summarize", tmp_path / "in.jsonl", tmp_path / "out", "--method", "lead")
    assert done.status == 0
    assert "in.jsonl, line 2" in done.err
    assert "\x1b" not in done.err + textsum("show", tmp_path / "out").out
    assert [row["status"] for row in rows_of(tmp_path / "out")] == ["ok", "error"]
    assert manifest_of(tmp_path / "out")["counts"]["malformed"] == 1


def test_the_job_the_dataframe_and_the_table_agree(spark, textsum, tmp_path):
    count = len(ARTICLES) + 1
    source = write(
        tmp_path / "in.parquet",
        Text=[article["text"] for article in ARTICLES] + [None],
        at=pa.array([1_699_162_200_000_001] * count, pa.timestamp("us", "UTC")),
        meta=[{"day": datetime.date(1, 1, 1), "tags": ["a"]}] * count,
        status=[200] * count,
    )
    kept = ["at", "meta", "status=http.status"]
    assert (
        textsum("summarize", source, tmp_path / "job", *(f"--keep-column={name}" for name in kept)).status
        == 0
    )
    summarize_frame(spark.read.parquet(str(source)), keep_column=kept).write.parquet(str(tmp_path / "frame"))
    table = summarize_table(pq.read_table(source), keep_column=kept)
    assert rows_of(tmp_path / "job") == rows_of(tmp_path / "frame") == rows_of(table)
    assert pq.read_table(tmp_path / "job").schema.types == table.schema.types
    assert len(set(table["id"].to_pylist())) == count


def test_a_user_dictionary_reaches_every_task_and_then_goes(textsum, tmp_path):
    (tmp_path / "in").mkdir()
    for number in range(8):
        write(tmp_path / "in" / f"{number}.parquet", id=[number], text=["记者在岚溪镇采访"])
    (tmp_path / "words.txt").write_text("岚溪镇 1000\r\n", "utf-8-sig")
    arguments = (
        "summarize",
        tmp_path / "in",
        tmp_path / "out",
        "--method",
        "lead",
        "--keyword-method",
        "tfidf",
    )
    assert textsum(*arguments, "--user-dict", f"file://{tmp_path}/words.txt").status == 0
    with_words = rows_of(tmp_path / "out")
    assert "user_dict" in manifest_of(tmp_path / "out")["hashes"]
    assert textsum(*arguments, "--overwrite").status == 0
    assert ["岚溪镇" in row["keywords"] for row in with_words] == [True] * 8
    assert ["岚溪镇" in row["keywords"] for row in rows_of(tmp_path / "out")] == [False] * 8


def test_no_rows_give_an_output_with_a_schema(textsum, tmp_path):
    source = write(tmp_path / "in.parquet", id=pa.array([], pa.int32()), text=pa.array([], pa.string()))
    assert textsum("summarize", source, tmp_path / "out").status == 0
    table = pq.read_table(tmp_path / "out")
    assert (table.num_rows, table.schema.field("id").type) == (0, pa.int32())
    assert textsum("show", tmp_path / "out").status == 0


def test_failed_runs_leave_the_earlier_output_whole(textsum, tmp_path, monkeypatch):
    out, good = tmp_path / "out", write(tmp_path / "good.parquet", text=[TEXT, TEXT + "好。"])
    assert textsum("summarize", good, out).status == 0
    before = {path.name: path.read_bytes() for path in out.iterdir()}

    def fails(source, status, message):
        done = textsum("summarize", source, out, "--overwrite")
        assert (done.status, done.out) == (status, "")
        assert message in done.err.splitlines()[-1]
        assert {path.name: path.read_bytes() for path in out.iterdir()} == before
        assert not list(tmp_path.glob(".*"))

    fails(tmp_path / "absent", 2, "does not exist")
    fails(out, 2, "overlaps")
    fails(write(tmp_path / "blank.parquet", text=["", None]), 1, "no row is usable (2 empty)")
    (tmp_path / "页 1.parquet").write_bytes(b"PAR1" + b"\xff" * 40 + good.read_bytes()[44:])
    fails(tmp_path / "页 1.parquet", 1, "页 1.parquet")
    for name, size in (("a", None), ("half", 4000), ("z", None)):
        (tmp_path / f"{name}.jsonl.gz").write_bytes(gzip.compress(SAMPLE.read_bytes() * 99)[:size])
    fails(tmp_path / "*.jsonl.gz", 1, "half.jsonl.gz")
    summarize = job.summarize_articles
    monkeypatch.setattr(job, "summarize_articles", lambda frame, *rest: summarize(frame.limit(1), *rest))
    fails(good, 1, "the input has 2 rows")


@pytest.mark.parametrize("launcher", ["textsum", "spark-submit"])
def test_from_a_shell(launcher, tmp_path):
    """Quiet, and tidy; the command also in cron's bare locale, and with a stray PYSPARK_PYTHON."""
    tools = Path(sys.executable).parent
    environment = os.environ | {"PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"}
    if launcher == "textsum":
        command, out = [tools / "textsum", "summarize"], "结果"
        environment |= {"LC_ALL": "C", "PYSPARK_PYTHON": "/nowhere/python"}
    else:
        command, out = [tools / "spark-submit", "--master", "local[1]", ROOT / "jobs/summarize.py"], "out"
    done = subprocess.run(
        [*command, SAMPLE, out, "--master", "local[2]"],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    said = done.stdout + done.stderr
    assert done.returncode == 0, said
    assert len(said.splitlines()) < 15, said
    assert not re.search(" (INFO|WARN) ", said), said
    assert ("The master is spark-submit's, local[1]" in said) == (launcher == "spark-submit")
    assert [path.name for path in tmp_path.iterdir()] == [out]
    assert len(rows_of(tmp_path / out)) >= len(ARTICLES)
