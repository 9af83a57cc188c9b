"""Where a nightly run keeps what is not part of the table.

Days are staged beside OUTPUT_ROOT, because DuckDB's `root/**/*.parquet` looks into hidden folders too. Only
where a folder cannot be moved from there into the root, as at a mount point, are they staged inside it.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from py4j.protocol import Py4JJavaError

from textsum_jobs.errors import RunError
from textsum_jobs.filesystem import FileSystem, shown
from textsum_jobs.publishing import STAGING_SUFFIX, clear_leftovers


class Workspace:
    def __init__(self, fs: FileSystem, root: str) -> None:
        self._fs, self._root = fs, root
        # Two hidden levels, as Spark reads what `root/*` matches even if its name is hidden.
        self.locks, self.runs, self.inner_shelf = (
            f"{root}/_nightly/{name}" for name in ("_locks", "_runs", "_staging")
        )
        parent, _, name = root.rpartition("/")
        has_parent = fs.locate(root)[1].getParent() is not None
        self._outer_shelf = f"{parent}/.{name}.nightly" if has_parent else None

    def clear(self) -> None:
        """Mend every publish that was cut, and delete what was staged. Only for the holder of the lock."""
        for shelf in (self._outer_shelf, self.inner_shelf):
            if shelf is None or not self._can_see(shelf):
                continue
            for entry in self._fs.children(shelf):
                if entry.name.endswith(STAGING_SUFFIX):
                    day = entry.name.removeprefix(".").removesuffix(STAGING_SUFFIX)
                    clear_leftovers(self._fs, f"{self._root}/{day}", shelf)
            self._fs.delete(shelf)

    def choose_shelf(self) -> str:
        """The folder to stage days in."""
        if self._outer_shelf is None:
            return self.inner_shelf
        fs, probe, moved = self._fs, f"{self._outer_shelf}/probe", f"{self.inner_shelf}/probe"
        fs.make_folder(self.inner_shelf)
        try:
            fs.make_folder(self._outer_shelf)
            self._give_roots_access(self._outer_shelf)
            fs.write(probe, b"")
            if probe.startswith("file:"):  # Between mounts Hadoop would copy, and not say so.
                Path(shown(probe)).rename(shown(moved))
            else:
                fs.rename(probe, moved)
        except (RunError, OSError, Py4JJavaError):
            with suppress(RunError):
                fs.delete(self._outer_shelf)
            return self.inner_shelf
        return self._outer_shelf

    def _give_roots_access(self, shelf: str) -> None:
        """So that no more people can read a staged day than the table, and no fewer once it is published."""
        if shelf.startswith("file:"):
            root, folder = Path(shown(self._root)), Path(shown(shelf))
            if root.stat().st_gid != folder.stat().st_gid:
                os.chown(folder, -1, root.stat().st_gid)
            shutil.copystat(root, folder)  # With the set-group bit and, on Linux, the ACLs.
            return
        system, located = self._fs.locate(shelf)
        wanted = system.getFileStatus(self._fs.locate(self._root)[1])
        if wanted.hasAcl():
            raise RunError("only what is made inside the root inherits its ACL")
        if wanted.getGroup() != system.getFileStatus(located).getGroup():
            system.setOwner(located, None, wanted.getGroup())
        system.setPermission(located, wanted.getPermission())

    def _can_see(self, shelf: str) -> bool:
        """An object store's policy may forbid even a look outside the root."""
        try:
            return self._fs.exists(shelf)
        except RunError as error:
            if "AccessDenied" not in str(error.__cause__):
                raise
            return False
