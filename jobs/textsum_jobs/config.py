"""The TOML config file. One file serves every command: each takes the keys that it knows."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from textsum_core.errors import InputError
from textsum_core.resources import Resource, read_local
from textsum_core.settings import Section, resolve
from textsum_jobs.flags import FILE_SETTINGS

FORMAT_VERSION = 1
_ONE_WORD_PROPERTIES = ("master", "jars", "files", "archives", "speculation")


def is_uri(path: str) -> bool:
    return re.match(r"[A-Za-z][A-Za-z0-9+.-]+:/", path) is not None


class Config:
    def __init__(self, path: str) -> None:
        self.path = path
        self.lines = Resource(path, read_local(path)).lines()
        try:
            parsed = tomllib.loads("\n".join(self.lines) + "\n")
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{path} is not valid TOML: {error}") from None
        self.values: dict[str, Any] = {}
        for key, value in parsed.items():
            name = key.replace("-", "_")
            if name in self.values:
                raise InputError(f"{self.where(name)}: {name} is set twice")
            self.values[name] = self._beside_config(value) if name in FILE_SETTINGS else value
        # A line added at the end of a file lands in its last table, and Spark would accept any key.
        for key, value in spark.items() if isinstance(spark := self.values.get("spark"), dict) else ():
            if "." not in key and not isinstance(value, dict) and key not in _ONE_WORD_PROPERTIES:
                where = self.where("spark", key)
                raise InputError(f"{where}: {key} is no Spark property; move it above [spark]")
        if self.values.pop("format_version", FORMAT_VERSION) != FORMAT_VERSION:
            raise InputError(f"{self.where('format_version')}: this release reads version {FORMAT_VERSION}")

    def where(self, *keys: str) -> str:
        """The file's name, and the line that sets a key, or a key within the table that another opens."""
        place, start = self.path, 0
        for key in keys:
            sets_key = re.compile(rf"[\s\[\"']*{re.escape(key).replace('_', '[_-]')}[\"']?\s*[=.\]]")
            for index in range(start, len(self.lines)):
                if sets_key.match(self.lines[index]):
                    place, start = f"{self.path}, line {index + 1}", index
                    break
        return place

    def refuse_unknown(self, kinds: Iterable[type[Section]]) -> None:
        """Takes no more of `kinds` than it needs, as each may cost an import."""
        known: set[str] = set()
        for kind in kinds:
            known.update(kind.__struct_fields__)
            if self.values.keys() <= known:
                return
        name = next(name for name in self.values if name not in known)
        hint = "".join(f"; did you mean {likely!r}?" for likely in get_close_matches(name.lower(), known, 1))
        raise InputError(f"{self.where(name)}: unknown setting {name!r}{hint}")

    def _beside_config(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._beside_config(item) for item in value]
        if not isinstance(value, str) or is_uri(value):
            return value
        return str(Path(self.path).expanduser().absolute().parent / Path(value).expanduser())


def resolve_all(
    kinds: Sequence[type[Section]],
    flags: Mapping[str, Any],
    path: str | None,
    every_kind: Iterable[type[Section]],
) -> list[Section]:
    """One instance of each kind: flags over the config file over the defaults."""
    if path is None:
        return [resolve(kind, _part(kind, flags)) for kind in kinds]
    config = Config(path)
    config.refuse_unknown(kind for group in (kinds, every_kind) for kind in group)
    try:
        return [resolve(kind, _part(kind, config.values), _part(kind, flags)) for kind in kinds]
    except InputError as error:
        setting = re.match(r"bad setting ([\w.]+)", str(error))
        keys = setting[1].split(".") if setting else []
        if not keys or keys[0] in flags:
            raise
        keys += re.findall(r"unknown field `(.+)`", str(error))
        raise InputError(f"{config.where(*keys)}: {error}") from None


def _part(kind: type[Section], values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name in kind.__struct_fields__}
