"""The floor area that walls cover."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
import shapely
from numpy.typing import NDArray

from cadwall.geometry.frame import Point
from cadwall.geometry.tolerances import TOUCH_MM

_MARGIN_MM = 0.01  # lets walls that meet end to end merge in spite of rounding
_STRAIGHT_SINE = 1e-3


class Straight(Protocol):
    """A wall, an opening or a member."""

    @property
    def start(self) -> Point: ...
    @property
    def end(self) -> Point: ...


class Thick(Straight, Protocol):
    @property
    def thickness_mm(self) -> float: ...


def centre_lines(members: Sequence[Straight]) -> NDArray[np.float64]:
    """(members, 2, 2): the start and end of each."""
    return np.array([(member.start, member.end) for member in members], dtype=float).reshape(-1, 2, 2)


def thicknesses(members: Sequence[Thick]) -> NDArray[np.float64]:
    return np.array([member.thickness_mm for member in members], dtype=float)


def rectangles(lines: NDArray[np.float64], thickness_mm: NDArray[np.float64]) -> NDArray[np.object_]:
    """One polygon for each centre line, cut square at both ends."""
    along = lines[:, 1] - lines[:, 0]
    across = along[:, ::-1] * (-1, 1) * (thickness_mm / 2 / np.linalg.norm(along, axis=1))[:, None]
    corners = [lines[:, 0] - across, lines[:, 1] - across, lines[:, 1] + across, lines[:, 0] + across]
    return np.asarray(shapely.polygons(np.stack(corners, axis=1)))


def footprint(walls: Sequence[Thick]) -> shapely.MultiPolygon:
    """One polygon for each connected group of walls, with its corners filled. A closed shaft has a hole."""
    if not walls:
        return shapely.MultiPolygon()
    lines, thickness_mm = centre_lines(walls), thicknesses(walls)
    parts = np.concatenate([rectangles(lines, thickness_mm), _corners(lines, thickness_mm)])
    merged = shapely.union_all(shapely.buffer(parts, _MARGIN_MM, join_style="mitre"))
    merged = shapely.simplify(shapely.buffer(merged, -_MARGIN_MM, join_style="mitre"), 10 * _MARGIN_MM)
    return shapely.MultiPolygon(list(shapely.get_parts(merged)))


def _corners(lines: NDArray[np.float64], thickness_mm: NDArray[np.float64]) -> NDArray[np.object_]:
    """The piece that two square-cut walls leave open on the outside of the corner where their ends meet."""
    ends = lines.reshape(-1, 2)
    inward = (lines[:, ::-1] - lines).reshape(-1, 2)
    inward /= np.linalg.norm(inward, axis=1, keepdims=True)
    half = np.repeat(thickness_mm / 2, 2)[:, None]
    points = np.asarray(shapely.points(ends))
    a, b = shapely.STRtree(points).query(points, "dwithin", distance=TOUCH_MM)
    sine = inward[a, 0] * inward[b, 1] - inward[a, 1] * inward[b, 0]
    turning = sine > _STRAIGHT_SINE
    a, b, sine = a[turning], b[turning], sine[turning, None]
    face_a = ends[a] + inward[a, ::-1] * (1, -1) * half[a]
    face_b = ends[a] + inward[b, ::-1] * (-1, 1) * half[b]
    mitre = ends[a] - (inward[a] * half[b] + inward[b] * half[a]) / sine
    # The faces of a sharp or nearly straight corner meet far away: bevel it.
    too_far = np.linalg.norm(mitre - ends[a], axis=1, keepdims=True) > 2 * np.maximum(half[a], half[b])
    mitre = np.where(too_far, face_a, mitre)
    return np.asarray(shapely.convex_hull(shapely.multipoints(np.stack([ends[a], face_a, mitre, face_b], axis=1))))
