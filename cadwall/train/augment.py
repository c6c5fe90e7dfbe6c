"""Other plans that the same engineer might have been given, made from one example.

Flips and turns are absent because the channels do not change under them.
"""

import dataclasses
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from cadwall.building.architecture import Architecture, Opening, Wall
from cadwall.building.layout import Layout
from cadwall.geometry.footprint import centre_lines
from cadwall.geometry.vectors import Floats
from cadwall.train.examples import Example

Drawn = TypeVar("Drawn", Wall, Opening)
Transform = Callable[[Floats], Floats]

PARTITION_MM = 140
BAY_MM = 2500


def vary(example: Example, random: np.random.Generator) -> Example:
    """A random variant, or the example itself where the variant would have no shear walls."""
    stretch = _uneven_stretch(example.architecture, random)
    varied = _rebuilt(example, lambda members: _moved(members, stretch))
    if random.random() < 0.35:
        varied = _recombined(varied, random)
    varied = dataclasses.replace(varied, architecture=_redrawn(varied.architecture, random))
    if not (varied.layout.walls and varied.architecture.walls):
        return example
    height_m = float(np.clip(example.conditions.height_m * np.exp(random.normal(0, 0.1)), 3, 250))
    return dataclasses.replace(varied, conditions=dataclasses.replace(example.conditions, height_m=height_m))


def with_equal_thickness(plan: Architecture) -> Architecture:
    """The plan as a single-line drawing gives it."""
    return _with_thickness(plan, lambda _: 200.0)


def _uneven_stretch(plan: Architecture, random: np.random.Generator) -> Transform:
    """Changes the plan's size, and that of each bay. It works outwards from the middle, to keep any symmetry."""
    points = centre_lines(plan.walls).reshape(-1, 2)
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    knots = np.arange(np.ptp(points, axis=0).max() // BAY_MM + 3) * BAY_MM
    # Bays of unequal stretch would break the joints of diagonal walls.
    square = np.ptp(centre_lines(plan.walls), axis=1).min(axis=1).max() < 1
    overall = random.uniform(-0.1, 0.1) + random.uniform(-0.07, 0.07, (2, 1))
    bays = BAY_MM * np.exp(overall + square * random.uniform(-0.15, 0.15, (2, len(knots))))
    moved = np.cumsum(bays, axis=1) - bays

    def stretch(points: Floats) -> Floats:
        offsets = points - middle
        return np.sign(offsets) * np.stack([np.interp(abs(offsets[..., i]), knots, moved[i]) for i in (0, 1)], -1)

    return stretch


def _redrawn(plan: Architecture, random: np.random.Generator) -> Architecture:
    """The same building in other drawing habits."""
    if random.random() < 0.3:
        kept = random.uniform(0.3, 1)
        walls = tuple(wall for wall in plan.walls if wall.thickness_mm > PARTITION_MM or random.random() < kept)
        plan = dataclasses.replace(plan, walls=walls)
    if random.random() < 0.3:
        kept = random.choice([0, 0.7, 0.9])
        plan = dataclasses.replace(plan, openings=tuple(o for o in plan.openings if random.random() < kept))
    habit = random.random()
    if habit < 0.12:
        return with_equal_thickness(plan)
    if habit < 0.22:
        return _with_thickness(plan, lambda thickness: 1.2 * thickness)
    return plan


def _with_thickness(plan: Architecture, new: Callable[[float], float]) -> Architecture:
    walls = tuple(dataclasses.replace(wall, thickness_mm=new(wall.thickness_mm)) for wall in plan.walls)
    openings = tuple(dataclasses.replace(gap, thickness_mm=new(gap.thickness_mm)) for gap in plan.openings)
    return dataclasses.replace(plan, walls=walls, openings=openings)


def _recombined(example: Example, random: np.random.Generator) -> Example:
    """Cuts the plan along a long cross wall, and keeps one part: alone, mirrored, or with the rest as a wing."""
    lines = centre_lines(example.layout.walls)
    every_x = centre_lines(example.architecture.walls)[..., 0]
    side = random.choice([-1, 1])
    share = (lines[:, 0, 0] - every_x.min()) / max(np.ptp(every_x), 1)
    kept_share = share if side < 0 else 1 - share
    weight = np.ptp(lines[..., 1], axis=1) ** 2 * (np.ptp(lines[..., 0], axis=1) < 1) * (kept_share > 0.3)
    if not weight.any():
        return example
    chosen = random.choice(len(lines), p=weight / weight.sum())
    cut, hinge_y = lines[chosen, 0, 0], centre_lines(example.architecture.walls)[..., 1].max()
    angle = -side * np.radians(random.uniform(15, 45))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    way = random.choice(["alone", "mirrored", "wing"], p=[0.25, 0.55, 0.2])

    def recombine(members: Sequence[Drawn]) -> list[Drawn]:
        part = _clipped(members, cut, side, with_cut=True)
        if way == "mirrored":
            return part + _moved(_clipped(members, cut, side), lambda points: points * (-1, 1) + (2 * cut, 0))
        if way == "wing":
            hinge = np.array([cut, hinge_y])
            return part + _moved(_clipped(members, cut, -side), lambda points: (points - hinge) @ turn + hinge)
        return part

    return _rebuilt(example, recombine)


def _rebuilt(example: Example, change: Callable[[Sequence], list]) -> Example:
    plan = Architecture(tuple(change(example.architecture.walls)), tuple(change(example.architecture.openings)))
    return dataclasses.replace(example, architecture=plan, layout=Layout(tuple(change(example.layout.walls))))


def _moved(members: Sequence[Drawn], move: Transform) -> list[Drawn]:
    lines = move(centre_lines(members)).tolist()
    return [dataclasses.replace(m, start=tuple(a), end=tuple(b)) for m, (a, b) in zip(members, lines, strict=True)]


def _clipped(members: Sequence[Drawn], cut: float, side: int, with_cut: bool = False) -> list[Drawn]:
    """What lies on one side of the line x = cut."""
    kept = []
    for member, line in zip(members, centre_lines(members), strict=True):
        depth = side * (line[:, 0] - cut)
        if np.abs(depth).max() < 120:
            kept += [member] * with_cut
        elif depth.max() >= 120:
            if depth.min() < 0:
                line[depth.argmin()] = line[0] + (line[1] - line[0]) * depth[0] / (depth[0] - depth[1])
            kept.append(dataclasses.replace(member, start=tuple(line[0]), end=tuple(line[1])))
    return kept
