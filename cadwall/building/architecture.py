"""What an architect drew on one floor, in millimetres, in a frame aligned with its main walls.

A *wall* is a straight stretch of solid wall, given by its centre line. Walls stop at openings.
At a *joint* centre lines meet exactly: an end lies on the other wall's end or along its centre line.
A *free end* lies on the wall's end face. A curved wall is a chain of straight ones. Where a wall changes
thickness flush with one face, the two pieces end on the same cross-section, each on its own centre line.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import shapely

from cadwall.geometry.frame import Frame, Point, Ring

OpeningKind = Literal["door", "window"]
# A `room` is any ordinary one but a living room. `open` is open to the sky or to the floor below.
Use = Literal["room", "living", "balcony", "bay", "recess", "open", "lift", "stair", "duct"]


@dataclass(frozen=True)
class Wall:
    start: Point
    end: Point
    thickness_mm: float

    @property
    def length_mm(self) -> float:
        return math.dist(self.start, self.end)


def total_length_m(walls: Iterable[Wall]) -> float:
    return sum(wall.length_mm for wall in walls) / 1000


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
class Clue:
    """What the drawing says of the use of a place."""

    use: Use
    place: shapely.Point | shapely.Polygon  # where a name is written, or what a symbol or a railing takes in


@dataclass(frozen=True)
class Architecture:
    """A floor as it was read or traced. `recognise.floor.work_out` makes its `Plan`."""

    walls: tuple[Wall, ...]
    openings: tuple[Opening, ...] = ()
    frame: Frame = Frame()
    columns: tuple[Ring, ...] = ()
    clues: tuple[Clue, ...] = ()
