"""What training and design ask of either kind of network."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

# One plan's arrays. Both kinds have `conditions` (2,) and, over its wall pixels:
# `target` (0 or 1) and `area` when training; `pinned` (-1, 0 or 1) and `noise_rows` when sampling.
Arrays = Mapping[str, NDArray]


class Network(nn.Module, ABC):
    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def adapt(self, plans: Sequence[Arrays]) -> None:  # noqa: B027 (optional)
        """Lets a new network take the scale of its inputs from the training plans."""

    def hidden_matrices(self) -> list[Tensor]:
        """The square matrices, all of one size, that Muon may train."""
        return []

    @abstractmethod
    def forward(self, plans: Sequence[Arrays]) -> Tensor:
        """The training loss. Draws from torch's global generator."""

    @abstractmethod
    def guess(self, plans: Sequence[Arrays]) -> Tensor:
        """(wall pixels of all plans,) 0 to 1: the answer of one pass, without sampling."""

    @abstractmethod
    def sample(self, plans: Sequence[Arrays], seed: int) -> Tensor:
        """(1 + samples, wall pixels of all plans) 0 to 1: the consensus, then each sample.

        A plan's noise is drawn on the CPU from the seed alone, so neither the device nor the batch changes it.
        """
