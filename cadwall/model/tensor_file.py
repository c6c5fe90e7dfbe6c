"""Files of tensors with a versioned JSON header: weights, checkpoints and caches. Loading one runs no code."""

import json
from pathlib import Path
from typing import Any

import safetensors
from safetensors.torch import save
from torch import Tensor

from cadwall.files import write_whole
from cadwall.messages.errors import ModelError
from cadwall.messages.message import Message
from cadwall.model.encoding import ENCODING_VERSION

FORMATS = {"weights": 2, "checkpoint": 2, "cache": 2}


def store(path: Path, kind: str, tensors: dict[str, Tensor], header: dict[str, Any]) -> None:
    stamped = json.dumps({"kind": kind, "format": FORMATS[kind], "encoding_version": ENCODING_VERSION, **header})
    write_whole(path, save({name: tensor.contiguous() for name, tensor in tensors.items()}, {"cadwall": stamped}))


def fetch(path: Path, kind: str) -> tuple[dict[str, Tensor], dict[str, Any]]:
    if not path.is_file():
        raise ModelError("model.missing", path=path, remedy=_remedy(kind))
    try:
        with safetensors.safe_open(path, framework="pt") as file:
            header = json.loads(file.metadata()["cadwall"])
            if header["kind"] != kind:
                raise ModelError("model.other_kind", path=path, found=header["kind"], kind=kind, remedy=_remedy(kind))
            if header["format"] > FORMATS[kind]:
                raise ModelError(
                    "model.newer_format", path=path, kind=kind, found=header["format"], known=FORMATS[kind]
                )
            header = _migrated(header)
            if header["encoding_version"] != ENCODING_VERSION:
                raise ModelError(
                    "model.other_encoding", path=path, found=header["encoding_version"], known=ENCODING_VERSION
                )
            # Copies: Windows cannot replace a file while a tensor still maps it.
            return {name: file.get_tensor(name).clone() for name in file.keys()}, header  # noqa: SIM118 (not a dict)
    except (OSError, safetensors.SafetensorError, KeyError, TypeError, ValueError) as error:
        raise damaged(path, kind) from error


def _migrated(header: dict[str, Any]) -> dict[str, Any]:
    """Format 1 knew one encoding, so it named none."""
    return {**header, "format": 2, "encoding_version": 1} if header["format"] == 1 else header


def damaged(path: Path, kind: str) -> ModelError:
    return ModelError("model.damaged", path=path, kind=kind, remedy=_remedy(kind))


def _remedy(kind: str) -> Message:
    return Message(f"instead_of.{kind}")
