import io
import shutil
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ezdxf
import numpy as np
import pytest
import shapely
from ezdxf.lldxf.validator import is_binary_dxf_file
from support.commands import (
    CONDITIONS,
    DEPTH,
    WIDTH,
    draw_plan,
    figures,
    new_plan,
    on_layer,
    outlines,
    run,
    run_json,
    wall_area,
)
from support.drawings import SAMPLES

import cadwall
from cadwall.geometry.footprint import footprint

FORMS = [("R12", "asc"), ("R12", "bin"), ("R2000", "asc"), ("R2004", "bin"), ("R2018", "asc")]


def saved(version, form):
    document = new_plan(version)
    document.encoding = "gbk"
    document.header["$DWGCODEPAGE"] = "ANSI_936"
    document.layers.add("房间名")
    document.modelspace().add_text("卧室", dxfattribs={"layer": "房间名", "insert": (2000, 2000)})
    document.saveas("一号楼.dxf", fmt=form)
    return ezdxf.readfile("一号楼.dxf")


@pytest.mark.parametrize(("version", "form"), FORMS)
def test_the_output_is_the_whole_drawing_in_its_own_form(version, form, tmp_path):
    before = saved(version, form)
    source = (tmp_path / "一号楼.dxf").read_bytes()
    designed = run_json("design", "一号楼.dxf", *CONDITIONS)["plans"][0]

    output = tmp_path / "一号楼.shearwall.dxf"
    after = ezdxf.readfile(output)
    assert (tmp_path / "一号楼.dxf").read_bytes() == source
    assert (after.dxfversion, after.encoding) == (before.dxfversion, "gbk")
    assert is_binary_dxf_file(str(output)) == (form == "bin")
    assert "卧室".encode("utf-8" if version == "R2018" else "gbk") in output.read_bytes()
    kept = {entity.dxf.handle: entity.dxfattribs(drop={"owner"}) for entity in after.modelspace()}
    assert all(kept[entity.dxf.handle] == entity.dxfattribs(drop={"owner"}) for entity in before.modelspace())
    auditor = after.audit()
    assert not auditor.errors and not auditor.fixes
    assert on_layer(after, "S-SHEARWALL-FILL")
    assert figures(run_json("check", output)["plans"][0]) == figures(designed)


@pytest.mark.skipif(not shutil.which("ogrinfo"), reason="needs GDAL's ogrinfo")
@pytest.mark.parametrize("version", ["R12", "R2018"])
def test_gdal_reads_every_outline(version):
    saved(version, "asc")
    run_json("design", "一号楼.dxf", *CONDITIONS, "-o", "out.dxf")
    command = ["ogrinfo", "-ro", "-al", "-q", "-where", "Layer = 'S-SHEARWALL'"]
    before, listing = (
        subprocess.run([*command, name], capture_output=True, check=True) for name in ("一号楼.dxf", "out.dxf")
    )
    assert listing.stderr == before.stderr
    assert listing.stdout.count(b"LINESTRING") == len(outlines(ezdxf.readfile("out.dxf"))) > 0


def test_entities_newer_than_the_header_admits_are_kept(tmp_path):
    """Simple exporters write lightweight polylines with no header, which means R12."""
    document = new_plan("R2000")
    handle = document.modelspace().add_lwpolyline([(0, -3000), (500, -3000)]).dxf.handle
    document.saveas("old.dxf")
    entities = (tmp_path / "old.dxf").read_text().partition("\nENTITIES\n")[2].partition("ENDSEC")[0]
    (tmp_path / "old.dxf").write_text(f"0\nSECTION\n2\nENTITIES\n{entities}ENDSEC\n0\nEOF\n")
    assert "AC1015" in " ".join(run_json("design", "old.dxf", *CONDITIONS)["notes"])
    assert ezdxf.readfile("old.shearwall.dxf").entitydb[handle].dxftype() == "LWPOLYLINE"


