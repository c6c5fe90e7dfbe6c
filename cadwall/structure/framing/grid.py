"""The grid on which beams are chosen: every axis of a plan, cut into *links* at the *stations* where others cross it.

Link `i` runs from station `i` to station `i + 1`. The one that would lead from one axis to the next is closed.
"""

from dataclasses import dataclass

import numpy as np
import shapely

from cadwall.geometry.axes import OFFSET_MM, Axes, covered_mm, on_axes
from cadwall.geometry.bars import Bars
from cadwall.geometry.labels import connected, group_and_place
from cadwall.geometry.noding import distinct_stations
from cadwall.geometry.search import crossings, nearby, touches
from cadwall.geometry.segments import edges_of
from cadwall.geometry.tolerances import JOINT_REACH_MM, TOUCH_MM, inclusive
from cadwall.geometry.vectors import Flags, Floats, Indices, Shapes, as_points, as_shapes, cross, directions
from cadwall.structure.framing.guides import AXIS_WEIGHTS, Call, Guides

_BRIDGE_MM = inclusive(7200)  # lines this far apart may yet be joined by one beam
_REACH_MM = inclusive(8400)  # how far a beam may run on from the last line of its axis
_BESIDE_MM = inclusive(450)  # a wall this near a beam needs none of its own
_PARALLEL_SINE = 0.05
_SHEAR_WALL_WEIGHT = 3.0
_COLUMN_WEIGHT = 0.1


@dataclass(frozen=True, eq=False)
class BeamGrid:
    tape: Floats  # (stations,)
    points: Floats  # (stations, 2)
    node: Indices  # (stations,) shared by those at one crossing
    on_wall: Flags  # (stations,) or in a column
    in_column: Flags  # (stations,)
    at_outer_edge: Flags  # (stations,)
    length_mm: Floats  # (links,)
    is_open: Flags  # (links,) a beam may lie there
    is_wall: Flags  # (links,)
    in_bay: Flags  # (links,)
    in_living_room: Flags  # (links,)
    called_mm: Floats  # (calls, links) the length of each kind of guide on each
    beside: Indices  # (2, n) pairs of links that run close side by side


def grid_of(guides: Guides, walls: Bars, columns: Shapes) -> BeamGrid:
    through_columns = _axes_through(columns, np.concatenate([guides.lines[guides.call != Call.PARTITION], walls.lines]))
    lines = np.concatenate([guides.lines, walls.lines, through_columns])
    weights = np.r_[
        AXIS_WEIGHTS[guides.call],
        np.full(len(walls), _SHEAR_WALL_WEIGHT),
        np.full(len(through_columns), _COLUMN_WEIGHT),
    ]
    axes, intervals = on_axes(lines, weights, _BRIDGE_MM, OFFSET_MM)
    called, of_walls = intervals[: len(guides.lines)], intervals[len(guides.lines) :][: len(walls)]

    reached = axes.extent + (-_REACH_MM, _REACH_MM)
    own, other, station_mm, other_station_mm = crossings(axes.points(reached), axes.points(reached), 0.0)
    marks = np.column_stack([reached[own, 0] + station_mm, reached[other, 0] + other_station_mm])[own < other]
    marks = marks[shapely.intersects_xy(guides.within, *axes.points(marks[:, 0]).T)]
    tape, station = distinct_stations(np.r_[marks.ravel(), of_walls.ravel()])
    node = connected(len(tape), *station[: marks.size].reshape(-1, 2).T)

    points, length_mm = axes.points(tape), np.diff(tape)
    on_one_axis, middles = np.diff(axes.axis_at(tape)) == 0, (points[:-1] + points[1:]) / 2
    is_wall = on_one_axis & (covered_mm(of_walls, tape) > length_mm / 2)
    # A beam bears on the end of a wall that stops just short of its axis.
    near_walls = of_walls + (-JOINT_REACH_MM, JOINT_REACH_MM)
    on_wall = np.searchsorted(np.sort(near_walls[:, 0]), tape) > np.searchsorted(np.sort(near_walls[:, 1]), tape)
    in_column = touches(as_points(points), columns, TOUCH_MM) if len(columns) else np.zeros(len(tape), dtype=bool)
    return BeamGrid(
        tape,
        points,
        node,
        on_wall | in_column,
        in_column,
        shapely.intersects_xy(guides.outer_edge, points),
        np.where(on_one_axis, length_mm, 0.0),
        on_one_axis & ~is_wall & shapely.intersects_xy(guides.within, *middles.T),
        is_wall,
        ~shapely.intersects_xy(guides.body, middles),
        shapely.intersects_xy(guides.living_rooms, middles),
        np.array([covered_mm(called[guides.call == call], tape) * on_one_axis for call in Call]),
        _links_beside(axes, reached, tape, middles, on_one_axis),
    )


def _axes_through(columns: Shapes, lines: Floats) -> Floats:
    """Lines through the middle of each column, along its sides, unless a wall already runs through it that way."""
    sides, column = edges_of(shapely.oriented_envelope(columns))
    is_first_pair = np.arange(len(column)) % 4 < 2
    sides, column = sides[is_first_pair], column[is_first_pair]
    centred = (
        sides - sides.mean(axis=1, keepdims=True) + shapely.get_coordinates(shapely.centroid(columns))[column, None]
    )
    side, line = shapely.STRtree(as_shapes(lines)).query(columns[column], "intersects")
    served = side[np.abs(cross(directions(centred)[side], directions(lines)[line])) < _PARALLEL_SINE]
    return np.delete(centred, served, axis=0)


def _links_beside(axes: Axes, reached: Floats, tape: Floats, middles: Floats, on_one_axis: Flags) -> Indices:
    lines = axes.points(reached)
    own, other = nearby(lines, lines, _BESIDE_MM)
    close = (own != other) & (np.abs(cross(axes.along[own], axes.along[other])) < _PARALLEL_SINE)
    own, other = own[close], other[close]
    first, last = np.searchsorted(tape, reached[own] + (-TOUCH_MM, TOUCH_MM)).T
    pair, place = group_and_place(np.maximum(last - first - 1, 0))
    link, other = first[pair] + place, other[pair]
    foot = axes.tape(other, middles[link])
    facing = np.clip(np.searchsorted(tape, foot) - 1, 0, len(middles) - 1)
    is_near = np.abs(cross(axes.along[other], middles[link] - axes.origin[other])) < _BESIDE_MM
    is_near &= (
        on_one_axis[facing]
        & (axes.axis_at(tape[facing]) == other)
        & (tape[facing] <= foot)
        & (foot <= tape[facing + 1])
    )
    return np.stack([link[is_near], facing[is_near]])
