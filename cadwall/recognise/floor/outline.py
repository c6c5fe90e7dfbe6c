"""The outline of the floor: what its walls enclose, once the breaks in the outer wall are closed."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from cadwall.building.plan import ROOM_INSET_MM, SLAB_EDGE_MM, Pieces
from cadwall.geometry.areas import filled, grown
from cadwall.geometry.bars import Bars
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Floats, as_points

_BREAKS_MM = (1200, 3000, 6000, 12000)  # closed in turn, until nearly all the walls lie inside
_INSIDE_SHARE = 0.95  # of the pieces' length
_WIDEST_FIN_MM = inclusive(850)  # anything narrower that sticks out is a wall alone, with no floor


def find_outline(partitions: BaseGeometry, pieces: Pieces, doors: Floats) -> tuple[shapely.MultiPolygon, float]:
    """The outline, and how wide a break had to be closed for it, or 0 for no more than a doorway's."""
    across_doors = Bars(doors, np.zeros(len(doors))).shapes(ROOM_INSET_MM)
    enclosed = filled(partitions)
    enclosed = filled(shapely.union_all([enclosed, *across_doors[~shapely.covers(enclosed, across_doors)]]))
    solid = grown(enclosed, SLAB_EDGE_MM - ROOM_INSET_MM)
    middles = as_points(pieces.lines.mean(axis=1))
    for break_mm in _BREAKS_MM:
        reach_mm = inclusive(break_mm) / 2
        closed = grown(filled(grown(solid, reach_mm)), -reach_mm).union(solid)
        outline = filled(grown(grown(closed, -_WIDEST_FIN_MM / 2), _WIDEST_FIN_MM / 2))
        shapely.prepare(outline)
        if pieces.length_mm @ shapely.intersects(outline, middles) > _INSIDE_SHARE * pieces.length_mm.sum():
            return outline, float(break_mm) if break_mm > _BREAKS_MM[0] else 0.0
    return filled(solid.convex_hull), float(_BREAKS_MM[-1])
