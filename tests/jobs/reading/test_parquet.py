import datetime

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyspark.sql.functions import spark_partition_id

from textsum_core.columns import Wanted
from textsum_core.errors import InputError
from textsum_jobs.errors import RunError

TEXT = "大桥通车。"


def write(path, row_group_size=None, **columns):
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(columns), path, row_group_size=row_group_size)
    return path


def test_every_writers_parquet_in_one_folder(spark, values, tmp_path):
    when = pd.to_datetime(["2024-01-02 03:04:05.123456789"])
    pd.DataFrame({"id": [1], "text": pd.Categorical([TEXT]), "at": when}).to_parquet(
        tmp_path / "pandas.parquet"
    )
    pl.DataFrame({"ID": [2], " Text ": [TEXT], "clock": [datetime.time(1)]}).write_parquet(
        tmp_path / "pl.parquet"
    )
    duckdb.sql(
        f"copy (select 3::int id, '{TEXT}' as text, uuid() u, interval 1 day i) to '{tmp_path}/d.parquet'"
    )
    spark.sql(f"select 4 id, '{TEXT}' text, current_timestamp() at").write.parquet(str(tmp_path / "spark"))
    write(tmp_path / "large.parquet", id=pa.array([5], pa.uint32()), text=pa.array([TEXT], pa.large_string()))
    write(tmp_path / "000000_0", id=[6], text=[TEXT.encode()], title=[None], meta=[{"tags": ["a"]}])
    write(tmp_path / "none.parquet", id=pa.array([], pa.string()), text=pa.array([], pa.string()))
    (tmp_path / "README.md").write_text("Crawled in January.")
    assert values(tmp_path) == [(number, TEXT) for number in range(1, 7)]


def test_columns_and_id_types_that_differ(values, tmp_path):
    write(tmp_path / "a.parquet", id=[1], text=[TEXT], title=pa.array([None], pa.float64()))
    write(tmp_path / "b.parquet", id=["x"], text=[["甲。", "乙。"]], title=["题"], url=["u"])
    write(tmp_path / "c.parquet", body=[TEXT])
    assert values(tmp_path, "id", "text", "title", "kept_0", "read_status", keep_column="url") == [
        ("1", TEXT, None, None, None),
        ("x", "甲。\n乙。", "题", "u", None),
        (None, None, None, None, "empty"),
    ]


def test_files_that_differ_in_unused_columns_share_a_scan(read, tmp_path):
    for number in range(3):
        write(tmp_path / f"{number}.parquet", text=[TEXT], **{f"extra_{number}": [1]})
    assert "Union" not in read(tmp_path).frame._jdf.queryExecution().executedPlan().toString()


def test_ids_of_mixed_number_types_keep_their_digits(values, tmp_path):
    write(tmp_path / "a.parquet", id=[2**62 + 1], text=[TEXT])
    write(tmp_path / "b.parquet", id=[12345678.0, None], text=[TEXT] * 2)  # pandas: integers with a gap.
    write(tmp_path / "c.parquet", id=pa.array([2**64 - 1], pa.uint64()), text=[TEXT])
    assert {row[0] for row in values(tmp_path)} == {str(2**62 + 1), "12345678", None, str(2**64 - 1)}


def test_nested_dotted_and_nanosecond_columns(values, tmp_path):
    columns = {
        "page": [{"Body": TEXT}],
        "a.`b": [7],
        "at": pa.array([1_700_000_000_123_456_789], pa.timestamp("ns", "UTC")),
        "before": pa.array([-1], pa.timestamp("ns")),
    }
    path = write(tmp_path / "in.parquet", **columns)
    selected = ("text", "kept_0", "unix_micros(kept_1)", "string(kept_2)")
    assert values(path, *selected, text_column="page.body", keep_column=["a.`b", "at", "before"]) == [
        (TEXT, 7, 1_700_000_000_123_456, "1969-12-31 23:59:59.999999")
    ]


def test_partition_folders_globs_and_odd_paths(values, tmp_path):
    root = tmp_path / "新闻 [1] {a}+100%"
    write(root / "dt=20240101" / "site=a%3Ab+c 新" / "10:00.parquet", id=[1], text=[TEXT])
    write(root / "dt=20240102" / "site=__HIVE_DEFAULT_PARTITION__" / "0.parquet", id=[2], text=[TEXT])
    write(root / "_temporary" / "0.parquet", id=[3], text=[TEXT])
    expected = [(1, "20240101", "a:b+c 新"), (2, "20240102", None)]
    assert values(root, "id", "kept_0", "kept_1", keep_column=["dt", "site"]) == expected
    assert values(f"file://{tmp_path}/新闻*/dt=*02", "id") == [(2,)]


