import numpy as np
import pytest
import shapely
from support.flats import cross_walls, iou, moved, plan_of, row_of_flats

from cadwall.building.architecture import Opening, Wall
from cadwall.building.layout import Pins
from cadwall.geometry.footprint import centre_lines, footprint, rectangles, thicknesses
from cadwall.model.channels.wall_pixels import wall_pixels
from cadwall.model.vectorize import Vectorizer

PLAN = row_of_flats()


def drawn(plan, scores_of, pins=None):
    pixels = wall_pixels(plan.pieces)
    return Vectorizer(plan, pixels, pins or Pins()).layout(scores_of(pixels) > 0.5).walls


def round_trip(plan, walls):
    return drawn(plan, lambda pixels: pixels.inside(footprint(walls)))


def test_an_l_a_t_and_a_u_come_back_exactly():
    walls = {
        Wall((0, 0), (0, 9000), 200),
        Wall((0, 0), (900, 0), 200),
        Wall((0, 9000), (900, 9000), 200),
        Wall((2700, 0), (4500, 0), 200),
        Wall((3600, 0), (3600, 2000), 200),
        Wall((10800, 7500), (10800, 9000), 200),
        Wall((9900, 9000), (10800, 9000), 200),
    }
    assert set(round_trip(PLAN, tuple(walls))) == walls


def test_a_diagonal_wing_comes_back():
    walls = moved(cross_walls(PLAN).walls, 30)
    assert iou(round_trip(plan_of(moved(PLAN.walls, 30), moved(PLAN.openings, 30)), walls), walls) > 0.97


def test_crumbs_go_and_small_gaps_close():
    marks = [Wall((0, 1000), (0, 2000), 200), Wall((0, 2200), (0, 3000), 200), Wall((3600, 6000), (3600, 6300), 200)]
    assert round_trip(PLAN, marks) == (Wall((0, 1000), (0, 3000), 200),)


def test_nothing_marked_is_no_wall():
    assert drawn(PLAN, lambda pixels: np.zeros(len(pixels.piece))) == ()


@pytest.mark.parametrize("seed", range(12))
def test_any_scores_give_buildable_walls(seed):
    random = np.random.default_rng(seed)
    walls = drawn(PLAN, lambda pixels: random.random(len(pixels.piece)).repeat(1 + seed)[: len(pixels.piece)])
    area = footprint(walls)
    assert all(wall.thickness_mm >= 200 for wall in walls)
    assert all(abs((wall.length_mm + 25) % 50 - 25) < 0.5 for wall in walls)
    assert footprint(PLAN.walls).buffer(50.1, join_style="mitre").covers(area)
    assert (
        shapely.area(
            shapely.intersection(rectangles(centre_lines(PLAN.openings), thicknesses(PLAN.openings)), area)
        ).max()
        < 10
    )
    assert min(group.area for group in area.geoms) >= 200 * 450
    assert area.buffer(-95, join_style="mitre").buffer(95, join_style="mitre").area > 0.999 * area.area


def test_a_thickened_partition_keeps_out_of_a_door_that_butts_on_it():
    door = Opening((50, 2000), (950, 2000), 100, "door")
    plan = plan_of((Wall((0, 0), (0, 4000), 100), Wall((950, 2000), (3000, 2000), 100)), (door,))
    area = footprint(drawn(plan, lambda pixels: np.ones(len(pixels.piece))))
    assert area.area > 1e6
    assert not area.intersects(shapely.box(75, 1975, 925, 2025))


def test_pins_are_kept_as_drawn_and_regions_avoided():
    kept, region = Wall((3600, 1000), (3600, 3330), 250), shapely.box(-500, 4000, 500, 6000)
    pins = Pins((kept,), (tuple(region.exterior.coords),))
    assert drawn(PLAN, lambda pixels: np.zeros(len(pixels.piece)), pins) == (kept,)
    full = drawn(PLAN, lambda pixels: np.ones(len(pixels.piece)), pins)
    assert kept in full
    assert (footprint(full) & region).area < 200
    assert Wall((3600, 3330), (3600, 9000), 200) in full
