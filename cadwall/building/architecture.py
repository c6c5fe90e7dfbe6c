"""A floor plan as walls and openings, in millimetres, in a frame aligned with its main walls.

A *wall* is a straight stretch of solid wall, given by its centre line. Walls stop at openings.
At a *joint* centre lines meet exactly: an end lies on the other wall's end or along its centre line.
A *free end* lies on the wall's end face. A curved wall is a chain of straight ones. Where a wall changes
thickness flush with one face, the two pieces end on the same cross-section, each on its own centre line.
"""

import math
from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]
OpeningKind = Literal["door", "window"]


@dataclass(frozen=True)
class Wall:
    start: Point
    end: Point
    thickness_mm: float

    @property
    def length_mm(self) -> float:
        return math.dist(self.start, self.end)


@dataclass(frozen=True)
class Opening:
    """A gap in a wall, from jamb to jamb along the wall's centre line."""

    start: Point
    end: Point
    thickness_mm: float
    kind: OpeningKind

    @property
    def length_mm(self) -> float:
        return math.dist(self.start, self.end)


@dataclass(frozen=True)
class Frame:
    """Where a plan lies in its drawing: `origin` is in drawing units, and the plan's x axis is at `angle_rad`."""

    origin: Point = (0.0, 0.0)
    angle_rad: float = 0.0
    mm_per_unit: float = 1.0

    def to_drawing(self, point: Point) -> Point:
        cos, sin = math.cos(self.angle_rad), math.sin(self.angle_rad)
        x, y = point[0] / self.mm_per_unit, point[1] / self.mm_per_unit
        return self.origin[0] + cos * x - sin * y, self.origin[1] + sin * x + cos * y

    def to_local(self, point: Point) -> Point:
        cos, sin = math.cos(self.angle_rad), math.sin(self.angle_rad)
        x, y = (point[0] - self.origin[0]) * self.mm_per_unit, (point[1] - self.origin[1]) * self.mm_per_unit
        return cos * x + sin * y, cos * y - sin * x


@dataclass(frozen=True)
class Plan:
    walls: tuple[Wall, ...]
    openings: tuple[Opening, ...] = ()
    frame: Frame = Frame()
