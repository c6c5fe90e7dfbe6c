"""The one working-out of a floor: gaps, joints, rooms and outline."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from support.buildings import box, flats, wall
from support.flats import plan_of, row_of_flats

from cadwall.building.conditions import Conditions
from cadwall.building.kinds import Kind
from cadwall.building.plan import OUTSIDE, ROOM_INSET_MM
from cadwall.geometry.frame import Frame
from cadwall.model.channels.encode import encode
from cadwall.model.encoding import SIDE_CHANNELS
from cadwall.model.settings import GraphSettings
from cadwall.structure.framing.slabs import slabs_of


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
    assert plan.outline.symmetric_difference(shapely.box(-100, -100, 12_100, 8100)).area < 1


def test_each_end_knows_the_room_on_either_side():
    plan = plan_of(box(0, 0, 4000, 3000))  # anticlockwise, so the room is on the left of each first end
    assert plan.rooms_beside.tolist() == [[0, OUTSIDE] * 4, [OUTSIDE, 0] * 4]


@pytest.mark.parametrize(
    ("size_mm", "thickness_mm", "use"),
    [
        ((2200, 2400), 200, "lift"),
        ((1400, 3600), 200, "shaft"),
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
    unaware = replace(plan, rooms=tuple(replace(room, use="room") for room in plan.rooms), frame=Frame((1.0, 0.0)))
    for own, knows in ((plan, True), (unaware, False)):
        sides = encode(own, Conditions(30, 7), GraphSettings())[0]["side_channels"]
        assert sides[..., SIDE_CHANNELS.index("room_is_shaft")].any() == knows
        assert bool(slabs_of(own)[0].voids) == knows
