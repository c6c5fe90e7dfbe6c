"""Each limit of the codes as a `Check`. "Shall" limits, drift and the axial ratio decide; the rest are advice."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import shapely

from cadwall.building.layout import Zone
from cadwall.building.scheme import Check
from cadwall.geometry.vectors import Floats, lengths
from cadwall.structure.analysis.response import STABLE_STIFFNESS_RATIO, Brief, Response
from cadwall.structure.checks import wall_groups as walls
from cadwall.structure.checks.wall_groups import Groups
from cadwall.structure.codes import gb50011 as codes
from cadwall.structure.framing.members import Members

STABILITY = "walls in both directions"
SEISMIC_DRIFT = "storey drift, earthquake"
WIND_DRIFT = "storey drift, wind"
TORSION_RATIO = "torsional displacement ratio"
ADVISED_TORSION_RATIO = "torsional displacement ratio, advised"
PERIOD_RATIO = "period ratio"
SHEAR_RATIO = "shear-weight ratio"
STIFFNESS_RATIO = "stiffness-to-weight ratio"
AXIAL_RATIO = "axial compression ratio"
THICKNESS = "wall thickness"
ADVISED_THICKNESS = "wall thickness, advised"
ALL_SHORT_LEGS = "short-leg walls"
MANY_SHORT_LEGS = "short-leg walls, advised"
WALL_LENGTH = "wall length"
HEIGHT = "height"
CLASS_A_HEIGHT = "height, class A"
SLENDERNESS = "height over width"
UNSUPPORTED_FLOOR = "unsupported floor"
UNSUPPORTED_BEAMS = "unsupported beams"

MOST_SHEAR_SCALE = 1.25  # the shear must reach 80% of the least by itself
_LEAST_WEAKER_SHARE = 0.02
_DIGITS = 6

_Role = Literal["shall", "should", "should, decisive"]


@dataclass(frozen=True, eq=False)
class ZoneWalls:
    zone: Zone
    groups: Groups
    axial_ratios: Floats
    axial_limits: Floats


def rounded(value: float) -> float:
    """To digits that the order of the arithmetic cannot change."""
    return float(f"{value:.{_DIGITS}g}")


def at_most(name: str, value: float, limit: float, clause: str, role: _Role, unit: str = "", detail: str = "") -> Check:
    value, limit = rounded(value), rounded(limit)
    wording: Literal["shall", "should"] = "shall" if role == "shall" else "should"
    return Check(name, value, limit, value <= limit, clause, role != "should", wording, "max", unit, detail)


def at_least(
    name: str, value: float, limit: float, clause: str, role: _Role, unit: str = "", detail: str = ""
) -> Check:
    check = at_most(name, value, limit, clause, role, unit, detail)
    return replace(check, passed=rounded(value) >= check.limit, bound="min")


def stability_check(members: Members) -> Check:
    share = walls.weaker_direction_share(members)
    detail = "share of the walls' section in the weaker direction"
    if share < _LEAST_WEAKER_SHARE:
        detail = "the shear walls run in one direction only" if members.strips.groups else "there are no shear walls"
    return at_least(STABILITY, share, _LEAST_WEAKER_SHARE, "JGJ 3 7.1.1", "shall", "", detail)


def height_checks(members: Members, brief: Brief) -> Iterator[Check]:
    height_m, intensity = brief.conditions.height_m, brief.conditions.intensity
    if codes.is_class_b(brief.conditions):
        yield at_most(HEIGHT, height_m, codes.CLASS_B_HEIGHT_M[intensity], "JGJ 3 3.3.1", "shall", "m", "class B")
        yield at_most(CLASS_A_HEIGHT, height_m, codes.CLASS_A_HEIGHT_M[intensity], "GB 50011 6.1.1", "should", "m")
    else:
        yield at_most(HEIGHT, height_m, codes.CLASS_A_HEIGHT_M[intensity], "GB 50011 6.1.1", "shall", "m", "class A")
    if brief.tall and not members.floor.outline.is_empty:
        width_m = lengths(shapely.get_coordinates(shapely.minimum_width(members.floor.outline))[None])[0] / 1000
        yield at_most(SLENDERNESS, height_m / width_m, codes.SLENDERNESS[intensity], "JGJ 3 3.3.2", "should")


def response_checks(response: Response, brief: Brief) -> Iterator[Check]:
    loadings, class_b = response.loadings, codes.is_class_b(brief.conditions)
    tall_only: _Role = "shall" if brief.tall else "should"

    def worst(values: Floats) -> tuple[tuple[int, ...], str]:
        """Of (loadings, storeys, sides) values."""
        index = tuple(map(int, np.unravel_index(values.round(12).argmax(), values.shape)))
        return index, f"along {loadings[index[0]].name}, storey {index[1] + 1}"

    drift_limit = codes.drift_limit(brief.conditions.height_m)
    seismic = np.array([loading.seismic_drifts for loading in loadings])
    wind = np.array([loading.wind_drifts for loading in loadings])
    for name, drifts, clause in ((SEISMIC_DRIFT, seismic, "GB 50011 5.5.1"), (WIND_DRIFT, wind, "JGJ 3 3.7.3")):
        role: _Role = "shall" if name == SEISMIC_DRIFT else "should, decisive"
        yield at_most(name, drifts.max(), drift_limit, clause, role, "1/n", worst(drifts)[1])

    ratios = np.array([loading.shaking.torsion_ratios for loading in loadings])
    limits = torsion_limits(response, brief)
    index, where = worst(ratios / limits)
    yield at_most(TORSION_RATIO, ratios[index], limits[index], "JGJ 3 3.4.5", tall_only, "", where)
    yield at_most(ADVISED_TORSION_RATIO, ratios.max(), 1.2, "JGJ 3 3.4.5", "should", "", worst(ratios)[1])

    sway_s, twist_s = response.building.periods_s[list(response.sway_and_twist_modes)]
    periods = f"torsion {twist_s:.2f} s, translation {sway_s:.2f} s"
    yield at_most(PERIOD_RATIO, response.period_ratio, 0.85 if class_b else 0.9, "JGJ 3 3.4.5", tall_only, "", periods)

    weakest = max(loadings, key=lambda loading: loading.shaking.least_shear_ratio / loading.shaking.shear_ratios.min())
    ratio, scale = float(weakest.shaking.shear_ratios.min()), min(weakest.shaking.scale, MOST_SHEAR_SCALE)
    where = f"along {weakest.name}" + (f", {ratio:.4f} before scaling by {scale:.2f}" if scale > 1 else "")
    yield at_least(SHEAR_RATIO, ratio * scale, weakest.shaking.least_shear_ratio, "GB 50011 5.2.5", "shall", "", where)

    if brief.tall:
        softest = min(loadings, key=lambda loading: loading.stiffness_ratio)
        value, where = softest.stiffness_ratio, f"along {softest.name}"
        yield at_least(STIFFNESS_RATIO, value, STABLE_STIFFNESS_RATIO, "JGJ 3 5.4.4", "shall", "", where)


def torsion_limits(response: Response, brief: Brief) -> Floats:
    """(loadings, storeys, sides): a storey that drifts little may twist more (JGJ 3 3.4.5, note)."""
    drifts = np.array([loading.seismic_drifts for loading in response.loadings])
    is_stiff = drifts.max(axis=2, keepdims=True) <= 0.4 * codes.drift_limit(brief.conditions.height_m)
    return np.broadcast_to(np.where(is_stiff, 1.6, 1.4 if codes.is_class_b(brief.conditions) else 1.5), drifts.shape)


def zone_walls(members: Members, floor_kn: Floats, zones: tuple[Zone, ...], brief: Brief) -> tuple[ZoneWalls, ...]:
    """From the ground up. `floor_kn` is each group's load from one floor."""
    found = []
    force_kn = np.zeros(len(floor_kn))
    for zone in reversed(zones):
        groups = walls.groups_at(members, zone.thickness_mm)
        force_kn = force_kn + walls.zone_load_kn(groups, floor_kn, zone, brief)
        ratios = walls.axial_ratios(groups, force_kn, zone.concrete_grade)
        found.append(ZoneWalls(zone, groups, ratios, walls.axial_limits(groups, brief)))
    return tuple(reversed(found))


