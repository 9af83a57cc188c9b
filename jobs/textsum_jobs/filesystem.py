"""Files through Hadoop's FileSystem, so that file://, hdfs:// and s3a:// take the same code.

Paths are strings. Those that come back are qualified, as in file:/data/out, and never percent-encoded.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from py4j.protocol import Py4JJavaError
from pyspark.sql import DataFrameReader, SparkSession

from textsum_core.errors import InputError
from textsum_core.resources import read_local
from textsum_jobs.config import is_uri
from textsum_jobs.errors import RunError


class Entry(NamedTuple):
    """A file or folder. `modified` is in milliseconds since 1970."""

    path: str
    size: int
    modified: int
    is_folder: bool = False

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


def shown(path: str) -> str:
    """A path as its user would write it."""
    return re.sub("^file:/+", "/", path)


def literal_reader(spark: SparkSession) -> DataFrameReader:
    """A reader that takes paths as they are: it expands no glob, and makes no column of a folder's name."""
    return spark.read.options(__globPaths__="false", recursiveFileLookup="true")


def is_hidden(name: str) -> bool:
    """Spark's rule for what a table's folder may hold besides data."""
    return name.startswith(".") or (name.startswith("_") and "=" not in name)


def is_within(path: str, folder: str) -> bool:
    return f"{path}/".startswith(folder.rstrip("/") + "/")


@contextmanager
def _naming(action: str, path: str, kind: type[Exception] = RunError) -> Iterator[None]:
    try:
        yield
    except Py4JJavaError as error:
        raise kind(f"cannot {action} {shown(path)}: {error.java_exception.getMessage()}") from error


class FileSystem:
    def __init__(self, spark: SparkSession) -> None:
        jvm: Any = spark.sparkContext._jvm
        self.jvm = jvm
        self.conf: Any = spark.sparkContext._jsc.hadoopConfiguration()
        self._path_class = self.jvm.org.apache.hadoop.fs.Path
        self._to_entries = _Entries(spark.sparkContext._gateway)
        self._systems: dict[str, Any] = {}
        self._default_is_local = self.conf.get("fs.defaultFS", "file:").startswith("file:")

    def locate(self, path: str) -> tuple[Any, Any]:
        """Hadoop's FileSystem and Path objects."""
        located = self._path_class(path)
        root = match[0] if (match := re.match(r"[^/]+:(//[^/]*)?", path)) else ""
        if root not in self._systems:
            system = self._systems[root] = located.getFileSystem(self.conf)
            if system.getUri().getScheme() == "file":
                # Local .crc files go stale when another tool replaces a file, and break names with a colon.
                system.setVerifyChecksum(False)
                system.setWriteChecksum(False)
        return self._systems[root], located

    def qualified(self, path: str) -> str:
        """The one full spelling of a path that a user gave, with local links followed."""
        if not path:
            raise InputError("a path is empty")
        if not is_uri(path) and self._default_is_local:
            path = f"file:{Path(path).expanduser().resolve()}"
        with _naming("reach", path, InputError):
            system, located = self.locate(path)
            path = system.makeQualified(located).toString()
        return f"file:{Path(shown(path)).resolve()}" if path.startswith("file:") else path

    def exists(self, path: str) -> bool:
        with _naming("reach", path):
            system, located = self.locate(path)
            return bool(system.exists(located))

    def entry(self, path: str) -> Entry | None:
        if not self.exists(path):
            return None
        system, located = self.locate(path)
        status = system.getFileStatus(located)
        return Entry(
            status.getPath().toString(), status.getLen(), status.getModificationTime(), status.isDirectory()
        )

    def glob(self, pattern: str) -> list[Entry]:
        with _naming("expand", pattern, InputError):
            system, located = self.locate(pattern)
            statuses = system.globStatus(located)
            return [] if statuses is None else self._to_entries(statuses)

    def children(self, folder: str) -> list[Entry]:
        """What a folder holds, hidden names included, in order of name."""
        with _naming("list", folder):
            system, located = self.locate(folder)
            entries = self._to_entries(system.listStatus(located))
        if folder.startswith("file:"):
            _refuse_unlisted(Path(shown(folder)), {entry.name for entry in entries})
        return entries

    def walk(self, folder: str, skip: Callable[[str], bool] = is_hidden) -> list[Entry]:
        """Every file below a folder, leaving out the files and folders whose name `skip` accepts."""
        files = []
        for entry in self.children(folder):
            if not skip(entry.name):
                files += self.walk(entry.path, skip) if entry.is_folder else [entry]
        return files

    def read(self, path: str, start: int = 0) -> bytes:
        with _naming("read", path, InputError):
            system, located = self.locate(path)
            stream = system.open(located)
            try:
                if start:
                    stream.seek(start)
                return b"".join(iter(lambda: bytes(stream.readNBytes(1 << 24)), b""))
            finally:
                stream.close()

    def read_resource(self, path: str) -> bytes:
        """A dictionary, stop list or model: a URI, or else a file on the driver's own disk."""
        return self.read(path) if is_uri(path) else read_local(path)

    def write(self, path: str, content: bytes, overwrite: bool = True) -> None:
        """Write a small file, making its folder. Not atomic."""
        with _naming("write", path):
            system, located = self.locate(path)
            stream = system.create(located, overwrite)
            try:
                stream.write(content)
            finally:
                stream.close()

    def make_folder(self, path: str) -> None:
        with _naming("create", path):
            system, located = self.locate(path)
            if not system.mkdirs(located):
                raise RunError(f"cannot create {shown(path)}; check the permissions of its folder")

    def rename(self, source: str, target: str) -> None:
        """Refuses a target that exists, inside which Hadoop would put the source."""
        with _naming("move", source):
            system, located = self.locate(source)
            if self.exists(target) or not system.rename(located, self._path_class(target)):
                raise RunError(f"cannot move {shown(source)} to {shown(target)}")

    def delete(self, path: str) -> None:
        """Delete a file, or a folder with all that it holds, if it exists."""
        with _naming("delete", path):
            system, located = self.locate(path)
            if not system.delete(located, True) and system.exists(located):
                raise RunError(f"cannot delete {shown(path)}")


