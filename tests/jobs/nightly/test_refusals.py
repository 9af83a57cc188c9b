"""Days that must not be published."""

import json

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from tests.days import article, leftovers, put, read_table, rows_of, snapshot


def test_bad_days_keep_their_output_and_the_others_go_on(nightly, crawl, table, spark):
    put(crawl, "dt=2024-01-01", [1])
    nightly()
    before = snapshot(table / "dt=2024-01-01")
    half = put(crawl, "dt=2024-01-01", [2], "half.parquet")
    half.write_bytes(half.read_bytes()[:-40])
    put(crawl, "dt=2024-01-02", ["a"])
    put(crawl, "dt=2024-01-03", range(4), text=[article(0)] * 3 + [""])
    put(crawl, "dt=2024-01-04", range(5), text=[article(0)] * 4 + [""])
    lines = "\n".join(json.dumps({"id": each, "text": article(each)}) for each in range(20))
    (crawl / "dt=2024-01-05").mkdir()
    (crawl / "dt=2024-01-05" / "cut.jsonl").write_text(lines[:-9])
    put(crawl, "dt=2024-01-06", [6])
    theirs = put(table, "dt=2024-01-06", [7], "theirs.parquet")

    result = nightly()
    assert result.status == 1
    assert result.states == dict.fromkeys((1, 2, 3, 5, 6), "failed") | {4: "published"}
    causes = ("half.parquet", "string, but bigint", "25.0%", "new", "cut.jsonl", "not an earlier output")
    for day, cause in zip(result.summary["days"], causes, strict=True):
        assert cause in day["reason"]
    assert snapshot(table / "dt=2024-01-01") == before
    theirs.unlink()
    assert read_table(table, spark) == rows_of({"2024-01-01": [1], "2024-01-04": range(5)})
    assert leftovers(table) == []
    assert nightly("--date", "2024-01-03", "--max-unusable", 0.25).status == 0


def test_a_day_shrinks_only_by_force(nightly, crawl, table, spark):
    day = "dt=2024-01-01"
    parts = [put(crawl, day, [1]), put(crawl, day, [2], "b.parquet")]
    nightly()
    for part in parts:
        part.unlink()
    merged = put(crawl, day, [1, 2], "merged.parquet")
    assert nightly().states == {1: "published"}

    merged.unlink()
    rest = put(crawl, day, [1])
    refused = nightly()
    assert refused.status == 1
    assert "lost merged.parquet, so it would shrink from 2 to 1" in refused.err
    assert read_table(table) == rows_of({"2024-01-01": [1, 2]})
    assert nightly("--force").status == 0

    rest.unlink()
    assert nightly().status == 1
    assert read_table(table) == rows_of({"2024-01-01": [1]})
    assert nightly("--force").status == 0
    assert read_table(table, spark) == {}
    assert nightly().states == {1: "up_to_date"}


def test_types_that_lose_nothing_are_fitted_to_the_table(nightly, crawl, table, spark):
    put(crawl, "dt=2024-01-01", pa.array([1], pa.int32()), tags=[["a"]])
    put(crawl, "dt=2024-01-02", [2], tags=[None])
    put(crawl, "dt=2024-01-03", [2**40], tags=[["b"]])
    put(crawl, "dt=2024-01-04", pa.array([], pa.string()), tags=[])
    states = nightly("--keep-column", "tags").states
    assert states == {1: "published", 2: "published", 3: "failed", 4: "published"}
    assert read_table(table, spark) == rows_of({"2024-01-01": [1], "2024-01-02": [2]})
    assert pq.read_table(table)["tags"].to_pylist() == [["a"], None]


def test_columns_can_come_and_go(nightly, crawl, table):
    def urls():
        return duckdb.sql(f"select url from '{table}/*/*.parquet' order by id").fetchall()

    for day in (1, 2):
        put(crawl, f"dt=2024-01-0{day}", [day], url=[f"u{day}"], dt=["inner"])
    nightly()
    early = nightly("--keep-column", "url", "--date", "2024-01-01")
    assert early.status == 1
    assert "redo the later days first" in early.err
    assert nightly("--keep-column", "url", "--redo-stale").status == 0
    put(crawl, "dt=2024-01-03", [3])
    assert nightly().states == {1: "stale", 2: "stale", 3: "published"}
    assert urls() == [("u1",), ("u2",), (None,)]
