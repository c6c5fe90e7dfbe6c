"""Gaps: the clear stretches that walls and windows point across, whether or not a door is drawn there."""

import numpy as np
from scipy.spatial import KDTree

from cadwall.geometry.bars import Bars
from cadwall.geometry.labels import smallest
from cadwall.geometry.search import crossings, nearby
from cadwall.geometry.segments import ends, rays
from cadwall.geometry.tolerances import AXIS_OFFSET_MM, JOINT_REACH_MM, inclusive
from cadwall.geometry.vectors import Floats, cross, directions, dot

_WIDEST_GAP_MM = inclusive(4200)  # between two ends in line: a whole bay
_WIDEST_GAP_AT_A_CORNER_MM = inclusive(1600)  # from a corner, or to the side of a wall: a double door
_LEAST_AHEAD_MM = inclusive(20)  # a line that reaches less far past an end is the end's own
_FACING_COSINE = 0.9


def gaps_between(drawn: Bars, widest_in_line_mm: float | None = None) -> Bars:
    """Each as thick as the wall or window that it starts from. `widest_in_line_mm` holds at corners too."""
    points, outward = ends(drawn.lines)
    paths = rays(points, outward, widest_in_line_mm or _WIDEST_GAP_MM)
    to_line_ahead_mm = _to_line_ahead_mm(paths, drawn.lines)

    end, _, station_mm, _ = crossings(paths, drawn.lines, AXIS_OFFSET_MM)
    is_joint = station_mm < JOINT_REACH_MM
    at_corner = np.bincount(end[is_joint], minlength=len(points)) > 0
    to_side_wall_mm = smallest(station_mm[~is_joint], end[~is_joint], len(points))

    faces_line = to_line_ahead_mm < to_side_wall_mm + JOINT_REACH_MM
    width_mm = np.where(faces_line, to_line_ahead_mm, to_side_wall_mm)
    widest_mm = np.where(faces_line & ~at_corner, _WIDEST_GAP_MM, _WIDEST_GAP_AT_A_CORNER_MM)
    if widest_in_line_mm:
        widest_mm[faces_line] = widest_in_line_mm
    jamb = np.flatnonzero((width_mm > JOINT_REACH_MM) & (width_mm < widest_mm) & (faces_line | ~at_corner))
    return _once_each(Bars(rays(points[jamb], outward[jamb], width_mm[jamb]), drawn.thickness[jamb // 2]))


def _to_line_ahead_mm(paths: Floats, lines: Floats) -> Floats:
    """How far along each path the next line on the same axis starts, or infinity."""
    path, line = nearby(paths, lines, AXIS_OFFSET_MM)
    offsets, onward = lines[line] - paths[path, :1], directions(paths)[path, None]
    ahead_mm, aside_mm = dot(offsets, onward), np.abs(cross(offsets, onward))
    in_line = (aside_mm.max(axis=1) < AXIS_OFFSET_MM) & (ahead_mm.max(axis=1) > _LEAST_AHEAD_MM)
    return smallest(ahead_mm.min(axis=1)[in_line], path[in_line], len(paths))


def _once_each(gaps: Bars) -> Bars:
    """A gap is usually found from both of its jambs: this keeps the mean of the two."""
    lines, along = gaps.lines.copy(), directions(gaps.lines)
    first, second = KDTree(lines.mean(axis=1)).query_pairs(JOINT_REACH_MM, output_type="ndarray").T
    facing = dot(along[first], along[second]) < -_FACING_COSINE
    first, second = first[facing], second[facing]
    lines[first] = (lines[first] + lines[second, ::-1]) / 2
    return Bars(lines, gaps.thickness)[np.delete(np.arange(len(lines)), second)]
