"""Each variant of the paper's method learns a tiny problem: the cross walls of one small plan."""

import dataclasses

import pytest
import torch
from support.flats import cross_walls, examples, row_of_flats

from cadwall.model.settings import PaperSettings
from cadwall.model.weights import Model, build_network, load_model, save_model
from cadwall.train.checkpoint import TrainingState
from cadwall.train.evaluation import score_all
from cadwall.train.loop import fit
from cadwall.train.prepare import prepare_cache
from cadwall.train.recipe import read_recipe

TINY = {"h1": 12, "h2": 12, "h3": 8, "h4": 8, "image_width_px": 16, "image_height_px": 16, "steps": 12}
VARIANTS = {
    "type III": ({}, "fp32"),
    "type II, attention at 8, wider H3": ({"condition_type": "II", "attention_at": (8,), "h3": 12}, "fp32"),
    "type I, no attention, wider H4": ({"condition_type": "I", "attention_at": (), "h4": 16}, "fp32"),
    "RGB, attention at 4": ({"representation": "rgb", "condition_type": "II", "attention_at": (4,)}, "fp32"),
    "bf16": ({"attention_at": ()}, "bf16"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_learns(variant, tmp_path):
    changes, precision = VARIANTS[variant]
    paper = read_recipe("paper")
    settings = dataclasses.replace(paper.model, **TINY | changes, first_beta=0.1, last_beta=0.5)
    loop = dataclasses.replace(paper.training, epochs=120, learning_rate=8e-3, schedule="cosine", precision=precision)
    recipe = dataclasses.replace(paper, model=settings, training=loop)
    plan = row_of_flats((5400, 5400), 6000)
    design = dataclasses.replace(examples(1)[0], architecture=plan, layout=cross_walls(plan))
    torch.manual_seed(0)
    state = TrainingState.start(build_network(settings), loop)
    fit(state, prepare_cache([design], [], recipe, ""), recipe, lambda state: None)
    save_model(Model(settings, state.best), tmp_path / "paper.safetensors")
    (score,) = score_all([design], load_model(tmp_path / "paper.safetensors", "cpu"))
    assert score.iou > max(0.75, score.other_ious["walls of 200 mm or more"])


def test_the_recipe_is_the_papers():
    recipe = read_recipe("paper")
    assert recipe.model == PaperSettings()
    assert (recipe.training.learning_rate, recipe.training.patience, recipe.training.best_by) == (5e-5, 30, "loss")