def test_walls_land_on_a_turned_plan_in_metres_at_survey_coordinates():
    new_plan(mm_per_unit=1000, angle_deg=30, offset=(38_500_000, 3_400_000)).saveas("site.dxf")
    designed = run_json("design", "site.dxf", *CONDITIONS, "--unit", "m")["plans"][0]
    output = ezdxf.readfile("site.shearwall.dxf")
    assert wall_area(output, "WALL").buffer(0.15, join_style="mitre").covers(wall_area(output))
    assert wall_area(output).area == pytest.approx(designed["wall_area_m2"], rel=0.1)
    assert figures(run_json("check", "site.shearwall.dxf")["plans"][0]) == figures(designed)


def test_each_option_has_its_layer_and_only_the_best_is_on(result):
    cadwall.write(result, "out.dxf")
    output = ezdxf.readfile("out.dxf")
    for layer, option in zip(("S-SHEARWALL", "S-SHEARWALL-OPTION-2"), result.plans[0].options, strict=True):
        assert wall_area(output, layer).area == pytest.approx(footprint(option.layout.walls).area)
        assert output.layers.get(layer).is_on() == (layer == "S-SHEARWALL")


def test_centre_lines_share_their_ends_at_every_joint(result):
    cadwall.write(result, "out.dxf")
    output, best = ezdxf.readfile("out.dxf"), result.plans[0].best
    lines = []
    for layer, members in (("S-SHEARWALL-AXIS", best.layout.walls), ("S-SHEARWALL-BEAM", best.beams)):
        drawn = [shapely.LineString([line.dxf.start.vec2, line.dxf.end.vec2]) for line in on_layer(output, layer)]
        assert sum(shapely.length(drawn)) == pytest.approx(sum(member.length_mm for member in members), rel=1e-4)
        lines += drawn
    pairs = [(lines[a], lines[b]) for a, b in shapely.STRtree(lines).query(lines, "dwithin", distance=1.0).T if a < b]
    assert pairs and all(set(a.coords) & set(b.coords) for a, b in pairs)


def test_the_note_and_the_table_keep_clear_of_the_drawing():
    document = new_plan()
    for level in range(1000, 9000, 500):
        document.modelspace().add_line((0, -level), (WIDTH, -level), dxfattribs={"layer": "DIM"})
    result = cadwall.design(document, 30, "0.15g")
    cadwall.write(result, "out.dxf")
    output = ezdxf.readfile("out.dxf")
    note, table = on_layer(output, "S-SHEARWALL-NOTE"), on_layer(output, "S-SHEARWALL-TABLE", "TEXT")
    assert "height 30 m, intensity 7 (0.15g)" in note[0].dxf.text
    assert f"C{result.plans[0].best.layout.zones[0].concrete_grade}" in {cell.dxf.text for cell in table}
    assert {label.dxf.text for label in on_layer(output, "S-SHEARWALL-LABEL")} <= {cell.dxf.text for cell in table}
    inked = shapely.box(0, -8500, WIDTH, DEPTH)
    assert not any(inked.contains(shapely.Point(text.dxf.insert.vec2)) for text in note + table)


def test_an_overlay_has_only_our_layers_in_the_same_place(result):
    cadwall.write(result, "whole.dxf")
    cadwall.write(result, "overlay.dxf", overlay=True)
    whole, overlay = ezdxf.readfile("whole.dxf"), ezdxf.readfile("overlay.dxf")
    assert all(entity.dxf.layer.startswith("S-SHEARWALL") for entity in overlay.modelspace())
    assert wall_area(overlay).equals(wall_area(whole))
    assert (overlay.units, overlay.dxfversion) == (whole.units, whole.dxfversion)
    assert "overlay" in run("check", "overlay.dxf").stderr


def test_writing_leaves_the_callers_document_as_it_was(designed):
    document = ezdxf.readfile(designed)
    document.layers.get("S-SHEARWALL").off()

    def contents():
        stream = io.StringIO()
        document.write(stream)
        return stream.getvalue().partition("\nBLOCKS\n")[2].partition("\nOBJECTS\n")[0]

    before = contents(), [layer.dxfattribs() for layer in document.layers]
    result = cadwall.design(document, 54, 8, cadwall.Settings(options=3))
    cadwall.write(result, "a.dxf")
    cadwall.write(result, "b.dxf")
    assert (contents(), [layer.dxfattribs() for layer in document.layers]) == before
    a, b = (Counter(entity.dxf.layer for entity in ezdxf.readfile(name).modelspace()) for name in ("a.dxf", "b.dxf"))
    assert a == b
    assert ezdxf.readfile("a.dxf").layers.get("S-SHEARWALL").is_on()


