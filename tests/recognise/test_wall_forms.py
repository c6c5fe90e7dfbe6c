"""Every common way to draw a wall gives the same centre lines."""

import math

import numpy as np
import pytest
import shapely
from support.drawings import (
    UNBROKEN,
    WALLS,
    add_box,
    add_door,
    add_lines,
    add_windows,
    drawn_area,
    faces,
    flat,
    new,
    notes_of,
    overlap,
    plan_of,
    rings,
    total_length,
)

from cadwall.building.architecture import Wall
from cadwall.geometry.footprint import footprint

ON_WALL = {"layer": "WALL"}


def double_lines(space):
    add_lines(space, faces())


def open_ends(space):
    add_lines(space, [face for face in faces() if math.dist(*face) not in (100, 200)])


def duplicates_and_pieces(space):
    for start, end in np.array(faces()):
        add_lines(space, [(start, end), (end, start), (start, (start + end) / 2), (start * 0.7 + end * 0.3, end)])


def closed_outlines(space):
    for ring in rings():
        space.add_lwpolyline(ring[:-1], close=True, dxfattribs=ON_WALL)


def outlines_without_the_flag(space):
    for ring in rings():
        space.add_polyline2d(ring, dxfattribs=ON_WALL)


def outlines_short_of_an_edge(space):
    for ring in rings():
        start = min(range(len(ring) - 1), key=lambda k: math.dist(ring[k], ring[k + 1])) + 1
        space.add_lwpolyline(ring[start:-1] + ring[:start], dxfattribs=ON_WALL)


def boxes():
    corners = shapely.MultiPoint([(0, 0), (9000, 0), (9000, 6000), (0, 6000)]).buffer(100, cap_style="square").geoms
    bands = [shapely.LineString([w.start, w.end]).buffer(w.thickness_mm / 2, cap_style="flat") for w in WALLS]
    return [shape.bounds for shape in (*bands, *corners)]


def overlapping_rectangles(space):
    for bounds in boxes():
        add_box(space, "WALL", *bounds)


def hatches(space):
    for ring in rings():
        space.add_hatch(dxfattribs=ON_WALL).paths.add_polyline_path(ring[:-1])


def solids(space):
    for x0, y0, x1, y1 in boxes():
        space.add_solid([(x0, y0), (x1, y0), (x0, y1), (x1, y1)], dxfattribs=ON_WALL)


RUNS = (
    ([(1500, 0), (0, 0), (0, 6000), (6000, 6000)], 200),
    ([(3300, 0), (9000, 0), (9000, 6000), (7500, 6000)], 200),
    ([(5000, 0), (5000, 250)], 100),
    ([(5000, 1150), (5000, 6000)], 100),
)


def wide_polylines(space):
    for points, thickness in RUNS:
        space.add_lwpolyline(points, dxfattribs=ON_WALL | {"const_width": thickness})


def multilines(space):
    for points, thickness in RUNS:
        space.add_mline(points, dxfattribs=ON_WALL | {"scale_factor": thickness, "justification": 1})


def bold_outlines(space):
    for ring in rings():
        space.add_lwpolyline(ring[:-1], close=True, dxfattribs=ON_WALL | {"const_width": 50})


def plastered(space):
    double_lines(space)
    for ring in shapely.get_rings(shapely.get_parts(footprint(WALLS).buffer(-15, join_style="mitre"))):
        space.add_lwpolyline(ring.coords, dxfattribs=ON_WALL)


@pytest.mark.parametrize(
    "draw",
    [
        double_lines,
        open_ends,
        duplicates_and_pieces,
        closed_outlines,
        outlines_without_the_flag,
        outlines_short_of_an_edge,
        overlapping_rectangles,
        hatches,
        solids,
        wide_polylines,
        multilines,
        bold_outlines,
        plastered,
    ],
)
def test_each_form_gives_the_exact_walls(draw):
    document, space = new()
    draw(space)
    assert plan_of(document).walls == WALLS


def test_lines_that_fall_short_at_every_corner():
    document, space = new()
    for start, end in np.array(faces()):
        step = (end - start) / math.dist(start, end) * 8
        add_lines(space, [(start + step, end - step)])
    plan = plan_of(document)
    assert overlap(drawn_area(plan.walls, plan.frame), footprint(WALLS)) > 0.99
    assert len(plan.walls) == len(WALLS)


def test_single_lines_are_200_mm_thick_and_it_is_said():
    document, space = new()
    add_lines(space, [(wall.start, wall.end) for wall in WALLS])
    assert plan_of(document).walls == tuple(Wall(wall.start, wall.end, 200) for wall in WALLS)
    assert "single lines" in notes_of(document)


