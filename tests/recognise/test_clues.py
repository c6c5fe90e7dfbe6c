"""What the drawing's own words and symbols say of the floor, and blocks that stand by themselves."""

import pytest
import shapely
from support.commands import WIDTH, draw_plan, new_plan
from support.drawings import add_lines, faces, new, plan_of, read

from cadwall.building.architecture import Wall
from cadwall.recognise.vocabulary import room_use

ROOM = (6300, 3000)  # in the middle of one of the plan's eight


def use_at(document, point):
    plan = plan_of(document)
    local = shapely.Point(plan.frame.to_local(point))
    return [space.use for space in plan.floor.spaces if space.area.contains(local)]


@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("客厅", "living"),
        ("电梯厅", "room"),
        ("消防电梯", "lift"),
        ("楼梯间", "stair"),
        ("楼梯间前室", "room"),
        ("水暖井", "duct"),
        ("采光井", "open"),
        ("OPEN TO BELOW", "open"),
        ("Living Room", "living"),
        ("Balkon", "balcony"),
        ("Stair 2", "stair"),
        ("电梯井留洞详见结施", None),
        ("See the stair details on sheet 12", None),
        ("M0921", None),
    ],
)
def test_a_rooms_name_gives_its_use(name, use):
    assert room_use(name) == use


@pytest.mark.parametrize("kind", ["text", "mtext", "attribute"])
def test_a_name_is_found_however_it_is_written(kind):
    document = new_plan()
    space = document.modelspace()
    if kind == "attribute":
        document.blocks.new("TAG").add_attdef("NAME")
        space.add_blockref("TAG", ROOM).add_attrib("NAME", "天井", ROOM)
    elif kind == "mtext":
        space.add_mtext(r"{\fSimSun;天井}", {"insert": ROOM, "char_height": 300})
    else:
        document.blocks.new("NAMES").add_text(r"\U+5929\U+4E95", height=300).set_placement((-ROOM[0], ROOM[1]))
        space.add_blockref("NAMES", (0, 0), {"xscale": -1})
    assert not plan_of(document).floor.outline.contains(shapely.Point(ROOM))


def test_treads_make_a_stair_and_a_ducts_name_does_not_make_a_large_room_a_hole():
    document = new_plan()
    add_lines(document.modelspace(), [((4400, y), (8200, y)) for y in range(1500, 4500, 280)], "A-FLOR-STRS")
    document.modelspace().add_text("风井", height=300).set_placement((2000, 3000))
    assert (use_at(document, ROOM), use_at(document, (2000, 3000))) == (["stair"], [])


def with_outer_gap():
    """A room with a bare gap of 1.8 m in its front wall, and windows elsewhere."""
    document, space = new()
    ring = [
        ((0, 0), (1000, 0)),
        ((2800, 0), (6000, 0)),
        ((6000, 0), (6000, 5000)),
        ((0, 5000), (6000, 5000)),
        ((0, 0), (0, 5000)),
    ]
    add_lines(space, faces([Wall(*line, 200) for line in ring]))
    return document, space


@pytest.mark.parametrize(
    ("tag", "kind"), [("C1815", "window"), ("LC1815a", "window"), ("TLM1821", "door"), ("C0915", "door")]
)
def test_a_tag_of_its_width_says_what_a_bare_gap_is(tag, kind):
    document, space = with_outer_gap()
    space.add_text(tag, height=250).set_placement((1500, -500))
    assert [opening.kind for opening in plan_of(document).openings] == [kind]


def test_a_railing_before_a_door_makes_a_balcony_and_one_before_a_wall_does_not():
    document, space = with_outer_gap()
    for left, right in ((0, 3500), (4200, 6000)):
        space.add_lwpolyline([(left, -100), (left, -1500), (right, -1500), (right, -100)], dxfattribs={"layer": "X-17"})
    assert (use_at(document, (2000, -800)), use_at(document, (5000, -800))) == (["balcony"], [])
    assert plan_of(document).floor.outline.area == pytest.approx(6200 * 5200 + 3700 * 1500)


@pytest.mark.parametrize("gap_mm", [50, 100, 200, 500, 800, 2000])
@pytest.mark.parametrize("stagger_mm", [0, 4000])
def test_blocks_parted_by_a_joint_or_by_open_air_are_plans_of_their_own(gap_mm, stagger_mm):
    reading = read(draw_plan(new_plan(), offset=(WIDTH + 200 + gap_mm, stagger_mm)))
    assert [plan.size_m for plan in reading.plans] == [(17.0, 12.2)] * 2
    assert [plan.architecture.walls for plan in reading.plans] == [plan_of(new_plan()).walls] * 2


def test_wings_whose_doors_open_on_a_corridor_between_them_are_one_plan():
    document, space = new()
    for near, far in ((0, -6000), (2400, 7400)):
        walls = [Wall((0, far), (20_000, far), 200), *(Wall((x, near), (x, far), 200) for x in range(0, 20_001, 4000))]
        walls += [Wall((max(x - 2100, 0), near), (min(x + 1000, 20_000), near), 200) for x in range(0, 20_001, 4000)]
        add_lines(space, faces(walls))
    assert [plan.size_m for plan in read(document).plans] == [(20.2, 13.6)]
