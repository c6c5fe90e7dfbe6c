"""The beams, slab edges and voids in a drawing are those that are checked, and a new design keeps a person's."""

import itertools
import math

import ezdxf
import pytest
import shapely
from shapely import affinity
from support.commands import CONDITIONS, WIDTH, add_box, draw_plan, figures, new_plan, on_layer, run, run_json

import cadwall

BEAM, LABEL = "S-SHEARWALL-BEAM", "S-SHEARWALL-BEAM-LABEL"


def checked(document, *options):
    document.saveas("edited.dxf")
    return run_json("check", "edited.dxf", *options)["plans"][0]


def redesigned(document):
    document.saveas("edited.dxf")
    plan = run_json("design", "edited.dxf", *CONDITIONS, "-o", "again.dxf", "--overwrite")["plans"][0]
    assert figures(run_json("check", "again.dxf")["plans"][0]) == figures(plan)
    return plan, ezdxf.readfile("again.dxf")


def beam_lines(plan, **like):
    beams = [beam for beam in plan["beams"] if like.items() <= beam.items()]
    return shapely.MultiLineString([(beam["start"], beam["end"]) for beam in beams])


def test_an_unedited_design_gives_its_own_members(designed, design_json):
    plan = run_json("check", designed)["plans"][0]
    for key in ("beams", "slabs", "slab_outlines", "slab_voids", "notes"):
        assert plan[key] == design_json[key]


def test_erased_beams_are_not_checked_and_with_none_left_they_are_derived(designed, design_json):
    document = ezdxf.readfile(designed)
    lines = on_layer(document, BEAM)
    for line in [line for line in lines if line.dxf.start.x == line.dxf.end.x]:
        line.destroy()
    plan = checked(document)
    assert all(beam["start"][0] != beam["end"][0] for beam in plan["beams"])
    assert "support" in [check["code"] for check in plan["checks"] if not check["passed"]]
    for line in on_layer(document, BEAM):
        line.destroy()
    plan = checked(document)
    assert plan["beams"] == design_json["beams"] and "derived" in " ".join(plan["notes"])


def test_an_edited_label_gives_its_beam_that_section_in_the_check_and_in_a_new_design(designed):
    document = ezdxf.readfile(designed)
    label = on_layer(document, LABEL)[0]
    label.dxf.text = "KL3 250×900"
    for plan in (checked(document), redesigned(document)[0]):
        changed = beam_lines(plan, width_mm=250, depth_mm=900)
        assert len(shapely.get_parts(shapely.line_merge(changed))) == 1
        assert changed.distance(shapely.Point(label.get_placement()[1].vec2)) < 400


def test_a_new_design_keeps_a_persons_beam_and_void_and_draws_neither_twice(designed, design_json):
    document = ezdxf.readfile(designed)
    document.modelspace().add_line((4200, 1800), (8400, 1800), {"layer": BEAM})
    add_box(document, "S-SHEARWALL-VOID", 13_500, 7000, 14_300, 7800)
    plan, output = redesigned(document)
    assert beam_lines(plan).buffer(1).covers(shapely.LineString([(4200, 1800), (8400, 1800)]))
    assert plan["floor_area_m2"] == pytest.approx(design_json["floor_area_m2"] - 0.64)
    assert sum(line.dxf.start.y == line.dxf.end.y == 1800 for line in on_layer(output, BEAM)) == 1
    assert len(on_layer(output, "S-SHEARWALL-VOID")) == 1


def test_a_slab_edge_that_was_dragged_out_is_floor_that_needs_support(designed, design_json):
    document = ezdxf.readfile(designed)
    (edge,) = on_layer(document, "S-SHEARWALL-SLAB")
    edge.set_points([(x, y - 4000 * (y < 0)) for x, y in edge.get_points("xy")], "xy")
    plan = checked(document)
    assert plan["floor_area_m2"] == pytest.approx(design_json["floor_area_m2"] + 4 * 17) and not plan["passed"]


def engineers_drawing(design_json, double):
    """Our design, as an engineer would have drawn it."""
    document = new_plan()
    space = document.modelspace()
    walls = shapely.MultiLineString([(wall["start"], wall["end"]) for wall in design_json["walls"]])
    solid = shapely.line_merge(walls).buffer(100, cap_style="flat", join_style="mitre")
    for ring in shapely.get_rings(shapely.get_parts(solid)):
        space.add_lwpolyline(ring.coords[:-1], close=True, dxfattribs={"layer": "S_WALL"})
    centres = beam_lines(design_json)
    faces = shapely.union_all(
        shapely.buffer(shapely.get_parts(centres), 100, cap_style="flat")
    ).boundary - solid.buffer(1)
    for line in shapely.get_parts(faces if double else centres):
        space.add_lwpolyline(line.coords, dxfattribs={"layer": "S_BEAM"})
    for beam in design_json["beams"]:
        (x0, y0), (x1, y1) = beam["start"], beam["end"]
        degrees = math.degrees(math.atan2(y1 - y0, x1 - x0))
        text = space.add_text("200x650", height=100, rotation=degrees, dxfattribs={"layer": "S_BEAM_TEXT"})
        text.set_placement(((x0 + x1) / 2 - 150, (y0 + y1) / 2 + 150), align=ezdxf.enums.TextEntityAlignment.CENTER)
    return document


