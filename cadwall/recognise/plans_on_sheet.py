"""Telling the plans on a sheet from each other, and from sections, details and strays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import ArrayLike

from cadwall.geometry.bars import Bars
from cadwall.geometry.frame import Frame
from cadwall.geometry.labels import connected
from cadwall.geometry.search import neighbours
from cadwall.geometry.vectors import Flags, Floats, Indices, Shapes, as_points, as_shapes, lengths
from cadwall.recognise.blocks import split_into_blocks
from cadwall.recognise.main_axes import in_frame, main_direction
from cadwall.recognise.openings import Openings, Sign

_TOUCHING_MM = 1000.0
_CORRIDOR_MM = 6000.0  # the widest clear space between two wings of one building
_CORRIDOR_SHARE = 0.15  # of the larger wing's size
_LEAST_WALL_MM = 12_000.0
_LEAST_SIDE_MM = 2500.0
_LEAST_SHARE = 0.2  # of the wall length of the largest plan
_LEAST_SHARE_FAR_OFF = 0.5
_FAR_OFF = 20  # times the size of the largest plan: off the sheet
_MANY_DOORS = 4
_LEAST_WINDOWS = 3
_SAME_SIZE_SHARE = 0.01
_SPARSE_M_PER_M2 = 0.2  # of wall; flats have three to five times as much


@dataclass(frozen=True, eq=False)
class Part:
    """Walls and openings that hang together, in millimetres along the sheet's axes."""

    walls: Bars
    openings: Openings

    @cached_property
    def wall_mm(self) -> float:
        return float(lengths(self.walls.lines).sum())

    @cached_property
    def bounds(self) -> Floats:
        return shapely.total_bounds(self.walls.shapes())

    def holds(self, shapes: Shapes) -> Flags:
        """Which of a sheet's columns or clues lie among this part's walls."""
        return shapely.dwithin(shapely.box(*self.bounds), shapes, _TOUCHING_MM)

    def blocks(self) -> list["Part"]:
        """Its parts that stand by themselves, in reading order."""
        return _reading_order([Part(*own) for own in split_into_blocks(self.walls, self.openings)])

    @property
    def opening_count(self) -> int:
        return int((~self.openings.shown_by(Sign.WIDE)).sum())

    @property
    def is_outline(self) -> bool:
        hull = shapely.MultiPoint(self.walls.lines.reshape(-1, 2)).convex_hull
        return bool(_is_outline(self.wall_mm, hull.area, self.opening_count))

    @property
    def door_count(self) -> int:
        return int(self.openings.shown_by(Sign.SWING, Sign.DOOR_LINES).sum())


def separate(walls: Bars, openings: Openings, ties: Floats) -> tuple[list[Part], list[Part]]:
    """The floor plans in reading order, and the other parts. `ties` are lines that hold a plan together."""
    if not len(walls):
        return [], []
    # A wide bare gap may just as well be the space between two plans.
    drawn = openings.bars.lines[~openings.shown_by(Sign.WIDE)]
    lines = np.concatenate([walls.lines, drawn, ties])
    shapes = as_shapes(lines)
    group = connected(len(lines), *neighbours(shapes, shapes, _TOUCHING_MM))
    jambs = shapely.STRtree(shapes[: len(walls)]).nearest(as_points(openings.bars.lines.reshape(-1, 2))).reshape(-1, 2)
    while (wider := _gathered(group, shapes, walls, openings, jambs)).max() < group.max():
        group = wider
    wall_group = group[: len(walls)]
    start, end = wall_group[jambs].T
    openings, start = openings[start == end], start[start == end]
    members = zip(_members(wall_group, group.max() + 1), _members(start, group.max() + 1), strict=True)
    parts = [Part(walls[own_walls], openings[own_openings]) for own_walls, own_openings in members if len(own_walls)]

    plans = set(_floor_plans(parts))
    return _reading_order([part for part in parts if part in plans]), [part for part in parts if part not in plans]


def _floor_plans(parts: Sequence[Part]) -> list[Part]:
    plans = [part for part in parts if _could_be_a_plan(part)]
    if plans and max(plans, key=lambda part: part.wall_mm).is_outline:
        plans = [part for part in plans if part.opening_count]
    plans = [part for part in plans if not part.is_outline]
    if sum(part.door_count for part in plans) >= _MANY_DOORS:
        # Sections and elevations show no doors in plan. A much larger part is kept: its doors may be hidden.
        most = max(part.wall_mm for part in plans if part.door_count)
        floors = [part for part in plans if part.door_count]
        plans = [part for part in plans if part in floors or part.wall_mm > 2 * most or _is_shell_of(part, floors)]
    largest = max(plans, key=lambda part: part.wall_mm, default=None)
    return [part for part in plans if largest and _stands_beside(part, largest)]


