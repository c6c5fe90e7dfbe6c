"""An engineer's own layer reads as it was meant."""

import math

import pytest
import shapely
from ezdxf.math import Matrix44
from support.drawings import add_box, add_lines, flat, flats_at, read, transformed

from cadwall.building.architecture import Wall
from cadwall.formats.dxf.read.engineers_marks import regions_on_layers, walls_on_layers

LAYER = "S-SHEARWALL"
CORNER = (Wall((0, 0), (0, 2000), 200), Wall((0, 0), (1500, 0), 200))
OUTLINE = [(-100, -100), (1500, -100), (1500, 100), (100, 100), (100, 2000), (-100, 2000)]
FORMS = {
    "closed": lambda space: space.add_lwpolyline(OUTLINE, close=True, dxfattribs={"layer": LAYER}),
    "not flagged": lambda space: space.add_lwpolyline([*OUTLINE, OUTLINE[0]], dxfattribs={"layer": LAYER}),
    "twice": lambda space: [FORMS["closed"](space) for _ in range(2)],
    "overlapping": lambda space: [add_box(space, LAYER, -100, -100, *corner) for corner in ((1500, 100), (100, 2000))],
    "hatch": lambda space: space.add_hatch(dxfattribs={"layer": LAYER}).paths.add_polyline_path(OUTLINE),
    "double lines": lambda space: add_lines(space, [(OUTLINE[k - 1], OUTLINE[k]) for k in (0, 1, 3, 4)], LAYER),
    "wide": lambda space: space.add_lwpolyline(
        [(1500, 0), (0, 0), (0, 2000)], dxfattribs={"layer": LAYER, "const_width": 200}
    ),
    "single lines": lambda space: add_lines(space, [(wall.start, wall.end) for wall in CORNER], LAYER),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_in_the_frame_of_a_turned_plan(form):
    document = flat()
    FORMS[form](document.modelspace())
    document.layers.add(LAYER).off()
    transformed(document, Matrix44.z_rotate(math.radians(20)), Matrix44.translate(7e5, 0, 0))
    assert walls_on_layers(read(document), ["s-shear*"]) == {1: CORNER}


@pytest.mark.parametrize("side", [600, 2400])
def test_a_ring_inside_another_is_a_shaft(side):
    document = flat()
    add_box(document.modelspace(), LAYER, -100, -100, side + 100, side + 100)
    add_box(document.modelspace(), LAYER, 100, 100, side - 100, side - 100)
    walls = walls_on_layers(read(document), [LAYER])[1]
    assert [(wall.length_mm, wall.thickness_mm) for wall in walls] == [(side, 200)] * 4


@pytest.mark.parametrize(("thickness", "length"), [(200, 250), (400, 700), (600, 2000), (800, 3000)])
def test_thick_and_short_walls_are_kept_beside_ordinary_ones(thickness, length):
    document = flat()
    add_box(document.modelspace(), LAYER, -100, 0, 100, 6000)
    add_box(document.modelspace(), LAYER, 4000, -thickness / 2, 4000 + length, thickness / 2)
    assert walls_on_layers(read(document), [LAYER])[1][1] == Wall((4000, 0), (4000 + length, 0), thickness)


def test_a_single_line_takes_the_thickness_of_the_wall_under_it():
    document = flat()
    add_box(document.modelspace(), "WALL", 100, 2850, 3000, 3150)
    add_lines(document.modelspace(), [((1000, 3000), (2500, 3000)), ((5000, 2000), (5000, 4000))], LAYER)
    assert [wall.thickness_mm for wall in walls_on_layers(read(document), [LAYER])[1]] == [300, 200]


def test_each_plan_gets_its_own_and_entities_can_be_skipped():
    document = flats_at((0, 0), (12_000, 0))
    _, skipped = (add_box(document.modelspace(), LAYER, x - 100, 0, x + 100, 2000) for x in (12_000, 9000))
    assert walls_on_layers(read(document), [LAYER], skip=lambda entity: entity is skipped) == {1: (), 2: CORNER[:1]}


def test_regions():
    document = flats_at((0, 0), (30_000, 0))
    add_box(document.modelspace(), "KEEP-OUT", 31_000, -500, 34_000, 500)
    document.modelspace().add_circle((35_000, 3000), 1000, {"layer": "KEEP-OUT"})
    reading = read(document)
    regions = {plan.number: regions_on_layers(reading, plan, ["KEEP-OUT"]) for plan in reading.plans}
    assert regions[1] == ()
    assert sorted(shapely.Polygon(ring).bounds for ring in regions[2]) == [
        (1000, -500, 4000, 500),
        (4000, 2000, 6000, 4000),
    ]
