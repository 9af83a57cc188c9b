"""Which days a run takes, and which it leaves alone."""

import json
import shutil
from datetime import date, timedelta

import pytest

from tests.days import leftovers, put, read_table, rows_of, snapshot
from textsum_jobs.job import SummaryJob
from textsum_jobs.nightly import summary


def test_new_and_changed_days_are_done_and_the_rest_untouched(nightly, crawl, table, spark):
    put(crawl, "dt=2024-01-01", [1, 2])
    put(crawl, "dt=2024-01-03", [3], "hour=01/a.parquet")
    (crawl / "dt=2024-1-4").mkdir()
    dry = nightly("--dry-run")
    assert (dry.status, dry.states) == (0, {1: "pending", 3: "pending"})
    assert not table.exists()

    first = nightly()
    assert (first.status, first.states) == (0, {1: "published", 3: "published"})
    assert "dt=2024-1-4" in first.err
    assert {"_SUCCESS", "_manifest.json"} <= {path.name for path in (table / "dt=2024-01-01").iterdir()}
    before = snapshot(table / "dt=2024-01-01")

    put(crawl, "dt=2024-01-02", [4])
    put(crawl, "dt=2024-01-03", [5], "late.parquet")
    (crawl / "dt=2024-01-01" / "_SUCCESS").touch()
    assert nightly().states == {1: "up_to_date", 2: "published", 3: "published"}
    assert read_table(table, spark) == rows_of(
        {"2024-01-01": [1, 2], "2024-01-02": [4], "2024-01-03": [3, 5]}
    )

    shutil.rmtree(crawl / "dt=2024-01-01")
    next((table / "dt=2024-01-02").glob("*.parquet")).unlink()
    last = nightly()
    assert (last.status, last.states) == (0, {1: "vanished", 2: "published", 3: "up_to_date"})
    assert snapshot(table / "dt=2024-01-01") == before
    assert leftovers(table) == []


def test_a_file_that_arrives_during_a_run_waits_for_the_next(nightly, crawl, table, monkeypatch):
    put(crawl, "dt=2024-01-01", [1])
    write = SummaryJob.write
    with monkeypatch.context() as patch:
        patch.setattr(
            SummaryJob,
            "write",
            lambda *given: put(crawl, "dt=2024-01-01", [2], "b.parquet") and write(*given),
        )
        nightly()
    assert read_table(table) == rows_of({"2024-01-01": [1]})
    nightly()
    assert read_table(table) == rows_of({"2024-01-01": [1, 2]})


def test_another_name_and_spelling(nightly, crawl, table, spark):
    put(crawl, "day=20240101", [1])
    assert "--partition-name" in nightly().err
    assert not table.exists()
    assert nightly("--partition-name", "day", "--date", "2024-01-01").status == 0

    (crawl / "day=20240101").rename(crawl / "day=2024-01-01")
    assert nightly("--partition-name", "day").states == {1: "up_to_date"}
    put(crawl, "day=20240101", [2])
    assert "are the same day" in nightly("--partition-name", "day").err
    assert "not a table of dt= folders" in nightly().err
    assert read_table(table, spark, "day") == rows_of({"20240101": [1]})


def test_changed_settings_are_reported_and_redone_only_when_asked(nightly, crawl, table, tmp_path):
    for day in (1, 2):
        put(crawl, f"dt=2024-01-0{day}", [day])
    words, copy = tmp_path / "words.txt", tmp_path / "copy.txt"
    for file in (words, copy):
        file.write_text("岚溪镇\n", "utf-8")
    nightly("--user-dict", words)
    harmless = ("--master", "local[1]", "--time-limit-minutes", 99, "--id-column", "id", "--whole-sentences")
    assert nightly("--user-dict", copy, *harmless).states == {1: "up_to_date", 2: "up_to_date"}

    words.write_text("青石县\n", "utf-8")
    changed = ("--user-dict", words, "--max-chars", 30)
    stale = nightly(*changed, "--from", "2024-01-01")
    assert (stale.status, stale.states) == (0, {1: "stale", 2: "stale"})
    for told in ("2024-01-01 to 2024-01-02", "max_chars (140 -> 30)", "content of user_dict", "--redo-stale"):
        assert told in stale.err
    assert nightly(*changed, "--date", "20240102").states == {2: "published"}
    assert nightly(*changed, "--redo-stale").states == {1: "published", 2: "up_to_date"}
    assert nightly(*changed, "--force").states == {1: "up_to_date", 2: "up_to_date"}
    assert nightly(*changed, "--force", "--date", "2024-01-01").states == {1: "published"}


