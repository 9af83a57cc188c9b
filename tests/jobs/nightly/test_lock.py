"""Runs that meet, hang or take too long."""

import json
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.days import leftovers, put, read_table, rows_of
from textsum_jobs.job import SummaryJob
from textsum_jobs.nightly import lock
from textsum_jobs.nightly.lock import BlockedError, Lock
from textsum_jobs.nightly.settings import NightlySettings


@pytest.fixture
def locks(table, monkeypatch):
    monkeypatch.setattr(lock, "_ATTEMPTS", 1)
    return table / "_nightly" / "_locks"


def new_lock(fs, folder, **settings):
    return Lock(fs, fs.qualified(str(folder)), NightlySettings(**settings))


def leave_lock(fs, folder, minutes_old=0, **owner):
    """The file of a run that never let go."""
    with new_lock(fs, folder):
        written = json.loads(next(folder.iterdir()).read_bytes())
    file = folder / "left.lock"
    file.write_text(json.dumps(written | owner))
    os.utime(file, (time.time() - minutes_old * 60,) * 2)


def is_free(fs, folder):
    try:
        with new_lock(fs, folder):
            return True
    except BlockedError:
        return False


def test_a_blocked_run_fails_and_changes_nothing(nightly, crawl, table, fs, locks):
    put(crawl, "dt=2024-01-01", [1])
    with new_lock(fs, locks) as held:
        blocked = nightly()
        assert held.is_held()
    assert blocked.status == 1
    assert f"process {os.getpid()}" in blocked.summary["errors"][0]
    assert not (table / "dt=2024-01-01").exists()


@pytest.mark.parametrize(
    ("minutes_old", "beats", "free"),
    [(9, False, False), (11, False, True), (700, True, False), (731, True, True)],
)
def test_a_run_on_another_host_is_dead_when_silent_or_long_past_its_limit(
    fs, locks, minutes_old, beats, free
):
    leave_lock(fs, locks, minutes_old, pid_space="another host")
    if beats:
        (locks / "left.beat").touch()
    assert is_free(fs, locks) == free


def test_a_run_on_this_host_is_dead_as_soon_as_its_process_is(fs, locks):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        leave_lock(fs, locks, pid=process.pid)
        assert not is_free(fs, locks)
        process.kill()
    assert is_free(fs, locks)
    assert list(locks.iterdir()) == []


def test_a_live_run_keeps_its_lock_beyond_the_timeout(fs, locks):
    with new_lock(fs, locks, lock_timeout_minutes=0.03):
        time.sleep(2)
        assert not is_free(fs, locks)


def test_of_runs_that_start_together_at_most_one_gets_in(fs, locks):
    barrier = threading.Barrier(4, timeout=60)

    def enter(_):
        barrier.wait()
        try:
            with new_lock(fs, locks):
                barrier.wait()
                return 1
        except BlockedError:
            barrier.wait()
            return 0

    with ThreadPoolExecutor(4) as pool:
        assert max(sum(pool.map(enter, range(4))) for _ in range(10)) <= 1
    assert is_free(fs, locks)


def test_a_run_that_wakes_after_a_takeover_publishes_nothing(nightly, crawl, table, locks, monkeypatch):
    put(crawl, "dt=2024-01-01", [1])
    write = SummaryJob.write

    def hang_while_another_runs(*given):
        made = write(*given)
        monkeypatch.setattr(SummaryJob, "write", write)
        os.utime(next(locks.glob("*.lock")), (0, 0))
        put(crawl, "dt=2024-01-01", [2], "late.parquet")
        assert nightly().status == 0
        return made

    monkeypatch.setattr(SummaryJob, "write", hang_while_another_runs)
    woken = nightly()
    assert woken.status == 1
    assert "taken over" in woken.summary["errors"][0]
    assert read_table(table) == rows_of({"2024-01-01": [1, 2]})
    assert leftovers(table) == []


def test_the_time_limit_cancels_a_job_that_hangs(nightly, crawl, table, monkeypatch):
    for day in (1, 2):
        put(crawl, f"dt=2024-01-0{day}", [day])
    monkeypatch.setattr("textsum_jobs.nightly.run.prepare", lambda *_: None)
    monkeypatch.setattr(
        SummaryJob,
        "write",
        lambda job, *_: job.spark.range(2**60).where("cast(id as string) = 'none'").count(),
    )
    result = nightly("--time-limit-minutes", 0.04)
    assert (result.status, result.states) == (1, {1: "failed", 2: "pending"})
    assert "time limit" in result.summary["errors"][0]
    assert leftovers(table) == []


def test_a_process_that_ignores_the_time_limit_is_ended():
    program = (
        "import time; from textsum_jobs.nightly import deadline; deadline.GRACE_SECONDS = 0.1\n"
        "with deadline.Deadline(0.001): time.sleep(60)"
    )
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ended.returncode == 1
    assert "did not stop" in ended.stderr
