"""Examples to a cache of arrays."""

import zlib
from collections.abc import Sequence

import numpy as np
from tqdm import tqdm

from cadwall.messages.message import Message
from cadwall.model.channels.encode import encode
from cadwall.model.networks.network import Arrays
from cadwall.recognise.floor.work_out import work_out
from cadwall.train.augment import vary
from cadwall.train.cache import Cache, encoding_of
from cadwall.train.examples import Example
from cadwall.train.recipe import Recipe


def prepare_cache(training: Sequence[Example], validation: Sequence[Example], recipe: Recipe, source: str) -> Cache:
    def encoded(example: Example) -> Arrays:
        return encode(work_out(example.architecture), example.conditions, recipe.model, example.layout)[0]

    def variants(example: Example) -> list[Arrays]:
        random = np.random.default_rng((recipe.training.seed, zlib.crc32(example.name.encode())))
        return [encoded(example), *(encoded(vary(example, random)) for _ in range(recipe.data.variants - 1))]

    return Cache(
        training=[
            variants(example)
            for example in tqdm(training, Message("progress.preparing"), unit=Message("progress.plan"), disable=None)
        ],
        validation=[encoded(example) for example in validation],
        training_names=[example.name for example in training],
        validation_names=[example.name for example in validation],
        encoding=encoding_of(recipe.model),
        source=source,
    )
