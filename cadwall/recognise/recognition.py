"""The whole of recognition: from the linework of each role to the plans on the sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np

from cadwall.geometry.bars import Bars
from cadwall.geometry.segments import edges_of
from cadwall.geometry.vectors import lengths
from cadwall.messages.message import Message
from cadwall.recognise.areas import without_pen_widths
from cadwall.recognise.boundary_walls import without_boundary_wall
from cadwall.recognise.columns import holes_at_joints
from cadwall.recognise.doubles import without_second_copy
from cadwall.recognise.elevations import in_wall_elevations
from cadwall.recognise.fittings import without_treads_and_tiles
from cadwall.recognise.linework import Linework, OtherLayers, Texts
from cadwall.recognise.needless_vertices import without_needless_vertices
from cadwall.recognise.openings import Openings, Sign, find_openings, settle_bare_gaps
from cadwall.recognise.plans_on_sheet import Part, separate
from cadwall.recognise.sifting import sift
from cadwall.recognise.swings import split_off_doors
from cadwall.recognise.symbols import cut
from cadwall.recognise.tags import with_tagged_kinds
from cadwall.recognise.unglazed import doors_between_ticks, glass_between_jambs
from cadwall.recognise.unnamed_layers import with_missing_symbols
from cadwall.recognise.vocabulary import Role
from cadwall.recognise.walls import Walls, find_walls

_UNGLAZED_RATIO = 2  # in a drawing that shows more than a few windows, the other marks are no windows
_LONGEST_TIE_MM = 4000.0  # a longer loose line may be a frame or a ground line, which runs from plan to plan


@dataclass(frozen=True, eq=False)
class Recognised:
    plans: list[Part]
    parted: list[int]  # the numbers of those that are blocks of a larger plan
    others: list[Part]  # sections, details and strays
    walls: Walls
    by_shape: dict[Role, list[str]]  # layers whose role was told by what they hold
    joints_filled: bool
    copy_offset_mm: float  # of a second copy of the drawing, or 0
    boundary_walls: Bars
    not_floors: list[Message]  # why parts that looked like plans are among the others
    unglazed_windows: int  # told by their reveals or jambs alone


def recognise(drawn: Mapping[Role, Linework], texts: Texts, other_layers: OtherLayers) -> Recognised:
    """All in millimetres. `other_layers` is called only if symbols seem to be missing."""
    drawn, copy_offset_mm = without_second_copy(drawn)
    drawn = {role: drawn[role].in_order() for role in get_args(Role)}
    wall_lines, doors = split_off_doors(without_pen_widths(drawn["wall"]))
    wall_lines = without_treads_and_tiles(without_needless_vertices(wall_lines))
    columns = without_needless_vertices(without_pen_widths(drawn["column"]))
    walls = find_walls(wall_lines, columns)
    doors, windows = Linework.joined([doors, drawn["door"]]), Linework.joined([drawn["window"], drawn["opening"]])
    holes = holes_at_joints(walls.bars, walls.solids, Linework.joined([doors, windows]).outlines)
    if len(holes):
        walls = find_walls(Linework.joined([wall_lines, Linework(fills=holes)]), columns)

    bars, openings, unglazed_windows = _openings(walls, wall_lines, doors, windows)
    openings, door_layers, window_layers = with_missing_symbols(openings, other_layers)
    openings = with_tagged_kinds(openings, texts)

    plans, others = _parts(bars, openings, walls)
    houses = [without_boundary_wall(plan) for plan in plans]
    plans = [replace(house, openings=settle_bare_gaps(house.walls, house.openings)) for house, _ in houses]
    floors = sift(plans, others, walls.loose, drawn["window"].outlines, texts)
    blocks = [plan.blocks() for plan in floors.plans]
    plans = [block for own in blocks for block in own]
    parted = [number for number, block in enumerate(plans, 1) if not any(own == [block] for own in blocks)]
    return Recognised(
        plans,
        parted,
        others + floors.rejected,
        walls,
        {"door": door_layers, "window": window_layers},
        len(holes) > 0,
        copy_offset_mm,
        sum((fence for _, fence in houses), Bars()),
        floors.causes,
        unglazed_windows,
    )


def _openings(walls: Walls, wall_lines: Linework, doors: Linework, windows: Linework) -> tuple[Bars, Openings, int]:
    """The walls as the openings cut them, the openings, and how many windows show no glass."""
    bars, openings = find_openings(walls, doors, windows)
    unglazed = np.concatenate([walls.reveals, glass_between_jambs(bars, wall_lines.segments, walls.columns)])
    if len(unglazed) and len(unglazed) > _UNGLAZED_RATIO * _window_count(bars, openings):
        bars, openings = find_openings(walls, doors, Linework.joined([windows, Linework(unglazed)]))
    else:
        unglazed = unglazed[:0]
    if walls.style == "single_lines" and len(ticked := doors_between_ticks(bars, walls.loose)):
        signs = np.r_[openings.signs, np.full(len(ticked), Sign.DOOR_LINES)]
        bars, openings = cut(bars, ticked), Openings(openings.bars + ticked, signs)
    return bars, openings, len(unglazed)


def _window_count(bars: Bars, openings: Openings) -> int:
    return int(settle_bare_gaps(bars, openings).shown_by(Sign.GLASS, Sign.OUTSIDE).sum())


def _parts(bars: Bars, openings: Openings, walls: Walls) -> tuple[list[Part], list[Part]]:
    """Those that look like plans, and the others."""
    wall_aside, opening_aside, line_aside = in_wall_elevations(bars, openings, walls.loose)
    ties = np.concatenate([walls.loose[~line_aside], edges_of(walls.columns)[0][::4]])
    plans, others = separate(bars[~wall_aside], openings[~opening_aside], ties[lengths(ties) <= _LONGEST_TIE_MM])
    return plans, others + ([Part(bars[wall_aside], openings[opening_aside])] if wall_aside.any() else [])
