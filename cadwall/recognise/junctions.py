"""Carrying centre lines through the junctions, so that they meet exactly."""

import numpy as np
import shapely

from cadwall.geometry.segments import (
    SAME_LINE_MM,
    Bars,
    cast,
    edges_of,
    ends,
    least_of_each,
    merge_collinear,
    neighbours,
    rays,
    segments_of,
)
from cadwall.geometry.vectors import Floats, Indices, Shapes, as_points, as_shapes, cross, directions, dot, lengths
from cadwall.recognise.closing import SMALL_GAP_MM

_JUNCTION_MM = 1600.0  # the widest junction or column that a wall is carried through
_IN_LINE = 0.26  # sine of 15 degrees: below it, walls continue each other and do not cross
_SHORTEST_MM = 5.0
_CHORD_MM = 300.0
_SAG_MM = 15.0


def joined(bars: Bars, solids: Shapes) -> Bars:
    """Extends each bar through the solid ahead: to the centre line that it meets there, or else to the end face."""
    edges = edges_of(solids)[0]
    bars = _with_longer_chords(merge_collinear(_continued(bars, edges)))
    bars = merge_collinear(_crossed(bars, edges))
    return bars[lengths(bars.lines) >= _SHORTEST_MM]


def _ahead(bars: Bars, edges: Floats) -> tuple[Floats, Indices, Floats]:
    """For each end: how far the solid goes on, the end that it faces (or -1), and how far off that is."""
    points, outward = ends(bars.lines)
    leaving = cast(points - outward, outward, edges, _JUNCTION_MM, leaving=True) - 1
    entering = cast(points - outward, outward, edges, _JUNCTION_MM, leaving=False) - 1
    solid = np.where(np.isfinite(leaving) & (leaving <= entering), np.maximum(leaving, 0), 0)
    # Along the inside of another wall, the solid does not end within reach.
    solid[np.isinf(leaving) & np.isinf(entering) & (len(edges) > 0)] = _JUNCTION_MM

    thickness = np.repeat(bars.thickness, 2)
    paths = Bars(rays(points - outward * SMALL_GAP_MM, outward, solid + 2 * SMALL_GAP_MM), thickness - 4)
    faces = Bars(rays(points - outward, outward, 1.0), thickness)
    end, other = neighbours(paths.shapes(), faces.shapes())
    facing = (dot(outward[end], outward[other]) < 0) & (np.abs(cross(outward[end], outward[other])) < _IN_LINE)
    facing &= end // 2 != other // 2
    end, other = end[facing], other[facing]
    distance = dot(points[other] - points[end], outward[end])
    best = least_of_each(end, distance)
    partner, gap = np.full(len(points), -1), np.full(len(points), np.inf)
    partner[end[best]], gap[end[best]] = other[best], distance[best]
    return np.where((solid == _JUNCTION_MM) & (partner < 0), 0, solid), partner, gap


def _continued(bars: Bars, edges: Floats) -> Bars:
    """Brings together the ends of bars that continue each other: straight on at one thickness, or round a curve."""
    points, outward = ends(bars.lines)
    partner = _ahead(bars, edges)[1]
    end = np.flatnonzero((partner >= 0) & (partner[partner] == np.arange(len(points))))
    other, thickness = partner[end], np.repeat(bars.thickness, 2)
    axis = (outward[end] - outward[other]) / 2
    offset = np.abs(cross(axis, points[other] - points[end]))
    step = np.abs(thickness[end] - thickness[other])
    bent = np.abs(cross(outward[end], outward[other])) > 0.002
    straight = (offset <= SAME_LINE_MM) & (step <= SAME_LINE_MM)
    curved = bent & (np.maximum(offset, step) <= np.minimum(thickness[end], thickness[other]) / 4)
    end, other = end[straight | curved], other[straight | curved]
    # The shorter bar gives way, so that a long wall keeps its direction.
    length = np.repeat(lengths(bars.lines), 2) ** 2
    middle = (points[end] + points[other]) / 2
    own, theirs = (points[k] + outward[k] * dot(middle - points[k], outward[k])[:, None] for k in (end, other))
    share = (length[end] / (length[end] + length[other]))[:, None]
    points[end] = own * share + theirs * (1 - share)
    return Bars(points.reshape(-1, 2, 2), bars.thickness)