class _Entries:
    """Fetches a listing a field at a time: a call into the JVM for each file would take far longer."""

    def __init__(self, gateway: Any) -> None:
        jvm = gateway.jvm
        commons = jvm.org.apache.commons
        iterators = commons.collections4.IteratorUtils
        self._iterate, self._to_list = iterators.arrayIterator, iterators.toList
        self._join = commons.lang3.StringUtils.join
        self._map = commons.collections4.CollectionUtils.collect
        invoke, status = jvm.java.lang.invoke, jvm.org.apache.hadoop.fs.FileStatus._java_lang_class
        lookup, transformer = (
            invoke.MethodHandles.publicLookup(),
            commons.collections4.Transformer._java_lang_class,
        )
        no_arguments = gateway.new_array(jvm.java.lang.Class, 0)
        # FileStatus's own methods, as a file system's subclass of it may be private.
        self._getters = [
            invoke.MethodHandleProxies.asInterfaceInstance(
                transformer, lookup.unreflect(status.getMethod(name, no_arguments))
            )
            for name in ("getPath", "getLen", "getModificationTime", "isDirectory")
        ]

    def __call__(self, statuses: Any) -> list[Entry]:
        listed = self._to_list(self._iterate(statuses))
        fields = [self._join(self._map(listed, getter), "\0").split("\0") for getter in self._getters]
        return sorted(
            Entry(path, int(size), int(modified), is_folder == "true")
            for path, size, modified, is_folder in zip(*fields, strict=True)
            if path
        )


def _refuse_unlisted(folder: Path, listed: set[str]) -> None:
    """Hadoop's local listing silently leaves out broken links, and names that Java's locale cannot spell."""
    for path in folder.iterdir() if folder.is_dir() else ():
        if path.name in listed or is_hidden(path.name):
            continue
        if path.is_symlink() and not path.exists():
            raise RunError(f"{path} is a broken link")
        if not path.name.isascii() and os.path.lexists(path):
            raise RunError(
                f"Java cannot see {path}; its name must be UTF-8, as must the locale (LC_ALL=C.UTF-8)"
            )
