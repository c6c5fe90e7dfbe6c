"""The frequent earthquake along one direction, by the response spectrum (GB 50011 5.2)."""

from dataclasses import dataclass

import numpy as np

from cadwall.building.assumptions import Assumptions
from cadwall.geometry.vectors import Floats, left_of
from cadwall.structure.analysis.masses import GRAVITY_M_S2
from cadwall.structure.analysis.modes import ModalModel
from cadwall.structure.analysis.rigid_floor import floor_motion
from cadwall.structure.codes import gb50011, jgj3

_MOST_TORSION_RATIO = 10  # where one side moves backwards, the ratio has no bound of its own


@dataclass(frozen=True, eq=False)
class SeismicResponse:
    """A *side* is the outermost wall to the right or to the left of the direction."""

    drifts: Floats  # (storeys, sides) without accidental eccentricity, and before any scaling
    shear_ratios: Floats  # (storeys,) shear over the weight above
    least_shear_ratio: float
    torsion_ratios: Floats  # (storeys, sides) with the mass moved towards that side

    @property
    def scale(self) -> float:
        """What brings every storey up to the least shear (GB 50011 5.2.5)."""
        return max(1.0, self.least_shear_ratio / float(self.shear_ratios.min()))


def seismic_response(
    modes: ModalModel, direction: Floats, sides_m: Floats, breadth_m: float, intensity: float, assumptions: Assumptions
) -> SeismicResponse:
    """`breadth_m` is the floor's size across the direction."""
    characteristic_s = gb50011.CHARACTERISTIC_PERIOD_S[assumptions.site_class][assumptions.design_group]
    alpha = gb50011.spectrum(jgj3.PERIOD_REDUCTION * modes.periods_s, gb50011.ALPHA_MAX[intensity], characteristic_s)
    acceleration = alpha * GRAVITY_M_S2 * modes.participation(direction)
    correlation = gb50011.correlation(modes.periods_s)

    at_sides = floor_motion(sides_m, direction)
    movements = at_sides @ modes.shapes * acceleration * (modes.periods_s / (2 * np.pi)) ** 2
    shears_kn = gb50011.combine(_from_top(direction @ modes.inertia[:, :2] * acceleration), correlation)

    # JGJ 3 3.4.5: the "specified horizontal forces", with accidental eccentricity each way.
    forces_kn = np.abs(np.diff(shears_kn, append=0.0))
    torsion_ratios = []
    for sign in (-1, 1):
        shift_m = sign * jgj3.ACCIDENTAL_ECCENTRICITY * breadth_m * left_of(direction)
        sway_m = modes.sway(forces_kn, modes.mass_centres_m + shift_m, direction) @ at_sides.T
        torsion_ratios += [_over_mean(sway_m), _over_mean(modes.drifts(sway_m))]

    return SeismicResponse(
        gb50011.combine(modes.drifts(movements), correlation),
        shears_kn / _from_top(modes.weights_kn),
        gb50011.least_shear_ratio(intensity, modes.main_period_s(direction)),
        np.max(torsion_ratios, axis=0),
    )


def _from_top(values: Floats) -> Floats:
    return np.cumsum(values[::-1], axis=0)[::-1]


def _over_mean(movements: Floats) -> Floats:
    least_mean = np.abs(movements).max(axis=1) / _MOST_TORSION_RATIO
    return movements / np.maximum(movements.mean(axis=1), least_mean)[:, None]
