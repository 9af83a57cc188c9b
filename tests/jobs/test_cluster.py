"""The three jobs through spark-submit on a standalone cluster, with what scripts/package builds."""

import json
import shutil
import subprocess
import tarfile

import pyarrow.parquet as pq
import pytest

from tests.days import article, leftovers, put, read_table, rows_of
from tests.standalone import ROOT, Standalone, bare_environment, package

DAYS = {"2024-01-01": range(150), "2024-01-02": range(150, 160)}
COUNT_COMPILED = """
import gc, json, sys
from numba.core.dispatcher import Dispatcher
from textsum_core import Summarizer, rouge
from textsum_core.columns import TableSettings

texts = [json.loads(line).get("text") for line in open(sys.argv[1], encoding="utf-8")]
for method in TableSettings().method:
    results = Summarizer(method=method, keyword_method=TableSettings().keyword_method).summarize_many(texts)
rouge.score(results[0].summary, [texts[0]])
stats = [each.stats for each in gc.get_objects() if isinstance(each, Dispatcher)]
print(sum(len(each.cache_hits) for each in stats), sum(len(each.cache_misses) for each in stats))
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    yield folder, package(folder)
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def cluster(built, tmp_path_factory):
    with Standalone(tmp_path_factory.mktemp("cluster"), built[1]) as running:
        yield running
    shutil.rmtree(running.folder, ignore_errors=True)


@pytest.fixture
def data(tmp_path, monkeypatch):
    """The driver's working folder, which is not the executors'."""
    for day, ids in DAYS.items():
        put(tmp_path / "crawl", f"dt={day}", ids, references=[[article(str(each))[:40]] for each in ids])
    (tmp_path / "words.txt").write_text("完成扩建工程 100000\n", "utf-8")
    (tmp_path / "stop.txt").write_text("港口\n", "utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def mounted(folder):
    """viewfs://test/data is this folder to Hadoop, and nothing to code that goes round Hadoop."""
    return {"spark.hadoop.fs.viewfs.mounttable.test.link./data": folder.as_uri()}


def rows(folder):
    return pq.read_table(folder).sort_by([("id", "ascending"), ("method", "ascending")]).to_pylist()


def test_the_package_works_anywhere_and_compiles_nothing(built, tmp_path):
    moved = tmp_path / "some where"
    with tarfile.open(built[0] / "textsum.tar.gz") as tar:
        assert not [name for name in tar.getnames() if name.startswith(("lib/pyspark", "lib/py4j"))]
    moved.mkdir()
    subprocess.run(["tar", "xmf", built[0] / "textsum.tar.gz"], cwd=moved, check=True)
    options = {"env": bare_environment(tmp_path / "bare"), "cwd": tmp_path, "text": True}
    command = [moved / "python", "-c", COUNT_COMPILED, ROOT / "examples" / "articles.jsonl"]
    loaded, compiled = map(int, subprocess.check_output(command, **options).split())
    assert (loaded > 0, compiled) == (True, 0)

    options["env"]["TEXTSUM_PYTHON"] = "/bin/true"
    assert "packed for Python 3" in subprocess.run(command, capture_output=True, **options).stderr
    shutil.rmtree(moved)


def test_the_workers_python_has_no_library(cluster):
    found = "from importlib.util import find_spec as f; print(f('textsum_core'), f('numpy'), f('rjieba'))"
    printed = subprocess.check_output(["python3", "-c", found], env=cluster.environment, cwd=cluster.folder)
    assert printed.split() == [b"None"] * 3


def test_summarize_and_evaluate_equal_local_mode(cluster, data, textsum):
    options = ("--user-dict", "words.txt", "--stop-words", "stop.txt")
    assert textsum("summarize", "crawl", "local", *options).status == 0
    cluster.submit("summarize", "crawl", "cluster", *options, cwd=data)
    assert rows(data / "cluster") == rows(data / "local")
    keywords = {word for row in rows(data / "cluster") for word in row["keywords"]}
    assert "完成扩建工程" in keywords
    assert "港口" not in keywords
    for worker in ("worker-1", "worker-2"):
        assert list((cluster.folder / worker).glob("app-*/*/textsum/python"))

    assert textsum("evaluate", "local", "crawl", "local-scores").status == 0
    paths = (f"viewfs://test/data/{name}" for name in ("cluster", "crawl", "cluster-scores"))
    cluster.submit("evaluate", *paths, cwd=data, properties=mounted(data))
    local, remote = (
        json.loads((data / f"{name}-scores/metrics.json").read_bytes()) for name in ("local", "cluster")
    )
    assert remote == local
    assert rows(data / "cluster-scores" / "scores") == rows(data / "local-scores" / "scores")


def test_nightly_on_another_file_system_equals_local_mode(cluster, data, textsum):
    def arguments(root, output):
        files = ("--user-dict", f"{root}/words.txt", "--stop-words", f"{root}/stop.txt")
        return f"{root}/crawl", f"{root}/{output}", *files

    assert textsum("nightly", *arguments(data, "local")).status == 0
    cluster.submit("nightly", *arguments("viewfs://test/data", "cluster"), cwd=data, properties=mounted(data))
    assert rows(data / "cluster") == rows(data / "local")
    assert read_table(data / "cluster").keys() == rows_of(DAYS).keys()
    assert leftovers(data / "cluster") == []
    assert json.loads(next(data.glob("cluster/_nightly/_runs/*.json")).read_bytes())["notices"] == []
    again = json.loads(textsum("nightly", *arguments(data, "cluster")).out)
    assert again["counts"]["up_to_date"] == len(DAYS)
