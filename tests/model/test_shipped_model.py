"""What must hold of the shipped weights, whichever run they come from."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file
from support.flats import cross_walls, iou, moved, plan_of, row_of_flats

from cadwall.building.architecture import Wall
from cadwall.building.conditions import Conditions
from cadwall.building.layout import Pins
from cadwall.formats.dxf.read.architecture import read_drawing
from cadwall.messages.errors import ModelError
from cadwall.model.channels.encode import encode
from cadwall.model.networks.graph_batch import collate
from cadwall.model.propose import prepare, propose, sample
from cadwall.model.settings import GraphSettings, PaperSettings
from cadwall.model.shipped import SHIPPED_WEIGHTS
from cadwall.model.weights import build_network, load_model
from cadwall.recognise.floor.work_out import work_out
from cadwall.train.augment import with_equal_thickness

USUAL = Conditions(50, 7)
SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture(scope="module")
def model():
    return load_model(device="cpu")


@pytest.fixture(scope="module")
def block():
    return read_drawing(SAMPLES / "block.dxf").plans[0].plan


def consensus(plan, model, conditions=USUAL):
    proposal = propose(plan, conditions, model)
    return proposal.consensus().walls


def length_m(walls):
    return sum(wall.length_mm for wall in walls) / 1000


def test_a_seed_repeats_and_samples_differ(model, block):
    first, again, other = (propose(block, USUAL, model, seed) for seed in (1, 1, 2))
    assert np.array_equal(first.samples, again.samples)
    assert 0.3 < iou(first.layout(first.samples[0]).walls, other.layout(other.samples[0]).walls) < 0.95
    assert iou(first.consensus().walls, other.consensus().walls) > 0.85


@pytest.mark.parametrize(("degrees", "mirrored"), [(90, False), (0, True), (180, False)])
def test_a_turned_or_mirrored_plan_gets_the_same_walls(model, block, degrees, mirrored):
    turned = plan_of(moved(block.walls[::-1], degrees, mirrored), moved(block.openings, degrees, mirrored))
    assert iou(consensus(turned, model), moved(consensus(block, model), degrees, mirrored)) > 0.97


def test_a_symmetric_plan_gets_symmetric_layouts(model):
    proposal = propose(row_of_flats((3300, 4200, 4200, 3300)), USUAL, model)
    for scores in (proposal.likelihood, proposal.samples[0]):
        walls = proposal.layout(scores).walls
        mirrored = [Wall((15000 - w.start[0], w.start[1]), (15000 - w.end[0], w.end[1]), w.thickness_mm) for w in walls]
        assert iou(walls, mirrored) > 0.999


def test_demand_never_lowers_the_guess_at_any_pixel_and_lengthens_the_walls(model, block):
    rising = [Conditions(*pair) for pair in ((3, 6), (30, 6), (30, 7), (80, 7), (80, 8), (80, 9), (250, 9))]
    with torch.no_grad():
        guesses = [model.network.guess([encode(block, conditions, model.settings)[0]]) for conditions in rising]
    assert all((higher >= lower).all() for lower, higher in itertools.pairwise(guesses))
    lengths = [length_m(consensus(block, model, conditions)) for conditions in rising[::2]]
    assert lengths == sorted(set(lengths))


def test_a_single_line_plan_gets_a_like_layout(model, block):
    assert iou(consensus(work_out(with_equal_thickness(block)), model), consensus(block, model)) > 0.5


def test_the_sampler_paints_around_a_pin(model):
    plan = row_of_flats((3300, 4200, 3000))
    free = propose(plan, USUAL, model)
    pinned = propose(plan, USUAL, model, pins=Pins(keep=(Wall((3300, 4000), (3300, 5500), 200),)))
    x, y = free.pixels.centres.T
    beside = (x == 3300) & (y > 5500) & (y < 6200)
    assert pinned.likelihood[(x == 3300) & (y > 4000) & (y < 5500)].min() == 1
    assert pinned.likelihood[beside].mean() > free.likelihood[beside].mean()


def test_a_batch_gives_each_plan_what_it_gets_alone(model, block):
    requests = [prepare(plan, USUAL, Pins(), model.settings) for plan in (row_of_flats(), block)]
    for together, request in zip(sample(model, requests, 3), requests, strict=True):
        assert together == pytest.approx(sample(model, [request], 3)[0], abs=5e-3)


def test_a_plans_sums_along_its_walls_owe_nothing_to_the_plan_before_it(model, block):
    first, second = (prepare(plan, USUAL, Pins(), model.settings).channels for plan in (row_of_flats(), block))
    values = torch.rand(len(second["pixel_wall"]), 1, generator=torch.Generator().manual_seed(0))
    sums = []
    for plans, before in (([second], values[:0]), ([first, second], torch.full((len(first["pixel_wall"]), 1), 1e7))):
        batch = collate(plans, torch.device("cpu"))
        running = batch.running_sums(torch.cat([before, values]))
        sums.append((running[batch.windows[1]] - running[batch.windows[0]])[:, -len(values) :])
    assert torch.equal(*sums)


def test_one_lone_wall_is_a_plan(model):
    assert np.isfinite(propose(plan_of((Wall((0, 0), (3000, 0), 200),)), USUAL, model).likelihood).all()


@pytest.mark.parametrize("settings", [GraphSettings(), PaperSettings(h1=8, h2=8, h3=8, h4=8, steps=2)])
def test_sampling_and_training_stay_on_the_device(settings):
    """Torch's meta device refuses a CPU tensor in an operation, and any read of a value."""
    plan = row_of_flats()
    network = build_network(settings).to("meta")
    with torch.no_grad():
        assert network.sample([prepare(plan, USUAL, Pins(), settings).channels] * 2, 0).is_meta
    assert network([encode(plan, USUAL, settings, answer=cross_walls(plan))[0]]).is_meta


def test_the_weights_fit_in_a_wheel():
    assert SHIPPED_WEIGHTS.stat().st_size <= 10_000_000


def test_bad_weights_are_refused_by_name(tmp_path):
    tensors = load_file(SHIPPED_WEIGHTS)
    (tmp_path / "cut").write_bytes(SHIPPED_WEIGHTS.read_bytes()[:5000])
    torch.save(tensors, tmp_path / "pickle")
    save_file(tensors, tmp_path / "foreign")
    save_file(tensors, tmp_path / "newer", {"cadwall": json.dumps({"kind": "weights", "format": 99})})
    causes = {"cut": "damaged", "pickle": "damaged", "foreign": "not a cadwall", "newer": "Upgrade", "none": "no such"}
    for name, cause in causes.items():
        with pytest.raises(ModelError, match=f"{name}: .*{cause}"):
            load_model(tmp_path / name)


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without CUDA")
def test_absent_cuda_is_refused():
    with pytest.raises(ModelError, match="--device cpu"):
        load_model(device="cuda")
