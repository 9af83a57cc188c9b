import json
import random
import statistics
from html.parser import HTMLParser

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from textsum_core import rouge
from textsum_jobs.evaluation import inputs

WORDS = ["大桥", "通车", "公交", "调整", "票价", "不变", "港口", "扩建", "今天", "市民"]


def write(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".jsonl":
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    else:
        pq.write_table(pa.Table.from_pylist(rows), path)
    return path


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text, self.marked = [], "", []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        assert not {"src", "href", "xlink:href", "onerror"} & dict(attrs).keys()

    def handle_data(self, data):
        self.text += data
        if self.get_starttag_text() == "<mark>":
            self.marked.append(data)


@pytest.fixture
def evaluate(textsum, tmp_path):
    """Inputs are paths or lists of rows. The result also has .metrics and .scores."""

    def run(summaries, references, *flags, output="scored"):
        paths = [
            write(tmp_path / f"{name}.parquet", given) if isinstance(given, list) else given
            for name, given in (("summaries", summaries), ("references", references))
        ]
        result = textsum("evaluate", *paths, tmp_path / output, *flags)
        if result.status == 0:
            result.metrics = json.loads((tmp_path / output / "metrics.json").read_text(encoding="utf-8"))
            result.scores = pq.read_table(tmp_path / output / "scores").to_pylist()
        return result

    return run


def test_the_numbers_are_the_plain_means_for_any_partitions(evaluate, tmp_path, monkeypatch):
    rng = random.Random(0)

    def text():
        return "。".join("".join(rng.choices(WORDS, k=rng.randint(2, 9))) for _ in range(2))

    references = [{"id": n, "references": [text() for _ in range(1 + n % 2)]} for n in range(300)]
    summaries = [{"id": str(n), "method": m, "summary": text()} for n in range(300) for m in ("a", "lead")]
    del summaries[0]
    first = evaluate(summaries, references)
    monkeypatch.setattr(inputs, "ROWS_PER_TASK", 130)
    evaluate(summaries[::-1], references, output="again")
    assert len(list(tmp_path.glob("again/scores/*.parquet"))) > len(
        list(tmp_path.glob("scored/scores/*.parquet"))
    )
    for name in ("metrics.json", "report.html"):
        assert (tmp_path / "scored" / name).read_bytes() == (tmp_path / "again" / name).read_bytes()

    expected = {
        (row["id"], row["method"]): rouge.score(row["summary"], references[int(row["id"])]["references"])
        for row in summaries
    }
    written = {(row["id"], row["method"]): row["rouge_lsum_recall"] for row in first.scores}
    assert written == {key: scores["rouge-lsum"].recall for key, scores in expected.items()}
    own = first.metrics["methods"]["a"]
    assert (first.metrics["baseline"], own["articles"], own["missing"]) == ("lead", 299, 1)
    assert own["mean_chars"] == statistics.fmean(len(row["summary"]) for row in summaries[1::2])
    for metric in rouge.METRICS:
        f1 = [[expected[str(n), method][metric].f1 for n in range(1, 300)] for method in ("a", "lead")]
        differences = [a - b for a, b in zip(*f1, strict=True)]
        mean, margin = statistics.fmean(differences), 1.96796 * statistics.stdev(differences) / 299**0.5
        assert own[metric]["f1"] == pytest.approx(statistics.fmean(f1[0]), abs=1e-12)
        interval = own[metric]["against_baseline"]["f1"]["interval"]
        assert interval == pytest.approx([mean - margin, mean + margin], abs=1e-6)


def test_failures_score_zero_and_every_other_row_is_counted(evaluate):
    summaries = [
        (1, "大桥通车"),
        (1, "大桥通车"),
        (2, None),
        (3, " "),
        (4, "港口"),
        (None, "港口"),
        (6, "港口"),
    ]
    references = [(1.0, "大桥通车"), (2.0, "大桥"), (3.0, "大桥"), (3.0, "大桥"), (5.0, "港口"), (6.0, None)]
    result = evaluate(
        [{"id": key, "summary": text} for key, text in summaries],
        [{"id": key, "abstract": text} for key, text in references],
        "--reference-column=abstract",
    )
    own = result.metrics["methods"]["system"]
    assert (own["articles"], own["failed"], own["empty"]) == (3, 1, 1)
    assert own["rouge-2"]["f1"] == pytest.approx(1 / 3)
    assert sorted((row["id"], row["status"]) for row in result.scores) == [
        (1, "ok"),
        (2, "failed"),
        (3, "empty"),
    ]
    assert {kind: found["rows"] for kind, found in result.metrics["left_out"].items() if found["rows"]} == {
        "unmatched_summaries": 3,
        "unmatched_references": 1,
        "blank_references": 1,
        "repeated_summaries": 1,
        "repeated_references": 1,
    }
    assert "references with no summary: 1, such as 5" in result.out


def test_other_systems_files_words_and_keywords(evaluate, tmp_path):
    rows = [{"url": "a", "summary": "大桥今天通车", "keywords": ["大桥", "GDP", "港口"]}]
    references = tmp_path / "references.csv"
    references.write_text(
        "url,references,keywords\na,大桥明天通车,gdp；港口\nb,坏,行,了\n", encoding="gb18030"
    )
    flags = ["--id-column=url", "--encoding=gb18030", "--unit=word", "--keywords-at=2"]
    result = evaluate(write(tmp_path / "other.jsonl", rows), references, *flags)
    own = result.metrics["methods"]["system"]
    assert (own["rouge-1"]["f1"], own["keywords"]["f1"]) == pytest.approx((2 / 3, 0.5))
    assert own["rouge-1"]["intervals"]["f1"] is None
    assert "unit:word" in result.metrics["signature"] and "at-2" in result.metrics["signature"]
    assert "line 3" in result.metrics["left_out"]["unreadable_references"]["first_ids"][0]


def test_keywords_alone_can_be_scored(evaluate):
    summaries = [
        {"id": 1, "summary": "港口", "keywords": ["港口"]},
        {"id": 2, "summary": None, "keywords": None},
    ]
    result = evaluate(summaries, [{"id": key, "references": [""], "keywords": ["港口"]} for key in (1, 2)])
    own = result.metrics["methods"]["system"]
    assert own["keywords"]["f1"] == 0.5 and "rouge-1" not in own


def test_under_a_nightly_root_the_day_is_part_of_the_key(evaluate, tmp_path):
    for day, text in (("2024-01-01", "大桥通车"), ("2024-01-02", "港口扩建")):
        write(tmp_path / f"out/date={day}/part.parquet", [{"id": 1, "summary": text}])
        write(tmp_path / f"in/date={day.replace('-', '')}/part.parquet", [{"id": 1, "references": text}])
    by_day = evaluate(tmp_path / "out", tmp_path / "in", "--partition-name=date")
    assert sorted((row["date"], row["rouge_1_f1"]) for row in by_day.scores) == [
        ("2024-01-01", 1),
        ("2024-01-02", 1),
    ]
    flat = evaluate(
        tmp_path / "out", [{"id": 1, "references": "港口扩建"}], "--partition-name=date", "--overwrite"
    )
    assert sorted((row["date"], row["rouge_1_f1"]) for row in flat.scores) == [
        ("2024-01-01", 0),
        ("2024-01-02", 1),
    ]


def test_the_report_highlights_and_text_stays_text(evaluate, tmp_path):
    hostile = '</svg><script>alert(1)</script><img src=x onerror="x">[red]\x1b[2J'
    summaries = [{"id": hostile, "method": name, "summary": "公交明天调整。"} for name in (hostile, "lead")]
    text = "大桥今天通车。公交明天调整。当x<5时票价不变。"
    result = evaluate(summaries, [{"id": hostile, "references": f"公交调整{hostile}", "text": text}])
    page = Page(tmp_path / "scored" / "report.html")
    assert page.tags.count("svg") == 4 and not {"script", "img", "link"} & set(page.tags)
    assert f"公交调整{hostile}" in page.text and "当x<5时票价不变。" in page.text
    assert "公交明天调整。" in page.marked and "大桥今天通车。" not in page.marked
    assert "\x1b" not in result.out and "[red]" in result.out


ONE = [{"id": 1, "summary": "大桥", "references": "大桥"}]


@pytest.mark.parametrize(
    ("summaries", "references", "flags", "message"),
    [
        (
            [*ONE, {"id": 1, "summary": "港口"}],
            ONE,
            [],
            "share an id and method but differ in content (1): 1",
        ),
        (ONE, [*ONE, {"id": 1, "references": "港口"}], [], "REFERENCES has rows that share an id"),
        (ONE, [{"id": 2, "references": "大桥"}], [], "no id in SUMMARIES matches"),
        (
            ONE,
            [{"id": 1, "abstract": "大桥"}],
            [],
            "Its columns: id, abstract. Choose one with --reference-column",
        ),
        ([{"id": 1, "summary": b"\xb4\xf3"}], ONE, [], "not UTF-8"),
        ([{"summary": "大桥"}], ONE, [], "SUMMARIES has no column 'id'"),
        (ONE, ONE, ["--baseline=lead"], "the methods in SUMMARIES are system"),
    ],
    ids=range(7),
)
def test_faults_are_named_and_nothing_is_written(evaluate, tmp_path, summaries, references, flags, message):
    result = evaluate(summaries, references, *flags)
    assert result.status == 2 and message in result.err
    assert {path.name for path in tmp_path.iterdir()} == {"summaries.parquet", "references.parquet"}


def test_an_earlier_output_survives_a_refusal_and_a_failure(evaluate, tmp_path):
    evaluate(ONE, ONE)
    before = {path: path.read_bytes() for path in (tmp_path / "scored").rglob("*") if path.is_file()}
    assert "--overwrite" in evaluate(ONE, ONE).err
    assert evaluate(ONE, [{"id": 2, "references": "大桥"}], "--overwrite").status == 2
    assert {path: path.read_bytes() for path in before} == before
