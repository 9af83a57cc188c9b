"""The file that a model goes to: checked before the work, and replaced in one step after it."""

import os
from pathlib import Path

from textsum_core.errors import InputError
from textsum_core.learned.model_file import is_model
from textsum_jobs.config import is_uri
from textsum_jobs.errors import RunError


class ModelOutput:
    def __init__(self, name: str, overwrite: bool) -> None:
        self._path = path = Path(name).expanduser().resolve()
        if is_uri(name):
            raise InputError(f"MODEL is a file on this machine, not a URI such as {name}")
        # Without MODEL, the last of PAIRS would be taken for it.
        if path.exists() and not (path.is_file() and is_model(path)):
            raise InputError(f"{name} exists and is not a model. The last argument names the file to write")
        if path.exists() and not overwrite:
            raise InputError(f"{name} exists; --overwrite replaces it")
        if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
            raise InputError(f"cannot write {name}: {path.parent} is not a writable folder")

    def write(self, content: bytes) -> None:
        draft = self._path.with_name(f".{self._path.name}.{os.getpid()}.tmp")
        try:
            draft.write_bytes(content)
            draft.replace(self._path)
        except OSError as error:
            draft.unlink(missing_ok=True)
            raise RunError(f"cannot write {self._path}: {error.strerror}") from None
