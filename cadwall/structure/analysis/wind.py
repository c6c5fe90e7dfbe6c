"""Along-wind load on a building of rectangular plan."""

import numpy as np

from cadwall.building.assumptions import Assumptions
from cadwall.geometry.vectors import Floats
from cadwall.structure.codes import gb50009, jgj3


def wind_forces_kn(
    heights_m: Floats, breadth_m: float, period_s: float, mode_shape: Floats, assumptions: Assumptions
) -> Floats:
    """On each floor (GB 50009 8.1.1). `mode_shape` is the first along the wind, and 1 at the roof.

    Gusts are counted at every height, though 8.4.1 lets low and squat buildings go without.
    """
    pressure_kpa, terrain = assumptions.wind_pressure_kpa, assumptions.terrain
    gusts = gb50009.gust_share(float(heights_m.sum()), breadth_m, period_s, mode_shape, pressure_kpa, terrain)
    exposure = gb50009.height_factor(np.cumsum(heights_m), terrain) + gusts
    return jgj3.WIND_SHAPE_FACTOR * pressure_kpa * exposure * breadth_m * tributary_heights_m(heights_m)


def tributary_heights_m(heights_m: Floats) -> Floats:
    """Of each floor: half of the storey below it, and half of the one above."""
    return (heights_m + np.append(heights_m[1:], 0.0)) / 2
