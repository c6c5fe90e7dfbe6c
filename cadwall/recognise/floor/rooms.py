"""Rooms: what the pieces enclose, and which of them lie beside each piece."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from cadwall.building.architecture import Clue
from cadwall.building.plan import IN_WALL, OUTSIDE, Pieces, Room
from cadwall.geometry.areas import filled
from cadwall.geometry.segments import polygons_in
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Floats, Indices, Shapes, as_points, directions, left_of
from cadwall.recognise.floor.uses import Enclosures

_PROBE_MM = 330.0  # from a centre line, to find the room beside it
_SMALLEST_ROOM_MM2 = 100.0**2


def find_rooms(
    partitions: BaseGeometry, pieces: Pieces, doors: Floats, windows: Floats, clues: Sequence[Clue]
) -> tuple[tuple[Room, ...], Indices]:
    """The rooms between `partitions`, the band along all the pieces, and `Plan.rooms_beside`."""
    spaces = polygons_in(filled(partitions).difference(partitions))
    interiors = spaces[shapely.area(spaces) > _SMALLEST_ROOM_MM2]
    beside = _rooms_beside(pieces, interiors, partitions)
    rooms = Enclosures(interiors, pieces, beside[:, ::2], doors, windows)
    return tuple(
        map(Room, interiors, map(tuple, rooms.enclosure_mm.tolist()), rooms.uses(clues), rooms.is_shaft.tolist())
    ), beside


def _rooms_beside(pieces: Pieces, interiors: Shapes, partitions: BaseGeometry) -> Indices:
    middles, left = pieces.lines.mean(axis=1), left_of(directions(pieces.lines))
    probes = as_points(np.concatenate([middles + _PROBE_MM * left, middles - _PROBE_MM * left]))
    shapely.prepare(partitions)
    found = np.where(shapely.intersects(partitions, probes), IN_WALL, OUTSIDE)
    room, probe = shapely.STRtree(probes).query(interiors, "dwithin", distance=inclusive(0))
    found[probe] = room
    # The second end of a piece looks the other way, so its left is the first end's right.
    return np.stack([found.reshape(2, -1), found.reshape(2, -1)[::-1]], axis=2).reshape(2, -1)
