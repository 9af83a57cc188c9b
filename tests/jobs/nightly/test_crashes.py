"""A publish that is cut at each of its steps in turn."""

import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from tests.days import leftovers, put, read_table, rows_of, snapshot
from textsum_jobs.errors import RunError
from textsum_jobs.filesystem import FileSystem, shown
from textsum_jobs.nightly import lock

OTHER = {"2024-01-01": [1]}
OLD, NEW = ({"2024-01-02": ids} for ids in ([2], [2, 3]))


class Killed(BaseException):
    pass


class Cut:
    """Lets `steps` changes to the file system through. A kill stops all later ones; an error, one."""

    def __init__(self, patch, steps, error):
        self.left, self.error = steps, error
        for name in ("write", "rename", "delete", "make_folder"):
            patch.setattr(FileSystem, name, self.guarded(name, getattr(FileSystem, name)))

    def guarded(self, name, change):
        def guard(fs, path, *rest):
            self.left -= 1
            if self.left == -1 and name == "write":
                change(fs, path, rest[0][: len(rest[0]) // 2])
            if self.left == -1 or (self.left < 0 and self.error is Killed):
                raise self.error("cut")
            return change(fs, path, *rest)

        return guard


def move_file_by_file(patch):
    """As an object store does."""
    rename = FileSystem.rename

    def move(fs, source, target):
        if not Path(shown(source)).is_dir() or "trash" in target:
            return rename(fs, source, target)
        Path(shown(target)).mkdir()
        for file in sorted(Path(shown(source)).iterdir()):
            fs.rename(f"{source}/{file.name}", f"{target}/{file.name}")
        Path(shown(source)).rmdir()

    patch.setattr(FileSystem, "rename", move)


@pytest.mark.parametrize(
    ("error", "is_first_publish", "moves_are_atomic"),
    [
        (Killed, False, True),
        (Killed, True, True),
        (RunError, False, True),
        (Killed, False, False),
        (Killed, True, False),
    ],
)
def test_the_next_run_ends_with_exactly_the_right_rows(
    nightly, crawl, table, remembered, monkeypatch, error, is_first_publish, moves_are_atomic
):
    monkeypatch.setattr(lock, "_UNREADABLE_SECONDS", 0)
    put(crawl, "dt=2024-01-01", [1])
    if is_first_publish:
        nightly()
    put(crawl, "dt=2024-01-02", [2])
    day, saved = table / "dt=2024-01-02", table.parent / "saved"
    if not is_first_publish:
        nightly()
        shutil.copytree(day, saved)
    put(crawl, "dt=2024-01-02", [3], "late.parquet")
    other = snapshot(table / "dt=2024-01-01")
    seen = []
    for steps in count():
        with monkeypatch.context() as patch, suppress(Killed):
            cut = Cut(patch, steps, error)
            if not moves_are_atomic:
                move_file_by_file(patch)
            result = nightly()
            assert result.status == 1 or read_table(table) == rows_of(OTHER | NEW)
        seen.append(read_table(table))
        assert max(seen[-1].values()) == 1

        assert nightly().status == 0, f"after a cut at step {steps}"
        assert read_table(table) == rows_of(OTHER | NEW)
        assert leftovers(table) == []
        assert snapshot(table / "dt=2024-01-01") == other
        if cut.left >= 0:
            break
        shutil.rmtree(day)
        if not is_first_publish:
            shutil.copytree(saved, day)

    if moves_are_atomic:
        # Only a kill between the two moves leaves a day out, until the next run.
        states = [OTHER | NEW] + [OTHER | OLD] * (not is_first_publish) + [OTHER] * (error is Killed)
        assert {frozenset(rows) for rows in seen} == {frozenset(rows_of(state)) for state in states}


def test_a_day_cut_between_its_moves_comes_back_even_without_its_input(nightly, crawl, table, monkeypatch):
    put(crawl, "dt=2024-01-02", [2])
    nightly()
    rename = FileSystem.rename

    def die_before_moving_in(fs, source, target):
        if target.endswith("/dt=2024-01-02"):
            raise Killed
        rename(fs, source, target)

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(FileSystem, "rename", die_before_moving_in)
        nightly("--date", "2024-01-02", "--force")
    assert not (table / "dt=2024-01-02").exists()
    shutil.rmtree(crawl / "dt=2024-01-02")
    assert nightly().states == {2: "vanished"}
    assert read_table(table) == rows_of(OLD)


def test_days_are_staged_inside_a_root_whose_parent_cannot_be_written(nightly, crawl, table, monkeypatch):
    put(crawl, "dt=2024-01-01", [1])
    write = FileSystem.write

    def only_inside(fs, path, content):
        if not path.startswith(f"file:{table}/"):
            raise RunError("Permission denied")
        write(fs, path, content)

    monkeypatch.setattr(FileSystem, "write", only_inside)
    result = nightly()
    assert result.status == 0
    assert "staged inside" in result.summary["notices"][0]
    assert read_table(table) == rows_of(OTHER)
    assert leftovers(table) == []
