"""Putting an output folder in place, so that a failure at any step leaves the old one or the new one.

For the target `out`, a run writes to `.out.staging/<token>/_output`, which table readers skip. To publish, it
moves `out` to `.out.staging/previous`, moves its own folder to `out`, and deletes `.out.staging`.
`mend` undoes a publish that was cut between the two moves. A `shelf` is another folder, on the same
file system, to hold `.out.staging`.
"""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from types import TracebackType
from typing import Self

from textsum_core.errors import InputError
from textsum_jobs import manifest
from textsum_jobs.errors import RunError
from textsum_jobs.filesystem import FileSystem, is_within, shown
from textsum_jobs.manifest import Manifest

SUCCESS = "_SUCCESS"
STAGING_SUFFIX = ".staging"
# Hidden from readers even if a race makes Hadoop move it into the target, not onto it.
_STAGED = "_output"
# Says that the target did not exist when a run began to move its folder there.
_FIRST = "first"


def read_manifest(fs: FileSystem, folder: str) -> Manifest | None:
    """None if the folder is not an output of textsum."""
    path = f"{folder}/{manifest.NAME}"
    return manifest.decode(fs.read(path), shown(folder)) if fs.exists(path) else None


def contents(fs: FileSystem, folder: str) -> dict[str, int]:
    """The size of each file in an output, by relative name, apart from markers and checksums."""
    files = fs.walk(
        folder, lambda name: name in (SUCCESS, manifest.NAME, ".DS_Store") or name.endswith(".crc")
    )
    return {file.path.removeprefix(f"{folder}/"): file.size for file in files}


def is_whole(fs: FileSystem, folder: str) -> bool:
    """Whether the folder is an output with every file that its manifest lists."""
    found = read_manifest(fs, folder)
    return found is not None and has_every_file(fs, folder, found)


def has_every_file(fs: FileSystem, folder: str, found: Manifest) -> bool:
    return fs.exists(f"{folder}/{SUCCESS}") and found["files"].items() <= contents(fs, folder).items()


def refuse_overlap(fs: FileSystem, target: str, inputs: Iterable[str]) -> None:
    """`inputs` are the files and folders that the user named, not the files found below them."""
    for path in inputs:
        source = fs.qualified(path)
        if is_within(source, target) or is_within(target, source):
            raise InputError(
                f"the output {shown(target)} overlaps the input {shown(source)}; write elsewhere"
            )


def mend(fs: FileSystem, target: str, shelf: str | None = None) -> None:
    """Put the earlier output back if a publish was cut short."""
    workspace = _workspace(target, shelf)
    previous = f"{workspace}/previous"
    if not fs.exists(previous):
        if fs.exists(f"{workspace}/{_FIRST}") and fs.exists(target) and _is_torn(fs, workspace, target):
            fs.delete(target)
    elif not fs.exists(target):
        fs.rename(previous, target)
    elif not is_whole(fs, target):
        _mend_torn_move(fs, previous, target)


def clear_leftovers(fs: FileSystem, target: str, shelf: str | None = None) -> None:
    """Mend, then delete what other runs staged for this target. One that is still alive fails to publish."""
    workspace = _workspace(target, shelf)
    if not fs.exists(workspace):
        return
    mend(fs, target, shelf)
    for entry in fs.children(workspace):
        # Moved first, so that nothing half deleted can be published or put back.
        fs.rename(entry.path, trash := f"{workspace}/trash-{secrets.token_hex(8)}")
        fs.delete(trash)
    fs.delete(workspace)


def _workspace(target: str, shelf: str | None) -> str:
    parent, _, name = target.rpartition("/")
    return f"{shelf or parent}/.{name}{STAGING_SUFFIX}"


def _is_torn(fs: FileSystem, workspace: str, target: str) -> bool:
    """Whether the target is a part of a folder from the workspace, with no file of anyone else's."""
    staged = (f"{entry.path}/{_STAGED}" for entry in fs.children(workspace) if entry.is_folder)
    ours = [f"{workspace}/previous", target, *staged]
    listed = {name for folder in ours if (found := read_manifest(fs, folder)) for name in found["files"]}
    return not is_whole(fs, target) and contents(fs, target).keys() <= listed


