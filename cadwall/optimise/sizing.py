"""Wall thickness and concrete grade by zone of storeys. The top zone keeps the thickness that is drawn."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cadwall.building.assumptions import CONCRETE_GRADES
from cadwall.building.building import Building
from cadwall.building.layout import MIN_THICKNESS_MM, Zone
from cadwall.geometry.tolerances import inclusive
from cadwall.optimise.shortfall import STIFFNESS_CHECKS, shortfall
from cadwall.structure.assessment import AnalysisModel, Assessment, assess
from cadwall.structure.checks.wall_groups import nibs
from cadwall.structure.checks.walls import ZoneWalls
from cadwall.structure.codes import jgj3

UPSTAND_MM = 500.0  # how far beams rise into window sills, where a building is otherwise too flexible
_THICKNESS_STEP_MM = 50.0
_GRADE_STEP = 5
_LEAST_GRADE = 30
_ZONE_STOREYS = 8
_LEAST_ZONE_STOREYS = 2  # the storeys above the bottom zone make two zones as soon as each can have these
_MOST_UPPER_ZONES = 6
_NEAR_MISS = 0.15  # a shortfall that the first steps of stiffening may make up
_STEP_DECIMALS = 9  # a count of steps is rounded to these first, so that its noise decides nothing


class _Usual(NamedTuple):
    """The thickest wall and the strongest concrete that are usual, up to a height."""

    height_m: float
    thickest_mm: float
    strongest_grade: int


_USUAL = (
    _Usual(40, 300.0, 40),
    _Usual(60, 350.0, 45),
    _Usual(85, 400.0, 50),
    _Usual(110, 500.0, 60),
    _Usual(150, 600.0, 60),
    _Usual(math.inf, 800.0, 60),
)


def leanest(model: AnalysisModel, upstand_mm: float) -> Assessment:
    """With the least sections that carry the gravity load. `upstand_mm` is that with which it was framed."""
    return assess(model, _strong_enough(model, zones_as_drawn(model, upstand_mm)))


def stiffened(lean: Assessment) -> Assessment:
    """With the least sections that are also stiff enough, or else those that come nearest."""
    model, best = lean.model, lean
    if not shortfall(lean, STIFFNESS_CHECKS):
        return lean
    as_drawn = zones_as_drawn(model, lean.structure.layout.upstand_mm)
    rungs = dict.fromkeys(_strong_enough(model, least) for least in _stiffer_zones(as_drawn, model.building))
    ladder = [zones for zones in rungs if zones != lean.structure.zones]
    # Bisection. A wide miss starts from the top, so that a hopeless one costs a single analysis.
    low, high = 0, len(ladder)
    rung = high - 1 if shortfall(lean, STIFFNESS_CHECKS) > _NEAR_MISS else 0
    while low < high:
        tried = assess(model, ladder[rung])
        missed_by = shortfall(tried, STIFFNESS_CHECKS)
        if missed_by <= shortfall(best, STIFFNESS_CHECKS):
            best = tried
        low, high = (rung + 1, high) if missed_by else (low, rung)
        rung = (low + high - 1) // 2
    return best


def zones_as_drawn(model: AnalysisModel, upstand_mm: float) -> tuple[Zone, ...]:
    """The bottom strengthened zone, then zones of about equal height, all as thin as the thinnest wall."""
    building, strips, piers = model.building, model.mesh.strips, model.structure.standing_piers
    thinnest_mm = min((piers[pier].thickness_mm for pier in strips.pier[~nibs(strips)]), default=MIN_THICKNESS_MM)
    bottom = jgj3.strengthened_storeys(building.heights_m)
    upper = len(building.storeys) - bottom
    count = min(max(math.ceil(upper / _ZONE_STOREYS), 2 * (upper >= 2 * _LEAST_ZONE_STOREYS)), _MOST_UPPER_ZONES)
    tops = [0, bottom, *(bottom + upper * (index + 1) // count for index in range(count))]
    grade = building.assumptions.concrete_grade or _LEAST_GRADE
    return tuple(Zone(below + 1, top, thinnest_mm, grade, upstand_mm) for below, top in pairwise(tops))


def _usual(building: Building) -> _Usual:
    return next(usual for usual in _USUAL if building.conditions.height_m <= usual.height_m)


def _stiffer_zones(zones: tuple[Zone, ...], building: Building) -> Iterator[tuple[Zone, ...]]:
    """Ever stiffer: first by better concrete, which adds none, then by thickness that tapers to the top zone."""
    usual, taper = _usual(building), np.linspace(1.0, 0.0, len(zones))
    if building.assumptions.concrete_grade is None:
        steps = np.ceil(((usual.strongest_grade - _LEAST_GRADE) / _GRADE_STEP * taper).round(_STEP_DECIMALS))
        grades = (_LEAST_GRADE + _GRADE_STEP * steps).astype(int).tolist()
        zones = tuple(replace(zone, concrete_grade=grade) for zone, grade in zip(zones, grades, strict=True))
        yield zones
    room = int((usual.thickest_mm - zones[-1].thickness_mm) // _THICKNESS_STEP_MM) if len(zones) > 1 else 0
    at_base = np.arange(1.0, room + 1)[:, None]
    # The last profile stays thick for longer: at the cap, it is the upper storeys that still drift.
    for profile in np.concatenate([at_base * taper, at_base[-1:] * np.cbrt(taper)]):
        added_mm = (_THICKNESS_STEP_MM * np.floor(profile.round(_STEP_DECIMALS) + 0.5)).tolist()
        yield tuple(
            replace(zone, thickness_mm=zone.thickness_mm + mm) for zone, mm in zip(zones, added_mm, strict=True)
        )


def _strong_enough(model: AnalysisModel, zones: tuple[Zone, ...]) -> tuple[Zone, ...]:
    """Raises each zone, from the top down, to the least thickness and then grade that its walls need.

    No zone is thinner or weaker than the one above it.
    """
    if model.reduced is None:
        return zones
    building, usual = model.building, _usual(model.building)
    sized: list[Zone] = []
    above_kn = np.zeros(len(model.floor_kn))
    for zone in reversed(zones):
        least_mm = max(other.thickness_mm for other in [zone, *sized])
        least_grade = max(other.concrete_grade for other in [zone, *sized])
        thicker = (
            np.arange(_THICKNESS_STEP_MM, inclusive(usual.thickest_mm), _THICKNESS_STEP_MM).tolist() if sized else []
        )
        better = CONCRETE_GRADES if building.assumptions.concrete_grade is None else ()
        grades = [least_grade, *(grade for grade in better if least_grade < grade <= usual.strongest_grade)]
        for thickness_mm in [least_mm, *(value for value in thicker if value > least_mm)]:
            thickened = replace(zone, thickness_mm=thickness_mm)
            walls = ZoneWalls.under(above_kn, model.floor_kn, model.mesh, building, thickened)
            graded = (replace(walls, zone=replace(thickened, concrete_grade=grade)) for grade in grades)
            overloaded = {own.zone: own.axial_ratios > own.axial_limits for own in graded}
            enough = next((own for own, flags in overloaded.items() if not flags.any()), None)
            # Thicker walls do nothing for the architect's columns.
            if not (overloaded[replace(thickened, concrete_grade=grades[-1])] & ~walls.groups.is_post).any() and np.all(
                walls.groups.thinnest_mm >= walls.least_thicknesses_mm
            ):
                break
        sized.append(enough or replace(thickened, concrete_grade=grades[-1]))
        above_kn = walls.force_kn
    return _merged(sized[::-1])


def _merged(zones: list[Zone]) -> tuple[Zone, ...]:
    merged = zones[:1]
    for zone in zones[1:]:
        if (zone.thickness_mm, zone.concrete_grade) == (merged[-1].thickness_mm, merged[-1].concrete_grade):
            merged[-1] = replace(merged[-1], last_storey=zone.last_storey)
        else:
            merged.append(zone)
    return tuple(merged)
