import itertools
import shutil
from pathlib import Path

import pytest

from textsum_core.errors import InputError
from textsum_jobs.errors import RunError
from textsum_jobs.filesystem import FileSystem, shown
from textsum_jobs.publishing import Staging, is_whole, mend, read_manifest


class Killed(BaseException):
    pass


class Mortal(FileSystem):
    """Dies before its nth change, and stays dead. With `by_file` it moves folders as an object store does."""

    def __init__(self, spark, changes, by_file):
        super().__init__(spark)
        self.changes, self.by_file = changes, by_file

    def spend(self):
        self.changes -= 1
        if self.changes < 0:
            raise Killed

    def write(self, *arguments):
        self.spend()
        super().write(*arguments)

    def rename(self, source, target):
        self.spend()
        if not self.by_file:
            return super().rename(source, target)
        old, new = Path(shown(source)), Path(shown(target))
        files = sorted(path for path in old.rglob("*") if path.is_file()) if old.is_dir() else [old]
        for file in files:
            copy = new / file.relative_to(old)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)
            self.spend()
        for file in files[:-1]:
            file.unlink()
            self.spend()
        return super().delete(source)

    def delete(self, path):
        self.spend()
        super().delete(path)


def publish(fs, target, content, kind="summaries", overwrite=True, inputs=()):
    with Staging(fs, str(target), kind, overwrite, inputs) as staging:
        for number in (1, 2):
            fs.write(f"{staging.path}/{content}-{number}", content.encode())
        staging.publish({"content": content})


def data(target):
    return sorted(path.read_text() for path in target.iterdir() if not path.name.startswith("_"))


@pytest.mark.parametrize("by_file", [False, True])
def test_a_cut_at_any_step_is_mended(spark, fs, tmp_path, by_file):
    target, outcomes = tmp_path / "dt=2024-01-01", set()
    for changes in itertools.count():
        publish(fs, target, "old")
        assert list(tmp_path.iterdir()) == [target]
        try:
            publish(Mortal(spark, changes, by_file), target, "new")
            break
        except Killed:
            mend(fs, fs.qualified(str(target)))
        content = read_manifest(fs, str(target))["content"]
        assert is_whole(fs, fs.qualified(str(target)))
        assert data(target) == [content] * 2
        outcomes.add(content)
    assert outcomes == {"old", "new"}
    assert data(target) == ["new"] * 2


def test_a_failed_run_changes_nothing(fs, tmp_path):
    publish(fs, tmp_path / "out", "old")
    with pytest.raises(ZeroDivisionError), Staging(fs, str(tmp_path / "out"), "summaries", True) as staging:
        fs.write(f"{staging.path}/new", b"new")
        raise ZeroDivisionError
    assert data(tmp_path / "out") == ["old"] * 2
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_of_two_runs_the_later_wins_whole(fs, tmp_path):
    with Staging(fs, str(tmp_path / "out"), "summaries", True) as earlier:
        fs.write(f"{earlier.path}/earlier-1", b"earlier")
        publish(fs, tmp_path / "out", "later")
        fs.write(f"{earlier.path}/earlier-2", b"earlier")
        with pytest.raises(RunError, match="another run"):
            earlier.publish({})
    assert data(tmp_path / "out") == ["later"] * 2
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_only_its_own_output_is_replaced(fs, tmp_path):
    own, foreign = tmp_path / "own", tmp_path / "foreign"
    publish(fs, own, "old")
    foreign.mkdir()
    (foreign / "_manifest.json").write_text('{"format_version": 1}')
    with pytest.raises(InputError, match="--overwrite"):
        publish(fs, own, "new", overwrite=False)
    for target, kind in [(foreign, "summaries"), (foreign / "_manifest.json", "summaries"), (own, "scores")]:
        with pytest.raises(InputError, match="not an earlier output"):
            publish(fs, target, "new", kind)
    (own / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match=r"notes\.txt"):
        publish(fs, own, "new")
    assert data(own) == ["mine", "old", "old"]


def test_an_empty_folder_can_be_overwritten(fs, tmp_path):
    (tmp_path / "out").mkdir()
    publish(fs, tmp_path / "out", "new")
    assert data(tmp_path / "out") == ["new"] * 2


@pytest.mark.parametrize("target", ["in", "in/out", ".", "link/out", "other/../in/"])
def test_overlap_is_refused_however_it_is_spelt(fs, tmp_path, target):
    (tmp_path / "in").mkdir()
    (tmp_path / "link").symlink_to(tmp_path / "in")
    with pytest.raises(InputError, match="overlaps"):
        publish(fs, f"{tmp_path}/{target}", "new", inputs=[f"file://{tmp_path}/in"])


def test_a_name_that_only_starts_alike_is_no_overlap(fs, tmp_path):
    publish(fs, tmp_path / "in2", "new", inputs=[str(tmp_path / "in")])
    assert data(tmp_path / "in2") == ["new"] * 2
