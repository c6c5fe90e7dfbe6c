"""Noding: loose centre lines to edges that meet exactly. Lengths are in millimetres.

A line with a thickness is a *wall*, and any other a *beam*. Lines move sideways onto shared axes, and their ends move
along those axes, so that nothing is ever skewed. Beams give way to walls.
"""

from typing import NamedTuple

import numpy as np
import shapely
from scipy.spatial import KDTree

from cadwall.geometry.axes import OFFSET_MM, Axes, on_axes
from cadwall.geometry.footprint import rectangles
from cadwall.geometry.labels import connected, group_and_place, least_of_each
from cadwall.geometry.noded_lines import NodedLines
from cadwall.geometry.search import crossings
from cadwall.geometry.tolerances import JOINT_REACH_MM, TOUCH_MM, exclusive, inclusive
from cadwall.geometry.vectors import Flags, Floats, Indices, as_points, cross, directions, dot, lengths, norm

SHORTEST_BEAM_MM = exclusive(300)
_BEAM_REACH_MM = inclusive(400)  # a beam drawn to the face of a wall or a beam stops up to this short of its axis
_PAST_FACE_MM = inclusive(30)  # a thick wall takes the ends that stop this short of its face
_CRUMB_MM = inclusive(60)  # a wall that runs on less far past a beam ends there
_OVERSHOOT_MM = inclusive(100)  # and one that ends within a wall that it crosses
_SAME_NODE_MM = inclusive(45)  # loose ends this near are one: two chords of a curve, each turned a little
_SPECK_MM = inclusive(20)  # and so are any two joints this near, which only lines out of square make
_LONGEST_TIE_MM = inclusive(450)
_WALL_WEIGHT = 1000.0


class Noding(NamedTuple):
    lines: NodedLines
    offset_mm: Floats  # (edges,) how far to its left each wall was drawn


def noded(lines: Floats, thickness_mm: Floats) -> Noding:
    """Joins (n, 2, 2) lines where they cross or nearly meet. Where several lie on each other, the thickest counts."""
    kept = np.flatnonzero(lengths(lines) > TOUCH_MM)
    lines, thickness_mm = lines[kept], thickness_mm[kept]
    axes, intervals = on_axes(lines, 1 + _WALL_WEIGHT * thickness_mm, _BEAM_REACH_MM, 2 * OFFSET_MM)
    intervals = _at_joints(axes, _without_breaks(intervals, thickness_mm), thickness_mm)
    axis = axes.axis_at(intervals[:, 0])
    offset_mm = cross(axes.along[axis], lines.mean(axis=1) - axes.origin[axis]) * (thickness_mm > 0)
    cut, source = _cut(axes, intervals, thickness_mm)
    cut, source = _straightened(cut, source, np.column_stack([axis, thickness_mm, offset_mm])[source])
    cut, source = _tied(*_without_stubs(cut, source), lines, thickness_mm)
    is_along_axis = dot(directions(cut.lines), axes.along[axis[source]]).round()
    return Noding(cut.compact(), offset_mm[source] * is_along_axis)


def _without_breaks(intervals: Floats, thickness_mm: Floats) -> Floats:
    """Closes the short breaks along each axis: by the beam, where one ends there."""
    order, closed = np.argsort(intervals[:, 0], kind="stable"), intervals.copy()
    reach = np.maximum.accumulate(intervals[order, 1])
    furthest = np.maximum.accumulate(np.where(intervals[order, 1] == reach, np.arange(len(order)), 0))
    before, after = order[furthest[:-1]], order[1:]
    break_mm = intervals[after, 0] - intervals[before, 1]
    between_walls = (thickness_mm[before] > 0) & (thickness_mm[after] > 0)
    is_short = (break_mm > 0) & (break_mm < np.where(between_walls, _CRUMB_MM, _BEAM_REACH_MM))
    # Equals meet half way.
    share = np.sign(thickness_mm[after] - thickness_mm[before]) / 2 + 0.5
    meeting = (intervals[before, 1] + share * break_mm)[is_short]
    closed[before[is_short], 1], closed[after[is_short], 0] = meeting, meeting
    return closed


