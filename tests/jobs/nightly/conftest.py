import json
import shutil
from pathlib import Path

import pytest

from textsum_jobs.filesystem import shown
from textsum_jobs.job import SummaryJob
from textsum_jobs.nightly import summary


@pytest.fixture
def crawl(tmp_path):
    return tmp_path / "crawl"


@pytest.fixture
def table(tmp_path):
    return tmp_path / "table"


@pytest.fixture
def nightly(textsum, crawl, table, monkeypatch):
    """Run the job with one method. The result also has .summary, and .states by day of the month."""
    monkeypatch.setattr(summary, "_DAYS_SAMPLED", 0)  # Saves Spark jobs; the page has a test of its own.

    def run(*options):
        result = textsum(
            "nightly", crawl, table, "--method", "lead", "--keyword-method", "textrank", *options
        )
        result.summary = json.loads(result.out) if result.out else {"days": []}
        result.states = {int(day["date"][-2:]): day["state"] for day in result.summary["days"]}
        return result

    return run


@pytest.fixture
def remembered(monkeypatch, tmp_path):
    """Summarize each set of files once, and after that copy the result: for tests that publish many times."""
    write, done = SummaryJob.write, {}

    def write_once(job, files, folder, root=""):
        key = tuple(files)
        if key in done:
            shutil.copytree(done[key][0], shown(folder))
        else:
            made = write(job, files, folder, root)
            done[key] = shutil.copytree(shown(folder), Path(tmp_path, f"result-{len(done)}")), made
        return dict(done[key][1])

    monkeypatch.setattr(SummaryJob, "write", write_once)
