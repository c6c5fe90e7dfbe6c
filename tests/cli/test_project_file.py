import json
from pathlib import Path

import pytest
from support.commands import figures, new_plan, run, run_json

SETTINGS = "wall-layer = ['7号']\nheight = 30\nintensity = '0.15g'\nconcrete-grade = 'C40'\nwind-pressure = 0.7\n"


@pytest.fixture
def job(tmp_path):
    (tmp_path / "job").mkdir()
    new_plan(layer="7号").saveas("job/plan.dxf")
    return tmp_path / "job"


def test_the_file_with_the_drawing_gives_defaults_and_the_command_line_wins(job):
    (job / "cadwall.toml").write_text(SETTINGS, encoding="utf-8-sig", newline="\r\n")
    designed = run_json("design", job / "plan.dxf", "--height", 45, "--wind-pressure", 0.5)["plans"][0]
    assert (designed["height_m"], designed["intensity"]) == (45, 7.5)
    assert (designed["assumptions"]["concrete_grade"], designed["assumptions"]["wind_pressure_kpa"]) == (40, 0.5)
    assert figures(run_json("check", job / "plan.shearwall.dxf")["plans"][0]) == figures(designed)


@pytest.mark.parametrize("text", ["wall-layer = '7号'", 'Wall_Layers = ["7号", "7*"]'])
def test_a_named_file_is_used_and_said_to_be(job, text):
    (job / "firm.toml").write_text(text, encoding="utf-8")
    outcome = run("inspect", job / "plan.dxf", "--project", job / "firm.toml")
    assert outcome.exit_code == 0 and "7号" in outcome.stdout and "firm.toml: --wall-layer" in outcome.stderr


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"wal-layer = ['A']", "Did you mean wall-layer?"),
        (b"overwrite = true", "overwrite is not a setting"),
        (b"[reading]\nunit = 'mm'", "Remove the heading [reading]"),
        (b"unit = 'yard'", "unit: 'yard'"),
        (b"height = 30000", "give 30"),
        (b"wind-pressure = 45", "wind pressure 45"),
        (b"seed = [1, 2]", "one value"),
        (b"wall-layer = 'A'\nwall_layers = ['B']", "twice"),
        (b"wall-layer = WALL", "line 1"),
    ],
)
def test_a_fault_names_the_file_and_the_cause(job, data, words):
    (job / "cadwall.toml").write_bytes(data)
    outcome = run("inspect", job / "plan.dxf")
    assert outcome.exit_code == 1 and "cadwall.toml" in outcome.stderr and words in outcome.stderr


def test_files_are_layered_and_each_says_what_it_gave(job, monkeypatch):
    Path("firm.toml").write_text("terrain = 'B类'")
    Path("cadwall.toml").write_text("site-class = 'III'\nwind-pressure = 0.5\nheight = 24\nintensity = 7")
    (job / "cadwall.toml").write_bytes("wall-layer = '7号'\nwind-pressure = 0.6".encode("gbk"))
    monkeypatch.setenv("CADWALL_PROJECT", "firm.toml")
    outcome = run("design", "job/plan.dxf", "--json")
    assumed = json.loads(outcome.stdout)["plans"][0]["assumptions"]
    assert (assumed["terrain"], assumed["site_class"], assumed["wind_pressure_kpa"]) == ("B", "III", 0.6)
    assert outcome.stderr.splitlines()[:3] == [
        "From firm.toml: --terrain.",
        f"From {Path('job/cadwall.toml')}: --wall-layer, --wind-pressure.",
        "From cadwall.toml: --height, --intensity, --site-class.",
    ]
