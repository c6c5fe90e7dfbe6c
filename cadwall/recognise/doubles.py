"""A drawing that is there twice, a little apart, as when one reference is attached twice."""

from collections.abc import Mapping

import numpy as np
import shapely
from scipy.spatial import KDTree

from cadwall.geometry.labels import connected, span_of_each, totals
from cadwall.geometry.search import touches
from cadwall.geometry.vectors import Flags, Floats, Shapes, as_points, cross, directions, lengths, norm
from cadwall.recognise.linework import Linework
from cadwall.recognise.vocabulary import Role

_FARTHEST_MM = 1000.0  # a copy that lies farther off is another plan
_SAME_MM = 0.1  # a copy is exact, but for rounding
_VOTERS, _NEAREST_TWINS = 400, 6
_LEAST_VOTES = 0.05  # of the voters, since only one plan of the sheet may be doubled
_ASKEW_SINE = 0.5
_DOUBLED_SHARE = 0.95  # of a plan's length of line
_LEAST_LINES = 24  # fewer are alike by chance, as the two faces of a stepped wall are
_PLAN_GAP_MM = 3000.0  # lines this near each other are of one plan


def without_second_copy(drawn: Mapping[Role, Linework]) -> tuple[Mapping[Role, Linework], float]:
    """The linework with the copy that lies to the left or below, and how far off the other lay: 0 if there is none."""
    lines = drawn["wall"].outlines
    lines = lines[lengths(lines) > _SAME_MM]
    shift = _likeliest_shift(lines) if len(lines) >= _LEAST_LINES else None
    if shift is None or not len(places := _doubled_places(lines, shift)):
        return drawn, 0.0

    def kept(points: Floats) -> Flags:
        return ~(_twins(points, shift)[1] & touches(as_points(points[:, 0]), places))

    def single(own: Linework) -> Linework:
        fills = own.fills[kept(shapely.bounds(own.fills).reshape(-1, 2, 2))]
        return Linework(own.segments[kept(own.segments)], own.arcs[kept(own.arcs)], fills, own.spines[kept(own.spines)])

    return {role: single(own) for role, own in drawn.items()}, float(norm(shift))


def _likeliest_shift(lines: Floats) -> Floats | None:
    """The step from a line to an equal one that most lines share, provided that they do not all run one way."""
    places = np.c_[lines[:, 0], (lines[:, 1] - lines[:, 0]) * _FARTHEST_MM / _SAME_MM]
    voters = np.argsort(-lengths(lines), kind="stable")[:_VOTERS]
    distance, twin = KDTree(places).query(places[voters], _NEAREST_TWINS, distance_upper_bound=_FARTHEST_MM)
    found = np.isfinite(distance) & (distance > _SAME_MM)
    voter = np.repeat(voters, _NEAREST_TWINS)[found.ravel()]
    shifts = lines[twin[found], 0] - lines[voter, 0]
    x, y = shifts.T
    onward = np.where(np.abs(x) > _SAME_MM, x, y) > 0
    voter, shifts = voter[onward], shifts[onward]
    alike = norm(shifts[:, None] - shifts) <= _SAME_MM
    along = directions(lines[voter])
    askew = np.abs(cross(along[:, None], along)) > _ASKEW_SINE
    votes = np.minimum((alike & askew).sum(axis=1), (alike & ~askew).sum(axis=1))
    return shifts[votes.argmax()] if votes.max(initial=0) > _LEAST_VOTES * len(voters) / 2 else None


def _doubled_places(lines: Floats, shift: Floats) -> Shapes:
    """A box round each plan in which nearly every line has its twin."""
    squares, square = np.unique(lines.reshape(-1, 2) // _PLAN_GAP_MM, axis=0, return_inverse=True)
    links = np.r_[square.reshape(-1, 2), KDTree(squares).query_pairs(1, p=np.inf, output_type="ndarray")]
    plan = connected(len(squares), *links.T)[square.ravel()[::2]]
    is_twin, length = np.logical_or(*_twins(lines, shift)), lengths(lines)
    doubled = totals(length * is_twin, plan) >= _DOUBLED_SHARE * totals(length, plan)
    (x0, x1), (y0, y1) = (span_of_each(plan, lines[..., axis]) for axis in (0, 1))
    boxes = shapely.box(x0, y0, x1, y1)[doubled & (np.bincount(plan) >= _LEAST_LINES)]
    return shapely.buffer(boxes, _PLAN_GAP_MM / 2, join_style="mitre")


def _twins(points: Floats, shift: Floats) -> tuple[Flags, Flags]:
    """Of (things, points, 2): which have a copy at `shift`, and which are those copies. Each is in one pair at most."""
    is_first, is_copy = np.zeros((2, len(points)), dtype=bool)
    if len(points):
        rows = points.reshape(len(points), -1)
        found = KDTree(rows).query_ball_point((points + shift).reshape(rows.shape), _SAME_MM, p=np.inf)
        for own in np.argsort(points[:, 0] @ shift, kind="stable").tolist():
            twin = next((other for other in found[own] if other != own and not is_copy[other]), None)
            if twin is not None and not is_copy[own]:
                is_first[own] = is_copy[twin] = True
    return is_first, is_copy
