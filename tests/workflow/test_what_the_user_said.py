"""No setting that a user gave is dropped in silence, and nothing that a person changed is lost."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import click
import ezdxf
import pytest
from support.commands import CONDITIONS, add_box, figures, new_plan, on_layer, run, run_json

import cadwall
from cadwall.cli.main import main
from cadwall.files import write_whole
from cadwall.messages.errors import ConditionsError, OutputError


def assumed(*arguments):
    return run_json(*arguments)["plans"][0]["assumptions"]


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        *(("site_class", typed, "III") for typed in ("III类", "Ⅲ", "iii", "三类场地", "3")),
        ("site_class", "Ⅰ₁类", "I1"),
        *(("design_group", typed, 2) for typed in ("第二组", "2组", "２")),
        ("terrain", "b类", "B"),
        ("concrete_grade", "C40", 40),
        *(("storey_height_m", typed, 2.9) for typed in ("2.9m", "2,9", "2.9米", "2900 mm")),
        ("wind_pressure_kpa", "0.55kN/㎡", 0.55),
    ],
)
def test_a_value_as_engineers_type_it(name, typed, value):
    assert getattr(cadwall.Assumptions(**{name: typed}), name) == value


@pytest.mark.parametrize("typed", [{"site_class": "I类"}, {"storey_height_m": "2900"}, {"wind_pressure_kpa": "55kg"}])
def test_a_value_that_could_mean_two_things_is_refused(typed):
    with pytest.raises(ConditionsError):
        cadwall.Assumptions(**typed)


def test_a_row_gives_its_settings_to_one_drawing_and_to_a_batch(plan):
    Path("c.csv").write_text("file,height,intensity,site-class,remark\nplan,24,7,IV,x\n")
    options = ("--conditions", "c.csv", "--site-class", "III", "--terrain", "B")
    outcome = run("design", plan, *options, "-o", "new/folder/")
    assert all(words in outcome.stderr for words in ("ignored the columns remark", "value for --site-class"))
    for used in (assumed("check", "new/folder/plan.shearwall.dxf"), assumed("design", ".", *options, "-o", "out")):
        assert (used["site_class"], used["terrain"]) == ("IV", "B")
    Path("c.csv").write_text("file,height,intensity,site-class\nplan,24,7,II\n")
    assert "stale" in run("design", ".", *options, "-o", "out").stdout


def test_an_earlier_designs_settings_hold_and_a_change_is_reported(plan):
    Path("cadwall.toml").write_text("wind-pressure = 0.5")
    document = ezdxf.readfile(plan)
    add_box(document, "CORE", -100, 3000, 100, 9000)
    document.save()
    first = run_json("design", plan, *CONDITIONS, "--site-class", "III", "--keep-layer", "CORE", "-o", "first.dxf")[
        "plans"
    ][0]
    again = run_json("design", "first.dxf", "-o", "again.dxf")["plans"][0]
    assert figures(again) == figures(first) and again["notes"] == first["notes"]

    Path("cadwall.toml").write_text("wind-pressure = 0.6\nsite-class = 'II'")
    changed = run_json("design", "again.dxf", "--height", 33, "-o", "third.dxf")["plans"][0]
    assert (changed["assumptions"]["site_class"], changed["assumptions"]["wind_pressure_kpa"]) == ("III", 0.6)
    assert "height from 30 to 33; wind pressure from 0.5 to 0.6" in changed["notes"][0]
    assert "site class held over" in changed["notes"][1]
    assert assumed("design", "third.dxf", "--site-class", "II", "-o", "fourth.dxf")["site_class"] == "II"


def test_the_api_changes_only_the_assumptions_that_are_named(designed):
    settings = cadwall.Settings(assumptions=cadwall.Assumptions(site_class="III"))
    used = cadwall.design(designed, settings=settings).plans[0].assumptions
    assert (used.site_class, used.wind_pressure_kpa) == ("III", 0.6)


@pytest.mark.parametrize("name", ["out.dxf", "out.html", "out.png", "out.svg"])
def test_overwriting_keeps_a_copy_of_a_changed_file_and_of_no_other(result, name):
    write = {"dxf": cadwall.write, "html": cadwall.write_report}.get(name[4:], cadwall.write_preview)
    assert write(result, name) is None and write(result, name, overwrite=True) is None
    edited = Path(name).read_bytes() + b"\n"
    Path(name).write_bytes(edited)
    assert write(result, name, overwrite=True).read_bytes() == edited
    assert sorted(os.listdir()) == [name, f"{name}.1.bak"]


def test_a_batch_keeps_a_copy_of_an_edited_summary_and_of_an_edited_drawing(plan):
    batch = ("design", ".", *CONDITIONS, "-o", "out")
    run(*batch)
    for name in ("summary.csv", "plan.shearwall.dxf"):
        Path("out", name).write_text("mine")
    refused = run(*batch)
    assert refused.exit_code == 1 and "Rename it" in refused.stderr and "--overwrite" not in refused.stderr
    assert run(*batch, "--overwrite").stderr.count("a copy is kept") == 2
    assert [copy.read_text() for copy in Path("out").glob("*.bak")] == ["mine"] * 2


def test_of_writes_at_once_only_one_succeeds():
    def write(number):
        try:
            write_whole(Path("out"), b"%d" % number, replace=False)
        except OutputError:
            return None
        return b"%d" % number

    with ThreadPoolExecutor(8) as pool:
        assert list(filter(None, pool.map(write, range(8)))) == [Path("out").read_bytes()]
    assert os.listdir() == ["out"]


def test_what_a_killed_write_left_is_removed_by_the_next():
    kill = "import os, cadwall.files as f; os.replace = lambda *_: os._exit(9); f.write_whole(f.Path('out'), b'1')"
    subprocess.run([sys.executable, "-c", kill], check=False)
    assert [Path(name).is_file() for name in os.listdir()] == [True] and not Path("out").exists()
    write_whole(Path("out"), b"2")
    assert os.listdir() == ["out"]


@pytest.mark.parametrize("shift", [(50_000, 20_000), (-1234.56789, 0.1)])
@pytest.mark.parametrize("hidden_too", [True, False])
def test_a_design_that_was_moved_as_a_whole_is_the_same_design(designed, design_json, shift, hidden_too):
    document = ezdxf.readfile(designed)
    count = len(document.modelspace())
    for entity in document.modelspace():
        if hidden_too or entity.dxf.layer != "S-SHEARWALL-DATA":
            entity.translate(*shift, 0)
    document.save()
    plan = run_json("check", designed)["plans"][0]
    assert plan["periods_s"] == design_json["periods_s"] and plan["notes"] == design_json["notes"]
    run_json("design", designed, "--options", 2, "-o", "again.dxf")
    assert len(ezdxf.readfile("again.dxf").modelspace()) == count


def test_a_note_that_was_dragged_aside_is_replaced_but_one_that_was_rewritten_stays(designed):
    document = ezdxf.readfile(designed)
    for entity in on_layer(document, "S-SHEARWALL-NOTE") + on_layer(document, "S-SHEARWALL-TABLE"):
        entity.translate(0, -9000, 0)
    on_layer(document, "S-SHEARWALL-NOTE")[-1].dxf.text = "See the site report."
    document.save()
    run("check", designed, "--height", 200, "-o", "out.dxf")
    output = ezdxf.readfile("out.dxf")
    note = " ".join(text.dxf.text for text in on_layer(output, "S-SHEARWALL-NOTE"))
    assert "FAILS" in note and "passes" not in note and "See the site report." in note
    assert [text.dxf.text for text in on_layer(output, "S-SHEARWALL-TABLE", "TEXT")].count("Storeys") == 1


@pytest.mark.parametrize("style", [{"true_color": 0x3366FF}, {"lineweight": 70}])
def test_an_outline_that_was_given_a_style_stays(designed, style):
    document = ezdxf.readfile(designed)
    outline = on_layer(document, "S-SHEARWALL")[0]
    outline.dxf.update(style)
    document.save()
    run_json("design", designed, "-o", "again.dxf")
    assert outline.dxf.handle in ezdxf.readfile("again.dxf").entitydb


def test_a_mistyped_layer_is_an_error_and_not_a_failed_structure(designed):
    outcome = run("check", designed, "--layer", "s-sherwall")
    assert outcome.exit_code == 1 and "Did you mean S-SHEARWALL?" in outcome.stderr


def test_a_console_without_superscripts_gets_plain_digits(designed):
    command = [sys.executable, "-m", "cadwall", "check", designed]
    printed = subprocess.run(
        command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "gbk"}
    ).stdout
    assert b" m3," in printed and b"\\x" not in printed


def test_a_layers_glob_is_not_expanded_into_file_names(monkeypatch):
    new_plan().saveas("walls.dxf")
    monkeypatch.setattr(click.core, "os", SimpleNamespace(name="nt", environ=os.environ))
    monkeypatch.setattr(sys, "argv", ["cadwall", "inspect", "walls.dxf", "--wall-layer", "*wall*"])
    assert main(standalone_mode=False, prog_name="cadwall") is None
