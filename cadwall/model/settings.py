"""The settings of the two kinds of model. They are stored in the weights file."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from cadwall.messages.errors import SettingsError
from cadwall.model.settings_table import Range, from_table

Width = Annotated[int, Range(4, 1024)]
Count = Annotated[int, Range(1, 64)]
Share = Annotated[float, Range(0, 0.99)]


@dataclass(frozen=True)
class GraphSettings:
    """The default model: an ensemble of wall-graph encoders, and a light denoiser on wall pixels."""

    kind: Literal["graph"] = "graph"
    members: Count = 1
    width: Width = 64
    layers: Count = 4
    pixel_width: Width = 24
    dropout: Share = 0.1
    steps: Count = 8
    samples: Count = 16
    threshold: Share = 0.42


@dataclass(frozen=True)
class PaperSettings:
    """Struct-Diffusion (Gu, Huang, Liao and Lu 2024). H3 and H4 are the widths of its two deepest levels."""

    kind: Literal["paper"] = "paper"
    representation: Literal["features", "rgb"] = "features"
    condition_type: Literal["I", "II", "III"] = "III"
    attention_at: tuple[Literal[4, 8], ...] = (4, 8)
    h1: Width = 64
    h2: Width = 128
    h3: Width = 192
    h4: Width = 256
    image_width_px: Annotated[int, Range(16, 2048)] = 512
    image_height_px: Annotated[int, Range(16, 2048)] = 256
    steps: Annotated[int, Range(2, 10000)] = 2000
    first_beta: Annotated[float, Range(1e-7, 0.99)] = 1e-6
    last_beta: Annotated[float, Range(1e-7, 0.99)] = 0.01
    samples: Count = 1
    threshold: Share = 0.5

    def __post_init__(self) -> None:
        if self.image_width_px % 8 or self.image_height_px % 8:
            raise SettingsError("recipe.image_size")
        if self.representation == "rgb" and self.condition_type == "III":
            raise SettingsError("recipe.rgb_type")


ModelSettings = GraphSettings | PaperSettings


def settings_from_table(table: dict[str, Any]) -> ModelSettings:
    if table.get("kind") == "paper":
        return from_table(PaperSettings, table, "model")
    return from_table(GraphSettings, table, "model")
