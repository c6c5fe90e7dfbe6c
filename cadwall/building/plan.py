"""A `Plan`: all that is known of one floor's architecture. The model's channels and the framing both read it.

A *gap* is a clear stretch that a wall points across. A *piece* is a wall, window or gap between two joints.
Piece `p` has two *ends*, `2 p` and `2 p + 1`, each looking along its piece. An index of -1 means none.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import shapely

from cadwall.building.architecture import Architecture, Use
from cadwall.building.kinds import Kind
from cadwall.geometry.labels import pick
from cadwall.geometry.segments import ends
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Flags, Floats, Indices, lengths

SLAB_EDGE_MM = 100.0  # the floor ends this far beyond a centre line
ROOM_INSET_MM = 150.0  # a room starts this far from a centre line, which seals a jamb to the wall that it butts on
OUTSIDE = -1  # in place of a room's index
IN_WALL = -2

_THICKNESS_STEP_MM = 10.0
_THINNEST_MAIN_WALL_MM = 150.0
_PARTITION_VOTE = 0.1  # so that partitions decide the main thickness only where there is nothing else
_HEAVY_WALL_MM = 220.0  # walls above it are heavy, and are no measure of what a thick wall is
_THICK_SHARE = 0.72  # of the main thickness: 150 mm is thick beside 200 mm, and 120 mm is not
_DOUBLINGS = 6  # a run is followed for up to 64 pieces


@dataclass(frozen=True, eq=False)
class Joints:
    """Pairs of centre lines that meet, each both ways round. The lines are the walls, then windows, then gaps."""

    line: Indices
    other: Indices
    station_mm: Floats  # from the start of `line`
    other_station_mm: Floats
    is_exact: Flags  # the two touch, and do not merely come within reach


@dataclass(frozen=True, eq=False)
class Pieces:
    """Wall pieces come first, in the order of the plan's walls and along each."""

    lines: Floats  # (pieces, 2, 2)
    kind: Indices  # a `Kind`
    thickness_mm: Floats
    wall: Indices  # the piece's place among the plan's walls, for wall pieces
    neighbours: Indices  # (3, ends): the end that continues each in a straight line, and those that turn left and right

    @cached_property
    def length_mm(self) -> Floats:
        return lengths(self.lines)

    @cached_property
    def end_point(self) -> Floats:
        return self.lines.reshape(-1, 2)

    @cached_property
    def end_direction(self) -> Floats:
        return -ends(self.lines)[1]

    @cached_property
    def main_thickness_mm(self) -> float:
        """The commonest thickness of wall, partitions aside."""
        walls = self.kind == Kind.WALL
        steps = np.round((self.thickness_mm[walls] + inclusive(0)) / _THICKNESS_STEP_MM).astype(int)
        votes = self.length_mm[walls] * np.where(
            steps * _THICKNESS_STEP_MM >= _THINNEST_MAIN_WALL_MM, 1, _PARTITION_VOTE
        )
        return _THICKNESS_STEP_MM * max(1, int(np.bincount(steps, votes, 1).argmax()))

    @cached_property
    def relative_thickness(self) -> Floats:
        """1 for an ordinary main wall."""
        return self.thickness_mm / min(self.main_thickness_mm, _HEAVY_WALL_MM)

    @cached_property
    def is_thick(self) -> Flags:
        return self.relative_thickness > _THICK_SHARE

    @cached_property
    def material(self) -> Flags:
        """(pieces, 4): whether each is thick wall, thin wall, window or gap."""
        walls = self.kind == Kind.WALL
        kinds = [walls & self.is_thick, walls & ~self.is_thick, self.kind == Kind.WINDOW, self.kind == Kind.GAP]
        return np.column_stack(kinds)

    def run_behind(self, member: Flags) -> Floats:
        """(ends,): the length of the straight run of `member` pieces that continues behind each end."""
        behind = self.neighbours[0]
        behind = np.where(pick(np.repeat(member, 2), behind, False), behind, -1)
        total, onward = pick(np.repeat(self.length_mm, 2), behind, 0), np.where(behind < 0, -1, behind ^ 1)
        for _ in range(_DOUBLINGS):
            total, onward = total + pick(total, onward, 0), pick(onward, onward, -1)
        return total


@dataclass(frozen=True)
class Room:
    """What pieces enclose."""

    interior: shapely.Polygon  # `ROOM_INSET_MM` inside the centre lines
    enclosure_mm: tuple[float, ...]  # the length round it of each of `Pieces.material`
    use: Use
    is_shaft: bool  # small, windowless and walled in thickly, whatever its name


@dataclass(frozen=True)
class Space:
    """A room, or a part of the floor or of the air beside it that no walls enclose. A bay may lie within a room."""

    use: Use
    area: shapely.Polygon  # out to the centre lines


@dataclass(frozen=True, eq=False)
class Floor:
    """Where there is slab. Its edge lies `SLAB_EDGE_MM` beyond the centre lines."""

    outline: shapely.MultiPolygon  # with a hole for each courtyard and light well
    spaces: tuple[Space, ...]  # all but the ordinary rooms
    bay_mouths: Floats  # (n, 2, 2): where the outer wall would run on, if a bay window did not stand out from it
    closed_gap_mm: float  # how wide a break in the outer wall was closed, or 0 for no more than a doorway's

    def areas(self, *uses: Use) -> list[shapely.Polygon]:
        return [space.area for space in self.spaces if space.use in uses]


@dataclass(frozen=True, kw_only=True)
class Plan(Architecture):
    """The architecture with what follows from it. Two plans of the same architecture are equal."""

    joints: Joints = field(compare=False, repr=False)
    pieces: Pieces = field(compare=False, repr=False)
    rooms: tuple[Room, ...] = field(compare=False, repr=False)
    # (2, ends): the room to the left and to the right of each end, or `OUTSIDE`, or `IN_WALL`.
    rooms_beside: Indices = field(compare=False, repr=False)
    floor: Floor = field(compare=False, repr=False)
