"""Beams that only the slab asks for: across a panel that is too wide or too large, and by an edge that hangs too far.

They go on from the corners of the panel, or lie over its partitions. The length that *shows* is over no wall.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from cadwall.building.plan import SLAB_EDGE_MM
from cadwall.geometry.areas import clear_widths, grown, points_over
from cadwall.geometry.axes import OFFSET_MM
from cadwall.geometry.segments import distances_to, edges_of, extended, polygons_in, rays
from cadwall.geometry.tolerances import TOUCH_MM, inclusive
from cadwall.geometry.vectors import (
    Flags,
    Floats,
    Shapes,
    as_multiline,
    as_points,
    as_shapes,
    cross,
    directions,
    left_of,
    lengths,
)
from cadwall.structure.codes import own_limits
from cadwall.structure.framing.guides import Call, Guides
from cadwall.structure.framing.slabs import overhangs_mm, slab_spans_mm

# The spans from which a slab gets a beam: one that hardly shows, and any. A living room's waits for the limit.
_EASY_SPAN_MM, _PLAIN_SPAN_MM = inclusive(4500), inclusive(6000)
_EASY_OVERHANG_MM = inclusive(800)  # but a bay hangs as far as it is deep
_LARGE_PANEL_MM2 = 25e6  # a narrow one this large rambles through several rooms, and cracks at its inner corners
_SMALLEST_HALF_MM2 = 4e6  # of such a panel
_HUGE_PANEL_MM2 = 55e6  # it is more than one room, whatever its name
_PASSAGE_MM, _DOORWAY_MM = inclusive(2500), inclusive(1200)  # what may show of a beam; in a living room
_NARROWEST_STRIP_MM = inclusive(1100)  # that a beam may cut off a panel
_SHORTEST_MM = inclusive(600)
_LEAST_GAIN = 0.1  # of the panel's span
_OFF_AXIS_MM = 1000.0  # added to the rank of a beam that is on no wall's axis
_REACH_WEIGHT = 12.0  # against the length that shows: about twice the span that is left
_PROBE_MM, _MOST_PROBES = 400.0, 40  # along a side
_MOST_AXES, _MOST_TRIES = 48, 10  # for one panel: those of its longest lines, and the likeliest beams on them
_MOST_DIVISIONS = 8


def secondary_beams(panels: Shapes, supports: Floats, guides: Guides) -> Floats:
    """(n, 2, 2), each from one of the `supports`, or from an earlier one, to another."""
    found = supports[:0]
    for _ in range(_MOST_DIVISIONS):
        held = shapely.STRtree(as_shapes(np.concatenate([supports, found])))
        spans_mm, hanging_mm = slab_spans_mm(panels, held), overhangs_mm(panels, held, guides.bays)
        in_need = (
            (spans_mm > _EASY_SPAN_MM) | (hanging_mm > _EASY_OVERHANG_MM) | (shapely.area(panels) > _LARGE_PANEL_MM2)
        )
        needy = (
            _Panel(outline, span_mm, _supports_of(outline, held), guides)
            for outline, span_mm in zip(panels[in_need], spans_mm[in_need], strict=True)
        )
        divided = [division for panel in needy if (division := _divided(panel))]
        if not divided:
            break
        found = np.concatenate([found, [beam for beam, _ in divided]])
        panels = np.concatenate([halves for _, halves in divided])
    return found


def _supports_of(panel: shapely.Polygon, held: shapely.STRtree) -> shapely.MultiLineString:
    return as_multiline(held.geometries[np.sort(held.query(panel, "dwithin", distance=2 * TOUCH_MM))])


@lru_cache(maxsize=256)
def _divided(panel: "_Panel") -> tuple[Floats, Shapes] | None:
    """Its best beam, and its halves. Most panels stay the same from one step of a repair to the next."""
    beam = panel.best_beam()
    return None if beam is None else (beam, panel.halves(beam))


@dataclass(frozen=True)
class _Panel:
    outline: shapely.Polygon
    span_mm: float
    supports: shapely.MultiLineString  # round it and in it
    guides: Guides

    def best_beam(self) -> Floats | None:
        if self.supports.is_empty:
            return None
        shapely.prepare(self.supports)
        supports = shapely.get_coordinates(self.supports).reshape(-1, 2, 2)
        on_axes = self._chords(np.concatenate([supports, self._walls]))
        off_axes = np.concatenate(
            [self._inside_free_edges(supports), self._middle_lines() if self.span_mm > _PLAIN_SPAN_MM else supports[:0]]
        )
        chords = np.concatenate([on_axes, self._chords(off_axes)])
        if not len(chords):
            return None
        shown = shapely.difference(as_shapes(chords), self._over_walls)
        eases_edge, may_show = self._eases_overhang(chords), self._may_show(shown)
        # How far the slab still is from a support, in the mean, stands in for its span.
        inner = points_over(self.outline, _PROBE_MM, _MOST_PROBES)
        reach_mm = np.minimum(self._to_support_mm(as_points(inner)), distances_to(chords, inner))
        rank_mm = _REACH_WEIGHT * np.sqrt(np.mean(reach_mm**2, axis=1)) + shapely.length(shown)
        rank_mm[len(on_axes) :] += _OFF_AXIS_MM
        options = np.flatnonzero(eases_edge | may_show)
        ranked = options[np.argsort(rank_mm[options].round(), kind="stable")[:_MOST_TRIES]]
        return next((chords[own] for own in ranked if eases_edge[own] or self._eases_span(chords[own])), None)

    def halves(self, beam: Floats) -> Shapes:
        return polygons_in(self._clear.difference(shapely.LineString(beam).buffer(TOUCH_MM, cap_style="square")))

    def _may_show(self, shown: Shapes) -> Flags:
        in_living_room = shapely.length(shapely.intersection(shown, self.guides.living_rooms)) > _DOORWAY_MM
        elsewhere = (shapely.length(shown) < _PASSAGE_MM) | (self.span_mm > _PLAIN_SPAN_MM)
        must = self.span_mm > inclusive(own_limits.WIDEST_SLAB_MM) or self.outline.area > _HUGE_PANEL_MM2
        return must | (elsewhere & ~in_living_room)

    def _eases_span(self, beam: Floats) -> bool:
        halves = self.halves(beam)
        widths_mm, areas_mm2 = clear_widths(halves), shapely.area(halves)
        is_shorter = (
            self.span_mm > _EASY_SPAN_MM and widths_mm @ areas_mm2 < (1 - _LEAST_GAIN) * self.span_mm * areas_mm2.sum()
        )
        is_smaller = self.outline.area > _LARGE_PANEL_MM2 and areas_mm2.min() > _SMALLEST_HALF_MM2
        return len(halves) > 1 and widths_mm.min() > _NARROWEST_STRIP_MM and (is_shorter or is_smaller)

    def _eases_overhang(self, chords: Floats) -> Flags:
        """Which would run near some of the edge that hangs too far."""
        reach_mm = distances_to(chords, self._hanging)
        enough_mm = np.minimum(_NARROWEST_STRIP_MM, (1 - _LEAST_GAIN) * self._to_support_mm(as_points(self._hanging)))
        return np.sum(reach_mm < enough_mm, axis=1) > 0

    @cached_property
    def _hanging(self) -> Floats:
        """(n, 2) points along its edge that lie too far from a support."""
        edge = shapely.get_coordinates(self.outline.segmentize(_SHORTEST_MM))
        return edge[
            (self._to_support_mm(as_points(edge)) > _EASY_OVERHANG_MM) & ~shapely.intersects_xy(self.guides.bays, edge)
        ]

    def _to_support_mm(self, points: Shapes) -> Floats:
        return shapely.length(shapely.shortest_line(self.supports, points))

    @cached_property
    def _clear(self) -> BaseGeometry:
        """The panel, slit along the supports that reach into it."""
        return self.outline.difference(self.supports.buffer(TOUCH_MM, cap_style="square", join_style="mitre"))

    @cached_property
    def _walls(self) -> Floats:
        """The architect's, and the slab's edges."""
        lines = self.guides.lines[self.guides.call != Call.BAY_SIDE]
        return lines[shapely.intersects(grown(self.outline, OFFSET_MM), as_shapes(lines))]

    @cached_property
    def _over_walls(self) -> BaseGeometry:
        return shapely.union_all(shapely.buffer(as_shapes(self._walls), OFFSET_MM, cap_style="flat"))

    def _inside_free_edges(self, supports: Floats) -> Floats:
        """Parallel to each edge that hangs, from the tip of a support that stops just short of it."""
        edges, tips = edges_of(np.array([self.outline.simplify(TOUCH_MM)]))[0], supports.reshape(-1, 2)
        edges = edges[(distances_to(edges, self._hanging) < TOUCH_MM).any(axis=1)]
        edge, tip = np.nonzero(distances_to(edges, tips) < _EASY_OVERHANG_MM)
        return rays(tips[tip], directions(edges)[edge], 1.0)

    def _middle_lines(self) -> Floats:
        """Along and across its longest edge: through its middle, and through the middle of its widest part."""
        edges = edges_of(np.array([self.outline.simplify(TOUCH_MM)]))[0]
        along = directions(edges)[lengths(edges).argmax()]
        widest = shapely.maximum_inscribed_circle(self.outline, SLAB_EDGE_MM)
        middles = np.repeat([self.outline.centroid.coords[0], widest.coords[0]], 2, axis=0)
        return rays(middles, np.tile([along, left_of(along)], (2, 1)), 1.0)

    def _chords(self, lines: Floats) -> Floats:
        """The stretches of each line's axis across the panel that have a support at both ends, and none beside them."""
        if not len(lines):
            return lines
        lines = lines[np.argsort(-lengths(lines).round(), kind="stable")]
        along = directions(lines)
        along = along * np.where(along @ (1.0, np.e) < 0, -1, 1)[:, None]  # one of its two ways, by no likely direction
        _, distinct = np.unique(np.c_[100 * along, cross(along, lines[:, 0])].round(), axis=0, return_index=True)
        axes = as_shapes(extended(lines[np.sort(distinct)[:_MOST_AXES]], self.outline.length))
        parts = shapely.get_parts(shapely.intersection(axes, self._clear))
        length_mm = shapely.length(parts)
        parts = parts[(length_mm > _SHORTEST_MM) & (length_mm < inclusive(own_limits.LONGEST_SPAN_MM))]
        chords = extended(np.reshape([shapely.get_coordinates(part)[[0, -1]] for part in parts], (-1, 2, 2)), TOUCH_MM)
        probes = as_points(np.concatenate([chords, chords.mean(axis=1, keepdims=True)], axis=1).reshape(-1, 2))
        start_mm, end_mm, middle_mm = self._to_support_mm(probes).reshape(-1, 3).T
        return chords[(np.maximum(start_mm, end_mm) < 2 * TOUCH_MM) & (middle_mm > 2 * OFFSET_MM)]
