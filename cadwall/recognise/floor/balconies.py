"""Open balconies. They have no walls, but a door leads out to each, and something is drawn round it."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from cadwall.building.architecture import Clue
from cadwall.building.plan import SLAB_EDGE_MM
from cadwall.geometry.areas import clear_widths, each_grown, grown, holes_in, opened
from cadwall.geometry.bars import Bars
from cadwall.geometry.labels import first_come
from cadwall.geometry.search import neighbours, touches
from cadwall.geometry.segments import polygons_in
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Flags, Floats, Shapes, as_points, as_shapes, lengths
from cadwall.recognise.floor.outline import pockets_in
from cadwall.recognise.linework import OtherLayers

_DEPTH_MM = (inclusive(600), inclusive(3000))
_DOOR_REACH_MM = inclusive(2 * SLAB_EDGE_MM)
_NARROWEST_DOOR_MM = inclusive(550)
_SHORTEST_RAILING_MM = 300.0
_RAILING_REACH_MM = 200.0  # it stops this short of the floor's edge at most: at the face of a thick wall
_WIDEST_LOGGIA_MM = inclusive(7200)
_CONVEX_SHARE = 0.8  # of the hull round it: dimensions and paving enclose odder shapes
_MOST_LINES = 2000  # of one layer, round the floor: more are a pattern, and no railing


def find_balconies(
    outline: BaseGeometry, walls: Bars, doors: Floats, clues: Sequence[Clue], other_layers: OtherLayers
) -> list[shapely.Polygon]:
    """The slab of each, from the floor's edge outwards."""
    middles = as_points(doors[lengths(doors) > _NARROWEST_DOOR_MM].mean(axis=1))
    outer_doors = middles[shapely.dwithin(outline.boundary, middles, _DOOR_REACH_MM)]
    if not len(outer_doors):
        return []
    solid = shapely.union_all(
        [outline, *walls[~shapely.covers(outline, as_shapes(walls.lines))].shapes(SLAB_EDGE_MM / 2)]
    )
    railed = np.array(list(_railed(outline, solid, outer_doors, other_layers)), dtype=object)
    railed = railed[np.argsort(-shapely.area(railed).round(), kind="stable")]
    # A recess with a door in it and no railing is a loggia.
    recesses = pockets_in(solid, _WIDEST_LOGGIA_MM)
    found = np.concatenate([railed, recesses[_could_be_balconies(recesses, outer_doors)]])
    found = found[~touches(found, np.array([clue.place for clue in clues if clue.use == "open"], dtype=object))]
    cores = each_grown(found, -2 * _RAILING_REACH_MM)
    return list(found[first_come(len(found), *neighbours(cores, cores))])


def _railed(
    outline: BaseGeometry, solid: BaseGeometry, outer_doors: Shapes, other_layers: OtherLayers
) -> Iterator[shapely.Polygon]:
    """What the lines of any one layer enclose before a door. `solid` is the floor with its fins."""
    surroundings = grown(outline, _DEPTH_MM[1]).difference(grown(outline, _RAILING_REACH_MM))
    shapely.prepare(surroundings)
    for linework in other_layers().values():
        lines = linework.outlines
        lines = lines[lengths(lines) > _SHORTEST_RAILING_MM]
        lines = lines[shapely.intersects(surroundings, as_shapes(lines))]
        if 0 < len(lines) < _MOST_LINES:
            bands = Bars(lines, np.zeros(len(lines))).shapes(_RAILING_REACH_MM)
            insides = holes_in(shapely.union_all([solid, *bands]))
            for inside in insides[_could_be_balconies(insides, outer_doors)]:
                # The railing's inner line is taken for the centre line of its edge.
                slab = grown(inside, _RAILING_REACH_MM + SLAB_EDGE_MM).difference(outline)
                yield from polygons_in(opened(slab, _DEPTH_MM[0]))


def _could_be_balconies(areas: Shapes, outer_doors: Shapes) -> Flags:
    depth_mm, is_plain = (
        clear_widths(areas),
        shapely.area(areas) > _CONVEX_SHARE * shapely.area(shapely.convex_hull(areas)),
    )
    return (
        (depth_mm > _DEPTH_MM[0]) & (depth_mm < _DEPTH_MM[1]) & is_plain & touches(areas, outer_doors, _DOOR_REACH_MM)
    )
