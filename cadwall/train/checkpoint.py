"""Everything that a checkpoint holds."""

import copy
from dataclasses import dataclass, field
from pathlib import Path

import torch
from torch import nn

from cadwall.model.networks.network import Network
from cadwall.model.tensor_file import damaged, fetch, store
from cadwall.train.muon import Muon
from cadwall.train.recipe import LoopSettings

Record = dict[str, float]


@dataclass(eq=False)
class TrainingState:
    network: Network
    average: Network  # the exponential moving average of `network`
    best: Network  # `average` at its best validation
    optimizers: list[torch.optim.Optimizer]
    epoch: int = 0
    seconds: float = 0.0
    history: list[Record] = field(default_factory=list)

    @classmethod
    def start(cls, network: Network, settings: LoopSettings) -> "TrainingState":
        average, best = (copy.deepcopy(network).eval() for _ in range(2))
        return cls(network.train(), average, best, _optimizers(network, settings))

    def save(self, path: Path) -> None:
        tensors = self._networks().state_dict()
        for number, optimizer in enumerate(self.optimizers):
            for index, moments in optimizer.state_dict()["state"].items():
                tensors |= {f"optimizer.{number}.{index}.{name}": moment for name, moment in moments.items()}
        store(path, "checkpoint", tensors, {"epoch": self.epoch, "seconds": self.seconds, "history": self.history})

    def restore(self, path: Path) -> None:
        tensors, header = fetch(path, "checkpoint")
        moments: list[dict[int, dict[str, torch.Tensor]]] = [{} for _ in self.optimizers]
        try:
            for key in [key for key in tensors if key.startswith("optimizer.")]:
                _, number, index, name = key.split(".")
                moments[int(number)].setdefault(int(index), {})[name] = tensors.pop(key)
            self._networks().load_state_dict(tensors)
            for optimizer, own in zip(self.optimizers, moments, strict=True):
                optimizer.load_state_dict({**optimizer.state_dict(), "state": own})
            self.epoch, self.seconds, self.history = header["epoch"], header["seconds"], header["history"]
        except (LookupError, ValueError, RuntimeError) as error:
            raise damaged(path, "checkpoint") from error

    def _networks(self) -> nn.Module:
        return nn.ModuleDict({"network": self.network, "average": self.average, "best": self.best})


def _optimizers(network: Network, settings: LoopSettings) -> list[torch.optim.Optimizer]:
    """Muon takes the hidden square matrices, if the recipe asks for it, and AdamW the rest."""
    hidden = network.hidden_matrices() if settings.optimizer == "muon" else []
    taken = set(map(id, hidden))
    rest = [weights for weights in network.parameters() if id(weights) not in taken]
    groups = [
        {"params": [weights for weights in rest if weights.ndim > 1], "weight_decay": settings.weight_decay},
        {"params": [weights for weights in rest if weights.ndim <= 1], "weight_decay": 0.0},
    ]
    adamw = torch.optim.AdamW(groups, settings.learning_rate, betas=(0.9, 0.99), fused=True)
    return [adamw, Muon(hidden, settings.learning_rate, settings.weight_decay)] if hidden else [adamw]
