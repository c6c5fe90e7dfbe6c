"""What the channels and the shipped model give on the samples, as `reference.json` records it.

Record it again only with a new encoding version or new weights:

    python tests/model/reference.py
"""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

import cadwall
from cadwall.building.architecture import Architecture, Opening
from cadwall.building.conditions import Conditions
from cadwall.model.channels.encode import encode
from cadwall.model.encoding import ENCODING_VERSION, END_CHANNELS, SIDE_CHANNELS
from cadwall.model.propose import propose
from cadwall.model.settings import GraphSettings, PaperSettings
from cadwall.model.weights import load_model
from cadwall.recognise.floor.work_out import work_out

RECORD = Path(__file__).with_name("reference.json")
SAMPLES = {"block": Conditions(33, 7), "slab": Conditions(54, 7), "tower": Conditions(80, 8)}


@cache
def sample_plan(sample):
    return cadwall.read(Path(__file__).parents[2] / "samples" / f"{sample}.dxf").plans[0].plan


def odd_plan():
    """What the samples lack: heavy walls, windows at corners, and windows left out."""
    plan = sample_plan("block")
    heavy = [replace(wall, thickness_mm=300.0) for wall in plan.walls[::3]]
    glazed = [Opening(wall.start, wall.end, wall.thickness_mm, "window") for wall in plan.walls[2::6]]
    return work_out(Architecture((*heavy, *plan.walls[1::3], *plan.walls[5::6]), (*plan.openings[::2], *glazed)))


def moments(values):
    """The mean and spread, and the mean under random signs, which moves when values change places."""
    values = np.ravel(values).astype(float)
    signs = np.random.default_rng(0).choice([-1, 1], len(values))
    return [round(float(moment), 3) for moment in (values.mean(), values.std(), signs @ values / len(values) ** 0.5)]


@cache
def channel_moments():
    """Of each channel, over all the samples."""
    cases = [(sample_plan(sample), conditions) for sample, conditions in SAMPLES.items()] + [
        (odd_plan(), Conditions(20, 6))
    ]
    graphs, pictures = ([encode(*case, model)[0] for case in cases] for model in (GraphSettings(), PaperSettings()))
    ends = np.concatenate([graph["end_channels"] for graph in graphs])
    sides = np.concatenate([graph["side_channels"] for graph in graphs], axis=1)
    columns = dict(zip(END_CHANNELS, ends.T, strict=True)) | dict(zip(SIDE_CHANNELS, sides.T, strict=True))
    for name in ("conditions", "pixel_reach_m"):
        columns[name] = np.concatenate([graph[name] for graph in graphs])
    for name in ("neighbours", "rooms"):
        columns[f"has_{name}"] = np.concatenate([graph[name] >= 0 for graph in graphs], axis=1)
    columns["picture"] = np.stack([picture["picture"] for picture in pictures])
    return {name: moments(values) for name, values in columns.items()}


def layouts(sample):
    """The consensus and the first sample, each as rows of x0, y0, x1, y1 and thickness."""
    proposal = propose(sample_plan(sample), SAMPLES[sample], load_model(device="cpu"))
    return {
        name: [[*wall.start, *wall.end, wall.thickness_mm] for wall in proposal.layout(scores).walls]
        for name, scores in (("consensus", proposal.likelihood), ("first sample", proposal.samples[0]))
    }


if __name__ == "__main__":
    entries = {"encoding version": ENCODING_VERSION, **channel_moments()}
    entries |= {f"{sample}: {name}": walls for sample in SAMPLES for name, walls in layouts(sample).items()}
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n")
