"""Comparing the input's days with the output's, and deciding what to do with each. Writes nothing."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from textsum_core.errors import InputError
from textsum_jobs import manifest
from textsum_jobs.errors import RunError
from textsum_jobs.filesystem import Entry, FileSystem, is_hidden, shown
from textsum_jobs.manifest import Manifest
from textsum_jobs.nightly.recipe import changes
from textsum_jobs.nightly.request import Request, parse_day
from textsum_jobs.nightly.settings import NightlySettings
from textsum_jobs.publishing import SUCCESS, has_every_file, read_manifest
from textsum_jobs.reading.files import data_files

State = Literal["pending", "published", "failed", "missing", "stale", "waiting", "vanished", "up_to_date"]

# A remote file system answers slowly, but many calls at once.
_THREADS = 8


@dataclass
class Day:
    """`output` is the manifest of what stands at `target`. `files` are listed once, and those are read."""

    date: date
    source: str
    target: str
    state: State = "up_to_date"
    reason: str = ""
    files: list[Entry] = field(default_factory=list)
    output: Manifest | None = None
    is_redo: bool = False

    def lost_files(self) -> list[str]:
        """The files that the output was made from, and that are gone."""
        present = {file.path.removeprefix(f"{self.source}/") for file in self.files}
        read = self.output["input"]["files"] if self.output else []
        return [file["path"] for file in read if file["path"] not in present]


class Survey:
    """`days` has every day of either root and every named one, oldest first; `chosen`, those asked for."""

    def __init__(self, fs: FileSystem, request: Request, settings: NightlySettings, recipe: Manifest) -> None:
        self._fs, self._request, self._settings, self._recipe = fs, request, settings, recipe
        self.notices: list[str] = []
        self._sources = self._day_folders(request.input_root)
        self._targets = self._day_folders(request.output_root)
        if not self._sources:
            cause = f"{shown(request.input_root)} has no folder {settings.partition_name}=YYYY-MM-DD"
            if not self._targets:
                raise InputError(f"{cause}; give the folder above the days, or see --partition-name")
            self.notices.append(cause)
        dates = sorted(self._sources.keys() | self._targets.keys() | request.named)
        with ThreadPoolExecutor(_THREADS) as pool:
            self.days = list(pool.map(self._examine, dates))
        self.chosen = [day for day in self.days if request.covers(day.date)]

    def _day_folders(self, root: str) -> dict[date, list[Entry]]:
        prefix = f"{self._settings.partition_name}="
        folders: dict[date, list[Entry]] = {}
        strays = []
        for entry in self._fs.children(root) if self._fs.exists(root) else ():
            day = parse_day(entry.name.removeprefix(prefix)) if entry.name.startswith(prefix) else None
            if day and entry.is_folder:
                folders.setdefault(day, []).append(entry)
            elif not is_hidden(entry.name):
                strays.append(entry.name)
        if strays:
            names = ", ".join(strays[:5]) + (f" and {len(strays) - 5:,} more" if strays[5:] else "")
            self.notices.append(f"not a folder {prefix}YYYY-MM-DD, so left out: {names} in {shown(root)}")
        return folders

    def _examine(self, when: date) -> Day:
        sources, targets = self._sources.get(when, []), self._targets.get(when, [])
        # A day keeps its output's spelling: under a second one, its rows would be in the table twice.
        name = next((folder.name for folder in targets + sources), f"{self._settings.partition_name}={when}")
        day = Day(when, sources[0].path if sources else "", f"{self._request.output_root}/{name}")
        try:
            found = read_manifest(self._fs, day.target) if targets else None
            day.output = found if found and found["kind"] == manifest.SUMMARIES else None
            if not self._request.covers(when):
                return day
            for twins in (sources, targets):
                if len(twins) > 1:
                    raise RunError(f"{shown(twins[0].path)} and {twins[1].name} are the same day; keep one")
            day.state, day.reason = self._decide(day)
        except (InputError, RunError) as error:
            day.state, day.reason = "failed", str(error)
        if day.state in ("vanished", "waiting") and when in self._request.named:
            day.state = "missing"
        return day

    def _decide(self, day: Day) -> tuple[State, str]:
        fs, output, request = self._fs, day.output, self._request
        if not day.source:
            return "vanished", f"no input in {shown(request.input_root)}"
        day.files = data_files(fs, day.source)
        if output and output["input"]["files"] == manifest.describe_input(day.files, day.source)["files"]:
            if not has_every_file(fs, day.target, output):
                return "pending", "its output has lost a file"
            changed = changes(output, self._recipe) if day.files else []
            if not changed and not (request.force and request.named):
                return "up_to_date", ""
            day.is_redo = True
            reason = f"changed since: {', '.join(changed)}" if changed else "forced"
            return "pending" if request.redo_stale else "stale", reason
        if self._settings.wait_for_success and not fs.exists(f"{day.source}/{SUCCESS}"):
            return "waiting", f"its input has no {SUCCESS} yet"
        if output is None:
            return ("pending", "new") if day.files else ("waiting", "its input holds no data files")
        lost = day.lost_files()
        return "pending", f"its input has lost {lost[0]}" if lost else "its input changed"
