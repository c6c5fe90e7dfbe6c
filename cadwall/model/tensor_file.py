"""Files of tensors with a versioned JSON header: weights, checkpoints and caches. Loading one runs no code."""

import json
from pathlib import Path
from typing import Any

import safetensors
from safetensors.torch import save
from torch import Tensor

from cadwall.files import written_whole
from cadwall.messages.errors import ModelError
from cadwall.model.encoding import ENCODING_VERSION

FORMATS = {"weights": 2, "checkpoint": 2, "cache": 2}
_REMEDIES = {
    "weights": "Give a model.safetensors that `cadwall train` wrote.",
    "checkpoint": "Restore it from a copy, or train into a new folder.",
    "cache": "Delete it and prepare the data again.",
}


def store(path: Path, kind: str, tensors: dict[str, Tensor], header: dict[str, Any]) -> None:
    stamped = json.dumps({"kind": kind, "format": FORMATS[kind], "encoding_version": ENCODING_VERSION, **header})
    with written_whole(path) as scratch:
        scratch.write_bytes(save({name: tensor.contiguous() for name, tensor in tensors.items()}, {"cadwall": stamped}))


def fetch(path: Path, kind: str) -> tuple[dict[str, Tensor], dict[str, Any]]:
    if not path.is_file():
        raise ModelError(f"{path}: no such file. {_REMEDIES[kind]}")
    try:
        with safetensors.safe_open(path, framework="pt") as file:
            header = json.loads(file.metadata()["cadwall"])
            if header["kind"] != kind:
                raise ModelError(f"{path}: is a {header['kind']} file, not a {kind} file. {_REMEDIES[kind]}")
            if header["format"] > FORMATS[kind]:
                raise ModelError(
                    f"{path}: has {kind} format {header['format']}, newer than this cadwall reads "
                    f"({FORMATS[kind]}). Upgrade cadwall."
                )
            header = _migrated(header)
            if header["encoding_version"] != ENCODING_VERSION:
                raise ModelError(
                    f"{path}: is for version {header['encoding_version']} of the model's channels, and this cadwall "
                    f"makes version {ENCODING_VERSION}. Upgrade cadwall."
                )
            return {name: file.get_tensor(name) for name in file.keys()}, header  # noqa: SIM118 (not a dict)
    except (OSError, safetensors.SafetensorError, KeyError, TypeError, ValueError) as error:
        raise damaged(path, kind) from error


def _migrated(header: dict[str, Any]) -> dict[str, Any]:
    """Format 1 knew one encoding, so it named none."""
    return {**header, "format": 2, "encoding_version": 1} if header["format"] == 1 else header


def damaged(path: Path, kind: str) -> ModelError:
    return ModelError(f"{path}: is damaged, or is not a cadwall {kind} file. {_REMEDIES[kind]}")