def _at_joints(axes: Axes, intervals: Floats, thickness_mm: Floats) -> Floats:
    """With each end brought along its axis to the line that it nearly meets."""
    is_wall, length_mm = thickness_mm > 0, np.diff(intervals, axis=1)[:, 0]
    lines = axes.points(intervals)
    reach_mm = np.maximum(JOINT_REACH_MM, thickness_mm / 2 + _PAST_FACE_MM)
    own, other, station_mm, other_station_mm = crossings(lines, lines, max(_BEAM_REACH_MM, reach_mm.max(initial=0)))

    def beyond_mm(line: Indices, station_mm: Floats) -> Floats:
        return np.maximum(station_mm - length_mm[line], -station_mm)

    def reaches(line: Indices, crossed: Indices, station_mm: Floats) -> Flags:
        most_mm = np.where(is_wall[line], reach_mm[crossed], np.maximum(_BEAM_REACH_MM, reach_mm[crossed]))
        return beyond_mm(line, station_mm) < most_mm

    end, short_mm = 2 * own + (station_mm > length_mm[own] / 2), beyond_mm(own, station_mm)
    meets = reaches(own, other, station_mm) & reaches(other, own, other_station_mm)
    overshoot_mm = np.select([~is_wall[own], is_wall[other]], [SHORTEST_BEAM_MM, _OVERSHOOT_MM], _CRUMB_MM)
    meets &= -short_mm < np.minimum(overshoot_mm, length_mm[own] / 2)
    # An end that another line goes on from stays, unless a crumb would be left or two walls would miss each other.
    flat = intervals.ravel()
    beyond = flat + np.tile([-TOUCH_MM, TOUCH_MM], len(intervals))
    goes_on = np.searchsorted(np.sort(intervals[:, 0]), beyond) > np.searchsorted(np.sort(intervals[:, 1]), beyond)
    both_walls = is_wall[own] & is_wall[other]
    meets &= ~goes_on[end] | (np.abs(short_mm) < _CRUMB_MM) | (both_walls & (short_mm > 0))
    # A wall goes to the furthest wall that it meets. Otherwise the nearest line is meant.
    rank = np.where(both_walls, -short_mm - 2 * _BEAM_REACH_MM, np.abs(short_mm))[meets]
    chosen = np.flatnonzero(meets)[least_of_each(end[meets], rank)]
    moved = flat.copy()
    moved[end[chosen]] = intervals[own[chosen], 0] + station_mm[chosen]
    return moved.reshape(-1, 2)


def _cut(axes: Axes, intervals: Floats, thickness_mm: Floats) -> tuple[NodedLines, Indices]:
    """Cut at every crossing, with the line that each edge is part of."""
    lines = axes.points(intervals)
    own, other, station_mm, other_station_mm = crossings(lines, lines, TOUCH_MM)
    marks = np.concatenate([intervals[own, 0] + station_mm, intervals[other, 0] + other_station_mm, intervals.ravel()])
    tape, station = distinct_stations(marks)
    crossed, crossing, line_ends = np.split(station, [len(own), 2 * len(own)])
    first, last = line_ends.reshape(-1, 2).T
    line, place = group_and_place(np.maximum(last - first, 0))
    # Of equals, the longest, so that a line that is drawn twice is still one.
    thickest = least_of_each(first[line] + place, -thickness_mm[line] - (last - first)[line] / (len(tape) + 1))
    source, start = line[thickest], (first[line] + place)[thickest]

    points, is_crossing = axes.points(tape), np.isin(np.arange(len(tape)), crossed)
    is_loose = ~is_crossing & (np.bincount(np.r_[start, start + 1], minlength=len(tape)) == 1)
    a, b = KDTree(points).query_pairs(_SAME_NODE_MM, output_type="ndarray").T
    joined = (is_loose[a] | is_loose[b]) & (axes.axis_at(tape[a]) != axes.axis_at(tape[b]))
    joined |= norm(points[a] - points[b]) < _SPECK_MM
    node = connected(len(tape), np.r_[crossed, a[joined]], np.r_[crossing, b[joined]])
    edges = np.column_stack([node[start], node[start + 1]])
    whole = NodedLines(points[least_of_each(node, is_loose.astype(float))], edges, thickness_mm[source])
    has_length = lengths(whole.lines) > TOUCH_MM
    return whole.only(has_length), source[has_length]


