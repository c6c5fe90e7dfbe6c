import math

import pytest
from ezdxf.math import Matrix44
from shapely import affinity
from support.drawings import (
    WALLS,
    add_box,
    add_lines,
    drawn_area,
    faces,
    flat,
    flats_at,
    new,
    notes_of,
    overlap,
    plan_of,
    read,
    transformed,
)

from cadwall.building.architecture import Wall
from cadwall.geometry.footprint import footprint
from cadwall.messages.errors import DrawingError


def test_plans_are_numbered_in_rows_from_the_top():
    document = flats_at((0, 0), (20_000, 300), (20_000, 15_000), (0, 15_500))
    assert [plan.bounds[:2] for plan in read(document).plans] == [
        (-100, 15_400),
        (19_900, 14_900),
        (-100, -100),
        (19_900, 200),
    ]
    (third,) = read(document, plan=3).plans
    assert (third.number, third.bounds, third.size_m) == (3, (-100, -100, 9100, 6100), (9.2, 6.2))


def test_a_plan_that_is_not_there_is_refused():
    with pytest.raises(DrawingError, match="no plan 2: it has 1"):
        read(flat(), plan=2)


def test_storeys_drawn_close_together_stay_apart():
    assert len(read(flats_at((0, 0), (10_700, 0))).plans) == 2


def test_wings_a_corridor_apart_are_one_plan():
    def wing(y, length):
        across = [Wall((0, y + k), (length, y + k), 200) for k in (0, 6000)]
        return across + [Wall((x, y), (x, y + 6000), 200) for x in range(0, length + 1, 4000)]

    document, space = new()
    add_lines(space, faces(wing(0, 32_000) + wing(8600, 24_000)))
    assert [plan.size_m for plan in read(document).plans] == [(32.2, 14.8)]


def test_a_detail_and_a_title_frame_on_the_wall_layer_are_left_out():
    document = flat()
    add_box(document.modelspace(), "WALL", 16_000, 0, 16_200, 3000)
    add_box(document.modelspace(), "WALL", -6000, -6000, 20_000, 12_000)
    assert plan_of(document).walls == WALLS
    assert "3.0 m of wall that is part of no plan" in notes_of(document)


def test_a_double_frame_does_not_make_its_plans_one():
    document = flats_at((0, 0), (20_000, 0))
    for inset in (0, 250):
        add_box(document.modelspace(), "WALL", -15_000 + inset, -15_000 + inset, 45_000 - inset, 25_000 - inset)
    assert [sheet.plan.walls for sheet in read(document).plans] == [WALLS] * 2


def test_the_outlines_of_a_site_plan_are_refused():
    document, space = new()
    add_box(space, "WALL", 0, 0, 60_000, 40_000)
    add_box(space, "WALL", 200, 200, 59_800, 39_800)
    with pytest.raises(DrawingError, match="no walls that form a floor plan"):
        read(document)


def test_a_turned_plan_is_aligned_and_its_frame_leads_back():
    plan = plan_of(transformed(flat(), Matrix44.z_rotate(math.radians(27)), Matrix44.translate(500, 700, 0)))
    assert (plan.walls, math.degrees(plan.frame.angle_rad)) == (WALLS, pytest.approx(27))
    expected = affinity.translate(affinity.rotate(footprint(WALLS), 27, origin=(0, 0)), 500, 700)
    assert overlap(drawn_area(plan.walls, plan.frame), expected) > 0.9999
