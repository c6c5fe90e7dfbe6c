import ezdxf
import pytest
from support.commands import (
    CONDITIONS,
    DEPTH,
    XS,
    add_box,
    figures,
    length_m,
    new_plan,
    on_layer,
    run,
    run_json,
    wall_area,
)


def checked(document, *options):
    document.saveas("edited.dxf")
    return run_json("check", "edited.dxf", *options)["plans"][0]


def geometry(member):
    return member["start"], member["end"], member["thickness_mm"]


@pytest.mark.parametrize("options", [(), CONDITIONS])
def test_an_unedited_output_gives_the_designs_figures_and_is_not_changed(designed, design_json, options):
    before = designed.read_bytes()
    plan = run_json("check", designed, *options)["plans"][0]
    assert figures(plan) == figures(design_json)
    assert plan["assumptions"]["wind_pressure_kpa"] == 0.6
    assert designed.read_bytes() == before and list(designed.parent.iterdir()) == [designed]


def test_the_designs_reading_options_are_remembered():
    new_plan(layer="7号").saveas("odd.dxf")
    designed = run_json("design", "odd.dxf", *CONDITIONS, "--wall-layer", "7号")["plans"][0]
    assert figures(run_json("check", "odd.shearwall.dxf")["plans"][0]) == figures(designed)


def test_another_option_gives_its_own_figures_on_its_layer_or_when_adopted(designed, design_json):
    document, second = ezdxf.readfile(designed), figures(design_json["alternatives"][0])
    assert figures(checked(document, "--layer", "S-SHEARWALL-OPTION-2")) == second
    for outline in on_layer(document, "S-SHEARWALL"):
        document.modelspace().delete_entity(outline)
    for outline in on_layer(document, "S-SHEARWALL-OPTION-2"):
        outline.dxf.layer = "S-SHEARWALL"
    assert figures(checked(document)) == second


def test_an_added_wall_counts(designed, design_json):
    document = ezdxf.readfile(designed)
    add_box(document, "S-SHEARWALL", 1000, 3000, 3000, 3200)
    plan = checked(document)
    assert length_m(plan) == pytest.approx(length_m(design_json) + 2, abs=0.5)
    assert all(geometry(wall) in map(geometry, plan["walls"]) for wall in design_json["walls"])
    assert "read from their outlines" in " ".join(plan["notes"])


def test_an_outline_drawn_twice_counts_once(designed, design_json):
    document = ezdxf.readfile(designed)
    outline = on_layer(document, "S-SHEARWALL")[0]
    document.modelspace().add_lwpolyline(outline.get_points(), close=True, dxfattribs={"layer": "S-SHEARWALL"})
    assert length_m(checked(document)) == pytest.approx(length_m(design_json), abs=0.2)


def test_a_deleted_wall_counts(designed, design_json):
    document = ezdxf.readfile(designed)
    document.modelspace().delete_entity(on_layer(document, "S-SHEARWALL")[0])
    assert length_m(checked(document)) < length_m(design_json) - 0.5


def test_a_copy_is_redrawn_for_the_edited_walls(designed):
    document = ezdxf.readfile(designed)
    document.modelspace().delete_entity(on_layer(document, "S-SHEARWALL")[0])
    add_box(document, "S-SHEARWALL", 1000, 3000, 3000, 3200)
    plan = checked(document, "-o", "final.dxf")
    final = ezdxf.readfile("final.dxf")
    drawn_mm = sum(line.dxf.start.distance(line.dxf.end) for line in on_layer(final, "S-SHEARWALL-AXIS"))
    assert drawn_mm / 1000 == pytest.approx(length_m(plan), abs=0.01)
    assert wall_area(final).symmetric_difference(wall_area(document)).area < 0.01 * wall_area(document).area
    assert figures(run_json("check", "final.dxf")["plans"][0]) == figures(plan)


def test_a_wall_drawn_too_thin_fails_whatever_the_stored_schedule_says(designed):
    document = ezdxf.readfile(designed)
    add_box(document, "S-SHEARWALL", 1000, 3000, 3000, 3120)
    assert not checked(document)["passed"]


def test_without_the_stored_layout_the_outlines_give_nearly_the_same(designed, design_json):
    document = ezdxf.readfile(designed)
    for point in on_layer(document, "S-SHEARWALL-DATA"):
        document.modelspace().delete_entity(point)
    plan = checked(document, *CONDITIONS)
    assert length_m(plan) == pytest.approx(length_m(design_json), rel=0.01)
    assert plan["periods_s"][0] == pytest.approx(design_json["periods_s"][0], rel=0.1)


def test_what_is_given_replaces_only_that_part_of_the_stored_settings(designed):
    plan = run_json("check", designed, "--height", 60, "--site-class", "iii")["plans"][0]
    assert (plan["height_m"], plan["intensity"], plan["zones"][-1]["last_storey"]) == (60, 7, 21)
    assert (plan["assumptions"]["site_class"], plan["assumptions"]["wind_pressure_kpa"]) == ("III", 0.6)


def test_walls_in_one_direction_fail_with_status_3():
    document = new_plan()
    for x in (XS[0], XS[-1]):
        add_box(document, "ENGINEER", x - 100, 0, x + 100, DEPTH)
    document.saveas("theirs.dxf")
    outcome = run("check", "theirs.dxf", "--layer", "engineer", *CONDITIONS)
    assert outcome.exit_code == 3 and "FAILS" in outcome.stdout and "24.0 m of shear wall" in outcome.stdout


def test_no_walls_fail_and_the_layer_option_is_named(plan):
    outcome = run("check", plan, *CONDITIONS)
    assert outcome.exit_code == 3 and "--layer" in outcome.stderr


def test_an_engineers_drawing_needs_conditions(plan):
    outcome = run("check", plan)
    assert outcome.exit_code == 2 and "--height" in outcome.stderr
