"""Blocks: the parts of a plan that a movement joint or the open air parts, and that stand by themselves."""

import numpy as np
import shapely

from cadwall.geometry.areas import closed, filled, opened
from cadwall.geometry.bars import Bars
from cadwall.geometry.labels import connected, totals
from cadwall.geometry.search import neighbours
from cadwall.geometry.segments import rays
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Indices, Shapes, as_points, as_shapes, directions, left_of, lengths
from cadwall.recognise.openings import Openings, Sign

_NARROWEST_JOINT_MM = 40.0  # less is a slip of the pen
_WIDEST_JOINT_MM = inclusive(600)  # a wider gap may be a corridor
_CORRIDOR_MM = inclusive(6000)
_LEAST_SHARE = 0.12  # of the plan's walls, in one block
_DOORWAY_MM, _FIN_MM = inclusive(2500), inclusive(850)
_ENCLOSED_SHARE = 0.85  # of a block's walls, that lie in the floor that they enclose
_SMALLEST_BLOCK_MM2 = 30e6
_OVERLAP_SHARE = 0.05  # of a block's floor: with more in another's, it is a core or a lining


def block_of_each(walls: Bars, openings: Openings) -> tuple[Indices, Indices]:
    """The block of each wall and of each opening, counted from 0. Most plans are one block."""
    bars = walls + openings.bars
    # A bare gap that was only guessed to be a window may be the space between two blocks.
    joins = np.r_[np.ones(len(walls), dtype=bool), ~openings.shown_by(Sign.OUTSIDE)]
    bodies = bars.shapes(_NARROWEST_JOINT_MM / 2 - 1)
    a, b = neighbours(bodies, bodies)
    group = connected(len(bars), a[joins[a] & joins[b]], b[joins[a] & joins[b]])
    length_mm = lengths(bars.lines)
    large = np.flatnonzero(totals(length_mm, group) > _LEAST_SHARE * length_mm.sum())
    block = np.zeros(len(bars), dtype=np.intp)
    if len(large) > 1:
        floors = np.array(
            [opened(filled(closed(shapely.union_all(bodies[group == own]), _DOORWAY_MM)), _FIN_MM) for own in large]
        )
        middles = as_points(bars.lines.mean(axis=1))
        inside = [
            np.average(floor.intersects(middles[group == own]), weights=length_mm[group == own])
            for own, floor in zip(large, floors, strict=True)
        ]
        if min(inside) > _ENCLOSED_SHARE and shapely.area(floors).min() > _SMALLEST_BLOCK_MM2:
            doors = openings.bars[~openings.shown_by(Sign.GLASS, Sign.OUTSIDE)]
            links = [shapely.union_all(bodies[group == own]) for own in np.setdiff1d(group[joins], large)]
            block = _linked(floors, doors, np.array(links, dtype=object))[shapely.STRtree(floors).nearest(middles)]
    return block[: len(walls)], block[len(walls) :]


def _linked(floors: Shapes, doors: Bars, others: Shapes) -> Indices:
    """A label for each floor, shared where one lies in another, or where a corridor or other walls lie between."""
    a, b = neighbours(floors, floors, _CORRIDOR_MM)
    overlap = shapely.area(shapely.intersection(floors[a], floors[b])) > _OVERLAP_SHARE * shapely.area(floors[a])
    middles, across = doors.lines.mean(axis=1), left_of(directions(doors.lines))
    ways = as_shapes(rays(middles - across * _CORRIDOR_MM, across, 2 * _CORRIDOR_MM))
    at_edge = shapely.dwithin(shapely.boundary(floors)[:, None], as_points(middles), _WIDEST_JOINT_MM / 2)
    faces = (at_edge[a] & shapely.intersects(floors[:, None], ways)[b]).any(axis=1)
    beside = shapely.dwithin(floors[:, None], others, _DOORWAY_MM / 2)
    faces |= not len(doors)  # then the drawing cannot tell
    is_corridor = (faces | (beside[a] & beside[b]).any(axis=1)) & ~shapely.dwithin(
        floors[a], floors[b], _WIDEST_JOINT_MM
    )
    return connected(len(floors), a[overlap | is_corridor], b[overlap | is_corridor])
