"""The frequent earthquake along one direction, by the response spectrum (GB 50011 5.2)."""

from dataclasses import dataclass

import numpy as np

from cadwall.building.assumptions import Assumptions
from cadwall.geometry.labels import floor_motion
from cadwall.geometry.vectors import Floats, left_of
from cadwall.structure.analysis.modes import Building
from cadwall.structure.codes import gb50011 as codes


@dataclass(frozen=True, eq=False)
class Shaking:
    """A *side* is the outermost wall to the right or to the left of the direction."""

    drifts: Floats  # (storeys, sides) without accidental eccentricity, and before any scaling
    shear_ratios: Floats  # (storeys,) shear over the weight above
    least_shear_ratio: float
    torsion_ratios: Floats  # (storeys, sides) with the mass moved towards that side

    @property
    def scale(self) -> float:
        """What brings every storey up to the least shear (GB 50011 5.2.5)."""
        return max(1.0, self.least_shear_ratio / float(self.shear_ratios.min()))


def shake(
    building: Building, direction: Floats, sides_m: Floats, breadth_m: float, intensity: float, assumptions: Assumptions
) -> Shaking:
    """`breadth_m` is the floor's size across the direction."""
    periods_s = codes.PERIOD_REDUCTION * building.periods_s
    characteristic_s = codes.CHARACTERISTIC_PERIOD_S[assumptions.site_class][assumptions.design_group]
    alpha = codes.spectrum(periods_s, codes.ALPHA_MAX[intensity], characteristic_s)
    participation = building.participation(direction)
    acceleration = alpha * codes.GRAVITY_M_S2 * participation
    correlation = codes.correlation(building.periods_s)

    at_sides = floor_motion(sides_m, direction)
    movements = at_sides @ building.shapes * acceleration * (building.periods_s / (2 * np.pi)) ** 2
    shears_kn = codes.combine(_from_top(direction @ building.inertia[:, :2] * acceleration), correlation)

    # JGJ 3 3.4.5: the "specified horizontal forces", with accidental eccentricity each way.
    forces_kn = np.abs(np.diff(shears_kn, append=0.0))
    torsion_ratios = []
    for sign in (-1, 1):
        shift_m = sign * codes.ACCIDENTAL_ECCENTRICITY * breadth_m * left_of(direction)
        sway_m = building.sway(forces_kn, building.mass_centres_m + shift_m, direction) @ at_sides.T
        torsion_ratios += [_over_mean(sway_m), _over_mean(building.drifts(sway_m))]

    return Shaking(
        codes.combine(building.drifts(movements), correlation),
        shears_kn / _from_top(building.weights_kn),
        codes.least_shear_ratio(intensity, float(building.periods_s[np.argmax(participation**2)])),
        np.max(torsion_ratios, axis=0),
    )


def _from_top(values: Floats) -> Floats:
    return np.cumsum(values[::-1], axis=0)[::-1]


def _over_mean(movements: Floats) -> Floats:
    """Where one side moves backwards the ratio has no bound, so it stops at 10."""
    return movements / np.maximum(movements.mean(axis=1), np.abs(movements).max(axis=1) / 10)[:, None]
