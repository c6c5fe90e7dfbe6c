"""What the structural check finds. Geometry is in the plan's frame, in millimetres."""

import math
from dataclasses import asdict, dataclass
from typing import Any, Literal

from cadwall.building.architecture import Frame, Point, Wall
from cadwall.building.layout import Layout, Zone

NOTICE = "This is a preliminary check for scheme design. It does not replace a full structural analysis."
NOT_CHECKED = (
    "tension in walls",
    "shear and bending strength of walls and beams, and reinforcement",
    "stability of single walls",
    "moderate, rare and vertical earthquakes",
    "slabs, and their flexibility in their own plane",
    "re-entrant corners and other irregularities of plan or height",
    "cross-wind response and comfort",
    "basements, foundations and overturning",
)

Ring = tuple[Point, ...]


@dataclass(frozen=True)
class Check:
    name: str
    value: float
    limit: float
    passed: bool
    clause: str
    decisive: bool  # a layout passes when all its decisive checks do; the others are advice
    wording: Literal["shall", "should"] = "shall"  # the code's own
    bound: Literal["max", "min"] = "max"
    unit: str = ""  # "1/n" marks a ratio that engineers write as 1/1000
    detail: str = ""  # where the value occurs

    def show(self, number: float | None) -> str:
        """The value or the limit, as engineers write it."""
        if number is None:
            return "none"
        if self.unit == "1/n":
            return f"1/{1 / number:.0f}" if number else "0"
        digits = f"{number:.0f}" if abs(number) >= 100 else f"{number:.3g}"
        return f"{digits} {self.unit}".strip()

    def __str__(self) -> str:
        side = "at most" if self.bound == "max" else "at least"
        return f"{self.name} {self.show(self.value)} ({side} {self.show(self.limit)})"


@dataclass(frozen=True)
class Beam:
    start: Point
    end: Point
    width_mm: float
    depth_mm: float
    kind: Literal["coupling", "frame"]
    supported: bool = True

    @property
    def length_mm(self) -> float:
        return math.dist(self.start, self.end)

    def width_in(self, zone: Zone) -> float:
        """`width_mm` holds in the top zone. Below it, a coupling beam grows with its walls."""
        return max(self.width_mm, zone.thickness_mm) if self.kind == "coupling" else self.width_mm


@dataclass(frozen=True)
class StoreyDrift:
    """The largest drift anywhere on the storey, over its height."""

    storey: int
    level_m: float  # of its top
    seismic_x: float
    seismic_y: float
    wind_x: float
    wind_y: float


@dataclass(frozen=True)
class CheckedLayout:
    layout: Layout  # with its zones
    checks: tuple[Check, ...]
    beams: tuple[Beam, ...] = ()
    slab_outlines: tuple[Ring, ...] = ()
    slab_voids: tuple[Ring, ...] = ()
    unsupported_areas: tuple[Ring, ...] = ()
    storey_heights_m: tuple[float, ...] = ()
    periods_s: tuple[float, ...] = ()  # longest first; empty where the layout is unstable
    drifts: tuple[StoreyDrift, ...] = ()  # from the ground up; empty where the layout is unstable
    wall_concrete_m3: float = 0.0
    beam_concrete_m3: float = 0.0
    floor_area_m2: float = 0.0  # of one storey
    wall_area_m2: float = 0.0  # in the top zone
    weight_kn: float = 0.0  # dead load and half the live load
    changes: tuple[str, ...] = ()  # what repair did to the model's consensus
    notes: tuple[str, ...] = ()
    advice: tuple[str, ...] = ()  # what would help with each limit that is not met

    @property
    def failures(self) -> tuple[Check, ...]:
        return tuple(check for check in self.checks if check.decisive and not check.passed)

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def concrete_m3(self) -> float:
        return round(self.wall_concrete_m3 + self.beam_concrete_m3, 3)

    @property
    def max_drift(self) -> float | None:
        return max((max(d.seismic_x, d.seismic_y, d.wind_x, d.wind_y) for d in self.drifts), default=None)

    @property
    def unsupported_beams(self) -> tuple[Beam, ...]:
        return tuple(beam for beam in self.beams if not beam.supported)

    def to_json(self, frame: Frame = Frame()) -> dict[str, Any]:  # noqa: B008
        """Plain values. Points are in drawing units where `frame` is the plan's; sections stay in millimetres."""

        def member(item: Wall | Beam) -> dict[str, Any]:
            return asdict(item) | {"start": list(frame.to_drawing(item.start)), "end": list(frame.to_drawing(item.end))}

        def rings(items: tuple[Ring, ...]) -> list[list[list[float]]]:
            return [[list(frame.to_drawing(point)) for point in ring] for ring in items]

        return {
            "passed": self.passed,
            "periods_s": list(self.periods_s),
            "concrete_m3": self.concrete_m3,
            "wall_concrete_m3": self.wall_concrete_m3,
            "beam_concrete_m3": self.beam_concrete_m3,
            "floor_area_m2": self.floor_area_m2,
            "wall_area_m2": self.wall_area_m2,
            "weight_kn": self.weight_kn,
            "max_drift": self.max_drift,
            "checks": [asdict(check) for check in self.checks],
            "storey_heights_m": list(self.storey_heights_m),
            "zones": [asdict(zone) for zone in self.layout.zones],
            "drifts": [asdict(drift) for drift in self.drifts],
            "walls": [member(wall) for wall in self.layout.walls],
            "beams": [member(beam) for beam in self.beams],
            "slab_outlines": rings(self.slab_outlines),
            "slab_voids": rings(self.slab_voids),
            "unsupported_areas": rings(self.unsupported_areas),
            "changes": list(self.changes),
            "notes": list(self.notes),
            "advice": list(self.advice),
            "notice": NOTICE,
            "not_checked": list(NOT_CHECKED),
        }
