"""The shape and the axial load of each connected group of walls, in a zone of storeys."""

from dataclasses import dataclass

import numpy as np

from cadwall.building.layout import Zone
from cadwall.geometry.labels import largest, smallest, totals
from cadwall.geometry.vectors import Flags, Floats
from cadwall.structure.analysis.response import Brief
from cadwall.structure.codes import gb50011 as codes
from cadwall.structure.framing.members import Members, Strips, wall_directions

_LONGEST_NIB_M = 0.503
_NOISE = 1e-4  # lengths in steps of 50 mm land exactly on the code's ratios


@dataclass(frozen=True, eq=False)
class Groups:
    """(groups,) arrays."""

    area_m2: Floats
    thinnest_mm: Floats
    longest_leg_m: Floats
    is_straight: Flags  # one leg, with no flange
    is_short_leg: Flags
    is_column: Flags

    @property
    def short_leg_share(self) -> float:
        """Columns count too: they are no better."""
        return float(self.area_m2 @ (self.is_short_leg | self.is_column) / self.area_m2.sum())


def groups_at(members: Members, least_mm: float) -> Groups:
    strips = members.strips
    thickness_m, count = strips.thickness_in(least_mm), strips.groups
    leg_m = _leg_lengths_m(members, thickness_m)
    longest_m = largest(leg_m, strips.group, count)
    # JGJ 3 7.2.15: a shorter leg is no flange.
    is_leg = leg_m + _NOISE > np.minimum(3 * np.maximum(strips.thickness_m, 0.2), longest_m[strips.group])
    legs = np.unique(strips.leg[is_leg], return_index=True)[1]
    is_wall = ~nibs(strips)
    slenderness = largest(leg_m / thickness_m, strips.group, count) - _NOISE
    is_thin = largest(thickness_m, strips.group, count) < 0.3 + _NOISE
    return Groups(
        totals(strips.width_m * thickness_m, strips.group),
        1000 * smallest(thickness_m[is_wall], strips.group[is_wall], count),
        longest_m,
        np.bincount(strips.group[is_leg][legs], minlength=count) == 1,
        is_thin & (slenderness > 4) & (slenderness <= 8),  # JGJ 3 7.1.8
        slenderness <= 4,  # JGJ 3 7.1.7
    )


def nibs(strips: Strips) -> Flags:
    """(strips,) stubs on a larger wall, such as door jambs, which need not have a wall's least thickness."""
    _, stretch = np.unique(strips.leg + 1j * strips.thickness_m, return_inverse=True)
    stretch_m = totals(strips.width_m, stretch)[stretch]
    return stretch_m + _NOISE < np.minimum(
        _LONGEST_NIB_M, largest(stretch_m, strips.group, strips.groups)[strips.group]
    )


def _leg_lengths_m(members: Members, thickness_m: Floats) -> Floats:
    """(strips,) of the leg that each belongs to, out to the far faces of the walls at its ends."""
    strips, count = members.strips, len(members.points_m)
    nodes = strips.nodes.ravel()
    beyond_m = (
        np.where(np.bincount(nodes, minlength=count) > 1, largest(np.repeat(thickness_m, 2), nodes, count), 0) / 2
    )
    return totals(strips.width_m, strips.leg)[strips.leg] + beyond_m[strips.leg_ends].sum(axis=1)


def axial_ratios(groups: Groups, force_kn: Floats, concrete_grade: int) -> Floats:
    """Under the representative gravity load, factored (JGJ 3 7.2.13)."""
    return codes.GRAVITY_LOAD_FACTOR * force_kn / (codes.STRENGTH_KPA[concrete_grade] * groups.area_m2)


def axial_limits(groups: Groups, brief: Brief) -> Floats:
    ordinary, short_leg = codes.axial_limits(brief.grade, brief.conditions.intensity)
    if not brief.tall or brief.grade == 4:
        return np.full(len(groups.area_m2), ordinary)
    return np.where(groups.is_short_leg, short_leg - 0.1 * groups.is_straight, ordinary)


def zone_load_kn(groups: Groups, floor_kn: Floats, zone: Zone, brief: Brief) -> Floats:
    """What a zone's floors and walls add to each group."""
    heights_m = brief.heights_m[zone.first_storey - 1 : zone.last_storey]
    return floor_kn * len(heights_m) + codes.CONCRETE_KN_M3 * groups.area_m2 * heights_m.sum()


def least_thicknesses_mm(groups: Groups, zone: Zone, brief: Brief) -> Floats:
    strengthened = _is_strengthened(zone, brief)
    flanged_mm, straight_mm = codes.least_thickness_mm(brief.grade, brief.tall, strengthened)
    short_leg_mm = (200.0 if strengthened else 180.0) * (groups.is_short_leg & brief.tall)  # JGJ 3 7.2.2
    return np.maximum(np.where(groups.is_straight, straight_mm, flanged_mm), short_leg_mm)


def advised_thicknesses_mm(groups: Groups, zone: Zone, brief: Brief) -> Floats:
    flanged, straight = codes.storey_over_thickness(brief.grade, _is_strengthened(zone, brief))
    storey_mm = 1000 * brief.heights_m[zone.first_storey - 1 : zone.last_storey].max()
    return np.round(storey_mm / np.where(groups.is_straight, straight, flanged))


def _is_strengthened(zone: Zone, brief: Brief) -> bool:
    return zone.first_storey <= codes.strengthened_storeys(brief.heights_m)


def weaker_direction_share(members: Members) -> float:
    """Of the walls' section, how much acts in the direction that has least: 0 to 0.5."""
    strips = members.strips
    if not strips.groups:
        return 0.0
    along, area_m2 = wall_directions(members), strips.width_m * strips.thickness_m
    return max(0.0, float(np.linalg.eigvalsh(along.T * area_m2 @ along)[0] / area_m2.sum()))
