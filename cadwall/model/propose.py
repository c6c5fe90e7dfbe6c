"""A plan to the model's proposal for it.

The three steps are apart so that CPU workers can prepare and finish while one process holds the GPU.
Only `sample` needs torch.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from cadwall.building.conditions import Conditions
from cadwall.building.layout import Layout, Pins
from cadwall.building.plan import Plan
from cadwall.geometry.vectors import Floats
from cadwall.model.channels.encode import encode
from cadwall.model.channels.wall_graph import Channels
from cadwall.model.channels.wall_pixels import WallPixels
from cadwall.model.settings import ModelSettings
from cadwall.model.vectorize import Vectorizer

if TYPE_CHECKING:
    from cadwall.model.weights import Model

NO_PINS = Pins()


@dataclass(frozen=True, eq=False)
class Request:
    channels: Channels
    vectorizer: Vectorizer
    threshold: float


@dataclass(frozen=True, eq=False)
class Proposal:
    """The model's opinion of each wall pixel of a plan."""

    vectorizer: Vectorizer  # for the plan and its pins
    likelihood: Floats  # (pixels,) 0 to 1: the samples' consensus
    samples: Floats  # (samples, pixels) near 0 or 1: single samples
    threshold: float

    @property
    def pixels(self) -> WallPixels:
        return self.vectorizer.pixels

    def layout(self, scores: Floats) -> Layout:
        """Buildable walls where the likelihood, or a sample, is above the threshold."""
        return self.vectorizer.layout(scores > self.threshold)

    def consensus(self) -> Layout:
        return self.layout(self.likelihood)


def propose(plan: Plan, conditions: Conditions, model: "Model", seed: int = 0, pins: Pins = NO_PINS) -> Proposal:
    request = prepare(plan, conditions, pins, model.settings)
    return finish(request, sample(model, [request], seed)[0])


def prepare(plan: Plan, conditions: Conditions, pins: Pins, settings: ModelSettings) -> Request:
    channels, pixels = encode(plan, conditions, settings)
    vectorizer = Vectorizer(plan, pixels, pins)
    channels |= {"pinned": vectorizer.pinned, "noise_rows": pixels.noise_rows()}
    return Request(channels, vectorizer, settings.threshold)


def sample(model: "Model", requests: Sequence[Request], seed: int) -> list[NDArray[np.float32]]:
    """For each request, (1 + samples, pixels): the consensus, then each sample."""
    import torch

    with torch.inference_mode():
        sampled = model.network.sample([request.channels for request in requests], seed).cpu().numpy()
    return np.split(sampled, np.cumsum([len(request.vectorizer.pinned) for request in requests])[:-1], axis=1)


def finish(request: Request, sampled: NDArray[np.float32]) -> Proposal:
    scores = sampled.astype(np.float64)
    pins = request.vectorizer.pins
    if not pins.keep and not pins.avoid:  # pins need not be symmetric
        scores = request.vectorizer.pixels.symmetrised(scores)
    return Proposal(request.vectorizer, scores[0], scores[1:], request.threshold)