def _mend_torn_move(fs: FileSystem, previous: str, target: str) -> None:
    """An object store moves a folder file by file, so a move can stop half way."""
    if is_whole(fs, previous):
        if not _is_torn(fs, previous.rpartition("/")[0], target):
            raise RunError(f"{shown(target)} is in the way of the earlier output, kept at {shown(previous)}")
        fs.delete(target)
        fs.rename(previous, target)
        return
    for file in fs.walk(previous, lambda name: name.endswith(".crc")):
        if not fs.exists(home := target + file.path.removeprefix(previous)):
            fs.make_folder(home.rpartition("/")[0])
            fs.rename(file.path, home)


class Staging:
    """Write below `path`, check what was written, then `publish`. Leaving without that changes nothing.

    `kind` says which command's output this is; only one of the same kind is ever replaced.
    """

    def __init__(
        self,
        fs: FileSystem,
        target: str,
        kind: str,
        overwrite: bool,
        inputs: Iterable[str] = (),
        shelf: str | None = None,
    ):
        self.fs, self.kind, self.overwrite, self._shelf = fs, kind, overwrite, shelf
        self.target = fs.qualified(target)
        refuse_overlap(fs, self.target, inputs)
        self._token = secrets.token_hex(8)
        self._workspace = _workspace(self.target, shelf)
        self.path = f"{self._workspace}/{self._token}/{_STAGED}"
        self._claim = f"{self._workspace}/{self._token}/claim"

    def __enter__(self) -> Self:
        mend(self.fs, self.target, self._shelf)
        self._refuse_foreign()
        clear_leftovers(self.fs, self.target, self._shelf)
        try:
            self.fs.write(self._claim, b"")
        except RunError as error:
            raise InputError(f"cannot write to {shown(self.target)}: {error}") from error
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        with suppress(Exception):  # The next run clears what this one cannot.
            mend(self.fs, self.target, self._shelf)
            if self.fs.exists(self._claim):
                clear_leftovers(self.fs, self.target, self._shelf)
            else:
                self.fs.delete(f"{self._workspace}/{self._token}")
                if not self.fs.children(self._workspace):
                    self.fs.delete(self._workspace)

    def publish(self, content: Manifest) -> None:
        """Add the manifest and _SUCCESS, and move the staged folder to the target."""
        fs = self.fs
        fs.write(f"{self.path}/{SUCCESS}", b"")
        content = content | {"files": contents(fs, self.path)}
        fs.write(f"{self.path}/{manifest.NAME}", manifest.encode(self.kind, content))
        # A later run moves the claim away with the data; writing on would have made a new, partial folder.
        if not fs.exists(self._claim):
            raise RunError(f"another run has taken over {shown(self.target)}; this one published nothing")
        self._refuse_foreign()
        if fs.exists(self.target):
            fs.rename(self.target, f"{self._workspace}/previous")
        else:
            fs.write(f"{self._workspace}/{_FIRST}", b"")
        fs.rename(self.path, self.target)
        if fs.exists(nested := f"{self.target}/{_STAGED}"):
            fs.delete(nested)
            raise RunError(f"another run published {shown(self.target)} first")

    def _refuse_foreign(self) -> None:
        entry, name = self.fs.entry(self.target), shown(self.target)
        if entry is None:
            return
        found = read_manifest(self.fs, self.target) if entry.is_folder else None
        is_empty = entry.is_folder and not self.fs.children(self.target)
        if not is_empty and (found is None or found["kind"] != self.kind):
            raise InputError(
                f"{name} exists and is not an earlier output of this command; choose another path"
            )
        if not self.overwrite:
            raise InputError(f"{name} exists; give --overwrite to replace it")
        if found and (added := sorted(contents(self.fs, self.target).keys() - found["files"].keys())):
            raise InputError(f"{name} holds {added[0]}, which textsum did not write; move that away first")
