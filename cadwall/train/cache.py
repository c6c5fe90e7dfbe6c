"""Prepared training data: plain arrays, so that the loop needs no CAD or GIS library and never waits."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import torch
from numpy.typing import NDArray

from cadwall.model.networks.network import Arrays
from cadwall.model.settings import ModelSettings, PaperSettings
from cadwall.model.tensor_file import fetch, store


@dataclass(frozen=True, eq=False)
class Cache:
    training: list[list[Arrays]]  # each plan's variants
    validation: list[Arrays]
    training_names: list[str]
    validation_names: list[str]
    encoding: str
    source: str  # a hash of the files that it was made from


def encoding_of(settings: ModelSettings) -> str:
    """Models with the same encoding can share a cache."""
    if isinstance(settings, PaperSettings):
        return f"paper at {settings.image_width_px} x {settings.image_height_px}"
    return settings.kind


def save_cache(cache: Cache, path: Path) -> None:
    tensors = {
        f"{row}/{variant}/{name}": torch.from_numpy(array)
        for row, variants in enumerate([*cache.training, cache.validation])
        for variant, arrays in enumerate(variants)
        for name, array in arrays.items()
    }
    header = {key: getattr(cache, key) for key in ("training_names", "validation_names", "encoding", "source")}
    store(path, "cache", tensors, header)


def load_cache(path: Path) -> Cache:
    tensors, header = fetch(path, "cache")
    rows: list[dict[int, dict[str, NDArray]]] = [defaultdict(dict) for _ in range(len(header["training_names"]) + 1)]
    for key, tensor in tensors.items():
        row, variant, name = key.split("/")
        rows[int(row)][int(variant)][name] = tensor.numpy()
    plans: list[list[Arrays]] = [[row[variant] for variant in sorted(row)] for row in rows]
    names = header["training_names"], header["validation_names"]
    return Cache(plans[:-1], plans[-1], *names, header["encoding"], header["source"])
