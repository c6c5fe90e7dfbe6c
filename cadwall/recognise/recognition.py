"""The whole of recognition: from the linework of each role to the plans on the sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from cadwall.geometry.segments import edges_of
from cadwall.geometry.vectors import lengths
from cadwall.recognise.areas import without_pen_widths
from cadwall.recognise.columns import holes_at_joints
from cadwall.recognise.linework import Linework, OtherLayers, Texts
from cadwall.recognise.openings import find_openings, settle_bare_gaps
from cadwall.recognise.plans_on_sheet import Part, separate
from cadwall.recognise.swings import split_off_doors
from cadwall.recognise.tags import with_tagged_kinds
from cadwall.recognise.unnamed_layers import with_missing_symbols
from cadwall.recognise.vocabulary import Role
from cadwall.recognise.walls import Walls, find_walls

_LONGEST_TIE_MM = 4000.0  # a longer loose line may be a frame or a ground line, which runs from plan to plan


@dataclass(frozen=True, eq=False)
class Recognised:
    plans: list[Part]
    parted: list[int]  # the numbers of those that are blocks of a larger plan
    others: list[Part]  # sections, details and strays
    walls: Walls
    by_shape: dict[Role, list[str]]  # layers whose role was told by what they hold
    joints_filled: bool


def recognise(drawn: Mapping[Role, Linework], texts: Texts, other_layers: OtherLayers) -> Recognised:
    """All in millimetres. `other_layers` is called only if symbols seem to be missing."""
    wall_lines, doors = split_off_doors(without_pen_widths(drawn["wall"]))
    columns = without_pen_widths(drawn["column"])
    walls = find_walls(wall_lines, columns)
    doors, windows = Linework.joined([doors, drawn["door"]]), Linework.joined([drawn["window"], drawn["opening"]])
    holes = holes_at_joints(walls.bars, walls.solids, Linework.joined([doors, windows]).outlines)
    if len(holes):
        walls = find_walls(Linework.joined([wall_lines, Linework(fills=holes)]), columns)

    bars, openings = find_openings(walls, doors, windows)
    openings, door_layers, window_layers = with_missing_symbols(openings, other_layers)
    openings = with_tagged_kinds(openings, texts)

    ties = np.concatenate([walls.loose, edges_of(walls.columns)[0][::4]])
    plans, others = separate(bars, openings, ties[lengths(ties) <= _LONGEST_TIE_MM])
    plans = [replace(plan, openings=settle_bare_gaps(plan.walls, plan.openings)) for plan in plans]
    blocks = [plan.blocks() for plan in plans]
    plans = [block for own in blocks for block in own]
    parted = [number for number, block in enumerate(plans, 1) if not any(own == [block] for own in blocks)]
    return Recognised(plans, parted, others, walls, {"door": door_layers, "window": window_layers}, len(holes) > 0)