def test_plans_of_a_sheet_are_designed_together_or_one_after_another():
    sheet = draw_plan(new_plan(), offset=(WIDTH + 4500, 0))
    sheet.modelspace().add_circle((0, 0), 1500, dxfattribs={"layer": "S-SHEARWALL-AVOID"})
    sheet.saveas("sheet.dxf")
    both = run_json("design", "sheet.dxf", *CONDITIONS)
    assert len(both["plans"]) == 2 and "its own building" in " ".join(both["notes"])
    assert ["AVOID" in " ".join(plan["notes"]) for plan in both["plans"]] == [True, False]

    taller = run_json("design", "sheet.shearwall.dxf", "--plan", 2, "--height", 60, "--intensity", 7, "-o", "b.dxf")
    expected = [figures(both["plans"][0]), figures(taller["plans"][0])]
    assert [figures(plan) for plan in run_json("check", "b.dxf")["plans"]] == expected
    assert [figures(plan) for plan in run_json("check", "b.dxf", "--plan", 2)["plans"]] == expected[1:]


def test_the_json_and_the_drawing_have_the_same_members(result):
    cadwall.write(result, "out.dxf")
    output, (plan,) = ezdxf.readfile("out.dxf"), result.to_json()["plans"]
    for layer, key in (("S-SHEARWALL-AXIS", "walls"), ("S-SHEARWALL-BEAM", "beams")):
        drawn = [[*line.dxf.start.vec2, *line.dxf.end.vec2] for line in on_layer(output, layer)]
        assert np.array(drawn) == pytest.approx(np.array([own["start"] + own["end"] for own in plan[key]]), abs=1e-5)
    ids = [member["id"] for member in plan["walls"] + plan["beams"] + plan["slabs"]]
    assert len(set(ids)) == len(ids)


def test_writes_of_one_result_at_once_do_not_disturb_each_other(designed):
    result, names = cadwall.design(designed, 30, 7), [f"{number}.dxf" for number in range(4)]
    cadwall.write(result, "alone.dxf")
    with ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(lambda name: cadwall.write(result, name), names))
    alone, *together = (
        [(e.dxf.handle, e.dxf.layer) for e in ezdxf.readfile(n).modelspace()] for n in ["alone.dxf", *names]
    )
    assert together == [alone] * len(names)


def test_no_entity_holds_more_data_than_cad_allows_and_the_current_style_is_defined():
    cadwall.write(cadwall.design(SAMPLES / "slab.dxf", 30, 7), "out.dxf")
    output = ezdxf.readfile("out.dxf")
    sizes = [
        sum(2 * len(str(tag.value)) + 5 for tag in own.get_xdata("CADWALL"))
        for own in on_layer(output, "S-SHEARWALL-DATA")
    ]
    assert len(sizes) > 1 and max(sizes) < 16_383
    assert output.header["$DIMSTYLE"] in output.dimstyles


@pytest.mark.parametrize("fault", ["no handle", "not a number"])
def test_a_fault_outside_the_plan_does_not_stop_the_write(fault):
    document = new_plan()
    line = document.modelspace().add_line((77_777, 0), (88_888, 0), {"layer": "NOTES"})
    document.saveas("plan.dxf")
    old, new = (f"  5\n{line.dxf.handle}\n", "") if fault == "no handle" else ("77777.0", "nan")
    Path("plan.dxf").write_text(Path("plan.dxf").read_text().replace(old, new))
    assert run_json("design", "plan.dxf", *CONDITIONS)["plans"][0]["passed"]
    assert len(on_layer(ezdxf.readfile("plan.shearwall.dxf"), "NOTES")) == 1