@pytest.mark.parametrize("double", [False, True])
def test_an_engineers_beams_are_read_with_their_labels(design_json, double):
    plan = checked(engineers_drawing(design_json, double), "--layer", "S_WALL", "--beam-layer", "S_BEAM", *CONDITIONS)
    assert beam_lines(plan).hausdorff_distance(beam_lines(design_json)) < 110 and plan["passed"]
    assert {(beam["width_mm"], beam["depth_mm"]) for beam in plan["beams"]} == {(200, 650)}


@pytest.mark.parametrize("option", ["--beam-layer", "--slab-layer", "--void-layer"])
def test_a_mistyped_layer_is_an_error(designed, option):
    outcome = run("check", designed, option, "S_BAEM")
    assert outcome.exit_code == 1 and all(word in outcome.stderr for word in (designed.name, "S_BAEM", option))


def test_walls_read_from_their_outlines_give_the_drift_of_their_centre_lines(designed, design_json):
    document = ezdxf.readfile(designed)
    for outline in on_layer(document, "S-SHEARWALL"):
        outline.discard_xdata("CADWALL")
    plan = checked(document)
    assert "outlines" in " ".join(plan["notes"]) and plan["max_drift"] == pytest.approx(
        design_json["max_drift"], rel=0.02
    )


def test_a_window_that_the_architect_has_moved_into_a_shear_wall_fails(designed, design_json):
    document = ezdxf.readfile(designed)
    longest = max(
        (own for own in design_json["walls"] if own["start"][0] == own["end"][0] == 0),
        key=lambda own: own["end"][1] - own["start"][1],
    )
    y = (longest["start"][1] + longest["end"][1]) / 2
    for x in (-100, -30, 30, 100):
        document.modelspace().add_line((x, y - 400), (x, y + 400), {"layer": "WINDOW"})
    (failure,) = [check for check in checked(document)["checks"] if check["decisive"] and not check["passed"]]
    assert (failure["code"], failure["members"]) == ("clash", [longest["id"]])


def test_walls_moved_to_the_pins_layer_are_still_checked(designed, design_json):
    document = ezdxf.readfile(designed)
    for outline in on_layer(document, "S-SHEARWALL")[::2]:
        outline.dxf.layer = "S-SHEARWALL-KEEP"
    assert checked(document)["max_drift"] == pytest.approx(design_json["max_drift"], rel=0.02)


def test_two_blocks_are_designed_and_checked_apart():
    result = cadwall.design(draw_plan(new_plan(), offset=(WIDTH + 300, 3000)), 30, 7)
    cadwall.write(result, "out.dxf")
    alone = cadwall.design(new_plan(), 30, 7).plans[0].best
    for plans in (result.plans, cadwall.check("out.dxf").plans):
        assert [plan.best.periods_s for plan in plans] == [alone.periods_s] * 2


def test_every_member_is_numbered_and_no_label_overprints(designed, design_json):
    document = ezdxf.readfile(designed)
    labels = [
        text
        for name in ("LABEL", "BEAM-LABEL", "NUMBER", "SLAB-LABEL")
        for text in on_layer(document, f"S-SHEARWALL-{name}")
    ]
    boxes = []
    for text in labels:
        half_width, half_height = 0.35 * text.dxf.height * len(text.dxf.text), text.dxf.height / 2
        box = affinity.rotate(shapely.box(-half_width, -half_height, half_width, half_height), text.dxf.rotation)
        boxes.append(affinity.translate(box, *text.get_placement()[1].vec2))
    assert not any(a.intersects(b) for a, b in itertools.combinations(boxes, 2))
    marks = {member["id"].rstrip("abcdefgh") for member in design_json["beams"] + design_json["slabs"]}
    assert marks <= {text.dxf.text.split()[0] for text in labels}
    note = " ".join(text.dxf.text for text in on_layer(document, "S-SHEARWALL-NOTE"))
    assert all(words in note for words in ("wind 0.6", "3.00 m high", "Live load 2", "C30", "not checked"))
