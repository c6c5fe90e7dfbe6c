"""Axes: the few straight lines that many nearly collinear ones share. Lengths are in millimetres.

The axes are laid end to end on one *tape*, so that a single number says both which axis and where along it.
A line is then an *interval* of the tape.
"""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from cadwall.geometry.labels import connected, first_come, least_of_each, span_of_each, totals
from cadwall.geometry.search import nearby
from cadwall.geometry.segments import ends, extended, rays
from cadwall.geometry.tolerances import PARALLEL_SINE, TOUCH_MM, inclusive
from cadwall.geometry.vectors import Flags, Floats, Indices, cross, directions, dot, left_of, lengths

OFFSET_MM = inclusive(150)  # a line this near a weightier one shares its axis
_WOBBLE_MM = inclusive(40)  # a line runs in a direction if it strays no more from it, from end to end
_SAME_DIRECTION_SINE = 0.004
_KINK_SINE = 0.01  # less is no bend of a curve
_ON_AXIS_MM = 0.5
_MOST_MERGES = 4
_BETWEEN_AXES_MM = 100_000.0  # of blank tape: more than any axis is lengthened by
_WEIGHT_DIGITS = 6  # equal weights stay equal when the plan is turned


@dataclass(frozen=True, eq=False)
class Axes:
    origin: Floats  # (axes, 2)
    along: Floats  # (axes, 2)
    extent: Floats  # (axes, 2): the interval that its lines reach over. It starts at `origin`

    def axis_at(self, tape: Floats) -> Indices:
        return np.searchsorted(self.extent[:, 0] - _BETWEEN_AXES_MM / 2, tape) - 1

    def points(self, tape: Floats) -> Floats:
        """Intervals give lines."""
        axis = self.axis_at(tape)
        return self.origin[axis] + self.along[axis] * (tape - self.extent[axis, 0])[..., None]

    def tape(self, axis: Indices, points: Floats) -> Floats:
        """Where each point's foot lies on its axis."""
        return self.extent[axis, 0] + dot(points - self.origin[axis], self.along[axis])


def on_axes(lines: Floats, weights: Floats, bridge_mm: float, furthest_mm: float) -> tuple[Axes, Floats]:
    """The axes, and (lines, 2) the interval of each line. A line moves sideways onto a weightier one.

    Lines in line share an axis across a break of up to `bridge_mm`. None moves more than `furthest_mm`.
    """
    heading, family = _headings(lines, weights)
    drawn_mm = cross(heading, lines.mean(axis=1))
    stations = np.sort(dot(lines, heading[:, None]), axis=1)
    reaching = extended(
        rays(lines.mean(axis=1) - heading * lengths(lines)[:, None] / 2, heading, lengths(lines)), bridge_mm / 2
    )
    a, b = nearby(reaching, reaching, furthest_mm + OFFSET_MM)
    in_reach = (family[a] == family[b]) & (
        np.maximum(stations[a, 0] - stations[b, 1], stations[b, 0] - stations[a, 1]) < bridge_mm
    )
    offset_mm, axis = _merged(drawn_mm, weights * lengths(lines), a[in_reach], b[in_reach], furthest_mm)

    leader = least_of_each(axis, -weights * lengths(lines))
    low, high = span_of_each(axis, stations)
    start = np.cumsum(high - low + _BETWEEN_AXES_MM) - (high - low)
    origin = heading[leader] * low[:, None] + left_of(heading[leader]) * offset_mm[leader, None]
    return Axes(origin, heading[leader], np.column_stack([start, start + high - low])), stations + (start - low)[
        axis, None
    ]


def covered_mm(intervals: Floats, tape: Floats) -> Floats:
    """(marks - 1,) how much of the tape between each mark and the next lies in any of the intervals."""
    if not len(intervals):
        return np.zeros(max(len(tape) - 1, 0))
    low, high = intervals[np.argsort(intervals[:, 0])].T
    high = np.maximum.accumulate(high)
    low = np.maximum(low, np.r_[low[0], high[:-1]])
    after_mm = np.cumsum(high - low)
    before_mm = after_mm - (high - low)
    return np.diff(
        np.interp(tape, np.column_stack([low, high]).ravel(), np.column_stack([before_mm, after_mm]).ravel())
    )


def is_curved(lines: Floats) -> Flags:
    """Which lines are chords of a curve: they go on from another with a slight bend."""
    points, outward = ends(lines)
    a, b = KDTree(points).query_pairs(2 * TOUCH_MM, output_type="ndarray").T
    sine = np.abs(cross(outward[a], outward[b]))
    bent = (sine > _KINK_SINE) & (sine < PARALLEL_SINE) & (dot(outward[a], outward[b]) < 0)
    return np.bincount(np.r_[a[bent], b[bent]] // 2, minlength=len(lines)) > 0


def _headings(lines: Floats, weights: Floats) -> tuple[Floats, Indices]:
    """The direction that each line takes, and a label shared by the parallel ones. x and y come first."""
    own, length_mm = directions(lines), lengths(lines)
    most_sine = np.where(
        is_curved(lines), _KINK_SINE / 10, np.clip(_WOBBLE_MM / length_mm, _SAME_DIRECTION_SINE, PARALLEL_SINE / 2)
    )

    def strays_from(direction: Floats) -> Flags:
        return np.minimum(np.abs(cross(own, direction)), np.abs(dot(own, direction))) >= most_sine

    found = [np.array([1.0, 0.0])]
    is_left = strays_from(found[0])
    while is_left.any():
        found.append(own[np.argmax(is_left * weights * length_mm)])
        is_left &= strays_from(found[-1])
    ways = np.concatenate([found, left_of(np.array(found))])
    family = np.abs(own @ ways.T).argmax(axis=1)
    return ways[family], family


def _merged(drawn_mm: Floats, weights: Floats, a: Indices, b: Indices, furthest_mm: float) -> tuple[Floats, Indices]:
    """The offset of each line's axis, and that axis. (a, b) are the pairs that may share one."""
    offset_mm = drawn_mm
    for merges_left in range(_MOST_MERGES, -1, -1):
        apart_mm = np.abs(offset_mm[a] - offset_mm[b])
        axis = connected(len(weights), a[apart_mm < _ON_AXIS_MM], b[apart_mm < _ON_AXIS_MM])
        weight = totals(weights, axis)
        rank = np.argsort(np.argsort(-np.log(weight).round(_WEIGHT_DIGITS), kind="stable"))
        low, high = span_of_each(axis, drawn_mm[:, None])
        moved_mm = np.maximum(offset_mm[b] - low[axis[a]], high[axis[a]] - offset_mm[b])
        may_join = (rank[axis[b]] < rank[axis[a]]) & (apart_mm < OFFSET_MM) & (moved_mm < furthest_mm)
        if not merges_left or not may_join.any():
            break
        follower, leader = a[may_join], b[may_join]
        stays = first_come(len(rank), rank[axis[follower]], rank[axis[leader]])[rank]
        joins = ~stays[axis[follower]] & stays[axis[leader]]
        follower, leader = follower[joins], leader[joins]
        chosen = least_of_each(axis[follower], rank[axis[leader]].astype(float))
        target_mm = np.full(len(rank), np.nan)
        target_mm[axis[follower[chosen]]] = offset_mm[leader[chosen]]
        offset_mm = np.where(np.isnan(target_mm[axis]), offset_mm, target_mm[axis])
    return offset_mm, axis
