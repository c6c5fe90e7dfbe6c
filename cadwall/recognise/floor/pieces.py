"""Cutting walls, windows and gaps into pieces at their joints, and finding which pieces adjoin."""

import numpy as np
from scipy.spatial import KDTree

from cadwall.building.kinds import Kind
from cadwall.building.plan import Joints, Pieces
from cadwall.geometry.bars import Bars
from cadwall.geometry.labels import group_and_place, least_or_none, pick
from cadwall.geometry.segments import ends
from cadwall.geometry.tolerances import AXIS_OFFSET_MM, JOINT_REACH_MM, PARALLEL_SINE, inclusive
from cadwall.geometry.vectors import Floats, Indices, cross, directions, dot, lengths, norm

_SHORTEST_PIECE_MM = inclusive(110)  # a shorter one is the half of a wall that crosses
_NEIGHBOUR_REACH_MM = 1.5 * JOINT_REACH_MM  # both of two ends may stop short of their corner
# Of two ends at one spot, a wall is the neighbour before a window, and a window before a gap.
_HANDICAP_MM = {Kind.WINDOW: 7.3, Kind.GAP: 14.6}


def cut_at_joints(bars: Bars, kind: Indices, joints: Joints) -> Pieces:
    length_mm = lengths(bars.lines)
    cut_line, cut_mm = _cuts(joints, length_mm, kind)
    line, place = group_and_place(np.bincount(cut_line, minlength=len(bars)) + 1)
    start_mm = np.zeros(len(line))
    start_mm[place > 0] = cut_mm
    end_mm = np.where(np.roll(place, -1) > 0, np.roll(start_mm, -1), length_mm[line])
    stations_mm = np.stack([start_mm, end_mm], axis=1)[..., None]
    lines = bars.lines[line, :1] + directions(bars.lines)[line, None] * stations_mm
    return Pieces(lines, kind[line], bars.thickness[line], line, _neighbours(lines, kind[line]))


def _cuts(joints: Joints, length_mm: Floats, kind: Indices) -> tuple[Indices, Floats]:
    """The line and the station of each cut, in order."""
    line, station_mm = joints.line, joints.station_mm
    cuts = (station_mm > _SHORTEST_PIECE_MM) & (station_mm < length_mm[line] - _SHORTEST_PIECE_MM)
    cuts &= (kind[line] != Kind.GAP) | (kind[joints.other] != Kind.GAP)
    order = np.lexsort((station_mm[cuts], line[cuts]))
    line, station_mm = line[cuts][order], station_mm[cuts][order]
    # Joints that nearly coincide make one cut, at their mean.
    is_first = (np.diff(line, prepend=-1) != 0) | (np.diff(station_mm, prepend=0) > _SHORTEST_PIECE_MM)
    cut = np.cumsum(is_first) - 1
    return line[is_first], np.bincount(cut, station_mm) / np.maximum(np.bincount(cut), 1)


def _neighbours(lines: Floats, kind: Indices) -> Indices:
    point, outward = ends(lines)
    pairs = KDTree(point).query_pairs(_NEIGHBOUR_REACH_MM, output_type="ndarray")
    pairs = pairs[pairs[:, 0] // 2 != pairs[:, 1] // 2]
    end, other = np.concatenate([pairs, pairs[:, ::-1]]).T
    offset, sine = point[other] - point[end], cross(outward[end], outward[other])
    straight = (np.abs(sine) <= PARALLEL_SINE) & (dot(outward[end], outward[other]) < 0)
    straight &= np.abs(cross(outward[end], offset)) < AXIS_OFFSET_MM
    beside = np.abs(dot(outward[end], offset)) < JOINT_REACH_MM
    cost_mm = norm(offset) + sum(handicap * (kind[other // 2] == own) for own, handicap in _HANDICAP_MM.items())
    relations = (straight, beside & (sine > PARALLEL_SINE), beside & (sine < -PARALLEL_SINE))
    return np.stack([pick(other[kept], least_or_none(end[kept], cost_mm[kept], len(point)), -1) for kept in relations])
