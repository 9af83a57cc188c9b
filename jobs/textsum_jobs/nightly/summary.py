"""What a run did: for the terminal, as JSON, and as a page."""

import json
import secrets
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from itertools import groupby
from typing import Any, get_args

from pyspark.sql import SparkSession
from pyspark.sql import functions as sql

from textsum_jobs import pages
from textsum_jobs.filesystem import FileSystem, shown
from textsum_jobs.nightly.request import Request
from textsum_jobs.nightly.schema import read_day
from textsum_jobs.nightly.survey import Day, State
from textsum_jobs.overview import causes_of

FORMAT_VERSION = 1
RUNS_KEPT = 1000
_DAYS_SAMPLED, _KEYWORDS, _SAMPLES = 7, 15, 3
_SETTLED = ("up_to_date", "vanished")


def date_ranges(dates: Iterable[date]) -> str:
    """Such as "2024-01-01 to 2024-01-09, 2024-01-12"."""
    runs = groupby(enumerate(sorted(dates)), lambda pair: pair[1].toordinal() - pair[0])
    spans = ([day for _, day in run] for _, run in runs)
    return ", ".join(f"{span[0]} to {span[-1]}" if span[1:] else str(span[0]) for span in spans)


@dataclass
class Summary:
    """`errors` are failures of the run as a whole; a day's own is its `reason`."""

    request: Request
    days: list[Day] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    seconds: float = 0.0
    page: str | None = None

    @property
    def exit_status(self) -> int:
        states = {day.state for day in self.days}
        if states == {"missing"}:
            return 2
        return int(bool(self.errors or states & {"failed", "missing"}))

    def finish(self) -> None:
        self.seconds = time.time() - self.started.timestamp()

    def as_dict(self) -> dict[str, Any]:
        states = Counter(day.state for day in self.days)
        return {
            "format_version": FORMAT_VERSION,
            "status": "failed" if self.exit_status else "ok",
            "dry_run": self.request.dry_run,
            "input_root": shown(self.request.input_root),
            "output_root": shown(self.request.output_root),
            "started": self.started.isoformat(timespec="seconds"),
            "seconds": round(self.seconds, 3),
            "counts": {state: states[state] for state in get_args(State)},
            "errors": self.errors,
            "notices": self.notices,
            "page": self.page and shown(self.page),
            "days": [_entry(day) for day in self.days],
        }

    def as_json(self, ensure_ascii: bool = False) -> str:
        return json.dumps(self.as_dict(), ensure_ascii=ensure_ascii, indent=2)

    def ranges(self) -> list[tuple[str, str]]:
        """Each state that a day is in, with its dates."""
        dates = {state: [day.date for day in self.days if day.state == state] for state in get_args(State)}
        return [(state.replace("_", " "), date_ranges(found)) for state, found in dates.items() if found]

    def facts(self) -> list[tuple[str, object]]:
        run = "failed" if self.exit_status else "dry, nothing written" if self.request.dry_run else "ok"
        page = [("page", shown(self.page))] if self.page else []
        return [("run", f"{run} ({self.seconds:.1f} s)"), *self.ranges(), *page]

    def save(self, spark: SparkSession, fs: FileSystem, folder: str, with_samples: bool) -> None:
        """Write the JSON and the page, and delete the oldest beyond RUNS_KEPT."""
        published = [day for day in self.days if day.state == "published"] if with_samples else []
        samples = [_sample(spark, day) for day in published[::-1][:_DAYS_SAMPLED]]
        stem = f"{folder}/{self.started:%Y%m%dT%H%M%SZ}-{secrets.token_hex(2)}"
        self.page = f"{stem}.html"
        fs.write(f"{stem}.json", self.as_json().encode() + b"\n")
        run = self.as_dict()
        days = [day for day in run["days"] if day["state"] not in (*_SETTLED, "stale")]
        page = pages.render("nightly.html", run=run, ranges=self.ranges(), days=days, samples=samples)
        fs.write(self.page, page.encode())
        for old in fs.children(folder)[: -2 * RUNS_KEPT]:
            fs.delete(old.path)


def _entry(day: Day) -> dict[str, Any]:
    entry: dict[str, Any] = {"date": str(day.date), "state": day.state}
    if day.reason:
        entry["reason"] = day.reason
    if day.state == "published" and day.output:
        counts, seconds = day.output["counts"], day.output["timings"]["total_seconds"]
        entry |= {name: counts[name] for name in ("articles", "rows", "status")}
        entry |= {"seconds": seconds, "articles_per_second": round(counts["articles"] / seconds, 1)}
        entry["causes"] = causes_of(day.output)
    return entry


def _sample(spark: SparkSession, day: Day) -> dict[str, Any]:
    """The keywords that most of a day's articles have, and a few of its summaries."""
    method = day.output["settings"]["method"][0] if day.output else None
    rows = read_day(spark, day.target).where((sql.col("status") == "ok") & (sql.col("method") == method))
    keywords = rows.select(sql.explode("keywords").alias("word")).groupBy("word").count()
    summaries = rows.select(sql.col("id").cast("string"), sql.substring("summary", 1, 500), "keywords")
    return {
        "date": day.date,
        "method": method,
        "keywords": keywords.orderBy(sql.desc("count"), "word").limit(_KEYWORDS).collect(),
        "summaries": summaries.take(_SAMPLES),
    }
