"""Carrying centre lines through the junctions, so that they meet exactly.

A wall is found as a bar between its two faces, which stops where another wall meets it. The *solid* is all that is
wall or column. Two bars in line whose ends face each other across a solid are *partners*.
"""

from typing import NamedTuple

import numpy as np
import shapely

from cadwall.geometry.bars import Bars, merge_collinear
from cadwall.geometry.labels import least_of_each, least_or_none, pick
from cadwall.geometry.search import cast, neighbours
from cadwall.geometry.segments import edges_of, ends, rays, segments_of
from cadwall.geometry.tolerances import TOUCH_MM
from cadwall.geometry.vectors import (
    Flags,
    Floats,
    Indices,
    Shapes,
    as_points,
    as_shapes,
    cross,
    directions,
    dot,
    lengths,
)
from cadwall.recognise.closing import SMALL_GAP_MM

_WIDEST_JUNCTION_MM = 1600.0  # or column, that a wall is carried through
_IN_LINE_SINE = 0.26  # of 15 degrees: below it, walls continue each other and do not cross
_BENT_SINE = 0.002  # above it, partners are chords of a curve
_CURVE_MISFIT = 0.25  # of the thickness, by which two chords of one curved wall may be offset, or differ
_SHORTEST_WALL_MM = 5.0
_SHORT_CHORD_MM = 300.0
_LEAST_CHORDS = 4  # fewer short pieces that meet are a corner, or a step in thickness
_MOST_SAG_MM = 15.0
_COINCIDENT_MM = 0.01
_COINCIDENT_DECIMALS = 3


class _Ahead(NamedTuple):
    """What lies ahead of each end."""

    solid_mm: Floats  # how far the solid goes on
    partner: Indices  # -1 for none
    to_partner_mm: Floats

    @property
    def reach_mm(self) -> Floats:
        """How far the end may advance."""
        return np.maximum(np.minimum(self.solid_mm, self.to_partner_mm), 0)


def joined(bars: Bars, solids: Shapes) -> Bars:
    """Extends each bar through the solid ahead: to the centre line that it meets there, or else to the end face."""
    edges = edges_of(solids)[0]
    bars = _with_longer_chords(merge_collinear(_with_partners_met(bars, edges)))
    bars = merge_collinear(_carried_through(bars, edges))
    return bars[lengths(bars.lines) >= _SHORTEST_WALL_MM]


def _look_ahead(bars: Bars, edges: Floats) -> _Ahead:
    points, outward = ends(bars.lines)
    # Rays start just inside the bar, since its end may lie on an edge.
    inside = points - outward * TOUCH_MM
    leaves_mm, enters_mm = (
        cast(inside, outward, edges, _WIDEST_JUNCTION_MM, leaving=leaving) - TOUCH_MM for leaving in (True, False)
    )
    solid_mm = np.where(np.isfinite(leaves_mm) & (leaves_mm <= enters_mm), np.maximum(leaves_mm, 0), 0)
    # Along the inside of another wall, the solid does not end within reach. Only a partner ends it then.
    is_endless = np.isinf(leaves_mm) & np.isinf(enters_mm) & (len(edges) > 0)
    solid_mm[is_endless] = _WIDEST_JUNCTION_MM

    thickness = np.repeat(bars.thickness, 2)
    path_lines = rays(points - outward * SMALL_GAP_MM, outward, solid_mm + 2 * SMALL_GAP_MM)
    paths = Bars(path_lines, thickness - 4 * TOUCH_MM)  # narrower, to miss the walls that lie alongside
    end_faces = Bars(rays(inside, outward, TOUCH_MM), thickness)
    end, other = neighbours(paths.shapes(), end_faces.shapes())
    facing = (dot(outward[end], outward[other]) < 0) & (np.abs(cross(outward[end], outward[other])) < _IN_LINE_SINE)
    facing &= end // 2 != other // 2
    end, other = end[facing], other[facing]
    distance_mm = dot(points[other] - points[end], outward[end])
    nearest = least_or_none(end, distance_mm, len(points))
    partner = pick(other, nearest, -1)
    return _Ahead(np.where(is_endless & (partner < 0), 0, solid_mm), partner, pick(distance_mm, nearest, np.inf))


def _with_partners_met(bars: Bars, edges: Floats) -> Bars:
    """Brings together the ends of bars that continue each other: straight on at one thickness, or round a curve."""
    points, outward = ends(bars.lines)
    partner = _look_ahead(bars, edges).partner
    end = np.flatnonzero((partner >= 0) & (partner[partner] == np.arange(len(points))))
    other, thickness = partner[end], np.repeat(bars.thickness, 2)

    offset_mm = np.abs(cross((outward[end] - outward[other]) / 2, points[other] - points[end]))
    misfit_mm = np.maximum(offset_mm, np.abs(thickness[end] - thickness[other]))
    is_bent = np.abs(cross(outward[end], outward[other])) > _BENT_SINE
    is_curve = is_bent & (misfit_mm <= _CURVE_MISFIT * np.minimum(thickness[end], thickness[other]))
    is_one_wall = (misfit_mm <= TOUCH_MM) | is_curve
    end, other = end[is_one_wall], other[is_one_wall]

    # The shorter bar gives way, so that a long wall keeps its direction.
    weight = np.repeat(lengths(bars.lines), 2) ** 2
    middle = (points[end] + points[other]) / 2
    own, theirs = (points[k] + outward[k] * dot(middle - points[k], outward[k])[:, None] for k in (end, other))
    share = (weight[end] / (weight[end] + weight[other]))[:, None]
    points[end] = own * share + theirs * (1 - share)
    return Bars(points.reshape(-1, 2, 2), bars.thickness)


