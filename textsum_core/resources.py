"""The files that settings name, held as bytes so that they can travel to executors."""

import hashlib
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import msgspec

from textsum_core.errors import InputError
from textsum_core.settings import Settings

BUNDLED_MODELS = Path(__file__).parent / "learned" / "models"


class Resource(msgspec.Struct, frozen=True):
    """A file's content, and its name for error messages."""

    name: str
    content: bytes

    def lines(self) -> list[str]:
        """The file as UTF-8 text, with or without a BOM."""
        try:
            return self.content.decode("utf-8-sig").splitlines()
        except UnicodeDecodeError as error:
            line = self.content.count(b"\n", 0, error.start) + 1
            raise InputError(f"{self.name}, line {line}: not UTF-8; save the file as UTF-8") from None


def read_local(path: str) -> bytes:
    try:
        return Path(path).expanduser().read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def package_folder(name: str) -> Path:
    """Found without an import, which for either segmenter is slow and sets up shared state."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {name!r}")
    return Path(spec.origin).parent


class Resources(msgspec.Struct, frozen=True):
    user_dict: Resource | None = None
    stop_words: Resource | None = None
    vectors: Resource | None = None
    models: tuple[Resource, ...] = ()

    @classmethod
    def load(cls, settings: Settings, read: Callable[[str], bytes] = read_local) -> "Resources":
        def optional(path: str | None) -> Resource | None:
            return None if path is None else Resource(path, read(path))

        return cls(
            user_dict=optional(settings.user_dict),
            stop_words=optional(settings.stop_words),
            vectors=optional(settings.vectors),
            models=tuple(Resource(path, read(path)) for path in settings.model),
        )

    def hashes(self) -> dict[str, str]:
        """SHA-256 of each file that can move a result, the bundled models included."""
        files = {"user_dict": self.user_dict, "stop_words": self.stop_words, "vectors": self.vectors}
        files |= {f"model_{number}": model for number, model in enumerate(self.models, 1)}
        contents = {role: file.content for role, file in files.items() if file is not None}
        contents |= {f"bundled_{path.stem}": path.read_bytes() for path in sorted(BUNDLED_MODELS.glob("*"))}
        return {role: hashlib.sha256(content).hexdigest() for role, content in contents.items()}
