"""Pins, edits, and designing a designed file again."""

from collections import Counter

import ezdxf
import pytest
import shapely
from support.commands import CONDITIONS, DEPTH, add_box, figures, on_layer, outlines, run, run_json, wall_area

from cadwall.formats.dxf.stamp import stamps, untouched
from cadwall.formats.dxf.write.pen import Pen, add_resources
from cadwall.geometry.frame import Frame

IN_A_ROOM = (1000, 3000, 3000, 3200)  # where the architect has no wall, so the model never puts one


def design_again(document, *options):
    document.saveas("edited.dxf")
    plan = run_json("design", "edited.dxf", *CONDITIONS, "-o", "again.dxf", "--overwrite", *options)["plans"][0]
    return ezdxf.readfile("again.dxf"), plan


def test_an_unedited_design_is_replaced_with_nothing_left_over(plan, designed):
    again, _ = design_again(ezdxf.readfile(designed))
    run_json("design", plan, *CONDITIONS)
    fresh = ezdxf.readfile("plan.shearwall.dxf")
    assert Counter(e.dxf.layer for e in again.modelspace()) == Counter(e.dxf.layer for e in fresh.modelspace())
    assert wall_area(again).equals(wall_area(fresh))


@pytest.mark.parametrize(("layer", "options"), [("S-SHEARWALL-KEEP", ()), ("CORE", ("--keep-layer", "cor*"))])
def test_a_pinned_wall_is_a_shear_wall(plan, layer, options):
    document = ezdxf.readfile(plan)
    pin = add_box(document, layer, *IN_A_ROOM)
    output, _ = design_again(document, *options)
    assert wall_area(output).buffer(1).covers(shapely.box(*IN_A_ROOM))
    assert output.entitydb[pin.dxf.handle].dxf.layer == layer


def test_a_keep_layer_with_no_walls_is_refused(plan):
    outcome = run("design", plan, *CONDITIONS, "--keep-layer", "CROE")
    assert outcome.exit_code == 1 and "CROE" in outcome.stderr


@pytest.mark.parametrize(("layer", "y"), [("S-SHEARWALL-KEEP", -50_000), ("S-SHEARWALL-AVOID", 3000)])
def test_a_pin_that_cannot_be_honoured_is_refused(plan, layer, y):
    document = ezdxf.readfile(plan)
    add_box(document, layer, 9000, 1000, 11_000, 1200)
    document.modelspace().add_line((1000, y), (3000, y), dxfattribs={"layer": layer})
    document.save()
    outcome = run("design", plan, *CONDITIONS)
    assert outcome.exit_code == 1 and f"LINE at 1000, {y} on {layer}" in outcome.stderr


def test_a_region_to_avoid_gets_no_wall(designed):
    document, region = ezdxf.readfile(designed), (-500, -500, 5000, DEPTH + 500)
    assert wall_area(document).intersection(shapely.box(*region)).area > 0
    add_box(document, "S-SHEARWALL-AVOID", *region)
    output, _ = design_again(document)
    assert wall_area(output).area > 0
    assert wall_area(output).intersection(shapely.box(*region).buffer(-1)).area == 0


def test_what_a_person_drew_or_edited_survives_and_is_designed_around(designed):
    document = ezdxf.readfile(designed)
    outline, label = on_layer(document, "S-SHEARWALL")[0], on_layer(document, "S-SHEARWALL-LABEL")[0]
    outline.set_points(shapely.box(*IN_A_ROOM).exterior.coords[:-1])
    label.dxf.text = "ask the architect"
    line = document.modelspace().add_line((0, -900), (900, -900), dxfattribs={"layer": "S-SHEARWALL-BEAM"})

    for _ in range(2):
        document, plan = design_again(document)
        assert document.entitydb[outline.dxf.handle].get_points() == outline.get_points()
        assert document.entitydb[outline.dxf.handle].dxf.layer == "S-SHEARWALL"
        assert document.entitydb[label.dxf.handle].dxf.text == "ask the architect"
        assert line.dxf.handle in document.entitydb
        assert sum(ring.equals(shapely.box(*IN_A_ROOM)) for ring in outlines(document)) == 1
        assert [[1000, 3100], [3000, 3100]] in [sorted([wall["start"], wall["end"]]) for wall in plan["walls"]]
        assert figures(run_json("check", "again.dxf")["plans"][0]) == figures(plan)


def test_an_outline_moved_to_the_keep_layer_is_a_pin(designed):
    document = ezdxf.readfile(designed)
    on_layer(document, "S-SHEARWALL")[0].dxf.layer = "S-SHEARWALL-KEEP"
    output, _ = design_again(document, "--seed", 5)
    (pin,) = outlines(output, "S-SHEARWALL-KEEP")
    assert wall_area(output).buffer(1, join_style="mitre").covers(pin)


def test_a_shaft_is_a_persons_once_either_ring_is_edited():
    document = ezdxf.new()
    add_resources(document)
    shaft = shapely.box(0, 0, 2400, 2400).difference(shapely.box(200, 200, 2200, 2200))
    Pen(document, Frame(), (0, 0, 2400, 2400)).outline("S-SHEARWALL", shaft)
    assert len(untouched(stamps(document))) == 2
    document.modelspace()[0].translate(-50, 0, 0)
    assert untouched(stamps(document)) == []


@pytest.mark.parametrize("frame", [Frame((0.1, 0.2), 0.5, 25.4), Frame((38_500_000_123.4, 3_400_000_567.8), 1.0)])
def test_a_save_by_cad_with_fewer_digits_is_no_edit(frame):
    document = ezdxf.new()
    add_resources(document)
    Pen(document, frame, (0, 0, 1, 1)).outline("S-SHEARWALL", shapely.box(0, 0, 2400, 200))
    outline = document.modelspace()[0]
    outline.set_points([[float(f"{value:.15g}") for value in point] for point in outline.get_points("xy")])
    assert len(untouched(stamps(document))) == 1
