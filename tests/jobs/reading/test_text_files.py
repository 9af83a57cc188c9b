import gzip
import json

import pytest

from textsum_core.columns import Wanted
from textsum_core.errors import InputError
from textsum_jobs.errors import RunError

TEXT = '上海的"大桥",\n通车了。𠮷'
CSV = 'id,text\r\n1,"上海的""大桥"",\n通车了。𠮷"\r\n'


def line(**fields):
    return json.dumps(fields, ensure_ascii=False) + "\n"


def test_every_text_format_in_one_folder(values, tmp_path):
    (tmp_path / "a.csv").write_text(CSV, "utf-8-sig", newline="")
    (tmp_path / "b.TSV").write_text(CSV.replace("id,", "id\t").replace("1,", "2\t"), newline="")
    (tmp_path / "c.jsonl").write_text(line(id=3, text=TEXT).strip(), "utf-8-sig")
    (tmp_path / "d.jsonl.gz").write_bytes(gzip.compress(line(ID="4", Text=TEXT).encode()))
    (tmp_path / "e.jsonl").touch()
    assert values(tmp_path) == [(number, TEXT) for number in "1234"]


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16", "utf-16-be"])
def test_other_encodings(values, tmp_path, encoding):
    (tmp_path / "a.csv").write_text(CSV, encoding, newline="")
    (tmp_path / "b.jsonl").write_text(line(id=2, text=TEXT), encoding)
    assert values(tmp_path, encoding=encoding) == [("1", TEXT), ("2", TEXT)]


def test_invalid_bytes_are_never_mended_silently(values, tmp_path):
    lines = line(id=1, text=TEXT).encode("gb18030") + b'{"id": 2, "text": "half an emoji \\ud83d"}'
    (tmp_path / "in.jsonl").write_bytes(lines)
    first, second = values(tmp_path, "id", "read_status", "read_detail")
    assert first[1] == "bad_encoding"
    assert "in.jsonl, line 1" in first[2]
    assert second == (2, None, None)


def test_line_numbers_hold_in_a_file_that_tasks_divide(read, tmp_path):
    lines = [line(id=number, text=TEXT * 5) for number in range(1, 3001)]
    lines[9], lines[1999], lines[2989] = "{oops\n", "\n", "{oops\n"
    (tmp_path / "in.jsonl").write_text("".join(lines))
    table = read(tmp_path)
    assert (table.rows, table.malformed, table.frame.rdd.getNumPartitions()) == (2999, 2, 2)
    details = [row.read_detail for row in table.frame.collect() if row.read_status == "error"]
    assert [detail.split(": ")[0] for detail in details] == [
        f"{tmp_path}/in.jsonl, line {n}" for n in (10, 2990)
    ]


def test_a_large_csv_is_never_cut_inside_a_quoted_field(values, tmp_path):
    body = "\n".join(["1,一行"] * 50)
    (tmp_path / "in.csv").write_text("id,text\n" + "".join(f'{number},"{body}"\n' for number in range(1000)))
    assert values(tmp_path, "text") == [(body,)] * 1000


def test_json_types(values, tmp_path):
    lines = line(id=1, text=["甲", "乙"], n=1, tags=["a"], meta={"k": 1}) + line(
        id=2, text=7, n=0.5, late=True
    )
    (tmp_path / "in.jsonl").write_text(lines)
    kept = [f"kept_{number}" for number in range(4)]
    assert values(tmp_path, "id", "text", *kept, keep_column=["n", "tags", "meta", "late"]) == [
        (1, "甲\n乙", 1.0, ["a"], '{"k": 1}', None),
        (2, "7", 0.5, None, None, True),
    ]


def test_a_folder_of_txt_files(values, tmp_path):
    (tmp_path / "新闻 1.txt").write_text(TEXT, "utf-8-sig")
    (tmp_path / "007.v2.txt").touch()
    assert values(tmp_path) == [("007.v2", ""), ("新闻 1", TEXT)]
    wanted = [Wanted("references", "references", "--reference-column", "texts")]
    assert values(tmp_path, "`references`", wanted=wanted) == [([""],), ([TEXT],)]


def test_refusals(read, values, tmp_path):
    (tmp_path / "dump.txt").write_text(line(id=1, body=TEXT))
    with pytest.raises(InputError, match=r"no column 'text'.*id, body"):
        read(tmp_path, input_format="jsonl")
    (tmp_path / "in.jsonl").write_text("plain words\n")
    with pytest.raises(InputError, match=r"mixes \.txt files"):
        read(tmp_path)
    with pytest.raises(RunError, match=r"no row is usable.*in\.jsonl, line 1: not JSON"):
        read(tmp_path / "in.jsonl")
