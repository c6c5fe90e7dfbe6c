"""What release 0.1.0 stored opens whole. The files are as it wrote them: never make them again."""

import json
import shutil
from pathlib import Path

import ezdxf
import pytest
from safetensors.torch import load_file, save_file
from support.commands import CONDITIONS, length_m, on_layer, run, run_json
from support.flats import row_of_flats

import cadwall
from cadwall.building.conditions import Conditions
from cadwall.messages.errors import ModelError
from cadwall.model.propose import propose
from cadwall.model.weights import load_model
from cadwall.train.data_folders import DataFolders
from cadwall.train.recipe import read_recipe

FILES = Path(__file__).with_name("format-1")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_design_is_checked_and_designed_again():
    plan = run_json("check", FILES / "designed.dxf")["plans"][0]
    assert (plan["height_m"], plan["intensity"], plan["assumptions"]["wind_pressure_kpa"]) == (24, 7.5, 0.55)
    assert "outlines" not in " ".join(plan["notes"])
    assert len(plan["walls"]) == 8 and length_m(plan) == pytest.approx(16.0)
    again = run_json("design", FILES / "designed.dxf", *CONDITIONS, "-o", "again.dxf")["plans"][0]
    assert "pinned" not in " ".join(again["notes"])


@pytest.mark.parametrize(
    ("layer", "wall_m", "thicknesses_mm"),
    [("S-SHEARWALL", 81.6, [200, 200, 200, 200]), ("S-SHEARWALL-OPTION-2", 70.5, [400, 350, 250, 200])],
)
def test_each_option_keeps_its_walls_zones_and_assumptions(layer, wall_m, thicknesses_mm):
    (plan,) = cadwall.check(FILES / "two-options-r12.dxf", layers=[layer]).plans
    layout = plan.best.layout
    assert (plan.assumptions.site_class, plan.assumptions.first_storey_height_m) == ("III", 4.2)
    # The beams in the drawing are those of the best option.
    assert [note.code for note in plan.notes] == ([] if layer == "S-SHEARWALL" else ["design.beams_derived"])
    assert len(layout.walls) == 28 and sum(wall.length_mm for wall in layout.walls) == pytest.approx(1000 * wall_m)
    assert [zone.thickness_mm for zone in layout.zones] == thicknesses_mm
    assert [(zone.last_storey, zone.concrete_grade) for zone in layout.zones] == [(3, 50), (11, 45), (19, 40), (27, 30)]


def test_a_new_design_leaves_nothing_of_the_old_but_the_engineers_pin():
    run_json("design", FILES / "two-options-r12.dxf", *CONDITIONS, "-o", "again.dxf")
    before, after = (
        {entity.dxf.handle: entity.dxf.layer for entity in ezdxf.readfile(path).modelspace()}
        for path in (FILES / "two-options-r12.dxf", "again.dxf")
    )
    assert {before[handle] for handle in before.keys() & after.keys()} == {"WALL", "WINDOW", "S-SHEARWALL-KEEP"}


@pytest.mark.parametrize("command", [("check",), ("design", *CONDITIONS, "-o", "out.dxf")])
def test_a_design_in_a_newer_format_is_refused(command):
    document = ezdxf.readfile(FILES / "designed.dxf")
    on_layer(document, "S-SHEARWALL")[0].set_xdata("CADWALL", [(1000, "cadwall-stamp"), (1070, 99)])
    document.saveas("future.dxf")
    outcome = run(*command, "future.dxf")
    assert outcome.exit_code == 1 and "future.dxf" in outcome.stderr and "Upgrade" in outcome.stderr


def test_weights_give_the_likelihoods_that_they_gave():
    proposal = propose(row_of_flats(), Conditions(40, 7), load_model(FILES / "run/model.safetensors", "cpu"))
    assert proposal.likelihood[::100] == pytest.approx([0.4927, 0.4983, 0.5059, 0.4974, 0.4894, 0.4929], abs=5e-4)


def test_weights_for_another_encoding_are_refused():
    header = {"kind": "weights", "format": 2, "encoding_version": 99}
    save_file(load_file(FILES / "run/model.safetensors"), "other.safetensors", {"cadwall": json.dumps(header)})
    with pytest.raises(ModelError, match="other.safetensors: .*version 99 of the model's channels"):
        load_model("other.safetensors")


def test_a_recipe_reads_the_same():
    recipe = read_recipe(FILES / "recipe.toml")
    assert (recipe.model.width, recipe.data.validation_share, recipe.training.learning_rate) == (8, 0.25, 0.02)


def test_a_stopped_run_resumes_from_its_checkpoint_and_cache_to_the_same_end():
    shutil.copytree(FILES / "run", "run")
    summary = run_json("train", FILES / "cache.safetensors", "-o", "run", "--recipe", FILES / "recipe.toml")
    history = [json.loads(line) for line in Path("run/log.jsonl").read_text().splitlines()]
    assert history[1]["loss"] == 0.4696786403656006  # from the checkpoint, to the last digit
    assert (summary["epochs"], summary["best"]["validation_loss"]) == (8, pytest.approx(0.4218, abs=0.002))


def test_a_run_still_knows_its_data():
    assert (
        DataFolders([], ["S-WALL"]).fingerprint() == "7eaa9f76406ff5054f7efb6c54612c8983b8ccad46ab5276c1dfb5c76be7dcae"
    )
