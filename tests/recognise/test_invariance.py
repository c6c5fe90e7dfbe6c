"""One plan gives the same `Plan` however it is placed, wrapped or saved.

A plan keeps the quarter turn and the hand that it has on the sheet, so plans are compared up to those.
"""

import itertools
import math
import random
from functools import cache

import ezdxf
import numpy as np
import pytest
import shapely
from ezdxf.addons import Importer
from ezdxf.math import Matrix44
from support.drawings import OPENINGS, SAMPLES, WALLS, flat, new, openings_of, plan_of, read, transformed

from cadwall.formats.dxf.options import MM_PER_UNIT
from cadwall.geometry.footprint import centre_lines

NAMES = ("block", "slab", "tower")


def sample(name):
    return ezdxf.readfile(SAMPLES / f"{name}.dxf")


@cache
def original(name):
    return plan_of(sample(name))


def numbers(plan):
    """The plan's walls and openings in the least of its eight orientations."""
    members = [*plan.walls, *plan.openings]
    labels = [(getattr(member, "kind", "wall"), member.thickness_mm) for member in members]
    forms = []
    for axes, x, y in itertools.product(([0, 1], [1, 0]), (1, -1), (1, -1)):
        lines = centre_lines(members)[..., axes] * (x, y)
        lines = (lines - lines.min(axis=(0, 1))).round(1).tolist()
        forms.append(sorted((sorted(line), label) for line, label in zip(lines, labels, strict=True)))
    return min(forms)


def placing(chance, unit):
    return [
        Matrix44.scale(chance.choice([1, -1]), 1, 1),
        Matrix44.z_rotate(chance.uniform(0, math.tau)),
        Matrix44.translate(chance.uniform(-1e8, 1e8), chance.uniform(-1e8, 1e8), 0),
        Matrix44.scale(1 / MM_PER_UNIT[unit]),
    ]


@pytest.mark.parametrize("seed", range(15))
def test_moved_turned_mirrored_and_rescaled(seed):
    name, unit = NAMES[seed % 3], list(MM_PER_UNIT)[seed % 5]
    reading = read(transformed(sample(name), *placing(random.Random(seed), unit)))
    assert reading.unit == unit
    assert [numbers(sheet.plan) for sheet in reading.plans] == [numbers(original(name))]


@pytest.mark.parametrize("seed", range(6))
def test_wrapped_in_blocks(seed):
    chance, name = random.Random(seed), NAMES[seed % 3]
    document = sample(name)
    space = document.modelspace()
    for level in range(chance.randint(1, 4)):
        block = document.blocks.new(f"LEVEL{level}", base_point=(chance.uniform(-9e4, 9e4), 500))
        for entity in list(space):
            space.move_to_layout(entity, block)
        placed = {"rotation": chance.uniform(0, 360), "yscale": chance.choice([1, -1])}
        placed["extrusion"] = (0, 0, chance.choice([1, -1]))
        space.add_blockref(block.name, (chance.uniform(-1e6, 1e6), 0), placed)
    assert numbers(plan_of(document)) == numbers(original(name))


@pytest.mark.parametrize("seed", range(3))
def test_drawn_in_another_order(seed):
    source, (document, space) = sample(NAMES[seed]), new()
    entities = list(source.modelspace())
    random.Random(seed).shuffle(entities)
    importer = Importer(source, document)
    importer.import_entities(entities, space)
    importer.finalize()
    plan = plan_of(document)
    assert (plan.walls, plan.openings) == (original(NAMES[seed]).walls, original(NAMES[seed]).openings)


@pytest.mark.parametrize("form", ["asc", "bin"])
@pytest.mark.parametrize("version", ["R12", "R2000", "R2004", "R2007", "R2010", "R2013", "R2018"])
def test_saved_in_every_version(tmp_path, version, form):
    flat(version, wall="Wände").saveas(tmp_path / "plan.dxf", fmt=form)
    plan = plan_of(tmp_path / "plan.dxf")
    assert (plan.walls, openings_of(plan)) == (WALLS, OPENINGS)


@pytest.mark.parametrize("name", NAMES)
def test_the_samples_walls_meet_exactly_or_not_at_all(name):
    lines = shapely.linestrings(centre_lines(original(name).walls))
    distance = shapely.distance(lines[:, None], lines[None])
    assert np.all((distance == 0) | (distance >= 100))
    assert shapely.length(lines).min() >= 100