def wall_checks(zones: tuple[ZoneWalls, ...], brief: Brief) -> Iterator[Check]:
    def worst(values: list[Floats], limits: list[Floats], sign: int) -> tuple[float, float, str]:
        zone, group = np.unravel_index(np.argmax(sign * np.divide(values, limits)), np.shape(values))
        return values[zone][group], limits[zone][group], f"storey {zones[zone].zone.first_storey}"

    value, limit, where = worst([own.axial_ratios for own in zones], [own.axial_limits for own in zones], 1)
    where += f", seismic grade {brief.grade}"
    role: _Role = "should" if brief.grade == 4 else "should, decisive"
    yield at_most(AXIAL_RATIO, value, limit, "JGJ 3 7.2.13" if brief.tall else "GB 50011 6.4.2", role, "", where)

    thinnest = [own.groups.thinnest_mm.round() for own in zones]
    value, limit, where = worst(
        thinnest, [walls.least_thicknesses_mm(own.groups, own.zone, brief) for own in zones], -1
    )
    yield at_least(THICKNESS, value, limit, "JGJ 3 7.2.1" if brief.tall else "GB 50011 6.4.1", "shall", "mm", where)
    value, limit, where = worst(
        thinnest, [walls.advised_thicknesses_mm(own.groups, own.zone, brief) for own in zones], -1
    )
    yield at_least(ADVISED_THICKNESS, value, limit, "GB 50011 6.4.1", "should", "mm", where)

    drawn = zones[-1].groups
    if brief.tall:
        share = "share of the walls' section, in the top zone"
        yield at_most(ALL_SHORT_LEGS, drawn.short_leg_share, 0.99, "JGJ 3 7.1.8", "shall", "", share)
        yield at_most(MANY_SHORT_LEGS, drawn.short_leg_share, 0.5, "JGJ 3 7.1.8", "should", "", share)
    long = int(np.sum(drawn.longest_leg_m.round(3) > 8))
    where = f"in {long} of {len(drawn.area_m2)} wall groups" if long else ""
    yield at_most(WALL_LENGTH, round(drawn.longest_leg_m.max(), 3), 8.0, "JGJ 3 7.1.2", "should", "m", where)
