import os
import subprocess
import sys
from pathlib import Path

import ezdxf
import pytest
import torch
from support.commands import CONDITIONS, outlines, run, run_json

import cadwall

ROOT = Path(cadwall.__file__).parents[1]


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "cadwall", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PYTHONPATH": str(ROOT)})
    assert done.returncode in (0, 3), done.stderr[-500:]
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_help_imports_nothing_heavy():
    modules = imported_by("--help")
    assert "click" in modules and not modules & {"numpy", "ezdxf", "shapely", "torch"}


@pytest.mark.parametrize("command", ["check", "inspect"])
def test_reading_commands_never_import_torch(command, designed):
    modules = imported_by(command, designed)
    assert "ezdxf" in modules and "torch" not in modules


def test_json_has_the_promised_keys_and_every_members_section(design_json):
    assert isinstance(design_json["passed"], bool) and design_json["concrete_m3"] > 0 and design_json["periods_s"]
    assert all(check.keys() >= {"name", "value", "limit", "passed"} for check in design_json["checks"])
    assert design_json["walls"][0].keys() >= {"start", "end", "thickness_mm"}
    assert design_json["beams"][0].keys() >= {"start", "end", "width_mm", "depth_mm"}


def test_the_same_input_gives_the_same_walls_however_its_conditions_are_typed(plan, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "table.csv").write_text("file;height;intensity\nother;90;8\nPLAN;30,0;VII\n")
    first = run_json("design", plan, "--height", "30m", "--intensity", "7度")
    second = run_json("design", plan, "--conditions", "table.csv", "-o", "out")
    assert first["plans"] == second["plans"]
    assert (tmp_path / "plan.shearwall.dxf").exists() and (tmp_path / "out/plan.shearwall.dxf").exists()


def test_a_failing_layout_is_written_and_exits_3(plan):
    outcome = run("design", plan, "--height", 150, "--intensity", 9)
    assert outcome.exit_code == 3 and "FAILS" in outcome.stdout
    assert outlines(ezdxf.readfile("plan.shearwall.dxf"))


def test_without_the_check_no_result_is_claimed(plan):
    outcome = run("design", plan, "--height", 150, "--intensity", 9, "--no-check", "--report", "r.html")
    assert outcome.exit_code == 0 and "not checked" in outcome.stdout
    unchecked = run_json("design", plan, *CONDITIONS, "--no-check", "--overwrite")["plans"][0]
    assert (unchecked["passed"], unchecked["concrete_m3"], unchecked["checks"]) == (None, None, [])
    assert run_json("check", "plan.shearwall.dxf")["plans"][0]["concrete_m3"] > 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("missing.dxf", *CONDITIONS), "missing.dxf"),
        (("nowhere/missing.dxf", *CONDITIONS), "missing.dxf: cannot be read"),
        (("empty.dxf", *CONDITIONS), "empty"),
        (("cut.dxf", *CONDITIONS), "truncated"),
        (("letter.dxf", *CONDITIONS), "not a DXF"),
        (("blank.dxf", *CONDITIONS), "blank.dxf"),
        (("plan.dxf", "--height", 0, "--intensity", 7), "metres"),
        (("plan.dxf", "--height", 30000, "--intensity", 7), "give 30"),
        (("plan.dxf", "--height", 30, "--intensity", 5), "intensity '5'"),
        (("plan.dxf", *CONDITIONS, "--storey-height", 2900), "storey height"),
        (("plan.dxf", *CONDITIONS, "--plan", 2), "plan 2"),
        (("plan.dxf", *CONDITIONS, "--model", "letter.dxf"), "letter.dxf"),
        (("plan.dxf", *CONDITIONS, "--no-check", "--options", 2), "--no-check"),
        (("plan.dxf", *CONDITIONS, "-o", "nowhere/out.dxf"), "does not exist"),
        (("plan.dxf", *CONDITIONS, "-o", "out.dwg"), ".dxf"),
        (("plan.dxf", *CONDITIONS, "-o", "letter.dxf"), "--overwrite"),
        (("plan.dxf", *CONDITIONS, "-o", "./plan.dxf", "--overwrite"), "is the input"),
        (("plan.dxf", *CONDITIONS, "--preview", "picture.jpg"), ".png or .svg"),
        (("plan.dxf", *CONDITIONS, "--report", "notes.html"), "--overwrite"),
        (("old.shearwall.dxf", *CONDITIONS, "--overwrite"), "-o"),
        pytest.param(
            ("plan.dxf", *CONDITIONS, "--device", "cuda"),
            "--device cpu",
            marks=pytest.mark.skipif(torch.cuda.is_available(), reason="CUDA is present"),
        ),
    ],
)
def test_bad_input_gets_its_cause_and_changes_no_file(arguments, words, plan, tmp_path):
    whole = plan.read_bytes()
    files = {"empty.dxf": b"", "cut.dxf": whole[: len(whole) // 2], "letter.dxf": b"Dear Sir", "notes.html": b"mine"}
    for name, data in (files | {"old.shearwall.dxf": whole}).items():
        (tmp_path / name).write_bytes(data)
    ezdxf.new().saveas("blank.dxf")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    outcome = run("design", *arguments)
    assert outcome.exit_code == 1 and words in outcome.stderr.partition("Error: ")[2]
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("options", [(), ("--height", 30), (*CONDITIONS, "--conditions", "table.csv")])
def test_conditions_are_given_once(options, plan):
    outcome = run("design", plan, *options)
    assert outcome.exit_code == 2 and "--intensity" in outcome.stderr
