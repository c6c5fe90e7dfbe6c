"""A `Structure`: what the analysis solves, the checks name and every output writes.

It is the same whether the model proposed its walls or an engineer drew them. Piers and beams run from node to node,
and hold their section in the top zone. A *mark*, such as B7, names a leg of wall or a span of beam. Where joints cut
that into several members, their ids are B7a, B7b and so on. Geometry is in the plan's frame, in millimetres.
"""

import math
import string
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import shapely
from shapely.affinity import rotate, translate
from shapely.geometry.base import BaseGeometry

from cadwall.building.architecture import Wall
from cadwall.building.layout import Layout, Zone
from cadwall.geometry.frame import Line, Point


@dataclass(frozen=True)
class Member:
    """Straight, between two nodes."""

    id: str
    nodes: tuple[int, int]  # places in `Structure.nodes`
    start: Point
    end: Point

    @property
    def mark(self) -> str:
        return self.id.rstrip(string.ascii_lowercase)

    @property
    def length_mm(self) -> float:
        return math.dist(self.start, self.end)


@dataclass(frozen=True)
class Pier(Member):
    thickness_mm: float
    offset_mm: float = 0.0  # how far its middle lies to the left of the axis on which it meets other members
    is_column: bool = False  # its group has no leg longer than four thicknesses
    on_floor: bool = True  # one that stands clear of every slab is drawn, but holds nothing up

    def thickness_in(self, zone: Zone) -> float:
        return max(self.thickness_mm, zone.thickness_mm)


@dataclass(frozen=True)
class Beam(Member):
    width_mm: float
    depth_mm: float
    kind: Literal["coupling", "frame"]
    slab_flanges: int = 0  # the sides on which the slab bends with it: 0, 1 or 2
    is_cantilever: bool = False
    supported: bool = True  # it has a load path, and sags no more than it may
    has_given_depth: bool = False  # by the drawing, so that it is not ours to change

    def width_in(self, zone: Zone) -> float:
        """A coupling beam grows with its walls."""
        return max(self.width_mm, zone.thickness_mm) if self.kind == "coupling" else self.width_mm


@dataclass(frozen=True)
class Column:
    """One of the architect's. Its section is the same on every storey."""

    id: str
    node: int
    centre: Point
    width_mm: float
    depth_mm: float  # the longer side, which lies at `angle_rad`
    angle_rad: float

    @property
    def outline(self) -> shapely.Polygon:
        box = shapely.box(-self.depth_mm / 2, -self.width_mm / 2, self.depth_mm / 2, self.width_mm / 2)
        return translate(rotate(box, self.angle_rad, use_radians=True), *self.centre)


@dataclass(frozen=True)
class Void:
    area: shapely.Polygon
    is_loaded: bool  # a stair's flights weigh as much as a floor


@dataclass(frozen=True)
class Deck:
    """All the slabs of a floor together."""

    outline: shapely.MultiPolygon = shapely.MultiPolygon()
    voids: tuple[Void, ...] = ()

    @cached_property
    def concrete(self) -> BaseGeometry:
        concrete = self.outline.difference(shapely.union_all([void.area for void in self.voids]))
        shapely.prepare(concrete)
        return concrete

    @cached_property
    def loaded(self) -> BaseGeometry:
        return self.outline.difference(shapely.union_all([void.area for void in self.voids if not void.is_loaded]))


@dataclass(frozen=True)
class Slab:
    """One panel, out to the centre lines of its supports."""

    id: str
    outline: shapely.Polygon
    edges: tuple[str, ...]  # the ids of the piers and beams that it bears on
    thickness_mm: float
    load_kpa: float  # dead: itself, finishes and partitions
    unsupported: tuple[shapely.Polygon, ...] = ()  # the parts that lie too far from any support


@dataclass(frozen=True)
class Structure:
    walls: tuple[Wall, ...]  # the shear walls as they are drawn, from which the piers are cut
    nodes: tuple[Point, ...]
    piers: tuple[Pier, ...]
    beams: tuple[Beam, ...] = ()
    columns: tuple[Column, ...] = ()
    slabs: tuple[Slab, ...] = ()
    deck: Deck = Deck()
    beam_lines: tuple[Line, ...] = ()  # from which the beams are cut
    zones: tuple[Zone, ...] = ()  # upwards; they give each member's section on each storey, once it is sized

    @property
    def layout(self) -> Layout:
        return Layout(self.walls, self.zones)

    @property
    def standing_piers(self) -> list[Pier]:
        return [pier for pier in self.piers if pier.on_floor]

    @property
    def storey_zones(self) -> list[Zone]:
        """The zone of each storey, from the ground up."""
        return [zone for zone in self.zones for _ in range(zone.first_storey, zone.last_storey + 1)]
