import csv
import io
import random

import pytest

from textsum_core.columns import Wanted, article_columns, resolve_options
from textsum_core.errors import InputError
from textsum_jobs.reading.records import Parser

CLEAN = [{"id": "1", "text": '他说"好",\n走了。'}, {"id": "2", "text": "通车。"}]


def parse(text, usual=",", wanted=None, **options):
    parser = Parser("in", wanted or article_columns(*resolve_options(options)))
    lines = io.StringIO(text, newline="")
    return list(parser.delimited(lines, None, usual) if usual else parser.json_lines(lines, from_start=True))


@pytest.mark.parametrize(
    "text",
    [
        'id,text\n1,"他说""好"",\n走了。"\n2,通车。\n',
        '\ufeff"ID"," Text "\r\n1,"他说""好"",\n走了。"\r\n\r\n,\r\n2,通车。',
        'id;text\r1;"他说""好"",\n走了。"\r2;通车。\r',
        '\n导出于一月, 共两篇\n\nid|text\n1|"他说""好"",\n走了。"\n2|通车。\n',
        'sep=;\nid;text;\n1;"他说""好"",\n走了。";\n2;通车。\n',
        'id, text\n 1 , "他说""好"",\n走了。"\n\ufeffid, text\n2, 通车。\n',
    ],
)
def test_csv_as_people_save_it(text):
    assert [(record.values, record.fault) for record in parse(text)] == [(row, None) for row in CLEAN]


def test_whatever_the_csv_module_writes_comes_back():
    chance = random.Random(1)
    for _ in range(200):
        separator = chance.choice(",;\t|")
        rows = [[str(n), "文" + "".join(chance.choices('文",;\t|\r\n \\', k=8))] for n in range(5)]
        written = io.StringIO(newline="")
        csv.writer(written, delimiter=separator).writerows([["id", "text"], *rows])
        assert [[record.values["id"], record.values["text"]] for record in parse(written.getvalue())] == rows


@pytest.mark.parametrize("bad", ['2,"未完', "2,多,余", "2", '2,"甲"乙'])
def test_a_malformed_row_takes_no_other_with_it(bad):
    records = parse(f'id,text\n1,"两\n行"\n{bad}\n3,丙\n4,"丁"\n')
    assert [(record.line, record.values["id"], bool(record.fault)) for record in records] == [
        (2, "1", False),
        (4, "2", True),
        (5, "3", False),
        (6, "4", False),
    ]


def test_tsv_that_was_written_without_quoting():
    records = parse('id\ttext\n1\t"好"他说\n2\t"未完\n3\t丙\n', "\t")
    assert [record.values["text"] for record in records] == ['"好"他说', '"未完', "丙"]


def test_two_stray_quotes_in_tsv_swallow_no_row():
    records = parse('id\ttext\n1\t"未完\n2\t乙\n3\t完"\n4\t"甲\n\t缩进"\n', "\t")
    assert [(record.values, bool(record.fault)) for record in records] == [
        ({"id": "1"}, True),
        ({"id": "2", "text": "乙"}, False),
        ({"id": "3", "text": '完"'}, False),
        ({"id": "4", "text": "甲\n\t缩进"}, False),
    ]


def test_one_column_keeps_its_empty_value_but_not_blank_lines():
    assert [record.values["text"] for record in parse('text\n甲\n\n""\n  \n')] == ["甲", None]


@pytest.mark.parametrize("cell", ['"[""甲"", ""乙""]"', "\"['甲', '乙']\"", "['甲' '乙']"])
def test_a_list_of_references_in_a_cell(cell):
    wanted = [Wanted("references", "references", "--reference-column", "texts")]
    assert parse(f"references\n{cell}\n", wanted=wanted)[0].values == {"references": ["甲", "乙"]}


@pytest.mark.parametrize(
    ("text", "usual", "message"),
    [
        ("id,body\n1,甲\n", ",", "no column 'text'.*id, body.*--text-column"),
        ("id,body\n1,text\n2,乙\n", ",", "no column 'text'"),
        ("text,text\n甲,乙\n", ",", "two columns"),
        ("i\0d\0,\0t\0", ",", "utf-16"),
        ('[\n{"text": "甲"},\n{"text": "乙"}\n]', None, "one JSON document"),
    ],
)
def test_a_file_that_cannot_be_understood_is_refused(text, usual, message):
    with pytest.raises(InputError, match=message):
        parse(text, usual)


def test_json_lines_are_all_accounted_for():
    lines = ['\ufeff{"ID": 1, "page": {"Body": "甲"}}', "", '{"id": 2, "pa', "[1]", '{"id": NaN}', "[" * 9999]
    records = parse("\r\n".join(lines), None, text_column="page.body")
    assert [(record.line, record.values, bool(record.fault)) for record in records] == [
        (1, {"id": 1, "text": "甲"}, False),
        (3, {}, True),
        (4, {}, True),
        (5, {"id": None}, False),
        (6, {}, True),
    ]
