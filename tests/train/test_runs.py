"""`cadwall train` and `cadwall evaluate`, on problems small enough to learn in seconds."""

import json
import os
import socket
import subprocess
import sys

import pytest
import torch
from click.testing import CliRunner
from filelock import FileLock
from safetensors.torch import load_file
from support.flats import examples, long_walls, write_drawings

from cadwall.cli.main import main
from cadwall.train import run as runs
from cadwall.train.loop import _batches
from cadwall.train.recipe import LoopSettings

RECIPE = """
[model]
width = 16
layers = 1
pixel_width = 8
[data]
variants = 2
validation_share = 0.25
[training]
epochs = 24
batch_size = 2
learning_rate = 0.01
validate_every_epochs = 4
"""


def cadwall(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def weights_equal(first, second):
    first, second = (
        load_file(run / "model.safetensors") | load_file(run / "checkpoint.safetensors") for run in (first, second)
    )
    return all(torch.equal(first[name], second[name]) for name in first)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    write_drawings(folder / "archive", examples(10))
    (folder / "tiny.toml").write_text(RECIPE)
    return folder


def train(home, output, *options, data="archive", recipe="tiny.toml"):
    return cadwall("train", home / data, "-o", output, "--recipe", home / recipe, "--layer", "S-WALL", *options)


@pytest.fixture(scope="module")
def trained(home):
    result = train(home, home / "run", "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_tiny_run_learns_and_its_model_designs(home, trained, tmp_path):
    assert trained["before"]["validation_iou"] < 0.7
    assert trained["best"]["validation_iou"] > 0.9
    assert (home / "run/progress.png").read_bytes().startswith(b"\x89PNG")
    unseen = write_drawings(tmp_path / "unseen", examples(2, seed=5))
    options = ["--model", trained["model"], "--layer", "S-WALL", "--preview", tmp_path / "sheet.png"]
    overall = json.loads(cadwall("evaluate", unseen, *options, "--json").stdout)["overall"]
    assert (
        overall["min"] > 0.88 > overall["other_ious"]["walls of 200 mm or more"] > overall["other_ious"]["every wall"]
    )
    assert (tmp_path / "sheet.png").stat().st_size > 1000
    assert "IoU median" in cadwall("evaluate", unseen, *options[:4]).stdout
    design = ["--height", 40, "--intensity", 7, "--no-check", "--wall-layer", "WALL"]
    assert cadwall("design", unseen / "flat-0.dxf", *design, *options[:2]).exit_code == 0


def test_fine_tuning_starts_from_the_given_weights_and_learns_other_habits(home, trained, tmp_path):
    write_drawings(home / "other", examples(10, long_walls))
    result = train(home, tmp_path / "run", "--init", trained["model"], data="other")
    before, after = (float(word) for word in result.stdout.split("IoU: ")[1].split()[0:3:2])
    assert before < 0.1 < 0.7 < after


def test_a_killed_run_resumes_to_the_same_weights(home, trained, tmp_path, monkeypatch):
    def die_between_the_model_and_the_checkpoint(state, path):
        if state.epoch > 4:
            raise KeyboardInterrupt
        save(state, path)

    save = runs.TrainingState.save
    with monkeypatch.context() as patch:
        patch.setattr(runs.TrainingState, "save", die_between_the_model_and_the_checkpoint)
        assert train(home, tmp_path / "run").exit_code == 1
    assert not weights_equal(tmp_path / "run", home / "run")
    assert train(home, tmp_path / "run").exit_code == 0
    assert weights_equal(tmp_path / "run", home / "run")
    assert (tmp_path / "run/log.jsonl").read_text() == (home / "run/log.jsonl").read_text()


def test_training_stops_when_validation_does_not_improve(home, trained, tmp_path):
    (home / "stuck.toml").write_text(RECIPE.replace("0.01", "0").replace("epochs = 4", "epochs = 1\npatience = 2"))
    result = train(home, tmp_path / "run", "--json", data="run/cache.safetensors", recipe="stuck.toml")
    assert json.loads(result.stdout)["epochs"] == 2


def test_a_run_never_writes_over_another(home, trained, tmp_path):
    before = (home / "run/model.safetensors").read_bytes()
    (home / "longer.toml").write_text(RECIPE.replace("epochs = 24", "epochs = 25"))
    assert "holds another run, which differs in: training" in train(home, home / "run", recipe="longer.toml").stderr
    write_drawings(home / "fewer", examples(3))
    assert "differs in: input" in train(home, home / "run", data="fewer").stderr
    with FileLock(home / "run/.lock"):
        assert "another run is training" in train(home, home / "run").stderr
    (tmp_path / "notes.txt").write_text("mine")
    assert "is not empty" in train(home, tmp_path).stderr
    assert (home / "run/model.safetensors").read_bytes() == before


def test_a_damaged_checkpoint_is_named(home, trained, tmp_path):
    (tmp_path / "settings.json").write_bytes((home / "run/settings.json").read_bytes())
    (tmp_path / "checkpoint.safetensors").write_bytes((home / "run/checkpoint.safetensors").read_bytes()[:-10])
    result = train(home, tmp_path, data="run/cache.safetensors")
    assert result.exit_code == 1
    assert "checkpoint.safetensors: is damaged" in result.stderr


def test_bare_train_says_where_the_data_is():
    result = cadwall("train")
    assert result.exit_code == 2
    assert "github.com/wenjie-liao/StructGAN_v1" in result.stderr


def test_a_cache_trains_to_the_same_weights_with_no_cad_library(home, trained, tmp_path):
    assert train(home, tmp_path / "prepared", "--prepare-only").exit_code == 0
    bare = "import sys; sys.modules.update(ezdxf=None, shapely=None, rasterio=None, scipy=None)"
    arguments = [
        "train",
        tmp_path / "prepared/cache.safetensors",
        "-o",
        tmp_path / "run",
        "--recipe",
        home / "tiny.toml",
    ]
    subprocess.run([sys.executable, "-c", f"{bare}; from cadwall.cli.main import main; main()", *arguments], check=True)
    assert weights_equal(tmp_path / "run", home / "run")


def test_processes_share_an_epoch_without_overlap():
    plans = [[number] for number in range(8)]
    first, second = (sum(_batches(plans, LoopSettings(batch_size=2), 0, 2, rank, 2), []) for rank in (0, 1))
    assert sorted(first + second) == list(range(8))


@pytest.mark.skipif(os.name == "nt", reason="torchrun's store needs libuv, which Windows builds lack")
def test_two_processes_train_one_model_under_torchrun(home, trained, tmp_path, unused_port):
    launch = [
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
        f"--master-port={unused_port}",
    ]
    arguments = [
        "train",
        home / "run/cache.safetensors",
        "-o",
        tmp_path,
        "--recipe",
        home / "tiny.toml",
        "--device",
        "cpu",
    ]
    environment = {**os.environ, "GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}
    command = [sys.executable, *launch, "-m", "cadwall", *arguments, "--json"]
    outcome = json.loads(
        subprocess.run(command, check=True, stdout=subprocess.PIPE, env=environment, timeout=240).stdout
    )
    assert outcome["best"]["validation_iou"] > 0.8
    assert not weights_equal(tmp_path, home / "run")


@pytest.fixture
def unused_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
