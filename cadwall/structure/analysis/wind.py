"""Along-wind load on a building of rectangular plan (GB 50009-2012 chapter 8)."""

import math
from typing import NamedTuple

import numpy as np

from cadwall.building.assumptions import Assumptions
from cadwall.geometry.vectors import Floats
from cadwall.structure.codes.gb50011 import DAMPING

_SHAPE_FACTOR = 1.3  # 0.8 windward and 0.5 leeward
_PEAK_FACTOR = 2.5


class _Terrain(NamedTuple):
    # Table 8.2.1 is at_10_m (z / 10) ** exponent, held level below lowest_m.
    at_10_m: float
    exponent: float
    lowest_m: float
    turbulence: float  # I10, 8.4.3
    k_w: float  # 8.4.4
    k: float  # 8.4.5
    a_1: float


_TERRAINS = {
    "A": _Terrain(1.284, 0.24, 5, 0.12, 1.28, 0.944, 0.155),
    "B": _Terrain(1.000, 0.30, 10, 0.14, 1.00, 0.670, 0.187),
    "C": _Terrain(0.544, 0.44, 15, 0.23, 0.54, 0.295, 0.261),
    "D": _Terrain(0.262, 0.60, 30, 0.39, 0.26, 0.112, 0.346),
}


def height_factor(levels_m: Floats, terrain: str) -> Floats:
    ground = _TERRAINS[terrain]
    return ground.at_10_m * (np.maximum(levels_m, ground.lowest_m) / 10) ** ground.exponent


def wind_forces_kn(
    heights_m: Floats, breadth_m: float, period_s: float, mode_shape: Floats, assumptions: Assumptions
) -> Floats:
    """On each floor. `mode_shape` is the first along the wind, and 1 at the roof.

    Gusts are counted at every height, though 8.4.1 lets low and squat buildings go without.
    """
    ground, pressure_kpa = _TERRAINS[assumptions.terrain], assumptions.wind_pressure_kpa
    height_m = float(heights_m.sum())
    x_1 = max(5.0, 30 / period_s / math.sqrt(ground.k_w * pressure_kpa))
    resonance = math.pi / (6 * DAMPING) * x_1**2 / (1 + x_1**2) ** (4 / 3)
    correlation = _correlation(height_m, 60.0) * _correlation(min(breadth_m, 2 * height_m), 50.0)
    background = ground.k * height_m**ground.a_1 * correlation * mode_shape
    gust = 2 * _PEAK_FACTOR * ground.turbulence * background * math.sqrt(1 + resonance)
    exposed_m = (heights_m + np.append(heights_m[1:], 0.0)) / 2
    factor = height_factor(np.cumsum(heights_m), assumptions.terrain) + gust  # βz μz
    return _SHAPE_FACTOR * pressure_kpa * factor * breadth_m * exposed_m


def _correlation(size_m: float, scale_m: float) -> float:
    """8.4.6."""
    return 10 * math.sqrt(size_m + scale_m * math.expm1(-size_m / scale_m)) / size_m
