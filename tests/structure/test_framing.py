"""Slab, voids and beams, from a plan and its layout."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from support.buildings import box, checked, flats, lines_of, moved, named, wall
from support.flats import plan_of

from cadwall.building.architecture import Opening
from cadwall.building.layout import Zone

FLATS_M2 = 24.2 * 12.2


def corners(width, depth, leg=2000):
    return [
        own
        for x, dx in ((0, leg), (width, -leg))
        for y, dy in ((0, leg), (depth, -leg))
        for own in (wall(x, y, x + dx, y), wall(x, y, x, y + dy))
    ]


def test_openings_between_walls_get_coupling_beams():
    plan = flats()
    result = checked(plan, plan.walls, 29)
    assert {(b.kind, b.width_mm, b.depth_mm, round(b.length_mm)) for b in result.beams} == {
        ("coupling", 200, 500, 1600)
    }
    assert len(result.beams) == len(plan.openings)
    assert result.quantities.floor_area_m2 == pytest.approx(FLATS_M2)
    assert result.quantities.beam_concrete_m3 == pytest.approx(24 * 1.6 * 0.2 * 0.5 * 10)


def test_other_walls_get_frame_beams_as_deep_as_their_span_needs():
    result = checked(plan_of(box(0, 0, 11000, 7000)), corners(11000, 7000), 29)
    assert sorted((b.kind, round(b.length_mm), b.depth_mm) for b in result.beams) == [
        *[("frame", 3000, 500)] * 2,
        *[("frame", 7000, 600)] * 2,
    ]


def test_coupling_beams_grow_with_their_walls_and_upstands_deepen_only_those_at_windows():
    plan, zones = flats(), (Zone(1, 4, 300.0, 30, 500.0), Zone(5, 10, 200.0, 30, 500.0))
    result = checked(plan, plan.walls, 29, zones=zones)
    assert {(b.start[1] in (0, 12000), b.depth_mm) for b in result.beams} == {(True, 1000), (False, 500)}
    volume = sum(b.length_mm * b.depth_mm * (4 * b.width_in(zones[0]) + 6 * b.width_in(zones[1])) for b in result.beams)
    assert result.quantities.beam_concrete_m3 == pytest.approx(volume / 1e9) == pytest.approx(12 * 1.6 * 1.5 * 2.4)


@pytest.mark.parametrize("offset_mm", [0, 50, 100])
def test_beams_meet_walls_exactly_even_where_those_are_off_the_architects_axes(offset_mm):
    plan = flats()
    walls = moved(plan.walls[::2], lambda x, y: (x + offset_mm, y + offset_mm))
    beams = checked(plan, walls).beams
    for index, beam in enumerate(beams):
        others = lines_of([*walls, *beams[:index], *beams[index + 1 :]])
        assert shapely.distance(others, shapely.points([beam.start, beam.end])).max() < 1e-6
    covered = sum(own.length_mm for own in (*walls, *beams))
    assert covered == pytest.approx(sum(own.length_mm for own in plan.walls + plan.openings), rel=0.03)


def test_lift_and_stair_are_voids_and_a_bedroom_is_not():
    rooms = [wall(x, 0, x, y) for x, y in ((2600, 9000), (4800, 2400), (7600, 4500), (10400, 4500))]
    rooms += [wall(0, 5600, 2600, 5600), wall(2600, 2400, 4800, 2400), wall(7600, 4500, 10400, 4500)]
    windows = [Opening((x, 0.0), (x + 1200, 0.0), 200.0, "window") for x in (700.0, 8400.0)]
    doors = [Opening((x, y), (x + 900, y), 200.0, "door") for x, y in ((800.0, 5600.0), (8000.0, 4500.0))]
    plan = plan_of((*box(0, 0, 14000, 9000), *rooms), (*windows, *doors))
    result = checked(plan, plan.walls)
    assert sorted(void.area.bounds for void in result.structure.slabs[0].voids) == [
        (100, 100, 2500, 5500),
        (2700, 100, 4700, 2300),
    ]
    assert result.quantities.floor_area_m2 == pytest.approx(14.2 * 9.2 - 2.4 * 5.4 - 2.0 * 2.2)


@pytest.mark.parametrize("missing", ["windows", "front"])
def test_gaps_in_the_outline_lose_no_floor(missing):
    plan = plan_of(flats().walls)
    if missing == "front":
        plan = plan_of(tuple(own for own in plan.walls if own.end[1] > 0))
    assert checked(plan, plan.walls).quantities.floor_area_m2 == pytest.approx(FLATS_M2, rel=0.01)


def test_shear_walls_that_the_architect_left_out_still_bound_the_floor():
    plan = flats()
    assert checked(plan_of(()), plan.walls).quantities.floor_area_m2 == pytest.approx(FLATS_M2)


def test_a_hall_is_flagged_but_does_not_decide():
    result = checked(plan_of(box(0, 0, 12000, 12000)), box(0, 0, 12000, 12000), 9)
    (area,) = result.unsupported_areas
    assert shapely.Polygon(area).area == pytest.approx((12000 - 2 * 3500) ** 2, rel=0.01)
    assert result.passed and not named(result, "unsupported floor").passed


def test_a_long_cantilever_is_flagged_and_a_balcony_is_not():
    def flagged(reach_mm):
        core = box(0, 0, 6000, 6000)
        balcony = (wall(6000, 0, 6000 + reach_mm, 0), *box(6000, 0, 6000 + reach_mm, 6000)[1:3])
        return checked(plan_of(core + balcony), core, 9).unsupported_beams

    assert not flagged(1800)
    assert max(beam.start[0] for beam in flagged(7000)) == 13000


def test_a_wall_far_from_the_floor_adds_no_stiffness():
    plan = flats()
    walls, stray = plan.walls[::2], wall(60000, 0, 60000, 6000)
    result = checked(plan, (*walls, stray))
    assert result.periods_s == checked(plan, walls).periods_s
    assert any("6.0 m of shear wall stands clear" in note for note in result.notes)


def test_split_reversed_and_doubled_walls_are_the_same_walls():
    plan = flats()
    walls = plan.walls[::2]
    cuts = [tuple(np.add(np.multiply(own.start, 0.37), np.multiply(own.end, 0.63)).tolist()) for own in walls]
    messy = [replace(own, start=cut) for own, cut in zip(walls, cuts, strict=True)]
    messy += [replace(own, start=cut, end=own.start) for own, cut in zip(walls, cuts, strict=True)] + list(walls[:3])
    assert checked(plan, messy).checks == checked(plan, walls).checks
