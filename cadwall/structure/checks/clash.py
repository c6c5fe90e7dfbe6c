"""Clash: no shear wall blocks an opening or stands in a room, unless the engineer pinned it there."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from cadwall.building.architecture import Wall
from cadwall.building.checks import Check, CheckCode
from cadwall.building.plan import Plan
from cadwall.building.structure import Pier, Structure
from cadwall.geometry.areas import grown, outer_ring
from cadwall.geometry.bars import Bars
from cadwall.geometry.footprint import centre_lines, footprint, thicknesses
from cadwall.geometry.frame import Ring
from cadwall.geometry.search import touches
from cadwall.geometry.segments import extended
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Shapes, as_shapes, lengths
from cadwall.messages.message import Message
from cadwall.structure.checks.comparison import at_most
from cadwall.structure.codes import own_limits

_INTO_OPENING_MM = inclusive(100)  # a jamb may move so far: drawings of one building differ by as much
_OFF_WALL_MM = inclusive(150)  # from the face of the architect's wall to a shear wall's centre line
_SHORTEST_MM = inclusive(100)
_FLAG_MM = 200.0  # round a clash, so that its flag shows beside the wall


class Clashes(NamedTuple):
    """Stretches of the shear walls' centre lines."""

    unwanted: Shapes
    pinned: Shapes

    @property
    def rings(self) -> tuple[Ring, ...]:
        return tuple(outer_ring(line.buffer(_FLAG_MM, cap_style="square")) for line in (*self.unwanted, *self.pinned))


def find_clashes(plan: Plan, walls: Sequence[Wall], pinned: Sequence[Wall]) -> Clashes:
    clear, lines = _to_be_kept_clear(plan), as_shapes(centre_lines(walls))
    found = shapely.get_parts(shapely.intersection(lines[shapely.intersects(clear, lines)], clear))
    found = found[shapely.length(found) > _SHORTEST_MM]
    meant = grown(footprint(pinned), _SHORTEST_MM / 2)
    parts = (shapely.get_parts(cut(found, meant)) for cut in (shapely.difference, shapely.intersection))
    return Clashes(*(own[shapely.length(own) > _SHORTEST_MM] for own in parts))


def clash_check(structure: Structure, clashes: Clashes) -> Check:
    length_m = round(float(shapely.length(clashes.unwanted).sum()) / 1000, 1)
    check = at_most(CheckCode.CLASH, length_m, 0, own_limits.ARCHITECTURE, unit="m")
    if check.passed:
        return check
    piers = piers_at(structure, clashes.unwanted)
    detail = Message("finding.members", names=list(dict.fromkeys(pier.mark for pier in piers)))
    return replace(check, detail=detail, members=tuple(pier.id for pier in piers))


def piers_at(structure: Structure, stretches: Shapes) -> list[Pier]:
    bodies = Bars(centre_lines(structure.piers), thicknesses(structure.piers)).shapes()
    middles = shapely.line_interpolate_point(stretches[:, None], [0.1, 0.5, 0.9], normalized=True).ravel()
    return list(compress(structure.piers, touches(bodies, middles, _SHORTEST_MM / 2)))


@lru_cache(maxsize=2)
def _to_be_kept_clear(plan: Plan) -> BaseGeometry:
    """The openings, and the floor away from the architect's walls and columns."""
    walls = Bars(centre_lines(plan.walls), thicknesses(plan.walls))
    openings = Bars(centre_lines(plan.openings), thicknesses(plan.openings))
    columns = shapely.buffer(np.array([shapely.Polygon(ring) for ring in plan.columns], dtype=object), _OFF_WALL_MM)
    wide = openings[lengths(openings.lines) > 2 * _INTO_OPENING_MM]
    clear_openings = Bars(
        extended(wide.lines, -_INTO_OPENING_MM), np.maximum(wide.thickness, 2 * _OFF_WALL_MM)
    ).shapes()
    rooms = plan.floor.outline.difference(shapely.union_all([*(walls + openings).shapes(_OFF_WALL_MM), *columns]))
    # A pane may stand before a wall, which it leaves free to be a shear wall.
    clear = rooms.union(shapely.union_all(clear_openings).difference(shapely.union_all(walls.shapes())))
    shapely.prepare(clear)
    return clear
