"""The lines of a plan that beams may follow, and how much each calls for one. They do not depend on the shear walls."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from cadwall.building.kinds import Kind
from cadwall.building.plan import SLAB_EDGE_MM, Plan
from cadwall.building.structure import Deck
from cadwall.geometry.areas import box_sides, grown, opened
from cadwall.geometry.axes import OFFSET_MM, is_curved
from cadwall.geometry.bars import merged_lines
from cadwall.geometry.footprint import centre_lines
from cadwall.geometry.search import nearby, touches
from cadwall.geometry.segments import edges_of, polygons_in
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Floats, Indices, as_points, as_shapes, cross, directions, lengths

_THINNEST_HEAVY_WALL_MM = 145.0  # thinner walls are partitions, which a slab can carry
_SHORTEST_GUIDE_MM = inclusive(200)
_BAY_SIDE_MM = (inclusive(500), inclusive(1000))  # a shallower bay is a ledge of the slab
_LARGEST_UNFRAMED_VOID_MM = inclusive(1000)  # bars round its edge are enough for a smaller one
_SMALLEST_BAY_MM2 = 0.8e6  # and so is a smaller one
_SHORTEST_ODD_EDGE_MM, _SQUARE_SINE = inclusive(3000), 0.03
_SLIVER_MM = inclusive(300)


class Call(IntEnum):
    """What a line is to a beam along it."""

    PARTITION = 0  # hides it
    HEAVY_WALL = 1  # needs it, and so do the openings in that wall
    EDGE = 2  # of the slab: needs it most
    BAY_SIDE = 3  # takes a cantilever
    NONE = 4  # only marks where one may end
    DRAWN = 5  # is one already: the engineer drew it


# For the choice of a shared axis: it follows the main walls.
AXIS_WEIGHTS = np.array([0.05, 1.0, 0.02, 0.01, 0.01, 2.0])


@dataclass(frozen=True, eq=False)
class Guides:
    lines: Floats  # (n, 2, 2)
    call: Indices  # a `Call`
    curves: Floats  # (n, 2, 2) the chords of curved walls and edges, which a straight beam cannot follow
    within: BaseGeometry  # where a beam's centre line may lie
    body: BaseGeometry  # the same, less the bays
    outer_edge: BaseGeometry  # where a cantilever may end
    living_rooms: BaseGeometry
    bays: BaseGeometry  # out to the slab's edge

    def with_more(self, lines: Floats, call: Call) -> "Guides":
        """Beams may follow these wherever they lie."""
        within = shapely.union_all([self.within, *shapely.buffer(as_shapes(lines), OFFSET_MM)])
        shapely.prepare(within)
        calls = np.r_[self.call, np.full(len(lines), call)]
        return replace(self, lines=np.concatenate([self.lines, lines]), call=calls, within=within)


def guides_of(plan: Plan, deck: Deck) -> Guides:
    pieces, to_axes = plan.pieces, grown(deck.outline, -SLAB_EDGE_MM)
    bays = shapely.union_all(plan.floor.areas("bay")).intersection(to_axes)
    body = opened(to_axes.difference(bays), _SLIVER_MM)
    voids = np.array([grown(void.area, SLAB_EDGE_MM) for void in deck.voids], dtype=object)
    voids = voids[box_sides(voids)[:, 1] > _LARGEST_UNFRAMED_VOID_MM]

    near_body = grown(body, OFFSET_MM)
    is_heavy = (pieces.is_thick & (pieces.thickness_mm > _THINNEST_HEAVY_WALL_MM)) | (pieces.kind == Kind.WINDOW)
    in_body = shapely.intersects(near_body, as_points(pieces.lines.mean(axis=1)))
    bay_edges = edges_of(np.array([bay for bay in polygons_in(bays) if bay.area > _SMALLEST_BAY_MM2], dtype=object))[0]
    is_side = (lengths(bay_edges) > _BAY_SIDE_MM[0]) & (lengths(bay_edges) < _BAY_SIDE_MM[1])
    is_side &= shapely.dwithin(to_axes.boundary, as_points(bay_edges.mean(axis=1)), SLAB_EDGE_MM)
    by_call = [
        (Call.PARTITION, pieces.lines[in_body & ~is_heavy]),
        (Call.PARTITION, centre_lines(plan.openings)),
        (Call.HEAVY_WALL, pieces.lines[in_body & is_heavy]),
        (Call.HEAVY_WALL, plan.floor.bay_mouths),
        (
            Call.EDGE,
            _square_or_long(edges_of(np.concatenate([polygons_in(body), polygons_in(voids)]))[0], pieces.lines),
        ),
        (Call.BAY_SIDE, bay_edges[is_side]),
        (Call.NONE, _square_or_long(edges_of(polygons_in(to_axes))[0], pieces.lines)),
    ]
    by_call = [(call, merged_lines(lines)) for call, lines in by_call]
    lines = np.concatenate([own for _, own in by_call])
    calls = np.concatenate([np.full(len(own), call) for call, own in by_call])
    curved = np.concatenate([is_curved(own) for _, own in by_call])
    straight = ~curved & (lengths(lines) > _SHORTEST_GUIDE_MM)

    within = grown(to_axes.difference(shapely.union_all(voids)), OFFSET_MM + SLAB_EDGE_MM / 2)
    within = within.union(shapely.union_all(shapely.boundary(voids)).buffer(OFFSET_MM, join_style="mitre"))
    outer_edge = deck.outline.boundary.buffer(2 * OFFSET_MM, join_style="mitre")
    living_rooms = shapely.union_all(plan.floor.areas("living"))
    bays = grown(bays, SLAB_EDGE_MM + OFFSET_MM)
    shapely.prepare([within, near_body, outer_edge, living_rooms, bays])
    curved_walls, curved_edges = (lines[curved & (calls == call)] for call in (Call.HEAVY_WALL, Call.EDGE))
    follows_wall = touches(as_points(curved_edges.mean(axis=1)), as_shapes(curved_walls), 2 * OFFSET_MM)
    curves = np.concatenate([curved_walls, curved_edges[~follows_wall]])
    return Guides(lines[straight], calls[straight], curves, within, near_body, outer_edge, living_rooms, bays)


def _square_or_long(edges: Floats, walls: Floats) -> Floats:
    """A short edge that runs the way of no wall near it is only where the outline cuts a corner."""
    edge, wall = nearby(edges, walls, _SHORTEST_ODD_EDGE_MM)
    sine = np.abs(cross(directions(edges)[edge], directions(walls)[wall]))
    is_square = np.bincount(edge[(sine < _SQUARE_SINE) | (sine**2 > 1 - _SQUARE_SINE**2)], minlength=len(edges)) > 0
    return edges[is_square | (lengths(edges) > _SHORTEST_ODD_EDGE_MM)]
