"""Which files an input names, and their formats."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from textsum_core.errors import InputError
from textsum_jobs.filesystem import Entry, FileSystem, is_hidden, shown
from textsum_jobs.settings import FileFormat

_FORMATS: dict[str, FileFormat] = {
    "parquet": "parquet",
    "jsonl": "jsonl",
    "ndjson": "jsonl",
    "json": "jsonl",
    "csv": "csv",
    "tsv": "tsv",
    "tab": "tsv",
    "txt": "txt",
}
_EXTENSION = re.compile(r"\.(\w+)(\.gz|\.bz2)?$", re.IGNORECASE)
# What lies beside data without being data: notes, checksums, markers, and uploads under a temporary name.
_NOT_DATA = re.compile(
    r"(readme|license)(\.\w+)?|thumbs\.db|desktop\.ini|~\$.*|.*_\$folder\$"
    r"|.*\.(crc|md5|sha\d+|done|log|tmp|part|partial|inprogress|_copying_)",
    re.IGNORECASE,
)


class Input(NamedTuple):
    """What a path or glob matched, and the data files at or below those."""

    roots: list[str]
    files: list[Entry]


def data_files(fs: FileSystem, folder: str) -> list[Entry]:
    """The data files below a folder, in order of path."""
    files = []
    for entry in fs.children(folder):
        if entry.is_folder:
            files += [] if is_hidden(entry.name) else data_files(fs, entry.path)
        elif _is_data(entry):
            files.append(entry)
    return files


def find_input(fs: FileSystem, path: str) -> Input:
    """A path that exists is taken literally, even if it holds a glob's characters."""
    qualified = fs.qualified(path)
    if literal := fs.entry(qualified):
        roots = [literal]
    else:
        matches = fs.glob(qualified) if re.search(r"[*?\[{]", path) else []
        roots = [
            entry for entry in matches if (not is_hidden(entry.name) if entry.is_folder else _is_data(entry))
        ]
    if not roots:
        raise InputError(
            f"{path} does not exist" if not re.search(r"[*?]", path) else f"nothing matches {path}"
        )
    files = {file for root in roots for file in (data_files(fs, root.path) if root.is_folder else [root])}
    if not files:
        raise InputError(f"{path} holds no data files")
    return Input([root.path for root in roots], sorted(files))


def _is_data(file: Entry) -> bool:
    if file.name.startswith("_") and file.name.lower().endswith(".txt") and file.size:
        return not _NOT_DATA.fullmatch(
            file.name[1:]
        )  # An article whose id starts so: refused below, not lost.
    return not is_hidden(file.name) and not _NOT_DATA.fullmatch(file.name)


def by_format(files: Sequence[Entry], chosen: FileFormat | None) -> dict[FileFormat, list[Entry]]:
    """A name that tells no format is taken for Parquet, which Hive writes without an extension."""
    groups: dict[FileFormat, list[Entry]] = {}
    for file in files:
        if is_hidden(file.name):
            raise InputError(
                f"{shown(file.path)}: Spark reads no file whose name starts with _ or .; rename it"
            )
        extension = _EXTENSION.search(file.name)
        named = _FORMATS.get(extension[1].lower()) if extension else None
        groups.setdefault(chosen or named or "parquet", []).append(file)
    if "txt" in groups and len(groups) > 1:
        other = next(group[0] for name, group in groups.items() if name != "txt")
        raise InputError(
            f"the input mixes .txt files, such as {shown(groups['txt'][0].path)}, with others, such as "
            f"{other.name}; choose with a quoted glob"
        )
    return groups


def stem(path: str) -> str:
    return _EXTENSION.sub("", path.rpartition("/")[2])


def partition_folders(files: Sequence[Entry]) -> dict[str, dict[str, str | None]]:
    """For each KEY of the folders KEY=VALUE above the files: each VALUE as spelt there, and what it means."""
    keys: dict[str, dict[str, str | None]] = {}
    for folder in {file.path.rpartition("/")[0] for file in files}:
        for key, value in re.findall(r"/([^/=]+)=([^/]*)", folder):
            keys.setdefault(key, {})[value] = (
                None if value == "__HIVE_DEFAULT_PARTITION__" else unquote(value)
            )
    return keys
