import hashlib

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from textsum_core import Summarizer
from textsum_core.errors import InputError
from textsum_core.table import summarize_table

TEXT = "河西大桥今天正式通车。大桥全长两公里。"


@pytest.mark.parametrize(
    ("articles", "options"),
    [
        (pa.table({" Text ": [TEXT]}), {}),
        (pa.table({"text": pa.array([TEXT], pa.large_string()).dictionary_encode(), "title": [None]}), {}),
        (pa.table({"text": [TEXT.encode("gb18030")]}), {"encoding": "gb18030"}),
        (pa.table({"page": [{"body": TEXT}]}), {"text_column": "page.body"}),
        (pd.DataFrame({"text": [TEXT], "title": [float("nan")]}), {}),
        (pl.DataFrame({"text": [TEXT]}), {}),
        (pl.DataFrame({"text": [TEXT]}, schema={"text": pl.Categorical}), {}),
        (pl.DataFrame({"text": [[TEXT]]}), {}),
    ],
)
def test_any_table_gives_the_summarizers_result(articles, options):
    (row,) = summarize_table(articles, method="bm25_tfpos", max_chars=12, **options).to_pylist()
    assert row["summary"] == Summarizer(method="bm25_tfpos", max_chars=12).summarize(TEXT).summary
    assert row["id"] == hashlib.sha256(TEXT.encode()).hexdigest()[:32]


def test_rows_keep_their_order_and_columns_across_batches():
    numbers = list(range(2100))
    articles = pa.table({"id": numbers, "text": [f"第{n}座大桥通车。" if n else None for n in numbers]})
    table = summarize_table(articles, method=["lead", "bm25_tfpos"], keep_column="text=raw", keep_text=True)
    assert table["id"].to_pylist() == sorted(numbers * 2)
    assert table["method"].to_pylist() == ["lead", "bm25_tfpos"] * 2100
    assert table["summary"].to_pylist() == table["raw"].to_pylist()
    assert table["status"].to_pylist()[:3] == ["empty", "empty", "ok"]


def test_no_rows_keep_the_schema():
    articles = pa.table({"id": [1], "text": [TEXT]})
    assert summarize_table(articles.slice(0, 0)).schema == summarize_table(articles).schema


@pytest.mark.parametrize(
    ("options", "message"),
    [({}, "no column 'text'.*body, n"), ({"text_column": "n"}, "not text"), ({"max_char": 3}, "max_chars")],
)
def test_a_wrong_call_is_explained(options, message):
    with pytest.raises(InputError, match=message):
        summarize_table(pa.table({"body": [TEXT], "n": [1]}), **options)