def _with_longer_chords(bars: Bars) -> Bars:
    """Gives tight curves as few pieces as keep them within `_SAG_MM` of their course."""
    short = lengths(bars.lines) < _CHORD_MM
    chords = bars[short]
    curves = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(as_shapes(chords.lines.round(3)))))
    # Two pieces that meet are a corner, or a step in thickness.
    curves = curves[shapely.get_num_coordinates(curves) > 4]
    if not len(curves):
        return bars
    chord, _ = neighbours(as_points(chords.lines.mean(axis=1)), curves, 0.01)
    lines = segments_of(shapely.simplify(curves, _SAG_MM))[0]
    nearest = shapely.STRtree(as_shapes(chords.lines)).nearest(as_points(lines.mean(axis=1)))
    return bars[np.delete(np.arange(len(bars)), np.flatnonzero(short)[chord])] + Bars(lines, chords.thickness[nearest])


def _crossed(bars: Bars, edges: Floats) -> Bars:
    points, outward = ends(bars.lines)
    solid, partner, gap = _ahead(bars, edges)
    reach = np.maximum(np.minimum(solid, gap), 0)
    length, along = lengths(bars.lines), directions(bars.lines)

    stretched = as_shapes((points + outward * reach[:, None]).reshape(-1, 2, 2))
    a, b = neighbours(stretched, stretched, float(bars.thickness.max(initial=0)) + 2 * SMALL_GAP_MM)
    crossing = np.abs(cross(along[a], along[b])) >= _IN_LINE
    a, b = a[crossing], b[crossing]

    def meeting(own: Indices, other: Indices) -> tuple[Indices, Floats, Floats, np.ndarray]:
        """The nearer end of `own`, how far past it `other` crosses, the crossing's half width, and if in reach."""
        sine = cross(along[own], along[other])
        station = cross(bars.lines[other, 0] - bars.lines[own, 0], along[other]) / sine
        end = 2 * own + (station > length[own] / 2)
        beyond = np.maximum(station - length[own], -station)
        half = bars.thickness[other] / 2 / np.abs(sine)
        allowed = np.maximum(reach[end] + SAME_LINE_MM, np.minimum(half, bars.thickness[other]) + SMALL_GAP_MM)
        return end, beyond, half, beyond <= allowed

    end, beyond, half, in_reach = meeting(a, b)
    meets = in_reach & meeting(b, a)[3] & (beyond + half >= -SAME_LINE_MM)
    end, beyond, half = end[meets], beyond[meets], half[meets]
    farthest = least_of_each(end, -beyond)
    end, beyond, half = end[farthest], beyond[farthest], half[farthest]

    # Two walls in line share the solid between them: the thicker takes it, unless a joint has moved the other.
    thickness = np.repeat(bars.thickness, 2)
    advance = np.where((partner >= 0) & (thickness < thickness[partner] - SAME_LINE_MM), 0, reach)
    advance = np.where((partner >= 0) & (np.abs(thickness - thickness[partner]) <= SAME_LINE_MM), reach / 2, advance)
    advance[end] = beyond
    free = np.bincount(end, minlength=len(points)) == 0
    follows = free & (partner >= 0) & ~free[partner]
    advance[follows] = np.clip(gap - advance[partner], 0, reach)[follows]
    at_bend = (partner >= 0) & (np.abs(points - points[partner]).max(axis=1) < 0.01)
    advance[at_bend] = 0
    moved = Bars((points + outward * advance[:, None]).reshape(-1, 2, 2), bars.thickness)
    return moved[length + advance.reshape(-1, 2).sum(axis=1) > 0.1]
