"""What designing or checking one plan of a drawing gives."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cadwall.building.architecture import Wall
from cadwall.building.assumptions import Assumptions
from cadwall.building.building import Building
from cadwall.building.conditions import Conditions
from cadwall.building.layout import NOTHING_DRAWN, DrawnFraming, Pins
from cadwall.building.plan import Plan
from cadwall.building.scheme import Scheme
from cadwall.geometry.frame import Bounds
from cadwall.messages.message import Message


@dataclass(frozen=True, eq=False)
class Confidence:
    """How sure the model is that each stretch of the architect's walls is a shear wall."""

    stretches: NDArray[np.float64]  # (stretches, 2, 2): start and end, mm
    likelihood: NDArray[np.float64]  # (stretches,) 0 to 1


@dataclass(frozen=True, eq=False)
class PlanResult:
    """Geometry is in the plan's frame, in millimetres."""

    number: int
    bounds: Bounds  # of the architect's walls, in drawing units
    building: Building
    options: tuple[Scheme, ...]  # the best first
    pins: Pins = Pins()
    edited_walls: tuple[Wall, ...] = ()  # what a person has on the layout's own layer; a design pins them
    edited_framing: DrawnFraming = NOTHING_DRAWN  # and on the layers of its beams, slab edges and voids
    confidence: Confidence | None = None
    notes: tuple[Message, ...] = ()
    said: tuple[str, ...] = ()  # the assumptions that the user gave, now or for the earlier design
    keep_layers: tuple[str, ...] = ()

    @property
    def plan(self) -> Plan:
        return self.building.typical_storey.plan

    @property
    def conditions(self) -> Conditions:
        return self.building.conditions

    @property
    def assumptions(self) -> Assumptions:
        return self.building.assumptions

    @property
    def best(self) -> Scheme:
        return self.options[0]

    @property
    def passed(self) -> bool | None:
        """None where the check was skipped."""
        return self.best.passed if self.best.checks else None
