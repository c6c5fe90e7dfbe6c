"""Closing the outlines of walls that were left open: at jambs, and where lines fall short of each other."""

import numpy as np

from cadwall.geometry.labels import least_of_each
from cadwall.geometry.search import cast, neighbours
from cadwall.geometry.segments import ends, rays
from cadwall.geometry.tolerances import TOUCH_MM
from cadwall.geometry.vectors import Floats, as_points, as_shapes, cross, directions, dot, lengths, norm

SMALL_GAP_MM = 30.0
_OPEN_JAMB_MM = 800.0  # the thickest wall whose open end is closed
_OPEN_FACE_MM = 410.0  # narrower than any door
_SQUARE = 0.1  # sine or cosine: two directions are parallel, or at right angles


def closing_lines(lines: Floats) -> Floats:
    """Segments that tie each loose end of `lines` to the line that it was meant to meet."""
    points, outward = ends(lines)
    end, line = neighbours(as_points(points), as_shapes(lines), TOUCH_MM)
    loose = np.bincount(end[end // 2 != line], minlength=len(points)) == 0
    points, outward, owner = points[loose], outward[loose], np.flatnonzero(loose) // 2

    foot, distance = _nearest_line(points, outward, owner, lines, SMALL_GAP_MM, beside=False)
    near = np.isfinite(distance)
    small = np.stack([points, foot], axis=1)[near]
    points, outward, owner = points[~near], outward[~near], owner[~near]

    caps, alone = _pair_up(points, outward, owner)
    points, outward, owner = points[alone], outward[alone], owner[alone]

    # One face runs on where the other stops, or a face stops short of the wall ahead.
    foot, distance = _nearest_line(points, outward, owner, lines, _OPEN_FACE_MM, beside=True)
    ahead = cast(points + outward, outward, lines, _OPEN_FACE_MM) + 1
    across = np.stack([points, foot], axis=1)[np.isfinite(distance) & (distance <= ahead)]
    onward = rays(points[ahead < distance], outward[ahead < distance], ahead[ahead < distance])
    closing = np.concatenate([small, caps, across, onward])
    return closing[lengths(closing) > 0]


def _nearest_line(
    points: Floats, outward: Floats, owner: np.ndarray, lines: Floats, within: float, beside: bool
) -> tuple[Floats, Floats]:
    """The nearest point on another line, and its distance. `beside` asks for a parallel line, straight across."""
    end, line = neighbours(as_points(points), as_shapes(lines), within)
    along, start = directions(lines[line]), lines[line, 0]
    station = dot(points[end] - start, along)
    on_line = np.clip(station, 0, lengths(lines[line]))
    feet = start + along * on_line[:, None]
    parallel = np.abs(cross(along, outward[end])) < _SQUARE
    if beside:
        valid = parallel & (np.abs(station - on_line) < TOUCH_MM)
    else:
        valid = dot(feet - points[end], outward[end]) > -SMALL_GAP_MM
    valid &= line != owner[end]
    end, feet = end[valid], feet[valid]
    gap = norm(feet - points[end])
    best = least_of_each(end, gap)
    foot, distance = points.copy(), np.full(len(points), np.inf)
    foot[end[best]], distance[end[best]] = feet[best], gap[best]
    return foot, distance


def _pair_up(points: Floats, outward: Floats, owner: np.ndarray) -> tuple[Floats, np.ndarray]:
    """Links between loose ends that belong together, the nearest first, and which ends got none."""
    shapes = as_points(points)
    a, b = neighbours(shapes, shapes, _OPEN_JAMB_MM)
    a, b = a[owner[a] < owner[b]], b[owner[a] < owner[b]]
    distance = norm(points[b] - points[a])
    link = (points[b] - points[a]) / distance[:, None]
    ahead_a, ahead_b, agree = dot(link, outward[a]), -dot(link, outward[b]), dot(outward[a], outward[b])
    jamb = (agree > 1 - _SQUARE) & (np.abs(ahead_a) < 0.5)
    straight_on = (np.maximum(ahead_a, ahead_b) > 0.999) & (np.minimum(ahead_a, ahead_b) > -_SQUARE)
    valid = jamb | (straight_on & (distance <= _OPEN_FACE_MM))
    alone, links = np.ones(len(points), dtype=bool), []
    for pair in np.flatnonzero(valid)[np.argsort(distance[valid].round(1), kind="stable")]:
        if alone[a[pair]] and alone[b[pair]]:
            alone[a[pair]] = alone[b[pair]] = False
            links.append(points[[a[pair], b[pair]]])
    return np.reshape(links, (-1, 2, 2)), alone
