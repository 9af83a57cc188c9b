"""One nightly run: take the lock, mend, survey, publish day by day, and report."""

import time
from datetime import date, datetime

from textsum_core.errors import InputError
from textsum_jobs import manifest
from textsum_jobs.counts import count_rows
from textsum_jobs.errors import RunError, cause_of
from textsum_jobs.filesystem import FileSystem, is_hidden, shown
from textsum_jobs.job import KIND, SummaryJob
from textsum_jobs.manifest import Manifest
from textsum_jobs.nightly import checks
from textsum_jobs.nightly.deadline import Deadline
from textsum_jobs.nightly.lock import BlockedError, Lock
from textsum_jobs.nightly.request import Request
from textsum_jobs.nightly.schema import fit_to_table, read_day
from textsum_jobs.nightly.settings import NightlySettings
from textsum_jobs.nightly.summary import Summary, date_ranges
from textsum_jobs.nightly.survey import Day, Survey
from textsum_jobs.nightly.workspace import Workspace
from textsum_jobs.publishing import Staging, refuse_overlap
from textsum_jobs.terminal import log
from textsum_jobs.transform import prepare


class Run:
    def __init__(self, job: SummaryJob, settings: NightlySettings, request: Request, deadline: Deadline):
        self._job, self._settings, self._deadline = job, settings, deadline
        self._fs = fs = FileSystem(job.spark)
        self._request = request._replace(
            input_root=fs.qualified(request.input_root), output_root=fs.qualified(request.output_root)
        )
        self._workspace = Workspace(fs, self._request.output_root)
        self._lock = Lock(fs, self._workspace.locks, settings)
        self._summary = Summary(self._request)

    def execute(self) -> Summary:
        """Raises InputError for a wrong call. Any other failure is in the summary."""
        self._refuse_wrong_roots()
        try:
            if self._request.dry_run:
                for day in self._survey().chosen:
                    if day.state == "pending":
                        _log(f"{day.date}: would be summarized ({day.reason})")
            else:
                with self._lock:
                    self._workspace.clear()
                    self._publish_pending(self._survey())
        except InputError:
            raise
        except Exception as error:
            self._fail(cause_of(error))
        if self._deadline.has_passed and self._deadline.message not in self._summary.errors:
            self._fail(self._deadline.message)
        self._report()
        return self._summary

    def _refuse_wrong_roots(self) -> None:
        fs, source, target = self._fs, self._request.input_root, self._request.output_root
        if not fs.exists(source):
            raise InputError(f"{shown(source)} does not exist")
        refuse_overlap(fs, target, [source])
        for root in filter(None, map(fs.entry, (source, target))):
            if not root.is_folder:
                raise InputError(f"{shown(root.path)} is a file, not a folder of days")
        prefix = f"{self._settings.partition_name}="
        if not fs.exists(target):
            if not any(entry.name.startswith(prefix) for entry in fs.children(source)):
                self._survey()  # Refuses the call, before the lock creates the output.
            return
        for name in (entry.name for entry in fs.children(target) if not is_hidden(entry.name)):
            if not name.startswith(prefix) and ("=" in name or name.endswith(".parquet")):
                raise InputError(
                    f"{shown(target)} holds {name}, so it is not a table of {prefix} folders; "
                    "choose another OUTPUT_ROOT"
                )

    def _survey(self) -> Survey:
        request = self._request
        survey = Survey(self._fs, request, self._settings, self._job.recipe())
        self._summary.days = survey.chosen
        for notice in survey.notices:
            self._notice(notice)
        if request.is_bounded and not request.named and not any(day.source for day in survey.chosen):
            raise InputError(f"{shown(request.input_root)} has no day within the dates given")
        groups: dict[tuple[str, str], list[date]] = {}
        for day in survey.chosen:
            if day.state not in ("pending", "up_to_date"):
                groups.setdefault((day.state, day.reason), []).append(day.date)
        for (state, reason), dates in groups.items():
            say = self._notice if state == "stale" else _log
            say(f"{date_ranges(dates)}: {state} ({reason})")
        if stale := [day.date for day in survey.chosen if day.state == "stale"]:
            self._notice(
                f"Stale days are left as they are. Redo all {len(stale):,} with --redo-stale, or some with "
                f"--date {stale[-1]}, or with --from and --to"
            )
        self._check_freshness(survey.chosen)
        return survey

    def _check_freshness(self, days: list[Day]) -> None:
        limit, today = self._settings.max_input_age_days, date.today()
        if limit is None or not self._request.reaches_today:
            return
        # Tomorrow is today in another time zone; a later date is a mistake, and must not hide a stop.
        ages = [(today - day.date).days for day in days if day.files and day.state != "waiting"]
        age = min((age for age in ages if age >= -1), default=None)
        if age is None or age > limit:
            found = "there is no input" if age is None else f"the newest input is {age:,} days old"
            self._fail(f"{found}, and --max-input-age-days is {limit}; has the crawler stopped?")

    def _publish_pending(self, survey: Survey) -> None:
        pending = [day for day in survey.chosen if day.state == "pending"]
        if not pending:
            return
        prepare(self._job.settings, self._job.resources)  # A bad dictionary is no day's fault.
        shelf = self._workspace.choose_shelf()
        if shelf == self._workspace.inner_shelf:
            self._notice(
                "Days cannot be staged beside OUTPUT_ROOT, so they are staged inside it. In "
                "DuckDB, read it as */*.parquet: **/*.parquet would take in staged rows"
            )
        # New input first. Then history, backwards, so that the first day is the last to gain a column.
        order = [day for day in pending if not day.is_redo] + [day for day in pending if day.is_redo][::-1]
        try:
            for day in order:
                self._confirm()
                _log(f"{day.date}: summarizing ({day.reason})")
                try:
                    day.output = self._publish(day, shelf, survey.days)
                except Exception as error:
                    cause = self._deadline.message if self._deadline.has_passed else cause_of(error)
                    day.state, day.reason = "failed", cause
                    _log(f"{day.date}: failed, and is left as it was: {cause}")
                    if isinstance(error, BlockedError):
                        raise
                else:
                    day.state = "published"
                    _log(f"{day.date}: published, {day.output['counts']['articles']:,} articles")
        finally:
            if self._lock.is_held():
                self._workspace.clear()

    def _publish(self, day: Day, shelf: str, table: list[Day]) -> Manifest:
        fs, job = self._fs, self._job
        with Staging(fs, day.target, KIND, overwrite=True, shelf=shelf) as staging:
            made = job.write(day.files, staging.path, day.source) if day.files else self._empty(day, staging)
            checks.refuse_cut_records(fs, day, made, job.file_settings)
            checks.refuse_unusable(made, self._settings.max_unusable)
            if not self._request.force:
                checks.refuse_shrinking(day, made["counts"]["articles"])
            made["schema"] = fit_to_table(job.spark, fs, day, staging.path, made, table)
            self._confirm()
            staging.publish(made)
        return made

    def _empty(self, day: Day, staging: Staging) -> Manifest:
        """A day whose files are all gone: no rows, in the columns that it had."""
        started = time.perf_counter()
        nothing = read_day(self._job.spark, day.target).limit(0)
        nothing.write.parquet(staging.path)
        return self._job.recipe() | {
            "input": manifest.describe_input([], day.source),
            "schema": {field.name: field.dataType.simpleString() for field in nothing.schema},
            "counts": count_rows(nothing, self._job.settings.method) | {"malformed": 0},
            "causes": [],
            "timings": {"total_seconds": round(time.perf_counter() - started, 3)},
        }

    def _confirm(self) -> None:
        if self._deadline.has_passed:
            raise RunError(self._deadline.message)
        self._lock.confirm()

    def _report(self) -> None:
        summary = self._summary
        summary.finish()
        if not self._request.dry_run:
            try:
                summary.save(self._job.spark, self._fs, self._workspace.runs, not self._deadline.has_passed)
            except Exception as error:
                summary.page = None
                self._fail(f"cannot write the run's report: {cause_of(error)}")
        states = "; ".join(f"{state}: {dates}" for state, dates in summary.ranges())
        _log(f"{'Failed' if summary.exit_status else 'Done'}. {states}".strip())

    def _fail(self, message: str) -> None:
        self._summary.errors.append(message)
        _log(f"Error: {message}")

    def _notice(self, message: str) -> None:
        self._summary.notices.append(message)
        _log(message)


def _log(message: str) -> None:
    log(f"{datetime.now():%Y-%m-%d %H:%M:%S}  {message}")