def distinct_stations(marks: Floats) -> tuple[Floats, Indices]:
    """The places on a tape in order, with those that touch as one, and the place of each mark."""
    order = np.argsort(marks, kind="stable")
    is_new = np.diff(marks[order], prepend=-np.inf) > TOUCH_MM
    station = np.empty(len(marks), dtype=np.intp)
    station[order] = np.cumsum(is_new) - 1
    return marks[order][is_new], station


def _straightened(lines: NodedLines, source: Indices, traits: Floats) -> tuple[NodedLines, Indices]:
    """Without the nodes at which one member merely goes on. The edges are in order along their axes."""
    goes_on = (lines.edges[1:, 0] == lines.edges[:-1, 1]) & (lines.degree[lines.edges[1:, 0]] == 2)
    goes_on &= (np.abs(np.diff(traits, axis=0)) < TOUCH_MM / 2).all(axis=1)
    first, last = np.r_[True, ~goes_on][: len(source)], np.r_[~goes_on, True][: len(source)]
    edges = np.column_stack([lines.edges[first, 0], lines.edges[last, 1]])
    return NodedLines(lines.points, edges, lines.thickness_mm[first]), source[first]


def _without_stubs(lines: NodedLines, source: Indices) -> tuple[NodedLines, Indices]:
    """A beam that runs on a little past its last joint carries nothing."""
    is_stub = ~lines.is_wall & (lines.degree[lines.edges] == 1).any(axis=1) & (lengths(lines.lines) < _CRUMB_MM)
    return lines.only(~is_stub), source[~is_stub]


def _tied(cut: NodedLines, source: Indices, lines: Floats, thickness_mm: Floats) -> tuple[NodedLines, Indices]:
    """With a short edge from each loose end that lies in a wall, or beside another's end, but off its axis."""
    edge, side = np.nonzero(
        np.where(cut.is_wall[:, None], cut.only(cut.is_wall).degree[cut.edges], cut.degree[cut.edges]) == 1
    )
    loose, walls = cut.edges[edge, side], np.flatnonzero(thickness_mm > 0)
    # A wall's end is tied only if the two walls touch as they are drawn.
    drawn_ends = lines[source[edge]]
    drawn_end = drawn_ends[np.arange(len(edge)), norm(drawn_ends - cut.points[loose, None]).argmin(axis=1)]
    faces = shapely.buffer(as_points(drawn_end), thickness_mm[source[edge]] / 2, quad_segs=1)
    end, wall = shapely.STRtree(rectangles(lines[walls], thickness_mm[walls])).query(faces, "intersects")
    touching = set(zip(end.tolist(), walls[wall].tolist(), strict=True))

    tree, ties = KDTree(cut.points[cut.edges.ravel()]), {}
    for index, near in enumerate(tree.query_ball_point(cut.points[loose], _LONGEST_TIE_MM)):
        own, node = edge[index], loose[index]
        if cut.is_wall[own]:
            near = [at for at in near if (index, source[at // 2]) in touching and source[at // 2] != source[own]]
        nodes = cut.edges.ravel()[near]
        if not len(nodes) or np.isin(cut.edges[own], nodes[source[np.array(near) // 2] != source[own]]).any():
            continue
        nodes = nodes[~np.isin(nodes, cut.edges[own])]
        if len(nodes):
            nearest = nodes[norm(cut.points[nodes] - cut.points[node]).argmin()]
            ties[min(node, nearest), max(node, nearest)] = own
    tied = np.array(list(ties.values()), dtype=np.intp)
    edges = np.concatenate([cut.edges, np.array(list(ties), dtype=np.intp).reshape(-1, 2)])
    return NodedLines(cut.points, edges, np.r_[cut.thickness_mm, cut.thickness_mm[tied]]), np.r_[source, source[tied]]
