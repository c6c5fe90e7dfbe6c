"""Openings that only their reveals or jambs show, and doors that were sketched."""

import shapely
from support.drawings import UNBROKEN, add_box, add_lines, add_windows, faces, new, notes_of, openings_of, plan_of

SPANS = [((x, y), (x + 1500, y)) for x in (1500, 6000) for y in (0, 6000)]


def with_jambs():
    document, space = new()
    add_lines(space, faces(UNBROKEN))
    add_lines(space, [((x, y - 100), (x, y + 100)) for span in SPANS for x, y in span])
    return document


def test_two_lines_across_an_outer_wall_are_a_window():
    assert openings_of(plan_of(with_jambs())) == {(*span, "window") for span in SPANS}
    assert "Hardly any glass" in notes_of(with_jambs())


def test_where_glass_is_drawn_lines_across_a_wall_are_joints():
    document, glazed = with_jambs(), [((3500, y), (4500, y)) for y in (0, 6000)]
    add_windows(document.modelspace(), windows=glazed)
    assert openings_of(plan_of(document)) == {(*span, "window") for span in glazed}


def test_a_niche_in_a_rooms_outline_is_a_window():
    document, space = new()
    room = shapely.box(100, 100, 4950, 5900) | shapely.box(1500, 5900, 3300, 6150)
    space.add_lwpolyline(room.exterior.coords[:-1], close=True, dxfattribs={"layer": "WALL"})
    add_box(space, "WALL", 5050, 100, 8900, 5900)
    assert openings_of(plan_of(document)) == {((1500, 6250), (3300, 6250), "window")}


def single_lines():
    document, space = new()
    add_lines(space, [(wall.start, wall.end) for wall in UNBROKEN])
    return document, space


def test_two_ticks_across_a_single_line_are_a_door():
    document, space = single_lines()
    add_lines(space, [((4950, y), (5050, y)) for y in (2000, 2800)])
    assert openings_of(plan_of(document)) == {((5000, 2000), (5000, 2800), "door")}


def test_a_swing_sketched_about_the_wrong_centre_is_a_door():
    document, space = single_lines()
    add_lines(space, [((2937, 6000), (2073, 5767))])
    space.add_arc((2549, 6001), 549, 180, 209, dxfattribs={"layer": "WALL"})
    assert [(door.kind, round(door.length_mm, -2)) for door in plan_of(document).openings] == [("door", 900)]
