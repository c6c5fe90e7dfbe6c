"""Rooms, and their use. Lifts and stairs are known by their shape, their doors and their windows."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from cadwall.building.plan import IN_WALL, OUTSIDE, ROOM_INSET_MM, Pieces, Room, RoomUse
from cadwall.geometry.areas import box_sides, filled
from cadwall.geometry.labels import totals
from cadwall.geometry.segments import polygons_in
from cadwall.geometry.tolerances import AXIS_OFFSET_MM, JOINT_REACH_MM, inclusive
from cadwall.geometry.vectors import Flags, Floats, Indices, Shapes, as_points, directions, left_of

_PROBE_MM = 330.0  # from a centre line, to find the room beside it
_SMALLEST_ROOM_MM2 = 100.0**2
_SHAFT_AREA_MM2 = (1.8e6, 8e6)
_SHAFT_WALL_SHARE = 0.7  # of its enclosure, that is thick wall
_UNLIT_SHARE = 0.02  # of its enclosure, that is window
_RECTANGULAR_SHARE = 0.93  # of the least rectangle round it
_THINNEST_CORE_WALL_MM = 145.0  # lifts and stairs have no partition round them
# Between centre lines: (least, most) of the short side, and of the long side.
_LIFT_MM = ((1600, 2800), (1600, 3300))
_STAIR_MM = ((2300, 2900), (4400, 8500))
_LONG_STAIR_RATIO = 1.83  # a bedroom of a stair's width is shorter


def find_rooms(
    partitions: BaseGeometry, pieces: Pieces, doors: Floats, windows: Floats
) -> tuple[tuple[Room, ...], Indices]:
    """The rooms between `partitions`, the band along all the pieces, and `Plan.rooms_beside`."""
    spaces = polygons_in(filled(partitions).difference(partitions))
    interiors = spaces[shapely.area(spaces) > _SMALLEST_ROOM_MM2]
    beside = _rooms_beside(pieces, interiors, partitions)

    side, piece = np.nonzero(beside[:, ::2] >= 0)
    room, count = beside[side, 2 * piece], len(interiors)
    lengths_mm = pieces.material[piece] * pieces.length_mm[piece, None]
    enclosure_mm = np.column_stack([totals(length_mm, room, count) for length_mm in lengths_mm.T])
    has_partition = np.isin(np.arange(count), room[pieces.thickness_mm[piece] < _THINNEST_CORE_WALL_MM])
    uses = _uses(interiors, enclosure_mm, has_partition, doors, windows)
    return tuple(map(Room, interiors, map(tuple, enclosure_mm.tolist()), uses)), beside


def _rooms_beside(pieces: Pieces, interiors: Shapes, partitions: BaseGeometry) -> Indices:
    middles, left = pieces.lines.mean(axis=1), left_of(directions(pieces.lines))
    probes = as_points(np.concatenate([middles + _PROBE_MM * left, middles - _PROBE_MM * left]))
    shapely.prepare(partitions)
    found = np.where(shapely.intersects(partitions, probes), IN_WALL, OUTSIDE)
    room, probe = shapely.STRtree(probes).query(interiors, "dwithin", distance=inclusive(0))
    found[probe] = room
    # The second end of a piece looks the other way, so its left is the first end's right.
    return np.stack([found.reshape(2, -1), found.reshape(2, -1)[::-1]], axis=2).reshape(2, -1)


def _uses(
    interiors: Shapes, enclosure_mm: Floats, has_partition: Flags, doors: Floats, windows: Floats
) -> list[RoomUse]:
    area_mm2, clear_mm = shapely.area(interiors), box_sides(interiors)
    thick_wall, _, window, _ = (enclosure_mm / np.maximum(enclosure_mm.sum(axis=1, keepdims=True), 1)).T
    is_shaft = (area_mm2 > _SHAFT_AREA_MM2[0]) & (area_mm2 < _SHAFT_AREA_MM2[1])
    is_shaft &= (thick_wall > _SHAFT_WALL_SHARE) & (window < _UNLIT_SHARE)

    is_core = ~has_partition & (area_mm2 > _RECTANGULAR_SHARE * clear_mm.prod(axis=1))
    sides_mm = clear_mm + 2 * ROOM_INSET_MM
    ways_in, lights = (_count_round(interiors, openings) for openings in (doors, windows))
    is_lift = is_core & _has_size(sides_mm, _LIFT_MM) & (ways_in <= 1) & (lights == 0)

    # A stair has daylight at its ends only, unlike a balcony.
    middles = shapely.buffer(shapely.centroid(interiors), clear_mm[:, 1] / 2 - ROOM_INSET_MM - JOINT_REACH_MM)
    lit_at_ends = (lights > 0) & (_count_round(shapely.intersection(interiors, middles), windows) == 0)
    # A bedroom of its size has one door. A stair is long, or serves a flat on each side.
    least_ways_in = np.where(sides_mm[:, 1] > _LONG_STAIR_RATIO * sides_mm[:, 0], 1, 2)
    is_stair = is_core & _has_size(sides_mm, _STAIR_MM) & lit_at_ends & (ways_in >= least_ways_in)
    return np.select([is_lift, is_stair, is_shaft], ["lift", "stair", "shaft"], "room").tolist()


def _has_size(sides_mm: Floats, ranges_mm: tuple[tuple[int, int], ...]) -> Flags:
    least_mm, most_mm = np.array(ranges_mm).T + inclusive(0)
    return np.all((sides_mm > least_mm) & (sides_mm < most_mm), axis=1)


def _count_round(interiors: Shapes, openings: Floats) -> Indices:
    tree = shapely.STRtree(as_points(openings.mean(axis=1)))
    room, _ = tree.query(interiors, "dwithin", distance=ROOM_INSET_MM + AXIS_OFFSET_MM)
    return np.bincount(room, minlength=len(interiors))
