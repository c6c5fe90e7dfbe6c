"""Openings in which neither glass nor a swing is drawn. Only their reveals or their jambs show them."""

import numpy as np
import shapely

from cadwall.geometry.bars import Bars
from cadwall.geometry.labels import first_come
from cadwall.geometry.search import cast, neighbours, touches
from cadwall.geometry.segments import edges_of, extended, rays
from cadwall.geometry.tolerances import PARALLEL_SINE
from cadwall.geometry.vectors import (
    Flags,
    Floats,
    Shapes,
    as_points,
    as_shapes,
    cross,
    directions,
    left_of,
    lengths,
)
from cadwall.recognise.swings import LEAF_MM

_WIDTH_MM = (500.0, 4500.0)
_REVEAL_MM = (40.0, 450.0)
_SQUARE_SINE = 0.9
_PARTITION_MM = 600.0  # a room this near behind a niche makes it a doorway
_JAMB_SLACK_MM = 25.0
_PIER_MM = 100.0  # the least that stands between a window and a cross wall
_OPEN_AIR_MM = 15_000.0  # farther than across a room
_TICK_SLACK_MM = 150.0  # by which a tick is shorter than the wall is taken to be thick
_ONWARD = np.array([0.8, 0.6])  # one sense for all walls; few run square to it
_LEAST_WINDOWS = 4  # fewer pairs of lines across a wall are joints between its pieces


def glass_in_reveals(rooms: Shapes, wall_mm: float) -> Floats:
    """Where only rooms are outlined, a window is a shallow niche in an outer wall. Its line is given mid-wall."""
    glass = [np.empty((0, 2, 2))]
    for room in shapely.simplify(rooms, _REVEAL_MM[0] / 4):
        edges = edges_of(np.array([shapely.Polygon(room.exterior)]))[0]
        along, length = directions(edges), lengths(edges)
        turn = cross(np.roll(along, 1, axis=0), along)  # at each edge's start, positive in a corner of the room
        is_reveal = (length >= _REVEAL_MM[0]) & (length <= _REVEAL_MM[1])
        is_back = (length >= _WIDTH_MM[0]) & (length <= _WIDTH_MM[1]) & np.roll(is_reveal, 1) & np.roll(is_reveal, -1)
        is_back &= np.minimum(turn, np.roll(turn, -1)) > _SQUARE_SINE
        is_back &= np.maximum(np.roll(turn, 1), np.roll(turn, -2)) < -_SQUARE_SINE
        outward = -left_of(along[is_back])
        behind = as_shapes(rays(edges[is_back].mean(axis=1) + outward, outward, _PARTITION_MM))
        glass.append((edges[is_back] + outward[:, None] * wall_mm / 2)[~touches(behind, rooms)])
    return np.concatenate(glass)


def glass_between_jambs(walls: Bars, lines: Floats, columns: Shapes) -> Floats:
    """Where an outer wall's faces run on through its windows, and two of `lines` across it mark each one."""
    spans, is_outer = _between_marks(walls, lines, _JAMB_SLACK_MM)
    glass = _alternate(spans[is_outer & ~touches(spans.shapes(), columns, _JAMB_SLACK_MM)]).lines
    return glass if len(glass) >= _LEAST_WINDOWS else glass[:0]


def doors_between_ticks(walls: Bars, ticks: Floats) -> Bars:
    """In a drawing of single lines, two ticks across an inner wall mark a door."""
    spans, is_outer = _between_marks(walls, ticks, _TICK_SLACK_MM)
    return _alternate(spans[~is_outer & (lengths(spans.lines) <= LEAF_MM[1])])


def _between_marks(walls: Bars, lines: Floats, slack_mm: float) -> tuple[Bars, Flags]:
    """The stretches of wall between two lines across it that no other wall meets, and which face the open air."""
    lines = lines[(lengths(lines) > 0) & (lengths(lines) <= walls.thickness.max(initial=0) + slack_mm)]
    jamb, wall = neighbours(as_points(lines.mean(axis=1)), as_shapes(walls.lines), _JAMB_SLACK_MM)
    along = directions(walls.lines)
    fits = np.abs(lengths(lines[jamb]) - walls.thickness[wall]) <= slack_mm
    fits &= np.abs(cross(along[wall], directions(lines[jamb]))) > _SQUARE_SINE
    jambs, wall = lines[jamb[fits]], wall[fits]
    # Towards the next jamb, which on a faceted front belongs to the next wall.
    onward = along[wall] * np.where(along[wall] @ _ONWARD < 0, -1, 1)[:, None]
    starts = jambs.mean(axis=1)
    width = cast(starts + onward * _PIER_MM, onward, extended(jambs, _JAMB_SLACK_MM), _WIDTH_MM[1]) + _PIER_MM
    found = np.flatnonzero((width >= _WIDTH_MM[0]) & (width <= _WIDTH_MM[1]))
    found = found[np.argsort(starts[found] @ _ONWARD, kind="stable")]
    spans = Bars(rays(starts[found], onward[found], width[found]), walls.thickness[wall[found]])

    middles, with_piers, bodies = spans.lines.mean(axis=1), extended(spans.lines, _PIER_MM), walls.shapes()
    probes = np.concatenate([with_piers, middles[:, None]], axis=1)
    in_wall = touches(as_points(probes.reshape(-1, 2)), bodies).reshape(-1, 3).all(axis=1)
    span, other = neighbours(Bars(with_piers, spans.thickness).shapes(), bodies)
    is_met = np.isin(np.arange(len(spans)), span[np.abs(cross(onward[found][span], along[other])) > PARALLEL_SINE])
    left = left_of(onward[found])
    aside = left * spans.thickness[:, None]
    views = [cast(middles + way * aside, way * left, walls.lines, _OPEN_AIR_MM) for way in (1, -1)]
    return spans[in_wall & ~is_met], np.isinf(np.maximum(*views))[in_wall & ~is_met]


def _alternate(spans: Bars) -> Bars:
    """Where spans follow each other, every second one is the pier between two openings."""
    shapes = as_shapes(spans.lines)
    return spans[first_come(len(spans), *neighbours(shapes, shapes, _PIER_MM))]
