"""Everything but the height and the intensity that decides a design."""

from dataclasses import dataclass
from pathlib import Path

from cadwall.building.assumptions import Assumptions
from cadwall.formats.dxf.options import ReadOptions
from cadwall.messages.errors import ConditionsError

MAX_OPTIONS = 9


@dataclass(frozen=True)
class Settings:
    read_options: ReadOptions = ReadOptions()
    assumptions: Assumptions = Assumptions()
    options: int = 1  # how many different layouts to give
    keep_layers: tuple[str, ...] = ()  # names or globs of layers whose walls stay shear walls
    check: bool = True  # False gives the model's consensus, neither sized nor repaired
    seed: int = 0
    model: Path | None = None  # None: the shipped weights
    device: str = "auto"

    def __post_init__(self) -> None:
        if not 1 <= self.options <= MAX_OPTIONS:
            raise ConditionsError("conditions.options_out_of_range", asked=self.options, most=MAX_OPTIONS)
        if self.options > 1 and not self.check:
            raise ConditionsError("conditions.options_unchecked")
