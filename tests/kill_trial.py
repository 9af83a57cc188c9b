"""Kill the nightly job for real, and count the rows: python -m tests.kill_trial

First the driver, at random moments, and then an executor of a standalone cluster in the middle of a job.
It takes minutes, so it is not in the test suite. A lost or doubled row ends it with an error.
"""

import argparse
import io
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from signal import SIGKILL

from tests.days import leftovers, put, read_table, rows_of, snapshot
from tests.standalone import Standalone, package, process_group, wait_for
from textsum_jobs.cli import main as textsum
from textsum_jobs.session import spark_session
from textsum_jobs.settings import SparkSettings

OPTIONS = ("--method", "keyword_textrank")
BEFORE, DAY, AFTER = "2024-01-01", "2024-01-02", "2024-01-03"


class Table:
    """Three published days, of which the middle one keeps getting late files."""

    def __init__(self, folder):
        self.folder, self.crawl, self.root = folder, folder / "crawl", folder / "table"
        self.arguments = [str(self.crawl), str(self.root), *OPTIONS]
        self.ids = {day: [] for day in (BEFORE, DAY, AFTER)}
        for day in self.ids:
            self.add(day, 200)
        self.run()
        self.others = self._others()

    def add(self, day, articles):
        start = sum(map(len, self.ids.values()))
        put(self.crawl, f"dt={day}", range(start, start + articles), f"{start}.parquet")
        self.ids[day] += range(start, start + articles)

    def run(self):
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as log:
            status = textsum(["nightly", *self.arguments])
        assert status == 0, log.getvalue()

    def check(self):
        assert read_table(self.root) == rows_of(self.ids), "a row is lost or doubled"
        assert self._others() == self.others, "another day was touched"
        assert leftovers(self.root) == []

    def is_locked(self):
        return any(self.root.glob("_nightly/_locks/*.lock"))

    def staged(self, pattern):
        with suppress(FileNotFoundError):  # The run moves these folders.
            return list(self.folder.glob(f".table.nightly/*/*/_output/{pattern}"))
        return []

    def wait_until_staged(self):
        while self.is_locked() and not self.staged("_manifest.json"):
            time.sleep(0.002)

    def _others(self):
        return [snapshot(self.root / f"dt={day}") for day in (BEFORE, AFTER)]


def kill_drivers(table, kills, chance):
    """Spark's start-up touches no file, so a moment counts from when the run has its lock."""
    command = [sys.executable, "-m", "textsum_jobs", "nightly", *table.arguments]
    log = table.folder / "driver.log"
    table.add(DAY, 20)
    with process_group(command, log) as driver:
        wait_for(table.is_locked, "the lock")
        started = time.monotonic()
        table.wait_until_staged()
        staged = time.monotonic()
        wait_for(lambda: not table.is_locked(), "the run's end")
        spans = time.monotonic() - started, time.monotonic() - staged
        assert driver.wait() == 0, log.read_text()

    outcomes = Counter()
    while outcomes.total() < kills:
        old = rows_of(table.ids)
        table.add(DAY, 20)
        # The moves take milliseconds, which a moment drawn from the whole run would hardly ever hit.
        aims_at_moves, with_jvm = outcomes.total() % 2, chance.random() < 0.5
        with process_group(command, log) as driver:
            wait_for(table.is_locked, "the lock")
            if aims_at_moves:
                table.wait_until_staged()
            time.sleep(delay := chance.uniform(0, spans[aims_at_moves]))
            if driver.poll() is not None:
                table.check()
                continue
            (os.killpg if with_jvm else os.kill)(driver.pid, SIGKILL)
            driver.wait()
            time.sleep(0.2)  # A JVM that is left may be in the middle of a move.
            states = {"old": old, "new": rows_of(table.ids), "absent": rows_of(table.ids | {DAY: []})}
            found = read_table(table.root)
            state = next((name for name, rows in states.items() if rows == found), None)
            assert state, "readers saw a part of a day, or doubled rows"
            table.run()
            table.check()
        outcomes[state] += 1
        victim = "Python and JVM" if with_jvm else "Python alone"
        moment = f"{delay:.3f} s after {'staging' if aims_at_moves else 'the lock'}"
        print(f"{outcomes.total():2}. {victim}, {moment}: day {state}; right after the next run", flush=True)
    print(f"{kills} drivers killed, leaving the day {dict(outcomes)}. No row lost or doubled.")


def executor_of(worker):
    listed = subprocess.check_output(["ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "comm="], text=True)
    rows = (line.split(maxsplit=2) for line in listed.splitlines())
    (executor,) = (
        int(pid) for pid, parent, name in rows if int(parent) == worker.pid and name.endswith("java")
    )
    return executor


def kill_executor(table):
    for _ in range(4):
        table.add(DAY, 10_000)
    folder, log = table.folder / "cluster", table.folder / "submit.log"
    with Standalone(folder, package(folder / "package")) as cluster:
        command = cluster.command("nightly", *table.arguments, "--verbose")
        with process_group(command, log, env=cluster.environment, cwd=folder) as driver:
            wait_for(
                lambda: len(table.staged("_temporary/*/_temporary/*/*.parquet")) == 2, "both executors", 600
            )
            os.kill(executor_of(cluster.workers[0]), SIGKILL)
            assert driver.wait(900) == 0, log.read_text()[-5000:]
    lost_tasks = log.read_text().count("Lost task")
    assert lost_tasks, "the executor had no task when it was killed"
    table.check()
    print(
        f"An executor killed while writing, with {lost_tasks} task(s) lost: the same run published all "
        f"{len(table.ids[DAY]):,} articles once, and touched no other day."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20, help="how many drivers to kill")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, spark_session(SparkSettings(), "kill trial"):
        table = Table(Path(folder).resolve())
        kill_drivers(table, arguments.kills, random.Random(arguments.seed))
        kill_executor(table)


if __name__ == "__main__":
    main()