def _with_longer_chords(bars: Bars) -> Bars:
    """Gives tight curves as few pieces as keep them on their course."""
    short = np.flatnonzero(lengths(bars.lines) < _SHORT_CHORD_MM)
    chords = bars[short]
    loose = shapely.multilinestrings(as_shapes(chords.lines.round(_COINCIDENT_DECIMALS)))
    curves = shapely.get_parts(shapely.line_merge(loose))
    curves = curves[shapely.get_num_coordinates(curves) > _LEAST_CHORDS]
    if not len(curves):
        return bars
    replaced, _ = neighbours(as_points(chords.lines.mean(axis=1)), curves, _COINCIDENT_MM)
    lines = segments_of(shapely.simplify(curves, _MOST_SAG_MM))[0]
    nearest = shapely.STRtree(as_shapes(chords.lines)).nearest(as_points(lines.mean(axis=1)))
    return bars[np.delete(np.arange(len(bars)), short[replaced])] + Bars(lines, chords.thickness[nearest])


def _carried_through(bars: Bars, edges: Floats) -> Bars:
    points, outward = ends(bars.lines)
    ahead = _look_ahead(bars, edges)
    partner, has_partner, reach_mm = ahead.partner, ahead.partner >= 0, ahead.reach_mm

    # Partners share the solid between them: the thicker takes it all, and equals take half each.
    thickness = np.repeat(bars.thickness, 2)
    thicker_by_mm = thickness - thickness[partner]
    share = np.select([~has_partner, thicker_by_mm > TOUCH_MM, thicker_by_mm >= -TOUCH_MM], [1, 1, 0.5], 0)
    advance_mm = share * reach_mm

    # An end at a joint goes to the centre line there instead, and its partner takes what is left.
    end, to_joint_mm = _joints_ahead(bars, reach_mm)
    advance_mm[end] = to_joint_mm
    at_joint = np.bincount(end, minlength=len(points)) > 0
    follows = ~at_joint & has_partner & at_joint[partner]
    advance_mm[follows] = np.clip(ahead.to_partner_mm - advance_mm[partner], 0, reach_mm)[follows]

    at_bend = has_partner & (np.abs(points - points[partner]).max(axis=1) < _COINCIDENT_MM)
    advance_mm[at_bend] = 0
    moved = Bars((points + outward * advance_mm[:, None]).reshape(-1, 2, 2), bars.thickness)
    return moved[lengths(bars.lines) + advance_mm.reshape(-1, 2).sum(axis=1) > TOUCH_MM]


def _joints_ahead(bars: Bars, reach_mm: Floats) -> tuple[Indices, Floats]:
    """The ends that meet a crossing wall, and how far ahead of each lies the farthest centre line that it meets."""
    points, outward = ends(bars.lines)
    length_mm, along = lengths(bars.lines), directions(bars.lines)
    stretched = as_shapes((points + outward * reach_mm[:, None]).reshape(-1, 2, 2))
    a, b = neighbours(stretched, stretched, float(bars.thickness.max(initial=0)) + 2 * SMALL_GAP_MM)
    crossing = np.abs(cross(along[a], along[b])) >= _IN_LINE_SINE
    a, b = a[crossing], b[crossing]

    def meeting(own: Indices, other: Indices) -> tuple[Indices, Floats, Floats, Flags]:
        """The nearer end of `own`, how far past it `other` crosses, the crossing's half width, and if in reach."""
        sine = cross(along[own], along[other])
        station_mm = cross(bars.lines[other, 0] - bars.lines[own, 0], along[other]) / sine
        end = 2 * own + (station_mm > length_mm[own] / 2)
        beyond_mm = np.maximum(station_mm - length_mm[own], -station_mm)
        half_mm = bars.thickness[other] / 2 / np.abs(sine)
        allowed_mm = np.maximum(reach_mm[end] + TOUCH_MM, np.minimum(half_mm, bars.thickness[other]) + SMALL_GAP_MM)
        return end, beyond_mm, half_mm, beyond_mm <= allowed_mm

    end, beyond_mm, half_mm, in_reach = meeting(a, b)
    *_, other_in_reach = meeting(b, a)
    meets = in_reach & other_in_reach & (beyond_mm + half_mm >= -TOUCH_MM)
    end, beyond_mm = end[meets], beyond_mm[meets]
    farthest = least_of_each(end, -beyond_mm)
    return end[farthest], beyond_mm[farthest]
