"""_manifest.json: what an output folder holds, and what it was made from."""

import hashlib
import json
import platform
from collections.abc import Iterable
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from textsum_core.errors import InputError

NAME = "_manifest.json"
FORMAT_VERSION = 1
SUMMARIES = "summaries"  # The `kind` of the main job's output.
_LIBRARIES = ("textsum", "rjieba", "jieba", "opencc", "selectolax", "numpy", "numba")

Manifest = dict[str, Any]


def encode(kind: str, content: Manifest) -> bytes:
    created = datetime.now(UTC).isoformat(timespec="seconds")
    header = {"format_version": FORMAT_VERSION, "producer": "textsum", "kind": kind, "created": created}
    return json.dumps(header | content, ensure_ascii=False, indent=2).encode() + b"\n"


def decode(content: bytes, folder: str) -> Manifest | None:
    """The manifest, or None if textsum did not write it."""
    try:
        manifest = json.loads(content)
    except ValueError:
        return None
    if not isinstance(manifest, dict) or manifest.get("producer") != "textsum":
        return None
    if manifest.get("format_version") != FORMAT_VERSION:
        raise InputError(f"{folder} was written by a later textsum; this one reads format {FORMAT_VERSION}")
    return manifest


def versions(spark_version: str) -> dict[str, str]:
    libraries = {name: version(name) for name in _LIBRARIES}
    return libraries | {"spark": spark_version, "python": platform.python_version()}


def describe_input(files: Iterable[tuple[str, int, int, bool]], root: str = "") -> dict[str, Any]:
    """The files' names, sizes and times, and their fingerprint. Names within `root` are relative to it."""
    prefix = root.rstrip("/") + "/" if root else ""
    listed = [
        {"path": path.removeprefix(prefix), "size": size, "modified": modified}
        for path, size, modified, _ in sorted(files)
    ]
    return {
        "root": root,
        "fingerprint": hashlib.sha256(json.dumps(listed).encode()).hexdigest(),
        "files": listed,
    }
