import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
import shapely
from click.testing import CliRunner
from PIL import Image
from support.drawings import ROOT, SAMPLES, drawn_area, flats_at, overlap, plan_of, read

from cadwall.cli.main import main
from cadwall.formats.dxf.read import limits
from cadwall.formats.dxf.read.engineers_marks import walls_on_layers

BENCHMARK = ROOT.parent / "shared" / "benchmark"


def inspect(*arguments):
    return CliRunner().invoke(main, ["inspect", *map(str, arguments)], catch_exceptions=False)


def test_json():
    found = json.loads(inspect(SAMPLES / "tower.dxf", "--json").stdout)
    assert (found["unit"], found["layers"]["wall"], found["layers"]["window"], found["notes"]) == (
        "mm",
        ["墙体"],
        ["窗"],
        [],
    )
    (plan,) = found["plans"]
    assert (plan["bounds"], plan["size_m"]) == (pytest.approx([-13_300, -12_400, 13_300, 12_400]), [26.6, 24.8])


def test_the_table_and_the_preview(tmp_path):
    flats_at((0, 0), (20_000, 0)).saveas(tmp_path / "图.dxf")
    arguments = (tmp_path / "图.dxf", "--preview", tmp_path / "图.png")
    outcome = inspect(*arguments)
    assert "wall    WALL" in outcome.stdout and outcome.stdout.count("9.2 x 6.2") == 2
    colours = set(
        map(tuple, np.unique(np.asarray(Image.open(tmp_path / "图.png"))[50:-100:2, ::4, :3].reshape(-1, 3), axis=0))
    )
    assert {(0x1B, 0x1B, 0x1B), (0xE6, 0x9F, 0x00), (0x00, 0x80, 0xE0)} <= colours
    again = inspect(*arguments)
    assert again.exit_code == 1 and "--overwrite" in again.stderr


def test_the_samples_are_what_their_script_draws(tmp_path):
    for script in SAMPLES.glob("*.py"):
        shutil.copy(script, tmp_path)
    subprocess.run([sys.executable, tmp_path / "draw_samples.py"], check=True)
    for name in ("slab.dxf", "tower.dxf", "block.dxf"):
        assert plan_of(tmp_path / name) == plan_of(SAMPLES / name)


def test_the_manual_states_every_limit():
    manual = (ROOT / "docs" / "drawings.md").read_text(encoding="utf-8")
    stated = {name: f"| {value:,.0f}" in manual for name, value in vars(limits).items() if name.startswith("MAX_")}
    assert stated == dict.fromkeys(stated, True) | {"MAX_COORDINATE": False} and "10¹²" in manual


@pytest.mark.skipif(not BENCHMARK.exists(), reason="needs the benchmark plans")
@pytest.mark.parametrize("name", ["test-01", "test-02", "test-03"])
def test_benchmark_walls_are_read_to_the_area(name):
    truth = json.loads((BENCHMARK / "truth.json").read_text())[name]
    reading = read(BENCHMARK / "engineer" / f"{name}.dxf")
    plan = reading.plans[0].plan
    for walls, key in ((plan.walls, "walls"), (walls_on_layers(reading, ["S-SHEARWALL"])[1], "engineer")):
        assert overlap(drawn_area(walls, plan.frame), shapely.from_wkt(truth[key])) > 0.99
