"""A `Structure`: what the analysis solves, the checks name and every output writes.

It is the same whether the model proposed its walls or an engineer drew them. Piers and beams run from node to node,
and hold their section in the top zone. Geometry is in the plan's frame, in millimetres.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import shapely
from shapely.geometry.base import BaseGeometry

from cadwall.building.architecture import Wall
from cadwall.building.layout import Layout, Zone
from cadwall.geometry.frame import Point


@dataclass(frozen=True)
class Member:
    """Straight, between two nodes."""

    id: str
    nodes: tuple[int, int]  # places in `Structure.nodes`
    start: Point
    end: Point

    @property
    def length_mm(self) -> float:
        return math.dist(self.start, self.end)


@dataclass(frozen=True)
class Pier(Member):
    thickness_mm: float
    on_floor: bool = True  # one that stands clear of every slab is drawn, but holds nothing up

    def thickness_in(self, zone: Zone) -> float:
        return max(self.thickness_mm, zone.thickness_mm)


@dataclass(frozen=True)
class Beam(Member):
    width_mm: float
    depth_mm: float
    kind: Literal["coupling", "frame"]
    slab_flanges: int = 0  # the sides on which the slab bends with it: 0, 1 or 2
    supported: bool = True

    def width_in(self, zone: Zone) -> float:
        """A coupling beam grows with its walls."""
        return max(self.width_mm, zone.thickness_mm) if self.kind == "coupling" else self.width_mm


@dataclass(frozen=True)
class Void:
    area: shapely.Polygon
    is_loaded: bool  # a stair's flights weigh as much as a floor


@dataclass(frozen=True)
class Slab:
    id: str
    outline: shapely.Polygon
    voids: tuple[Void, ...] = ()

    @cached_property
    def concrete(self) -> BaseGeometry:
        return self.outline.difference(shapely.union_all([void.area for void in self.voids]))

    @cached_property
    def loaded(self) -> BaseGeometry:
        return self.outline.difference(shapely.union_all([void.area for void in self.voids if not void.is_loaded]))


@dataclass(frozen=True)
class Structure:
    walls: tuple[Wall, ...]  # the shear walls as they are drawn, from which the piers are cut
    nodes: tuple[Point, ...]
    piers: tuple[Pier, ...]
    beams: tuple[Beam, ...] = ()
    slabs: tuple[Slab, ...] = ()
    zones: tuple[Zone, ...] = ()  # upwards; they give each member's section on each storey, once it is sized

    @property
    def layout(self) -> Layout:
        return Layout(self.walls, self.zones)

    @property
    def standing_piers(self) -> list[Pier]:
        return [pier for pier in self.piers if pier.on_floor]

    @property
    def outline(self) -> shapely.MultiPolygon:
        return shapely.MultiPolygon([slab.outline for slab in self.slabs])

    @property
    def storey_zones(self) -> list[Zone]:
        """The zone of each storey, from the ground up."""
        return [zone for zone in self.zones for _ in range(zone.first_storey, zone.last_storey + 1)]
