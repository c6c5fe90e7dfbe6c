"""A `Scheme`: a sized structure, with what its analysis and its checks found."""

from dataclasses import dataclass

from cadwall.building.checks import Check
from cadwall.building.layout import Layout
from cadwall.building.structure import Beam, Structure
from cadwall.geometry.areas import outer_ring
from cadwall.geometry.frame import Ring
from cadwall.messages.message import Message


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
class Quantities:
    wall_concrete_m3: float  # over the whole height
    beam_concrete_m3: float
    floor_area_m2: float  # of one storey
    wall_area_m2: float  # as drawn
    storey_wall_areas_m2: tuple[float, ...]  # from the ground up


@dataclass(frozen=True)
class Scheme:
    structure: Structure
    checks: tuple[Check, ...] = ()  # none where the check was skipped, and then there are no figures either
    quantities: Quantities = Quantities(0.0, 0.0, 0.0, 0.0, ())
    storey_heights_m: tuple[float, ...] = ()
    periods_s: tuple[float, ...] = ()  # longest first; empty where the structure is unstable
    drifts: tuple[StoreyDrift, ...] = ()  # from the ground up; empty where the structure is unstable
    weight_kn: float = 0.0  # dead load and half the live load
    clashes: tuple[Ring, ...] = ()  # where shear wall stands in an opening or a room
    changes: tuple[Message, ...] = ()  # what repair did to the model's consensus
    notes: tuple[Message, ...] = ()
    advice: tuple[Message, ...] = ()  # what would help with each limit that is not met

    @property
    def layout(self) -> Layout:
        return self.structure.layout

    @property
    def beams(self) -> tuple[Beam, ...]:
        return self.structure.beams

    @property
    def unsupported_beams(self) -> tuple[Beam, ...]:
        return tuple(beam for beam in self.beams if not beam.supported)

    @property
    def unsupported_areas(self) -> tuple[Ring, ...]:
        return tuple(outer_ring(area) for slab in self.structure.slabs for area in slab.unsupported)

    @property
    def failures(self) -> tuple[Check, ...]:
        return tuple(check for check in self.checks if check.decisive and not check.passed)

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def concrete_m3(self) -> float:
        """Of walls and beams."""
        return round(self.quantities.wall_concrete_m3 + self.quantities.beam_concrete_m3, 3)

    @property
    def max_drift(self) -> float | None:
        return max((max(d.seismic_x, d.seismic_y, d.wind_x, d.wind_y) for d in self.drifts), default=None)
