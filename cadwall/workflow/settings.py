"""Everything but the height and the intensity that decides a design."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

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
    defaults: Assumptions = Assumptions()  # a firm's, which give way to what was said for an earlier design

    def __post_init__(self) -> None:
        if not 1 <= self.options <= MAX_OPTIONS:
            raise ConditionsError("conditions.options_out_of_range", asked=self.options, most=MAX_OPTIONS)
        if self.options > 1 and not self.check:
            raise ConditionsError("conditions.options_unchecked")

    def with_row(self, values: Mapping[str, Any]) -> "Settings":
        """With a row of the conditions table in the place of its own."""

        def of(kind: Any) -> dict[str, Any]:
            return {field.name: values[field.name] for field in fields(kind) if field.name in values}

        return replace(
            self,
            read_options=replace(self.read_options, **of(ReadOptions)),
            assumptions=Assumptions(**self.assumptions.given | of(Assumptions)),
            check=not values.get("no_check", not self.check),
            **of(Settings),
        )
