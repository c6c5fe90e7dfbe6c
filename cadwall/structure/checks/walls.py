"""The limits on each group of walls: its axial load, its thickness and its shape."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from cadwall.building.building import Building
from cadwall.building.checks import Check, CheckCode
from cadwall.building.layout import Zone
from cadwall.building.structure import Structure
from cadwall.geometry.vectors import Flags, Floats
from cadwall.messages.message import Message
from cadwall.structure.analysis.mesh import Mesh
from cadwall.structure.checks.comparison import at_least, at_most, worst
from cadwall.structure.checks.wall_groups import WallGroups, wall_groups
from cadwall.structure.codes import gb50009, gb50010, gb50011, gb55002, jgj3, own_limits


@dataclass(frozen=True, eq=False)
class ZoneWalls:
    """The groups of walls in one zone. Its arrays are (groups,)."""

    building: Building
    zone: Zone
    groups: WallGroups
    force_kn: Floats  # at the zone's foot, under the representative gravity load

    @classmethod
    def under(cls, above_kn: Floats, floor_kn: Floats, mesh: Mesh, building: Building, zone: Zone) -> "ZoneWalls":
        """`above_kn` is each group's load from the zones above, and `floor_kn` that from one floor."""
        groups, heights_m = wall_groups(mesh, zone.thickness_mm), building.heights_in(zone)
        own_kn = floor_kn * len(heights_m) + gb50009.CONCRETE_KN_M3 * groups.area_m2 * heights_m.sum()
        return cls(building, zone, groups, above_kn + own_kn)

    @property
    def seismic_grade(self) -> int:
        return jgj3.seismic_grade(self.building.conditions, self.building.assumptions.site_class)

    @property
    def is_strengthened(self) -> bool:
        return self.zone.first_storey <= jgj3.strengthened_storeys(self.building.heights_m)

    @property
    def axial_ratios(self) -> Floats:
        capacity_kn = gb50010.STRENGTH_KPA[self.zone.concrete_grade] * self.groups.area_m2
        return gb55002.GRAVITY_LOAD_FACTOR * self.force_kn / capacity_kn

    @property
    def axial_limits(self) -> Floats:
        groups, grade, intensity = self.groups, self.seismic_grade, self.building.conditions.intensity
        of_posts = gb50011.most_column_axial_ratio(grade) / (1 + own_limits.COLUMN_SEISMIC_SHARE)
        if grade == 4:
            return np.where(groups.is_post, of_posts, own_limits.GRADE_4_AXIAL_RATIO)
        flanged, straight = jgj3.most_short_leg_axial_ratio(grade, intensity)
        is_short_leg = groups.is_short_leg & jgj3.is_tall(self.building)
        ordinary = np.where(groups.is_post, of_posts, gb50011.most_axial_ratio(grade, intensity))
        return np.where(is_short_leg, np.where(groups.is_straight, straight, flanged), ordinary)

    @property
    def least_thicknesses_mm(self) -> Floats:
        groups, grade, strengthened = self.groups, self.seismic_grade, self.is_strengthened
        if not jgj3.is_tall(self.building):
            return np.full(len(groups.area_m2), gb50011.least_thickness_mm(grade, strengthened))
        flanged_mm, straight_mm = jgj3.least_thickness_mm(grade, strengthened)
        short_leg_mm = jgj3.least_short_leg_thickness_mm(strengthened) * groups.is_short_leg
        return np.maximum(np.where(groups.is_straight, straight_mm, flanged_mm), short_leg_mm)

    @property
    def advised_thicknesses_mm(self) -> Floats:
        flanged, straight = gb50011.most_storey_over_thickness(self.seismic_grade, self.is_strengthened)
        storey_mm = 1000 * self.building.heights_in(self.zone).max()
        return np.round(storey_mm / np.where(self.groups.is_straight, straight, flanged))


def walls_by_zone(mesh: Mesh, floor_kn: Floats, building: Building, zones: tuple[Zone, ...]) -> tuple[ZoneWalls, ...]:
    """From the ground up. `floor_kn` is each group's load from one floor."""
    found: list[ZoneWalls] = []
    for zone in reversed(zones):
        above_kn = found[-1].force_kn if found else np.zeros(len(floor_kn))
        found.append(ZoneWalls.under(above_kn, floor_kn, mesh, building, zone))
    return tuple(reversed(found))


def wall_checks(structure: Structure, mesh: Mesh, zones: tuple[ZoneWalls, ...]) -> Iterator[Check]:
    """Each names the piers of the groups that miss it."""
    ids, strips = [pier.id for pier in structure.standing_piers] + [own.id for own in structure.columns], mesh.strips
    for check, missed in (_axial_check(zones), *_thickness_checks(zones), *_shape_checks(zones[-1])):
        named = [] if check.passed else np.unique(strips.pier[missed[strips.group]]).tolist()
        yield replace(check, members=tuple(ids[index] for index in named))


def _axial_check(zones: tuple[ZoneWalls, ...]) -> tuple[Check, Flags]:
    ratios, limits = np.array([own.axial_ratios for own in zones]), np.array([own.axial_limits for own in zones])
    at = worst(ratios / limits)
    walls = zones[at[0]]
    clause = jgj3.AXIAL_RATIO if jgj3.is_tall(walls.building) else gb50011.AXIAL_RATIO
    if walls.seismic_grade == 4:
        clause = clause.as_advice()
    where = Message("finding.storey_and_grade", storey=walls.zone.first_storey, grade=walls.seismic_grade)
    return at_most(CheckCode.AXIAL_RATIO, ratios[at], limits[at], clause, where), np.max(ratios > limits, axis=0)


def _thickness_checks(zones: tuple[ZoneWalls, ...]) -> Iterator[tuple[Check, Flags]]:
    thinnest_mm = np.array([own.groups.thinnest_mm for own in zones])
    required = jgj3.THICKNESS if jgj3.is_tall(zones[0].building) else gb50011.THICKNESS
    for code, clause, least in (
        (CheckCode.WALL_THICKNESS, required, [own.least_thicknesses_mm for own in zones]),
        (CheckCode.ADVISED_WALL_THICKNESS, gb50011.ADVISED_THICKNESS, [own.advised_thicknesses_mm for own in zones]),
    ):
        least_mm = np.array(least)
        at = worst(least_mm / thinnest_mm)
        where = Message("finding.storey", storey=zones[at[0]].zone.first_storey)
        yield at_least(code, thinnest_mm[at], least_mm[at], clause, where, "mm"), np.max(thinnest_mm < least_mm, axis=0)


def _shape_checks(top: ZoneWalls) -> Iterator[tuple[Check, Flags]]:
    groups = top.groups
    if jgj3.is_tall(top.building):
        for code, most, clause in (
            (CheckCode.SHORT_LEGS, own_limits.MOST_SHORT_LEG_SHARE, jgj3.SHORT_LEGS),
            (CheckCode.ADVISED_SHORT_LEGS, jgj3.ADVISED_SHORT_LEG_SHARE, jgj3.SHORT_LEGS.as_advice()),
        ):
            yield at_most(code, groups.short_share, most, clause, Message("finding.short_leg_share")), groups.is_short
    longest_m = groups.longest_leg_m.round(3)  # to the millimetre
    too_long = longest_m > jgj3.LONGEST_WALL_M
    check = at_most(CheckCode.WALL_LENGTH, longest_m.max(), jgj3.LONGEST_WALL_M, jgj3.WALL_LENGTH, unit="m")
    if too_long.any():
        check = replace(check, detail=Message("finding.in_groups", some=int(too_long.sum()), every=len(too_long)))
    yield check, too_long
