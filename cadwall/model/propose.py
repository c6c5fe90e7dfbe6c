"""A plan to the model's proposal for it.

The three steps are apart so that CPU workers can prepare and finish while one process holds the GPU.
Only `sample` needs torch.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from cadwall.building.architecture import Plan
from cadwall.building.conditions import Conditions
from cadwall.building.layout import Pins, Proposal
from cadwall.model.channels.encode import encode
from cadwall.model.channels.wall_graph import Channels
from cadwall.model.channels.wall_pixels import WallPixels
from cadwall.model.settings import Settings
from cadwall.model.vectorize import Vectorizer

if TYPE_CHECKING:
    from cadwall.model.weights import Model

NO_PINS = Pins()


@dataclass(frozen=True, eq=False)
class Request:
    channels: Channels
    pixels: WallPixels
    vectorizer: Vectorizer
    threshold: float
    steered: bool  # by pins, which need not be symmetric


def propose(plan: Plan, conditions: Conditions, model: "Model", seed: int = 0, pins: Pins = NO_PINS) -> Proposal:
    request = prepare(plan, conditions, pins, model.settings)
    return finish(request, sample(model, [request], seed)[0])


def prepare(plan: Plan, conditions: Conditions, pins: Pins, settings: Settings) -> Request:
    channels, pixels = encode(plan, conditions, settings)
    vectorizer = Vectorizer(plan, pixels, pins, settings.threshold)
    channels |= {"pinned": vectorizer.pinned, "noise_rows": pixels.noise_rows()}
    return Request(channels, pixels, vectorizer, settings.threshold, pins != NO_PINS)


def sample(model: "Model", requests: Sequence[Request], seed: int) -> list[NDArray[np.float32]]:
    """For each request, (1 + samples, pixels): the consensus, then each sample."""
    import torch

    with torch.inference_mode():
        sampled = model.network.sample([request.channels for request in requests], seed).cpu().numpy()
    return np.split(sampled, np.cumsum([len(request.pixels.piece) for request in requests])[:-1], axis=1)


def finish(request: Request, sampled: NDArray[np.float32]) -> Proposal:
    scores = sampled.astype(np.float64)
    if not request.steered:
        scores = request.pixels.symmetrised(scores)
    return Proposal(request.pixels.lines, scores[0], scores[1:], request.threshold, request.vectorizer)
