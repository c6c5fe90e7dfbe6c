"""A trained model, and its file."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path

import torch

from cadwall.messages.errors import ModelError, SettingsError
from cadwall.model.networks.graph_diffusion import GraphDiffusion
from cadwall.model.networks.network import Network
from cadwall.model.networks.paper_diffusion import PaperDiffusion
from cadwall.model.settings import ModelSettings, PaperSettings, settings_from_table
from cadwall.model.shipped import SHIPPED_WEIGHTS
from cadwall.model.tensor_file import damaged, fetch, store


@dataclass(frozen=True)
class Model:
    settings: ModelSettings
    network: Network

    @property
    def device(self) -> torch.device:
        return self.network.device


def build_network(settings: ModelSettings) -> Network:
    return PaperDiffusion(settings) if isinstance(settings, PaperSettings) else GraphDiffusion(settings)


def choose_device(name: str) -> torch.device:
    """`auto` is CUDA where there is one, and otherwise the CPU."""
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if name not in ("cpu", "cuda", "mps"):
        raise ModelError("model.unknown_device", name=name)
    if not getattr(torch, name).is_available():
        raise ModelError("model.absent_device", name=name.upper())
    return torch.device(name)


def save_model(model: Model, path: Path) -> None:
    store(path, "weights", model.network.state_dict(), {"settings": dataclasses.asdict(model.settings)})


def load_model(path: Path | str | None = None, device: str = "auto") -> Model:
    """The model in a weights file, or the shipped one, ready to sample."""
    chosen, path = choose_device(device), Path(path or SHIPPED_WEIGHTS)
    tensors, header = fetch(path, "weights")
    try:
        settings = settings_from_table(header["settings"])
        network = build_network(settings)
        network.load_state_dict(tensors)
    except (KeyError, SettingsError, RuntimeError) as error:
        raise damaged(path, "weights") from error
    if not all(tensor.isfinite().all() for tensor in tensors.values()):
        raise damaged(path, "weights")
    return Model(settings, network.to(chosen).eval())
