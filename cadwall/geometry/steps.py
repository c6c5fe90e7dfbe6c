"""Taking the small steps out of an outline, such as those where a wall grows thinner."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from cadwall.geometry.segments import polygons_in
from cadwall.geometry.tolerances import TOUCH_MM, inclusive
from cadwall.geometry.vectors import Floats, cross, dot, left_of, norm

_HIGHEST_STEP_MM = inclusive(100)
_LONGEST_RAMP_MM = inclusive(250)  # of the edges that make up one step
_MOST_RAMP_EDGES = 3
_PARALLEL_SINE = 1e-3


def without_steps(area: BaseGeometry) -> BaseGeometry:
    """Of two edges that nearly continue each other, the shorter moves onto the longer."""
    parts = [
        shapely.Polygon(_smoothed(part.exterior), [_smoothed(ring) for ring in part.interiors])
        for part in polygons_in(area.simplify(TOUCH_MM))
    ]
    return shapely.union_all(shapely.make_valid(parts, method="structure"))


def _smoothed(ring: shapely.LinearRing) -> Floats:
    corners = shapely.get_coordinates(ring)[:-1]
    while step := _least_step(corners):
        # Now the first edge runs from corner 0 to 1, and the second from `last` to the corner after it.
        first, last = step
        corners = np.roll(corners, -first, axis=0)
        edges = corners[[1, last + 1]] - corners[[0, last]]
        kept, moved = (0, last + 1) if norm(edges[0]) > norm(edges[1]) else (last, 0)
        along = edges[0] / norm(edges[0])
        corners[moved] -= left_of(along) * cross(along, corners[moved] - corners[kept])
        corners = np.delete(corners, np.arange(1, last + 1), axis=0)
    return corners


def _least_step(corners: Floats) -> tuple[int, int] | None:
    """The edge before it, and how many edges further on the edge after it is."""
    edges = np.roll(corners, -1, axis=0) - corners
    length_mm, steps = norm(edges), []
    along = edges / np.maximum(length_mm, TOUCH_MM)[:, None]
    for ahead in range(1, min(_MOST_RAMP_EDGES + 2, len(corners) - 3)):
        onward, start = np.roll(along, -ahead, axis=0), np.roll(corners, -ahead, axis=0)
        ramp_mm = sum((np.roll(length_mm, -between) for between in range(1, ahead)), np.zeros(len(corners)))
        height_mm = np.abs(cross(along, start - corners))
        is_step = (np.abs(cross(along, onward)) < _PARALLEL_SINE) & (dot(along, onward) > 0)
        is_step &= (height_mm < _HIGHEST_STEP_MM) & (ramp_mm < _LONGEST_RAMP_MM)
        shorter_mm = np.minimum(length_mm, np.roll(length_mm, -ahead))
        steps += [(round(height_mm[at] * shorter_mm[at]), int(at), ahead) for at in np.flatnonzero(is_step)]
    return min(steps)[1:] if steps else None
