"""A model's layouts against the engineers', by area inside the architect's walls."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median, pstdev
from typing import Any

import shapely
import torch
from tqdm import tqdm

from cadwall.building.architecture import Architecture
from cadwall.building.layout import MIN_THICKNESS_MM, Layout, Pins
from cadwall.geometry.footprint import footprint
from cadwall.messages.message import Message
from cadwall.model.propose import finish, prepare, sample
from cadwall.model.weights import Model
from cadwall.recognise.floor.work_out import work_out
from cadwall.train.augment import with_equal_thickness
from cadwall.train.examples import Example

SAMPLES_SCORED = 4


@dataclass(frozen=True)
class Score:
    example: Example
    layout: Layout  # the consensus, before any structural repair
    iou: float
    precision: float
    recall: float
    area_ratio: float
    other_ious: dict[str, float]


def score_all(examples: Sequence[Example], model: Model, seed: int = 0, equal_thickness: bool = False) -> list[Score]:
    """With `equal_thickness` the model is shown 200 mm walls throughout, and is scored on the true ones."""
    return [
        _score(
            example,
            with_equal_thickness(example.architecture) if equal_thickness else example.architecture,
            model,
            seed,
        )
        for example in tqdm(examples, Message("progress.designing"), unit=Message("progress.plan"), disable=None)
    ]


def _score(example: Example, shown: Architecture, model: Model, seed: int) -> Score:
    request = prepare(work_out(shown), example.conditions, Pins(), model.settings)
    proposal = finish(request, sample(model, [request], seed)[0])
    with torch.inference_mode():
        guess = proposal.pixels.symmetrised(model.network.guess([request.channels]).cpu().double().numpy())
    walls = footprint(example.architecture.walls)
    engineer = footprint(example.layout.walls) & walls

    def iou(marked: shapely.MultiPolygon) -> float:
        shared = (marked & engineer).area
        return shared / ((marked & walls).area + engineer.area - shared)

    layout = proposal.consensus()
    marked = footprint(layout.walls)
    samples = (footprint(proposal.layout(scores).walls) for scores in proposal.samples[:SAMPLES_SCORED])
    others = {  # by their keys in the JSON
        "single samples": fmean(map(iou, samples)),
        "one pass, no sampling": iou(footprint(proposal.layout(guess).walls)),
        "every wall": iou(walls),
        "walls of 200 mm or more": iou(
            footprint([w for w in example.architecture.walls if w.thickness_mm >= MIN_THICKNESS_MM])
        ),
    }
    shared = (marked & engineer).area
    precision = shared / max((marked & walls).area, 1)
    return Score(example, layout, iou(marked), precision, shared / engineer.area, marked.area / engineer.area, others)


def statistics(scores: Sequence[Score]) -> dict[str, Any]:
    """The paper's statistics of IoU, and the means of the other measures."""
    ious = [score.iou for score in scores]
    return {
        "plans": len(scores),
        "mean": fmean(ious),
        "std": pstdev(ious),
        "min": min(ious),
        "max": max(ious),
        "median": median(ious),
        **{name: fmean(getattr(score, name) for score in scores) for name in ("precision", "recall", "area_ratio")},
        "other_ious": {name: fmean(score.other_ious[name] for score in scores) for name in scores[0].other_ious},
    }


def summary(scores: Sequence[Score]) -> dict[str, Any]:
    groups = sorted({score.example.group for score in scores})
    return {
        "overall": statistics(scores),
        "groups": {group: statistics([s for s in scores if s.example.group == group]) for group in groups},
        "plans": [{"name": score.example.name, "group": score.example.group, "iou": score.iou} for score in scores],
    }
