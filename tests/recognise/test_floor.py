"""The one working-out of a floor: gaps, joints, rooms and outline."""

from itertools import pairwise

import numpy as np
import pytest
import shapely
from support.buildings import box, cut_by, door, flats, room_with_bay, wall, window
from support.flats import plan_of, row_of_flats

from cadwall.building.architecture import Architecture, Clue
from cadwall.building.conditions import Conditions
from cadwall.building.kinds import Kind
from cadwall.building.layout import NOTHING_DRAWN
from cadwall.building.plan import OUTSIDE, ROOM_INSET_MM
from cadwall.model.channels.encode import encode
from cadwall.model.encoding import SIDE_CHANNELS
from cadwall.model.settings import GraphSettings
from cadwall.recognise.floor.work_out import work_out
from cadwall.structure.framing.deck import deck_of


def test_gaps_are_the_same_whether_doors_are_drawn_in_them_or_not():
    drawn = row_of_flats()
    bare = plan_of(drawn.walls, [opening for opening in drawn.openings if opening.kind == "window"])
    assert bare.pieces.length_mm[bare.pieces.kind == Kind.GAP].tolist() == [900] * 3
    assert np.array_equal(bare.pieces.lines, drawn.pieces.lines)
    assert bare.rooms == drawn.rooms


def test_a_joint_is_exact_only_where_the_lines_touch():
    joints = plan_of([wall(0, 0, 6000, 0), wall(2000, 0, 2000, 3000), wall(4000, 100, 4000, 3000)]).joints
    on_first = joints.line == 0
    assert sorted(zip(joints.station_mm[on_first], joints.is_exact[on_first], strict=True)) == [
        (2000, True),
        (4000, False),
    ]


def test_rooms_and_outline_of_a_grid():
    plan = flats(3, 2)
    assert [room.interior.area for room in plan.rooms] == pytest.approx([(4000 - 2 * ROOM_INSET_MM) ** 2] * 6)
    assert {sum(room.enclosure_mm) for room in plan.rooms} == {16_000}
    assert plan.floor.outline.symmetric_difference(shapely.box(-100, -100, 12_100, 8100)).area < 1


def test_each_end_knows_the_room_on_either_side():
    plan = plan_of(box(0, 0, 4000, 3000))  # anticlockwise, so the room is on the left of each first end
    assert plan.rooms_beside.tolist() == [[0, OUTSIDE] * 4, [OUTSIDE, 0] * 4]


@pytest.mark.parametrize(
    ("size_mm", "thickness_mm", "use"),
    [
        ((2200, 2400), 200, "lift"),
        ((2600, 5600), 200, "room"),  # a stair has a way in
        ((1400, 3600), 200, "room"),
        ((2200, 2400), 100, "room"),
        ((3300, 4200), 200, "room"),
    ],
)
def test_a_rooms_use_follows_from_its_size_and_its_walls(size_mm, thickness_mm, use):
    width, depth = size_mm
    inner = wall(width, 0, width, depth, thickness_mm), wall(0, depth, width, depth, thickness_mm)
    plan = plan_of((*box(0, 0, 12_000, 9000), *inner))
    assert min(plan.rooms, key=lambda room: room.interior.area).use == use


def test_a_lift_is_a_shaft_to_the_model_and_a_void_to_the_framing():
    plan = plan_of((*box(0, 0, 12_000, 9000), wall(2200, 0, 2200, 2400), wall(0, 2400, 2200, 2400)))
    sides = encode(plan, Conditions(30, 7), GraphSettings())[0]["side_channels"]
    assert sides[..., SIDE_CHANNELS.index("room_is_shaft")].any()
    assert [void.area.bounds for void in deck_of(plan, NOTHING_DRAWN).voids] == [(100, 100, 2100, 2300)]


def spaces(plan, use):
    return sorted(tuple(np.round(area.bounds)) for area in plan.floor.areas(use))


def test_a_bay_window_has_a_mouth_in_the_wall_line():
    plan = room_with_bay()
    assert spaces(plan, "bay") == [(1000, -600, 4000, 0)]
    assert np.sort(plan.floor.bay_mouths, axis=1).tolist() == [[[1000, 0], [4000, 0]]]


def test_a_whole_room_that_stands_out_a_little_is_no_bay():
    front = wall(0, 0, 3000, 0), wall(6000, 0, 9000, 0), wall(3000, -600, 3600, -600), wall(5400, -600, 6000, -600)
    sides = wall(3000, -600, 3000, 5000), wall(6000, -600, 6000, 5000), *box(0, 0, 9000, 5000)[1:]
    plan = plan_of((*front, *sides), [window(3600, -600, 5400, -600)])
    assert not len(plan.floor.bay_mouths) and not spaces(plan, "bay")


def round_a_court(inner_doors=(), clues=()):
    """Rooms 4 m deep round a court of 8 by 6 m, with a window into it on each side."""
    windows = [window(7000, y, 9000, y) for y in (4000, 10_000)] + [window(x, 6000, x, 8000) for x in (4000, 12_000)]
    cross = [wall(x, y, x, y + 4000) for x in (4000, 12_000) for y in (0, 10_000)]
    walls = cut_by((*box(0, 0, 16_000, 14_000), *box(4000, 4000, 12_000, 10_000), *cross), (*windows, *inner_doors))
    return work_out(Architecture(walls, (*windows, *inner_doors), clues=clues))


def test_a_court_has_no_floor_but_a_hall_with_its_doors_or_its_name_has():
    assert spaces(round_a_court(), "open") == [(4100, 4100, 11_900, 9900)]
    assert round_a_court().floor.outline.area == pytest.approx(16_200 * 14_200 - 7800 * 5800)
    assert spaces(round_a_court([door(5000, 4000, 5900, 4000)]), "open")
    assert not spaces(round_a_court([door(5000, y, 6500, y) for y in (4000, 10_000)]), "open")
    assert not spaces(round_a_court(clues=(Clue("living", shapely.Point(8000, 7000)),)), "open")


def test_a_facade_line_across_a_recess_encloses_no_floor():
    ring = [(0, 0), (16_000, 0), (16_000, 10_000), (12_000, 10_000), (12_000, 4000), (4000, 4000), (4000, 10_000)]
    walls = [wall(*a, *b) for a, b in pairwise([*ring, (0, 10_000), (0, 0)])] + [wall(8000, 0, 8000, 4000)]
    windows = [window(5000, 4000, 7000, 4000), window(9000, 4000, 11_000, 4000)]
    bare = plan_of(cut_by(walls, windows), windows)
    screened = plan_of(bare.walls, [*windows, window(4000, 10_000, 12_000, 10_000)])
    assert screened.floor.outline.symmetric_difference(bare.floor.outline).area < 1
    assert spaces(screened, "recess") == [(4100, 4100, 11_900, 10_100)]


def test_a_room_whose_window_was_not_read_keeps_its_floor():
    grid = flats(6, 3)
    # The jambs are out of line, so that no gap closes the break between them.
    front = wall(-3000, 0, -3000, 1000), wall(-3000, 1000, -3500, 1000), wall(-3000, 3000, -3000, 4000)
    more = wall(-3000, 0, 0, 0), wall(-3000, 4000, -2400, 4000), wall(-1000, 4000, 0, 4000)
    plan = plan_of((*grid.walls, *front, *more), (*grid.openings, window(-2400, 4000, -1000, 4000)))
    assert plan.floor.outline.covers(shapely.box(-2900, 100, 0, 3900))
