"""The model file: JSON that holds a network's weights and how it was trained, and nothing that runs."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np

from textsum_core.errors import InputError
from textsum_core.learned.network import CONTEXTS, EMBEDDING, HIDDEN, LEXICON_SIZE, Network
from textsum_core.resources import BUNDLED_MODELS, Resource, Resources

Target = Literal["summary", "keywords"]

FORMAT_VERSION = 1
CLAUSE_FEATURES, PHRASE_FEATURES = 64, 24
_DECIMALS = 5
_SHARED = {"hidden_bias": (HIDDEN,), "output": (HIDDEN,), "output_bias": (1,)}
SHAPES: dict[Target, dict[str, tuple[int, ...]]] = {
    "summary": {
        "hidden": (HIDDEN, CLAUSE_FEATURES),
        "context": (HIDDEN, CONTEXTS * HIDDEN),
        "context_bias": (HIDDEN,),
        "endings": (LEXICON_SIZE,),
        **_SHARED,
    },
    "keywords": {
        "hidden": (HIDDEN, PHRASE_FEATURES + EMBEDDING),
        "embeddings": (LEXICON_SIZE, EMBEDDING),
        **_SHARED,
    },
}


class _Header(msgspec.Struct):
    format: Literal["textsum-model"]
    format_version: int


class _File(_Header):
    target: Target
    training: dict[str, Any]
    weights: dict[str, list[float]]


def encode(target: Target, network: Network, training: dict[str, Any]) -> bytes:
    weights = {
        name: np.round(getattr(network, name).astype(float), _DECIMALS).ravel().tolist()
        for name in SHAPES[target]
    }
    return msgspec.json.encode(_File("textsum-model", FORMAT_VERSION, target, training, weights)) + b"\n"


@lru_cache(maxsize=4)
def decode(file: Resource) -> tuple[Target, Network]:
    try:
        version = msgspec.json.decode(file.content, type=_Header).format_version
        if version != FORMAT_VERSION:
            raise InputError(
                f"{file.name} is a model of format {version}; this release reads {FORMAT_VERSION}"
            )
        model = msgspec.json.decode(file.content, type=_File)
        shapes = SHAPES[model.target].items()
        weights = {name: np.array(model.weights[name], np.float32).reshape(shape) for name, shape in shapes}
    except InputError:
        raise
    except (msgspec.DecodeError, KeyError, ValueError) as error:
        raise InputError(f"{file.name} is not a model from `textsum train`: {error}") from None
    return model.target, Network(**weights)


def is_model(path: Path) -> bool:
    """Of any version. Reads only the start, as the file may be a whole corpus."""
    with path.open("rb") as file:
        return b'"textsum-model"' in file.read(100)


@cache
def bundled(target: Target) -> Network:
    path = BUNDLED_MODELS / f"{target}.json"
    return decode(Resource(path.name, path.read_bytes()))[1]


def network_for(target: Target, resources: Resources) -> Network:
    """The user's model for this target, or else the bundled one."""
    given = [network for kind, network in map(decode, resources.models) if kind == target]
    if len(given) > 1:
        raise InputError(f"--model names {len(given)} {target} models; give one")
    return given[0] if given else bundled(target)
