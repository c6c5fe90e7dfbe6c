"""Shear walls as they are drawn on a plan, in the plan's frame, and the engineer's decisions about them."""

from dataclasses import dataclass

from cadwall.building.architecture import Wall
from cadwall.geometry.frame import Ring

MIN_THICKNESS_MM = 200.0
LENGTH_STEP_MM = 50.0


@dataclass(frozen=True)
class Zone:
    """A run of storeys, counted from 1, in which every wall is at least `thickness_mm` thick."""

    first_storey: int
    last_storey: int
    thickness_mm: float
    concrete_grade: int
    upstand_mm: float = 0.0  # how far beams rise into the sills of windows; the same in every zone

    @property
    def storeys_text(self) -> str:
        return (
            f"{self.first_storey}-{self.last_storey}" if self.last_storey > self.first_storey else f"{self.last_storey}"
        )


@dataclass(frozen=True)
class Layout:
    """Shear walls at their thickness in the top zone. `zones` runs upwards, and is empty until they are sized."""

    walls: tuple[Wall, ...]
    zones: tuple[Zone, ...] = ()

    @property
    def upstand_mm(self) -> float:
        return min((zone.upstand_mm for zone in self.zones), default=0.0)


@dataclass(frozen=True)
class Pins:
    """The engineer's decisions: walls that stay exactly as drawn, and regions (rings) that get none."""

    keep: tuple[Wall, ...] = ()
    avoid: tuple[Ring, ...] = ()
