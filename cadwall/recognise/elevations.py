"""Elevations and sections that have no title, told by what is drawn in them."""

import numpy as np
import shapely

from cadwall.geometry.bars import Bars
from cadwall.geometry.labels import connected, span_of_each, totals
from cadwall.geometry.search import neighbours, touches
from cadwall.geometry.vectors import Flags, Floats, as_points, as_shapes, lengths
from cadwall.recognise.openings import Openings, Sign

_ONE_VIEW_MM = 1000.0  # lines this near each other are of one view
_LEAST_DOORS = 4  # on a sheet with fewer, it says nothing that a view has none
_UNEXPLAINED_SHARE = 0.3  # of a view's lines
_SHEETS_UNEXPLAINED_SHARE = 0.1  # with less on the whole sheet there is nothing to look for
_BESIDE_WALL_MM = 300.0
_PANE_MM, _FRAME_MM = 300.0, 80.0  # the shortest side of a pane, and the widest member of a frame
_FRONT_MM = (850.0, 4000.0)  # each side of a window seen from the front; a bay in plan is shallower
_LEAST_FRONTS = 3
_FRONT_SHARE = 0.4  # of the windows' lines; sills and heads may lie along what was taken for a wall


def in_wall_elevations(walls: Bars, openings: Openings, loose: Floats) -> tuple[Flags, Flags, Flags]:
    """Which walls, openings and loose lines are the elevations of rooms: bare outlines, beside a plan with doors."""
    is_door, drawn = openings.shown_by(Sign.SWING, Sign.DOOR_LINES), ~openings.shown_by(Sign.BARE, Sign.WIDE)
    lines = np.concatenate([walls.lines, openings.bars.lines, loose])
    kind = np.repeat(np.arange(3), [len(walls), len(openings.bars), len(loose)])
    loose_mm = lengths(lines) * (kind == 2)
    drawn_mm = loose_mm + 2 * lengths(lines) * (kind == 0)
    left_out = np.zeros(len(lines), dtype=bool)
    if is_door.sum() >= _LEAST_DOORS and loose_mm.sum() > _SHEETS_UNEXPLAINED_SHARE * drawn_mm.sum():
        shapes, joins = as_shapes(lines), kind != 1
        joins[kind == 1] = drawn
        a, b = neighbours(shapes, shapes, _ONE_VIEW_MM)
        view = connected(len(lines), a[joins[a] & joins[b]], b[joins[a] & joins[b]])
        with_doors = np.unique(view[kind == 1][is_door])
        floors = np.array([shapely.multilinestrings(shapes[view == own]).convex_hull for own in with_doors])
        on_floor = totals(touches(shapes, floors).astype(float), view) > 0
        left_out = ((totals(loose_mm, view) > _UNEXPLAINED_SHARE * totals(drawn_mm, view)) & ~on_floor)[view]
        left_out[kind == 1] = touches(shapes[kind == 1], shapes[left_out], _BESIDE_WALL_MM)
    return left_out[kind == 0], left_out[kind == 1], left_out[kind == 2]


def shows_windows_from_the_front(bars: Bars, glazing: Floats) -> bool:
    """In a plan a window is a narrow band in the line of the walls. In an elevation it is a frame between them."""
    hull = shapely.MultiPoint(bars.lines.reshape(-1, 2)).convex_hull
    glazing = glazing[shapely.contains(hull, as_points(glazing.mean(axis=1))) & (lengths(glazing) > _PANE_MM)]
    is_clear, length = ~touches(as_points(glazing.mean(axis=1)), bars.shapes(), _BESIDE_WALL_MM), lengths(glazing)
    if not is_clear.any():
        return False
    shapes = as_shapes(glazing)
    window = connected(len(shapes), *neighbours(shapes, shapes, _FRAME_MM))
    sides = np.stack([np.diff(span_of_each(window, glazing[..., axis]), axis=0)[0] for axis in (0, 1)])
    is_front = (sides.min(axis=0) >= _FRONT_MM[0]) & (sides.max(axis=0) <= _FRONT_MM[1])
    is_front &= totals(length * is_clear, window) > _FRONT_SHARE * totals(length, window)
    return bool(is_front.sum() >= _LEAST_FRONTS and length[is_front[window]].sum() > _FRONT_SHARE * length.sum())
