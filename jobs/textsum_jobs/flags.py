"""Command-line flags, made from the fields of a settings class that have a description."""

import argparse
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec

from textsum_core.settings import Section

# Settings that name a file; a config file gives them relative to itself.
FILE_SETTINGS = ("user_dict", "stop_words", "vectors", "model")
_PREFIX = "setting:"


def add_flags(parser: argparse.ArgumentParser, kind: type[Section]) -> None:
    group = parser.add_argument_group((kind.__doc__ or "").partition(".")[0].lower())
    for field in msgspec.structs.fields(kind):
        notes = getattr(field.type, "__metadata__", ())
        description = next((note.description for note in notes if note.description), None)
        if description:
            options = _options(field, description)
            group.add_argument("--" + field.name.replace("_", "-"), dest=_PREFIX + field.name, **options)


def given(parsed: argparse.Namespace) -> dict[str, Any]:
    """The settings that the command line gave."""
    flags = vars(parsed).items()
    return {
        name.removeprefix(_PREFIX): value
        for name, value in flags
        if name.startswith(_PREFIX) and value is not None
    }


def _options(field: msgspec.structs.FieldInfo, description: str) -> dict[str, Any]:
    value_type = _unwrapped(field.type)
    options: dict[str, Any] = {}
    default = field.default
    if value_type is bool:
        return {"action": argparse.BooleanOptionalAction, "help": description.replace("%", "%%")}
    if get_origin(value_type) is tuple:
        value_type = _unwrapped(get_args(value_type)[0])
        options["action"] = "append"
        default = ", ".join(map(str, default)) or None
    if get_origin(value_type) is Literal:
        description += ": " + ", ".join(get_args(value_type))
        options["metavar"] = "NAME"
    elif value_type in (int, float):
        options |= {"type": value_type, "metavar": "N" if value_type is int else "X"}
    else:
        options["metavar"] = "FILE" if field.name in FILE_SETTINGS else field.name.split("_")[-1].upper()
    if "action" in options:
        description += "; repeatable"
    if default is not None:
        description += f" (default: {default})"
    return options | {"help": description.replace("%", "%%")}


def _unwrapped(annotation: Any) -> Any:
    """The type without its constraints and without `| None`."""
    if get_origin(annotation) in (Annotated, Union, UnionType):
        return _unwrapped(next(part for part in get_args(annotation) if part is not NoneType))
    return annotation