def test_dates_without_input_and_waiting_for_success(nightly, crawl):
    put(crawl, "dt=2024-01-01", [1])
    (crawl / "dt=2024-01-02").mkdir()
    waiting = nightly("--wait-for-success")
    assert (waiting.status, waiting.states) == (0, {1: "waiting", 2: "waiting"})
    assert nightly("--wait-for-success", "--date", "2024-01-01").status == 2
    assert nightly("--date", "2024-01-09").status == 2
    assert nightly("--from", "2024-02-01").status == 2

    (crawl / "dt=2024-01-01" / "_SUCCESS").touch()
    some = nightly("--wait-for-success", "--from", "2024-01-01", "--to", "2024-01-03")
    assert (some.status, some.states) == (1, {1: "published", 2: "missing", 3: "missing"})


def test_a_crawler_that_has_stopped(nightly, crawl):
    for age in (3, -400):
        put(crawl, f"dt={date.today() - timedelta(age)}", [1])
    (crawl / f"dt={date.today()}").mkdir()
    late = nightly("--dry-run", "--max-input-age-days", 2)
    assert late.status == 1
    assert "the newest input is 3 days old" in late.summary["errors"][0]
    assert nightly("--dry-run", "--max-input-age-days", 4).status == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--date", "2024-02-30"], "not a date"),
        (["--date", ""], "not a date"),
        (["--from", ""], "not a date"),
        (["--date", "2024-01-01", "--to", "2024-01-02"], "not both"),
        (["--from", "2024-01-02", "--to", "2024-01-01"], "is after"),
        (["--from", "0001-01-01", "--to", "9999-01-01"], "over 100 years"),
        (["--keep-column", "DT"], "DT=source_DT"),
        (["--partition-name", "method"], "has a column named"),
        (["--partition-name", "_dt"], "starting with a letter"),
        (["--user-dict", "nowhere.txt"], "nowhere.txt"),
    ],
)
def test_a_wrong_call_writes_nothing(nightly, crawl, table, options, cause):
    put(crawl, "dt=2024-01-01", [1])
    result = nightly(*options)
    assert result.status == 2
    assert cause in result.err
    assert not table.exists()


def test_the_output_may_not_overlap_the_input(textsum, crawl):
    put(crawl, "dt=2024-01-01", [1])
    before = snapshot(crawl)
    for output in (crawl, crawl / "out", crawl.parent):
        assert textsum("nightly", crawl, output).status == 2
    assert snapshot(crawl) == before


def test_the_summary_and_the_page(nightly, crawl, table, monkeypatch):
    monkeypatch.setattr(summary, "_DAYS_SAMPLED", 1)
    monkeypatch.setattr(summary, "RUNS_KEPT", 1)
    put(crawl, "dt=2024-01-01", ["<script>", "b"], text=["港口今天扩建。", "港口明天招工。"])
    runs = table / "_nightly" / "_runs"
    runs.mkdir(parents=True)
    (runs / "20200101T000000Z-0000.json").touch()
    result = nightly()

    page, stored = sorted(runs.iterdir())
    assert json.loads(stored.read_bytes()) == result.summary
    assert result.summary["page"] == str(page)
    assert result.summary["days"][0]["articles"] == 2
    html = page.read_text("utf-8")
    assert "港口 <small>2</small>" in html
    assert "港口今天扩建。" in html
    assert "&lt;script&gt;" in html
    assert "<script" not in html
    assert "\x1b" not in result.err


def test_a_staged_day_is_as_private_as_the_table(nightly, crawl, table, monkeypatch):
    put(crawl, "dt=2024-01-01", [1])
    table.mkdir(mode=0o700)
    write, modes = SummaryJob.write, []

    def note_mode(*given):
        modes.append((table.parent / ".table.nightly").stat().st_mode & 0o777)
        return write(*given)

    monkeypatch.setattr(SummaryJob, "write", note_mode)
    assert nightly().status == 0
    assert modes == [0o700]
