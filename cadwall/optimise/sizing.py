"""Wall thickness and concrete grade by zone of storeys. The top zone keeps the thickness that is drawn."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from cadwall.building.assumptions import CONCRETE_GRADES
from cadwall.building.layout import Zone
from cadwall.geometry.vectors import Floats
from cadwall.structure.analysis.response import Brief
from cadwall.structure.checks.wall_groups import (
    axial_limits,
    axial_ratios,
    groups_at,
    least_thicknesses_mm,
    zone_load_kn,
)
from cadwall.structure.codes import gb50011 as codes
from cadwall.structure.framing.members import Members

THICKNESS_STEP_MM = 50.0
LEAST_GRADE = 30
_ZONE_STOREYS = 8
_MOST_UPPER_ZONES = 6
_MOST_THICKENINGS = 4
# Up to a height in metres: the thickest wall and the strongest concrete that are usual.
_CAPS = ((40, 300.0, 40), (60, 350.0, 45), (85, 400.0, 50), (110, 500.0, 60), (150, 600.0, 60), (math.inf, 800.0, 60))


def caps(height_m: float) -> tuple[float, int]:
    return next((thickness_mm, grade) for up_to_m, thickness_mm, grade in _CAPS if height_m <= up_to_m)


def blank_zones(brief: Brief, thinnest_mm: float, upstand_mm: float) -> tuple[Zone, ...]:
    """The bottom strengthened zone, then zones of about equal height, all as drawn."""
    bottom = codes.strengthened_storeys(brief.heights_m)
    upper = brief.storeys - bottom
    count = min(max(math.ceil(upper / _ZONE_STOREYS), 2 * (upper >= 4)), _MOST_UPPER_ZONES)
    tops = [0, bottom, *(bottom + upper * (index + 1) // count for index in range(count))]
    grade = brief.assumptions.concrete_grade or LEAST_GRADE
    return tuple(Zone(below + 1, top, thinnest_mm, grade, upstand_mm) for below, top in pairwise(tops))


def stiffer_zones(zones: tuple[Zone, ...], brief: Brief) -> Iterator[tuple[Zone, ...]]:
    """Ever stiffer: first by better concrete, which adds none, then by thickness that tapers to the top zone."""
    thickest_mm, strongest = caps(brief.conditions.height_m)
    taper = np.linspace(1.0, 0.0, len(zones)).tolist()
    if brief.assumptions.concrete_grade is None:
        grades = [LEAST_GRADE + 5 * math.ceil((strongest - LEAST_GRADE) / 5 * share - 1e-9) for share in taper]
        zones = tuple(replace(zone, concrete_grade=grade) for zone, grade in zip(zones, grades, strict=True))
        yield zones
    room = int((thickest_mm - zones[-1].thickness_mm) // THICKNESS_STEP_MM) if len(zones) > 1 else 0
    counts = np.unique(np.ceil(np.linspace(0, max(room, 0), _MOST_THICKENINGS + 1)))[1:, None]
    # The last profile stays thick for longer: at the cap, it is the upper storeys that still drift.
    for profile in [*(counts * taper).tolist(), *(counts[-1:] * np.cbrt(taper)).tolist()]:
        yield tuple(
            replace(zone, thickness_mm=zone.thickness_mm + THICKNESS_STEP_MM * math.floor(count + 0.51))
            for zone, count in zip(zones, profile, strict=True)
        )


def strong_enough(zones: tuple[Zone, ...], members: Members, floor_kn: Floats, brief: Brief) -> tuple[Zone, ...]:
    """Raises each zone, from the top down, to the least thickness and then grade that its walls need.

    `floor_kn` is each group's load from one floor. No zone is thinner or weaker than the one above it.
    """
    thickest_mm, strongest = caps(brief.conditions.height_m)
    sized: list[Zone] = []
    above_kn = np.zeros(len(floor_kn))
    for zone in reversed(zones):
        least_mm = max(other.thickness_mm for other in [zone, *sized])
        least_grade = max(other.concrete_grade for other in [zone, *sized])
        thicker = np.arange(THICKNESS_STEP_MM, thickest_mm + 1, THICKNESS_STEP_MM).tolist() if sized else []
        better = CONCRETE_GRADES if brief.assumptions.concrete_grade is None else ()
        thicknesses_mm = [least_mm, *(value for value in thicker if value > least_mm)]
        grades = [least_grade, *(value for value in better if least_grade < value <= strongest)]
        for thickness_mm in thicknesses_mm:
            groups = groups_at(members, thickness_mm)
            force_kn = above_kn + zone_load_kn(groups, floor_kn, zone, brief)
            limits = axial_limits(groups, brief)
            enough = [grade for grade in grades if np.all(axial_ratios(groups, force_kn, grade) <= limits)]
            if enough and np.all(groups.thinnest_mm.round() >= least_thicknesses_mm(groups, zone, brief)):
                break
        grade = min(enough, default=grades[-1])
        sized.append(replace(zone, thickness_mm=thickness_mm, concrete_grade=grade))
        above_kn = force_kn
    return _merged(sized[::-1])


def _merged(zones: list[Zone]) -> tuple[Zone, ...]:
    merged = zones[:1]
    for zone in zones[1:]:
        if (zone.thickness_mm, zone.concrete_grade) == (merged[-1].thickness_mm, merged[-1].concrete_grade):
            merged[-1] = replace(merged[-1], last_storey=zone.last_storey)
        else:
            merged.append(zone)
    return tuple(merged)
