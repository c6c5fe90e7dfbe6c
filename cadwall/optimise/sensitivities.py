"""Where more wall would help a failing layout, and where less would.

A little stiffness at a wall pixel changes a response by the product of two movements along that wall: under the
load, and under a load placed where the response is measured (the unit-load theorem). Both are taken at the roof.
"""

import numpy as np

from cadwall.geometry.labels import floor_motion
from cadwall.geometry.vectors import Floats, left_of
from cadwall.structure.analysis.response import STABLE_STIFFNESS_RATIO, Response
from cadwall.structure.assessment import Trial
from cadwall.structure.checks import whole_building as limits
from cadwall.structure.codes import gb50011 as codes
from cadwall.structure.framing.members import wall_directions

_NEARLY = 0.95  # a limit this nearly reached has a say, so that mending another does not break it


def lateral_need(trial: Trial, centres_mm: Floats, along: Floats) -> Floats:
    """(pixels,) positive where wall helps, in proportion to how far each limit is missed."""
    members = trial.scheme.members
    if trial.response is None:
        built = wall_directions(members)
        return 1 - np.mean((along @ built.T) ** 2, axis=1) if len(built) else np.ones(len(along))
    motion = floor_motion((centres_mm - members.floor.centre) / 1000, along)
    need = np.full(len(motion), trial.shortfall(limits.ALL_SHORT_LEGS))  # any longer wall helps with that
    for usage, loaded, measured in _demands(trial, trial.response):
        if usage > _NEARLY:
            effect = np.sum((motion @ loaded) * (motion @ measured), axis=1)
            need += (usage - _NEARLY) * effect / max(np.abs(effect).max(), 1e-30)
    return need


def _demands(trial: Trial, response: Response) -> list[tuple[float, Floats, Floats]]:
    """For each limit: the share of it that is used, and two (3, n) sets of movements of the roof."""
    brief, building = trial.scheme.brief, response.building
    roof = building.flexibility[-3:, -3:]
    drift_limit = codes.drift_limit(brief.conditions.height_m)
    demands = []
    for loading, torsion_limits in zip(response.loadings, limits.torsion_limits(response, brief), strict=True):
        direction, shaking = loading.direction, loading.shaking
        at_sides = floor_motion(loading.sides_m, direction)
        softness = max(
            shaking.scale / limits.MOST_SHEAR_SCALE, brief.tall * STABLE_STIFFNESS_RATIO / loading.stiffness_ratio
        )
        drifts = np.maximum(loading.seismic_drifts, loading.wind_drifts).max(axis=0) / drift_limit
        twists = np.max(shaking.torsion_ratios / torsion_limits, axis=0) * brief.tall
        breadth_m = np.ptp(loading.sides_m @ left_of(direction))
        for side, sign in enumerate((-1, 1)):
            pushed = roof @ at_sides[side, :, None]
            demands.append((max(drifts[side], softness), pushed, pushed))
            shift_m = sign * codes.ACCIDENTAL_ECCENTRICITY * breadth_m * left_of(direction)
            loaded = roof @ floor_motion(building.mass_centres_m[-1:] + shift_m, direction).T
            # The ratio is this side's movement over the middle's.
            ratio = max(float(shaking.torsion_ratios[:, side].max()), 1.0)
            demands.append((twists[side], loaded, roof @ (at_sides[side] - ratio * at_sides.mean(axis=0))[:, None]))
    if brief.tall:
        modes = list(response.sway_and_twist_modes)
        shapes = building.shapes[-1][:, modes] * building.periods_s[modes]
        limit = next(check.limit for check in trial.checks if check.name == limits.PERIOD_RATIO)
        demands.append((response.period_ratio / limit, shapes, shapes * (-1, 1)))
    return demands


def overloads(trial: Trial) -> Floats:
    """(groups,) the share by which each group's section must grow, where a few groups fail or set a zone's size."""
    if not trial.zone_walls:
        return np.zeros(0)
    drawn_m2 = trial.zone_walls[-1].groups.area_m2
    growth = np.zeros(len(drawn_m2))
    for own in trial.zone_walls:
        usage = own.axial_ratios / own.axial_limits
        # What all but the hardest-pressed fifth of the walls could make do with, but no thinner than drawn.
        order = np.argsort(usage)
        common = usage[order][np.searchsorted(np.cumsum(drawn_m2[order]), 0.8 * drawn_m2.sum())]
        target = min(1.0, max(common, float(np.max(drawn_m2.sum() / own.groups.area_m2.sum()))))
        growth = np.maximum(growth, usage / target - 1)
    return np.where(growth > 1e-6, growth, 0.0)
