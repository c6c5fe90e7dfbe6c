"""Bay windows, and the boxes and ledges beside them: the shallow parts of a floor that hang outside its wall line."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from cadwall.building.kinds import Kind
from cadwall.building.plan import ROOM_INSET_MM, SLAB_EDGE_MM, Pieces
from cadwall.geometry.areas import clear_widths, each_grown, grown, opened
from cadwall.geometry.bars import Bars
from cadwall.geometry.search import cast, touches
from cadwall.geometry.segments import edges_of, polygons_in
from cadwall.geometry.tolerances import JOINT_REACH_MM, inclusive
from cadwall.geometry.vectors import Floats, Shapes, as_points, as_shapes, directions, left_of
from cadwall.recognise.floor.gaps import gaps_between

_DEEPEST_MM = inclusive(900)  # between centre lines
_SHALLOWEST_MM = inclusive(250)
_WIDEST_MOUTH_MM = inclusive(7200)
_PAST_CORNER_MM = 400.0
_OUTER_SHARE = 0.3  # of a bay's perimeter, that faces the open air


def find_bays(outline: BaseGeometry, partitions: BaseGeometry, pieces: Pieces) -> tuple[Shapes, Floats]:
    """Their areas out to the centre lines, and their mouths."""
    mouths = _mouths(outline, pieces)
    bands = shapely.union_all([partitions, *Bars(mouths, np.zeros(len(mouths))).shapes(ROOM_INSET_MM)])
    within_axes = grown(outline, -SLAB_EDGE_MM)
    cells = polygons_in(grown(within_axes, -ROOM_INSET_MM).difference(bands))
    deep = cells[clear_widths(cells) + 2 * ROOM_INSET_MM > _DEEPEST_MM]
    rooms = shapely.union_all(each_grown(deep, ROOM_INSET_MM))
    shallow = polygons_in(opened(within_axes.difference(rooms), _SHALLOWEST_MM))
    outer_mm = shapely.length(
        shapely.intersection(shapely.boundary(shallow), within_axes.boundary.buffer(ROOM_INSET_MM))
    )
    return shallow[outer_mm > _OUTER_SHARE * shapely.length(shallow)], mouths


def _mouths(outline: BaseGeometry, pieces: Pieces) -> Floats:
    """The gaps between walls in line, that have glass and then open air just beyond them on one side."""
    walls = (pieces.kind == Kind.WALL) & pieces.is_thick
    gaps = gaps_between(Bars(pieces.lines[walls], pieces.thickness_mm[walls]), _WIDEST_MOUTH_MM).lines
    middles, windows = gaps.mean(axis=1), pieces.lines[pieces.kind == Kind.WINDOW]
    is_clear = shapely.intersects(outline, as_points(middles))
    is_clear &= ~touches(as_points(middles), as_shapes(windows), _SHALLOWEST_MM)
    edges, aside = edges_of(polygons_in(outline))[0], left_of(directions(gaps))
    left, right = (
        np.isfinite(cast(middles, way * aside, windows, _DEEPEST_MM))
        & np.isfinite(cast(middles, way * aside, edges, _DEEPEST_MM + 2 * SLAB_EDGE_MM))
        for way in (1, -1)
    )
    # Where the side walls run on inwards from both jambs, the whole room stands out, and is no bay.
    inside_jambs = gaps + (aside * np.where(left, -1, 1)[:, None] * _PAST_CORNER_MM)[:, None]
    is_side_wall = touches(as_points(inside_jambs.reshape(-1, 2)), as_shapes(pieces.lines), JOINT_REACH_MM)
    return gaps[is_clear & (left != right) & ~is_side_wall.reshape(-1, 2).all(axis=1)]
