"""The outline of the floor: what its walls enclose, once the breaks in the outer wall are closed.

A *pocket* is the space behind a break, or in a recess. It is floor where the walls round it lead on to others that
would otherwise stand in the open, or where a room's name stands in it.
"""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from cadwall.building.architecture import Clue
from cadwall.building.kinds import Kind
from cadwall.building.plan import ROOM_INSET_MM, SLAB_EDGE_MM, Pieces
from cadwall.geometry.areas import closed, filled, grown, opened
from cadwall.geometry.bars import Bars
from cadwall.geometry.labels import totals
from cadwall.geometry.segments import polygons_in
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Flags, Floats, Shapes, as_points

WIDEST_FIN_MM = inclusive(850)  # anything narrower that sticks out is a wall alone, with no floor
_SLOT_MM = inclusive(600)  # nobody would leave a narrower one in a slab
_BREAKS_MM = (1200, 3000, 6000, 12000)  # closed in turn
_INSIDE_SHARE = 0.9  # of the pieces' length: with less inside, the outer wall is not all drawn
_STRAY_SHARE = 0.15  # of a pocket's perimeter, that is wall or window in the open
_SMALLEST_ROOM_MM2 = 2e6
_BESIDE_MM = inclusive(2 * SLAB_EDGE_MM)


def find_outline(
    partitions: BaseGeometry, pieces: Pieces, doors: Floats, clues: Sequence[Clue]
) -> tuple[shapely.MultiPolygon, float]:
    """Without holes; and how wide a break had to be closed for it, or 0 for no more than a doorway's."""
    across_doors = Bars(doors, np.zeros(len(doors))).shapes(ROOM_INSET_MM)
    enclosed = filled(partitions)
    enclosed = filled(shapely.union_all([enclosed, *across_doors[~shapely.covers(enclosed, across_doors)]]))
    solid = filled(closed(grown(enclosed, SLAB_EDGE_MM - ROOM_INSET_MM), _SLOT_MM))
    middles, ways_in = as_points(pieces.lines.mean(axis=1)), as_points(doors.mean(axis=1))
    names = np.array([clue.place for clue in clues if clue.use in ("room", "living")], dtype=object)
    outline, widest_mm = _without_fins(solid), 0.0
    for break_mm in _BREAKS_MM:
        is_stray = ~shapely.intersects(outline, middles)
        if not is_stray.any() and shapely.intersects(outline, names).all():
            break
        pockets = pockets_in(solid, inclusive(break_mm))
        stray_mm, stray_glass_mm = (
            _total_beside(pockets, middles[own], pieces.length_mm[own])
            for own in (is_stray, is_stray & (pieces.kind == Kind.WINDOW))
        )
        is_walled = (stray_mm > _STRAY_SHARE * shapely.length(pockets)) & (shapely.area(pockets) > _SMALLEST_ROOM_MM2)
        is_used = (stray_glass_mm > 0) | (_total_beside(pockets, ways_in, np.ones(len(doors))) > 0)
        is_floor = (is_walled & is_used) | (_total_beside(pockets, names, np.ones(len(names))) > 0)
        is_floor |= (stray_mm > 0) & _is_mostly_open(pieces, is_stray)
        if is_floor.any():
            solid = filled(closed(shapely.union_all([solid, *pockets[is_floor]]), _SLOT_MM))
            outline, widest_mm = _without_fins(solid), float(break_mm) if break_mm > _BREAKS_MM[0] else 0.0
    if outline.is_empty and len(middles):
        return filled(solid.convex_hull), float(_BREAKS_MM[-1])
    return outline, widest_mm


def pockets_in(solid: BaseGeometry, widest_mm: float) -> Shapes:
    sealed = grown(filled(grown(solid, widest_mm / 2)), -widest_mm / 2)
    return polygons_in(opened(sealed.difference(solid), SLAB_EDGE_MM))


def _without_fins(solid: BaseGeometry) -> shapely.MultiPolygon:
    outline = filled(opened(solid, WIDEST_FIN_MM))
    shapely.prepare(outline)
    return outline


def _is_mostly_open(pieces: Pieces, is_stray: Flags) -> bool:
    return bool(pieces.length_mm @ ~is_stray < _INSIDE_SHARE * pieces.length_mm.sum())


def _total_beside(pockets: Shapes, points: Shapes, amounts: Floats) -> Floats:
    pocket, point = shapely.STRtree(points).query(pockets, "dwithin", distance=_BESIDE_MM)
    return totals(amounts[point], pocket, len(pockets))
