"""A layout's walls, analysed with one set of zones after another until they are sized."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cadwall.building.architecture import Plan, Wall
from cadwall.building.layout import MIN_THICKNESS_MM, Layout, Zone
from cadwall.building.scheme import Check
from cadwall.geometry.vectors import Floats
from cadwall.optimise.sizing import blank_zones, stiffer_zones, strong_enough
from cadwall.structure.analysis.modes import floor_loads_kn
from cadwall.structure.analysis.reduced_model import Stack
from cadwall.structure.analysis.response import Brief, Response, respond
from cadwall.structure.analysis.springs import Section
from cadwall.structure.checks import whole_building as limits
from cadwall.structure.checks.wall_groups import nibs
from cadwall.structure.framing.beam_lines import floor_of
from cadwall.structure.framing.members import Members, derive_members

# The limits that a stiffer section helps to meet. Torsion depends on where the walls stand, not on their size.
STIFFNESS_CHECKS = (limits.SEISMIC_DRIFT, limits.WIND_DRIFT, limits.SHEAR_RATIO, limits.STIFFNESS_RATIO)
_TYPICAL_GRADE = 40
_NEAR_MISS = 0.15
_LAYOUT_CHECKS = (limits.STABILITY, limits.TORSION_RATIO, limits.PERIOD_RATIO, limits.ALL_SHORT_LEGS)


@dataclass(frozen=True, eq=False)
class Scheme:
    """Everything about a set of walls that does not depend on their zones."""

    walls: tuple[Wall, ...]
    upstand_mm: float
    brief: Brief
    members: Members
    checks: tuple[Check, ...]
    stack: Stack | None  # None where the walls are unstable
    floor_kn: Floats  # (groups,) from one floor
    sag_m: Floats  # (nodes,) under its load

    @property
    def blank_zones(self) -> tuple[Zone, ...]:
        strips = self.members.strips
        thinnest_m = min(strips.thickness_m[~nibs(strips)].tolist(), default=MIN_THICKNESS_MM / 1000)
        return blank_zones(self.brief, round(1000 * thinnest_m, 1), self.upstand_mm)


@dataclass(frozen=True, eq=False)
class Trial:
    scheme: Scheme
    zones: tuple[Zone, ...]
    checks: tuple[Check, ...]
    response: Response | None = None
    zone_walls: tuple[limits.ZoneWalls, ...] = ()

    @property
    def layout(self) -> Layout:
        return Layout(self.scheme.walls, self.zones)

    def shortfall(self, *names: str) -> float:
        """How far the named limits are missed, as shares of each, summed. With no names: all that walls can mend."""
        return math.fsum(
            abs(check.value / check.limit - 1) * (100 if check.name == limits.STABILITY else 1)
            for check in self.checks
            if check.decisive and not check.passed and (check.name in names if names else check.name != limits.HEIGHT)
        )

    @property
    def lateral_shortfall(self) -> float:
        return self.shortfall(*STIFFNESS_CHECKS, *_LAYOUT_CHECKS)

    @cached_property
    def concrete_m3(self) -> tuple[float, float]:
        """Of the walls and of the beams, along their centre lines."""
        strips, pieces = self.scheme.members.strips, self.scheme.members.pieces
        walls_m3 = beams_m3 = 0.0
        for zone in self.zones:
            heights_m = self.scheme.brief.heights_m[zone.first_storey - 1 : zone.last_storey]
            walls_m3 += float(strips.width_m @ strips.thickness_in(zone.thickness_mm) * heights_m.sum())
            beams_m3 += float(pieces.length_m * pieces.depth_m @ pieces.width_in(zone.thickness_mm) * len(heights_m))
        return walls_m3, beams_m3


def scheme_of(plan: Plan, walls: tuple[Wall, ...], brief: Brief, upstand_mm: float = 0.0) -> Scheme:
    storey_height_m = float(brief.heights_m[-1])
    members = derive_members(floor_of(plan, walls), walls, storey_height_m, upstand_mm)
    stability = limits.stability_check(members)
    checks = (stability, *limits.height_checks(members, brief))
    if not stability.passed:
        return Scheme(walls, upstand_mm, brief, members, checks, None, np.zeros(0), np.zeros(0))
    loads_kn = floor_loads_kn(members, brief.assumptions.floor_load_kpa)
    stack = Stack(members, brief.storeys)
    # Shares of the gravity load come from the walls as drawn, whatever the zones, so sizing cannot chase them.
    as_drawn = Section(storey_height_m, 0.0, brief.assumptions.concrete_grade or _TYPICAL_GRADE)
    return Scheme(walls, upstand_mm, brief, members, checks, stack, *stack.settle(as_drawn, loads_kn))


def analyse(scheme: Scheme, zones: tuple[Zone, ...]) -> Trial:
    if scheme.stack is None:
        return Trial(scheme, zones, scheme.checks)
    response = respond(scheme.stack, zones, scheme.brief)
    zone_walls = limits.zone_walls(scheme.members, scheme.floor_kn, zones, scheme.brief)
    checks = (*limits.response_checks(response, scheme.brief), *limits.wall_checks(zone_walls, scheme.brief))
    return Trial(scheme, zones, checks + scheme.checks, response, zone_walls)


def leanest(scheme: Scheme) -> Trial:
    """With the least sections that carry the gravity load."""
    return analyse(scheme, _strong_enough(scheme, scheme.blank_zones))


def stiffened(lean: Trial) -> Trial:
    """With the least sections that are also stiff enough, or else those that come nearest."""
    scheme, best = lean.scheme, lean
    if not lean.shortfall(*STIFFNESS_CHECKS):
        return lean
    rungs = dict.fromkeys(_strong_enough(scheme, least) for least in stiffer_zones(scheme.blank_zones, scheme.brief))
    ladder = [zones for zones in rungs if zones != lean.zones]
    # Bisection. A wide miss starts from the top, so that a hopeless one costs a single analysis.
    low, high = 0, len(ladder)
    rung = high - 1 if lean.shortfall(*STIFFNESS_CHECKS) > _NEAR_MISS else 0
    while low < high:
        trial = analyse(scheme, ladder[rung])
        shortfall = trial.shortfall(*STIFFNESS_CHECKS)
        if shortfall <= best.shortfall(*STIFFNESS_CHECKS):
            best = trial
        low, high = (rung + 1, high) if shortfall else (low, rung)
        rung = (low + high - 1) // 2
    return best


def _strong_enough(scheme: Scheme, zones: tuple[Zone, ...]) -> tuple[Zone, ...]:
    return strong_enough(zones, scheme.members, scheme.floor_kn, scheme.brief) if scheme.stack else zones
