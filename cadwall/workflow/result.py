"""What designing or checking a drawing gives."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cadwall import __version__
from cadwall.building.architecture import Plan, Wall
from cadwall.building.assumptions import Assumptions
from cadwall.building.conditions import ACCELERATION_G, Conditions
from cadwall.building.layout import Pins
from cadwall.building.scheme import CheckedLayout

if TYPE_CHECKING:
    from cadwall.formats.dxf.read.with_designs import Source

Bounds = tuple[float, float, float, float]


@dataclass(frozen=True, eq=False)
class Confidence:
    """How sure the model is that each stretch of the architect's walls is a shear wall."""

    stretches: NDArray[np.float64]  # (stretches, 2, 2): start and end, mm
    likelihood: NDArray[np.float64]  # (stretches,) 0 to 1


@dataclass(frozen=True, eq=False)
class PlanResult:
    """One plan's layouts. Geometry is in the plan's frame, in millimetres."""

    number: int
    plan: Plan
    bounds: Bounds  # of the architect's walls, in drawing units
    conditions: Conditions
    assumptions: Assumptions
    options: tuple[CheckedLayout, ...]  # the best first
    pins: Pins = Pins()
    edited_walls: tuple[Wall, ...] = ()  # what a person has on the layout's own layer; a design pins them
    confidence: Confidence | None = None
    notes: tuple[str, ...] = ()

    @property
    def best(self) -> CheckedLayout:
        return self.options[0]

    @property
    def passed(self) -> bool | None:
        """None where the check was skipped."""
        return self.best.passed if self.best.checks else None

    @property
    def conditions_text(self) -> str:
        height_m, intensity = self.conditions.height_m, self.conditions.intensity
        return f"height {height_m:g} m, intensity {int(intensity)} ({ACCELERATION_G[intensity]:.2f}g)"

    def to_json(self) -> dict[str, Any]:
        best, *others = (self._option_json(option) for option in self.options)
        return {
            "number": self.number,
            "bounds": list(self.bounds),
            **asdict(self.conditions),
            "assumptions": asdict(self.assumptions),
            **best,
            "notes": [*self.notes, *self.best.notes],
            "alternatives": others,
        }

    def _option_json(self, option: CheckedLayout) -> dict[str, Any]:
        document = option.to_json(self.plan.frame)
        if option.checks:
            return document
        # A figure that was never computed is null: true or 0 would be taken for a result.
        return {key: None if isinstance(value, bool | float) else value for key, value in document.items()}


@dataclass(frozen=True, eq=False)
class Result:
    reading: "Source"
    plans: tuple[PlanResult, ...]
    notes: tuple[str, ...] = ()

    @property
    def failed(self) -> bool:
        """Whether the best layout of any plan fails the structural check."""
        return any(plan.passed is False for plan in self.plans)

    def to_json(self) -> dict[str, Any]:
        return {
            "cadwall": __version__,
            "file": self.reading.name,
            "unit": self.reading.unit,
            "plans": [plan.to_json() for plan in self.plans],
            "notes": [*self.reading.notes, *self.notes],
        }
