import re
import subprocess
import sys
import tomllib
from pathlib import Path

import msgspec
import pytest

from textsum_core.errors import InputError
from textsum_core.settings import resolve
from textsum_jobs.cli import main
from textsum_jobs.commands import COMMANDS, evaluate, nightly, summarize, train
from textsum_jobs.config import resolve_all
from textsum_jobs.errors import cause_of

ROOT = Path(__file__).parents[2]


def configured(path, flags=None):
    return resolve_all(summarize.SETTINGS, flags or {}, str(path), ())


@pytest.fixture
def config(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "job.toml").write_bytes(text.encode(encoding))
        return tmp_path / "job.toml"

    return write


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples_and_loads_nothing_slow(command):
    program = f"""
import sys
from textsum_jobs.cli import main
try:
    main(["{command}", "--help"])
finally:
    assert not {{"pyspark", "pyarrow", "numba", "rich"}} & sys.modules.keys()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert f"textsum {command}" in done.stdout.partition("examples:")[2]


def test_version_and_no_command(capsys):
    assert main(["--version"]) == 0
    assert re.fullmatch(r"textsum \d+\.\d+\S*\n", capsys.readouterr().out)
    assert main([]) == 2
    assert "summarize" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--max-chars", "0"], "max_chars"),
        (["--max-chars", "9", "--ratio", "0.5"], "one length budget"),
        (["--method", "magic"], "bm25_tfpos"),
        (["--encoding", "gb9"], "gb18030"),
        (["--encoding", "hex"], "encoding"),
        (["--delimiter", "::"], "one character"),
        (["--keep-column", "Status"], "Status=source_Status"),
        (["--keep-column", "text", "--keep-text"], "text=source_text"),
        (["--config", "absent\x1b[2J.toml"], r"absent\x1b[2J.toml"),
    ],
)
def test_a_bad_setting_is_one_line_and_status_2(flags, message, capsys):
    assert main(["summarize", "in", "out", *flags]) == 2
    error = capsys.readouterr().err
    assert message in error
    assert error.count("\n") == 1


@pytest.mark.parametrize("java_home", [{}, {"JAVA_HOME": "/nowhere"}])
def test_missing_java(java_home, tmp_path):
    command = [
        sys.executable,
        "-m",
        "textsum_jobs",
        "summarize",
        ROOT / "examples/articles.jsonl",
        tmp_path / "out",
    ]
    done = subprocess.run(command, env={"PATH": str(tmp_path), **java_home}, capture_output=True, text=True)
    assert done.returncode == 2
    assert "Java 17" in done.stderr
    assert done.stderr.count("\n") == 1


def test_chinese_is_printed_in_an_ascii_locale():
    command = [sys.executable, "-m", "textsum_jobs", "text", "--help"]
    environment = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "大桥" in subprocess.run(command, env=environment, capture_output=True, check=True).stdout.decode()


def test_a_flag_beats_the_config_and_cancels_its_budget(config):
    settings, files, _ = configured(
        config('sentences = 2\nkeywords = 9\nencoding = "GBK"'), {"max_chars": 50}
    )
    assert (settings.sentences, settings.max_chars, settings.keywords, files.encoding) == (None, 50, 9, "gbk")


def test_a_config_from_notepad(config):
    settings, _, _ = configured(config('\ufeff# 设置\r\nmax-chars = 80\r\n\r\ntext_column = "正文"'))
    assert (settings.max_chars, settings.text_column) == (80, "正文")
    with pytest.raises(InputError, match="line 2: not UTF-8"):
        configured(config("keywords = 3\r\n# 设置", "gbk"))


def test_files_are_relative_to_the_config(config, tmp_path):
    path = config('user_dict = "words.txt"\nstop_words = "hdfs:///stop.txt"\nmodel = ["/m/a", "b"]')
    settings, _, _ = configured(path)
    assert settings.user_dict == str(tmp_path / "words.txt")
    assert settings.stop_words == "hdfs:///stop.txt"
    assert settings.model == ("/m/a", str(tmp_path / "b"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("keywords = 3\nmax_char = 9", "line 2: unknown setting 'max_char'; did you mean 'max_chars'"),
        ("keywords = 3\n\nmethod = lead", "line 3"),
        ('\nkeywords = "many"', "line 2: bad setting keywords"),
        ("[paper_a]\nb = 0.5\n[paper_b]\nb = 7", "line 4: bad setting paper_b.b"),
        ("[paper_a]\nb = 0.5\nk2 = 1", "line 3: bad setting paper_a"),
        ("max_chars = 1\nmax-chars = 2", "set twice"),
        ("format_version = 2", "reads version 1"),
        ("[spark]\ndriver.memory = '2g'\nmax_chars = 60", r"line 3: max_chars .* above \[spark\]"),
    ],
)
def test_a_bad_config_line_is_named(config, text, message):
    with pytest.raises(InputError, match=message):
        configured(config(text))


def test_one_config_serves_every_command(config, capsys):
    assert main(["show", "absent", "--config", str(config('keywords = 3\nmaster = "local"'))]) == 2
    assert "absent does not exist" in capsys.readouterr().err


def test_the_commented_defaults_are_the_declared_ones():
    path = ROOT / "conf/defaults.toml"
    kinds = [*summarize.SETTINGS, *evaluate.SETTINGS, *nightly.SETTINGS, train.TrainSettings]
    assert resolve_all(kinds, {}, str(path), ()) == [resolve(kind) for kind in kinds]
    written = tomllib.loads(re.sub(r"(?m)^# (?=[\w.]+ = )", "", path.read_text(encoding="utf-8")))
    declared = {}
    for kind in kinds:
        declared |= msgspec.to_builtins(resolve(kind))
    assert written.keys() - {"format_version"} == declared.keys()
    for name, table in declared.items():
        if isinstance(table, dict) and table:
            assert written[name] == table


def test_the_papers_settings():
    paper_a, paper_b = (configured(ROOT / f"conf/paper_{letter}.toml")[0] for letter in "ab")
    assert (paper_a.method, paper_a.sentences, paper_a.max_chars) == (("bm25_tfpos",), 3, None)
    assert (paper_b.method, paper_b.ratio, paper_b.max_chars) == (("keyword_textrank",), 0.1, None)
    assert paper_a.keyword_method == paper_b.keyword_method == "textrank"


def test_the_manual_names_every_flag(capsys):
    manual = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
    for command in ("summarize", "show"):
        with pytest.raises(SystemExit):
            main([command, "--help"])
        flags = set(re.findall(r"(?m)^  (--[a-z-]+)", capsys.readouterr().out))
        assert flags
        assert [flag for flag in flags if f"`{flag}" not in manual] == []


def test_the_lock_files_pin_every_dependency_and_name_no_host():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    needed = {"run": project["project"]["dependencies"]}
    extras = project["project"]["optional-dependencies"]
    needed["test"] = [
        *needed["run"],
        *project["dependency-groups"]["dev"],
        *extras["wmd"],
        *extras.get("train", ()),
    ]
    for name, requirements in needed.items():
        lock = (ROOT / f"requirements/{name}.txt").read_text(encoding="utf-8")
        assert "://" not in lock
        pinned = set(re.findall(r"(?m)^([\w-]+)==", lock))
        assert {re.match(r"[\w-]+", line)[0].lower() for line in requirements} <= pinned, "run scripts/lock"


def test_a_stack_trace_becomes_its_innermost_cause():
    trace = "An error occurred\n: org.apache.spark.SparkException: Job aborted\n\tat a.b(C.scala:1)\n"
    assert cause_of(Exception(trace + "Caused by: java.io.IOException: No space left\n\tat d")) == (
        "IOException: No space left"
    )
    assert "spark.driver.memory" in cause_of(Exception(trace + "Caused by: java.lang.OutOfMemoryError: heap"))