def _is_shell_of(part: Part, floors: Sequence[Part]) -> bool:
    """The same floor before its doors are hung: as large, and with its windows, which a roof has not."""
    sizes = (np.ptp(own.bounds.reshape(2, 2), axis=0) for own in (part, *floors))
    size = next(sizes)
    is_glazed = part.openings.shown_by(Sign.GLASS).sum() >= _LEAST_WINDOWS
    return bool(is_glazed) and any(np.allclose(size, other, rtol=_SAME_SIZE_SHARE) for other in sizes)


def _members(group: Indices, count: int) -> list[Indices]:
    return np.split(np.argsort(group, kind="stable"), np.cumsum(np.bincount(group, minlength=count))[:-1])


def _gathered(group: Indices, shapes: Shapes, walls: Bars, openings: Openings, jambs: Indices) -> Indices:
    """Joins groups that lie in each other's outline, as a core does in an open floor, or a corridor apart.

    Two gaps from one group to another join them too. `jambs` are the walls at the ends of each opening.
    """
    order = np.argsort(group, kind="stable")
    whole = np.asarray(shapely.multilinestrings(shapes[order], indices=group[order]))
    hulls = shapely.buffer(shapely.convex_hull(whole), 100, quad_segs=1)
    sides = np.diff(shapely.bounds(whole).reshape(-1, 2, 2), axis=1)[:, 0]
    size, wall_mm = sides.max(axis=1), np.bincount(group[: len(walls)], lengths(walls.lines), len(whole))
    ways_in = np.bincount(group[jambs[~openings.shown_by(Sign.WIDE), 0]], minlength=len(whole))
    can_take = (wall_mm > 0) & ~_is_outline(wall_mm, shapely.area(hulls), ways_in)
    a, b = neighbours(hulls, hulls, _CORRIDOR_MM)
    valid = (a != b) & (size[a] <= size[b]) & (wall_mm[a] > 0) & can_take[b]
    a, b = a[valid], b[valid]
    inside = shapely.area(shapely.intersection(hulls[a], hulls[b])) >= 0.3 * shapely.area(hulls[a])
    # Two of one size are two storeys of one building.
    storeys = (np.abs(sides[a] - sides[b]) <= 0.05 * sides[b]).all(axis=1) & (sides[a].min(axis=1) > 2 * _LEAST_SIDE_MM)
    shapely.prepare(whole)
    # A fence or a stray has to be nearer than a wing.
    reach = np.minimum(_CORRIDOR_SHARE * size[b], np.clip(sides[a].min(axis=1), _CORRIDOR_MM / 2, _CORRIDOR_MM))
    near = shapely.dwithin(whole[b], whole[a], reach)
    pairs, gaps = np.unique(np.sort(group[jambs], axis=1) @ (len(whole), 1), return_counts=True)
    spanned = np.isin(np.minimum(a, b) * len(whole) + np.maximum(a, b), pairs[gaps >= 2])
    joins = inside | ((near | spanned) & ~storeys)
    return connected(len(whole), a[joins], b[joins])[group]


def _could_be_a_plan(part: Part) -> bool:
    if len(part.walls) < 3 or part.wall_mm < _LEAST_WALL_MM:
        return False
    local = in_frame(part.walls.lines, Frame(angle_rad=main_direction(part.walls.lines)))
    run = np.abs(local[:, 1] - local[:, 0]).sum(axis=0)
    # The slabs of a section all run one way.
    return bool(np.ptp(local, axis=(0, 1)).min() >= _LEAST_SIDE_MM and run.min() >= 0.16 * run.max())


def _is_outline(wall_mm: ArrayLike, hull_mm2: ArrayLike, openings: ArrayLike) -> Flags:
    """No rooms and hardly a way in: a title frame, a boundary wall, or a building on a site plan."""
    return np.less(openings, _MANY_DOORS) & np.less(wall_mm, np.multiply(hull_mm2, _SPARSE_M_PER_M2 / 1000))


def _stands_beside(part: Part, largest: Part) -> bool:
    far_off = np.abs(part.bounds - largest.bounds).max() > _FAR_OFF * (largest.bounds[2:] - largest.bounds[:2]).max()
    return part.wall_mm >= largest.wall_mm * (_LEAST_SHARE_FAR_OFF if far_off else _LEAST_SHARE)


def _reading_order(parts: Sequence[Part]) -> list[Part]:
    """In rows from the top, each from the left."""
    remaining, ordered = sorted(parts, key=lambda part: -part.bounds[3]), []
    while remaining:
        floor = remaining[0].bounds[1]
        row = [part for part in remaining if part.bounds[1::2].mean() >= floor]
        ordered += sorted(row, key=lambda part: part.bounds[0])
        remaining = [part for part in remaining if part.bounds[1::2].mean() < floor]
    return ordered