def test_room_outlines_get_the_walls_between_and_around_them():
    document, space = new()
    add_box(space, "WALL", 100, 100, 4950, 5900)
    add_box(space, "WALL", 5050, 100, 8900, 5900)
    assert plan_of(document).walls == UNBROKEN
    assert "rooms are outlined" in notes_of(document)


def test_a_diagonal_wall_meets_its_neighbours_exactly():
    corners = [(0, 0), (9000, 0), (9000, 3000), (6000, 6000), (0, 6000)]
    walls = [Wall(*sorted(pair), 200) for pair in zip(corners, corners[1:] + corners[:1], strict=True)]
    document, space = new()
    add_lines(space, faces(walls))
    found = sorted((*wall.start, *wall.end, wall.thickness_mm) for wall in plan_of(document).walls)
    assert np.array(found) == pytest.approx(np.array(sorted((*w.start, *w.end, 200) for w in walls)), abs=0.25)


@pytest.mark.parametrize("radius", [1500, 3000, 8000])
def test_a_curved_wall_is_one_chain_of_straight_ones(radius):
    document, space = new()
    for r in (radius - 100, radius + 100):
        outline = [(0, -r, 1), (0, r, 0), (r - radius - 6000 - 2 * (r - radius), r, 0), (radius - r - 6000, -r, 0)]
        space.add_lwpolyline(outline, format="xyb", close=True, dxfattribs=ON_WALL)
    add_windows(space, windows=[((-4000, radius), (-2000, radius))])
    plan = plan_of(document, unit="mm")
    assert total_length(plan.walls) == pytest.approx((math.pi + 2) * radius + 10_000, rel=0.005)
    assert all(wall.thickness_mm == pytest.approx(200, abs=2) for wall in plan.walls)
    assert len(footprint(plan.walls).geoms) == 1


def test_walls_are_carried_through_columns_and_a_free_column_is_no_wall():
    document, space = new()
    columns = [shapely.Point(x, y).buffer(300, cap_style="square") for x in (0, 9000) for y in (0, 3000, 6000)]
    for ring in shapely.get_rings(shapely.get_parts(footprint(WALLS).difference(shapely.union_all(columns)))):
        space.add_lwpolyline(ring.coords, dxfattribs=ON_WALL)
    for column in columns:
        add_box(space, "COLUMN", *column.bounds)
    space.add_circle((2500, 3000), 250, {"layer": "COLUMN"})
    assert plan_of(document).walls == WALLS
    assert "7 columns" in notes_of(document)


def test_a_long_shape_on_the_column_layer_is_a_wall():
    document = flat()
    add_box(document.modelspace(), "COLUMN", 100, 2900, 2500, 3100)
    assert set(plan_of(document).walls) == {*WALLS, Wall((0, 3000), (2500, 3000), 200)}


def test_walls_that_stop_at_undrawn_columns_are_joined():
    document, space = new()
    grid = [Wall((x, 0), (x, 8000), 200) for x in (0, 4000, 8000)] + [
        Wall((0, y), (8000, y), 200) for y in (0, 4000, 8000)
    ]
    holes = shapely.MultiPoint([(x, y) for x in (0, 4000, 8000) for y in (0, 4000, 8000)]).buffer(
        200, cap_style="square"
    )
    for part in footprint(grid).difference(holes).geoms:
        add_box(space, "WALL", *np.round(part.bounds))
    assert set(plan_of(document).walls) == set(grid)


def test_a_duct_stays_hollow():
    duct = (Wall((0, 5400), (700, 5400), 100), Wall((700, 5400), (700, 6000), 100))
    document, space = new()
    add_lines(space, faces(WALLS + duct))
    assert set(plan_of(document).walls) == {*WALLS, *duct}


def test_a_desk_and_a_stray_line_on_the_wall_layer_are_reported_and_not_read():
    document = flat()
    add_box(document.modelspace(), "WALL", 1000, 3000, 3400, 3700)
    add_lines(document.modelspace(), [((6000, 2000), (8000, 4000))])
    assert plan_of(document).walls == WALLS
    assert "9.0 m of line" in notes_of(document)


def test_a_door_on_the_wall_layer_is_no_wall():
    document, space = new()
    add_lines(space, [(wall.start, wall.end) for wall in UNBROKEN])
    add_door(space, "WALL")
    plan = plan_of(document)
    assert total_length(plan.walls) == total_length(UNBROKEN) - 900
    assert [(o.start, o.end, o.kind) for o in plan.openings] == [((5000, 250), (5000, 1150), "door")]