def test_binary_text_in_another_encoding(values, tmp_path):
    path = write(tmp_path / "in.parquet", text=[TEXT.encode("gb18030"), b"\x81"], title=["题", "题"])
    rows = values(path, "hex(text)", "title", encoding="gb18030")
    assert rows == [(TEXT.encode().hex().upper(), "题"), ("FF", "题")]


def test_references_as_strings_and_lists(values, tmp_path):
    write(tmp_path / "a.parquet", references=[["甲", "乙"]])
    write(tmp_path / "b.parquet", References=["丙", None])
    wanted = [Wanted("references", "references", "--reference-column", "texts")]
    write(tmp_path / "c.parquet", references=[[]])
    assert values(tmp_path, "`references`", wanted=wanted) == [(None,), (["丙"],), (["甲", "乙"],), ([],)]
    assert values(tmp_path / "c.parquet", "`references`", wanted=wanted) == [([],)]
    with pytest.raises(InputError, match="array<int>, not text"):
        values(write(tmp_path / "d.parquet", references=pa.array([[7]], pa.list_(pa.int32()))), wanted=wanted)


def test_an_optional_column_that_is_not_text(read, values, tmp_path):
    path = write(tmp_path / "numbers.parquet", text=[TEXT] * 2, title=[float("nan"), 1984.0])
    assert values(path, "title") == [("1984",), (None,)]
    with pytest.raises(InputError, match=r"'title' holds struct.*--title-column ''"):
        read(write(tmp_path / "struct.parquet", text=[TEXT], title=[{"zh": "题"}]))


def test_wrong_columns_are_explained(read, tmp_path):
    write(tmp_path / "in.parquet", number=[1], Body=[TEXT], BODY=[TEXT])
    (tmp_path / "empty.jsonl").touch()
    path = tmp_path
    with pytest.raises(InputError, match=r"no column 'text'.*number, Body, BODY.*--text-column"):
        read(path)
    with pytest.raises(InputError, match="holds bigint, not text"):
        read(path, text_column="number")
    with pytest.raises(InputError, match="could be any of"):
        read(path, text_column="body")
    with pytest.raises(InputError, match="--id-column"):
        read(path, text_column="Body", id_column="key")


@pytest.mark.parametrize("kept_bytes", [0, 100])
def test_a_file_cut_short_is_named(read, tmp_path, kept_bytes):
    whole = write(tmp_path / "whole.parquet", text=[TEXT])
    (tmp_path / "half.parquet").write_bytes(whole.read_bytes()[:kept_bytes])
    with pytest.raises(RunError, match=r"half\.parquet is corrupt"):
        read(tmp_path)


def test_files_that_would_be_passed_over_are_refused(read, tmp_path):
    write(tmp_path / "a.parquet", text=[TEXT])
    (tmp_path / "b.parquet").symlink_to(tmp_path / "gone")
    with pytest.raises(RunError, match="broken link"):
        read(tmp_path)
    (tmp_path / "b.parquet").unlink()
    (tmp_path / "more.xlsx").write_text("not a table that textsum reads")
    with pytest.raises(InputError, match=r"more\.xlsx.*--input-format"):
        read(tmp_path)


@pytest.mark.parametrize(
    ("files", "row_group_size", "shuffled"),
    [(1, None, True), (1, 1000, False), (4, None, False), (40, None, False)],
)
def test_every_core_works_and_split_input_is_not_shuffled(read, tmp_path, files, row_group_size, shuffled):
    for number in range(files):
        write(
            tmp_path / f"{number}.parquet", row_group_size, text=[f"{TEXT}{n}" for n in range(4000 // files)]
        )
    frame = read(tmp_path).frame
    assert ("Exchange" in frame._jdf.queryExecution().executedPlan().toString()) == shuffled
    sizes = [row["count"] for row in frame.groupBy(spark_partition_id()).count().collect()]
    assert len(sizes) == 2
    assert min(sizes) > 1500
