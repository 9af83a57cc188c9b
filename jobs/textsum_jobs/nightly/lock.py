"""One run at a time for an output, on any file system.

A run writes a file that names it, then looks for others, and withdraws if one is alive. Of two that start
together at least one sees the other, so no atomic operation is needed. A run that is taken for dead loses its
file and its staged days; if it wakes, it can publish nothing.
"""

import json
import os
import random
import secrets
import socket
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from textsum_core.errors import InputError
from textsum_jobs.errors import RunError
from textsum_jobs.filesystem import Entry, FileSystem, shown
from textsum_jobs.nightly.settings import NightlySettings
from textsum_jobs.terminal import log

FORMAT_VERSION = 1
_ATTEMPTS = 4
_BEATS_PER_TIMEOUT = 10
# For a file that is still being written, or was cut while it was.
_UNREADABLE_SECONDS = 2
_held_here: set[str] = set()


class BlockedError(RunError):
    """Another run has the output."""


class Lock:
    def __init__(self, fs: FileSystem, folder: str, settings: NightlySettings) -> None:
        self._fs, self._folder, self._settings = fs, folder, settings
        self._token = secrets.token_hex(8)
        self._file = f"{folder}/{self._token}.lock"
        self._released = threading.Event()
        self._heart = threading.Thread(target=self._beat, daemon=True)

    def __enter__(self) -> Self:
        for attempt in range(_ATTEMPTS):
            time.sleep(random.random() if attempt else 0)  # So that one of two equal rivals gets in.
            if (rival := self._try()) is None:
                self._heart.start()
                return self
        raise BlockedError(f"another run holds the lock in {shown(self._folder)}: {rival}")

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self._released.set()
        self._heart.join()
        self._withdraw()

    def is_held(self) -> bool:
        return self._fs.exists(self._file)

    def confirm(self) -> None:
        if not self.is_held():
            raise BlockedError("another run took this one for dead, and has taken over")

    def _try(self) -> str | None:
        """Take the lock, or say who has it."""
        fs, rival = self._fs, "a run that is starting"
        owner = {
            "format_version": FORMAT_VERSION,
            "host": socket.gethostname(),
            "pid": os.getpid(),
            "pid_space": _pid_space(),
            "started": datetime.now(UTC).isoformat(timespec="seconds"),
            "timeout_minutes": self._settings.lock_timeout_minutes,
            "time_limit_minutes": self._settings.time_limit_minutes,
        }
        _held_here.add(self._token)
        try:
            fs.write(self._file, json.dumps(owner).encode())
            files = {entry.name: entry for entry in fs.children(self._folder)}
            # Ages are by the file system's clock, which every host sees alike.
            own = files.pop(f"{self._token}.lock", None)
            rivals = [self._living(file, files, own.modified) for file in files.values()] if own else [rival]
            if any(rivals):
                self._withdraw()
                return next(filter(None, rivals))
            for file in files.values():
                fs.delete(file.path)
        except BaseException:
            self._withdraw()
            raise
        if any(name.endswith(".lock") for name in files):
            log("Took over the lock of a run that died or hung.")
        return None

    def _living(self, file: Entry, files: dict[str, Entry], now: int) -> str | None:
        token, _, suffix = file.name.partition(".")
        if suffix != "lock":
            return None
        age = (now - file.modified) / 60_000
        silence = (now - files.get(f"{token}.beat", file).modified) / 60_000
        owner = self._owner(file)
        if owner is None:
            return None
        if silence > owner["timeout_minutes"] or age > owner["time_limit_minutes"] + owner["timeout_minutes"]:
            return None
        if owner["pid_space"] == _pid_space() and not _is_running(owner["pid"], token):
            return None
        return f"process {owner['pid']} on {owner['host']}, since {owner['started']}"

    def _owner(self, file: Entry) -> dict[str, Any] | None:
        patience = time.monotonic() + _UNREADABLE_SECONDS
        while self._fs.exists(file.path):
            try:
                return dict(json.loads(self._fs.read(file.path)))
            except ValueError as error:
                if time.monotonic() < patience:
                    time.sleep(0.05)
                elif isinstance(error, InputError):  # Not for us to read, so not for us to take.
                    raise
                else:
                    break
        return None

    def _beat(self) -> None:
        """In a file of its own, so that a beat never brings back a lock that was taken away."""
        while not self._released.wait(self._settings.lock_timeout_minutes * 60 / _BEATS_PER_TIMEOUT):
            with suppress(Exception):  # The next beat may get through.
                self._fs.write(f"{self._folder}/{self._token}.beat", b"")

    def _withdraw(self) -> None:
        _held_here.discard(self._token)
        with suppress(Exception):  # What is left is taken for a dead run's.
            self._fs.delete(self._file)
            self._fs.delete(f"{self._folder}/{self._token}.beat")


def _pid_space() -> str:
    """Equal for two processes only if they see the same process ids; containers may share a host name."""
    namespace = Path("/proc/self/ns/pid")
    return f"{socket.gethostname()} {namespace.readlink() if namespace.is_symlink() else ''}"


def _is_running(pid: int, token: str) -> bool:
    if pid == os.getpid():
        return token in _held_here
    try:
        os.kill(pid, 0)  # Sends nothing.
    except ProcessLookupError:
        return False
    except PermissionError:
        return True
    with suppress(OSError):  # A killed process keeps its id until its parent collects it.
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2][:1] != b"Z"
    return True
