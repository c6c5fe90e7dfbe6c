"""Figures and formulas of GB 50011-2010, JGJ 3-2010 and GB 50010-2010, for cast-in-place shear-wall housing."""

import numpy as np

from cadwall.building.conditions import Conditions
from cadwall.geometry.vectors import Floats

GRAVITY_M_S2 = 9.81
CONCRETE_KN_M3 = 25.0
SHEAR_MODULUS_RATIO = 0.4  # GB 50010 4.1.5
LIVE_LOAD_KPA = 2.0  # GB 50009 Table 5.1.1
LIVE_LOAD_SHARE = 0.5  # GB 50011 5.1.3
GRAVITY_LOAD_FACTOR = 1.3  # GB 55002 4.3.2
DAMPING = 0.05
PERIOD_REDUCTION = 0.9  # JGJ 3 4.3.17: partitions stiffen the building
ACCIDENTAL_ECCENTRICITY = 0.05  # JGJ 3 4.3.3
LONGEST_PERIOD_S = 6.0  # where the spectrum ends

# GB 50010 Tables 4.1.5 and 4.1.4, by concrete grade.
MODULUS_KPA = {25: 28e6, 30: 30e6, 35: 31.5e6, 40: 32.5e6, 45: 33.5e6, 50: 34.5e6, 55: 35.5e6, 60: 36e6}
STRENGTH_KPA = {25: 11900, 30: 14300, 35: 16700, 40: 19100, 45: 21100, 50: 23100, 55: 25300, 60: 27500}

# GB 50011 Table 5.1.4-1, frequent earthquake, by intensity.
ALPHA_MAX = {6.0: 0.04, 7.0: 0.08, 7.5: 0.12, 8.0: 0.16, 8.5: 0.24, 9.0: 0.32}
# GB 50011 Table 5.1.4-2, by site class and then design group.
CHARACTERISTIC_PERIOD_S = {
    "I0": {1: 0.20, 2: 0.25, 3: 0.30},
    "I1": {1: 0.25, 2: 0.30, 3: 0.35},
    "II": {1: 0.35, 2: 0.40, 3: 0.45},
    "III": {1: 0.45, 2: 0.55, 3: 0.65},
    "IV": {1: 0.65, 2: 0.75, 3: 0.90},
}
# JGJ 3 Tables 3.3.1-1, 3.3.1-2 and 3.3.2, and 7.1.8, by intensity. Intensity 9 has no class B.
CLASS_A_HEIGHT_M = {6.0: 140.0, 7.0: 120.0, 7.5: 120.0, 8.0: 100.0, 8.5: 80.0, 9.0: 60.0}
CLASS_B_HEIGHT_M = {6.0: 170.0, 7.0: 150.0, 7.5: 150.0, 8.0: 130.0, 8.5: 110.0, 9.0: 60.0}
SLENDERNESS = {6.0: 6.0, 7.0: 6.0, 7.5: 6.0, 8.0: 5.0, 8.5: 5.0, 9.0: 4.0}


def spectrum(period_s: Floats, alpha_max: float, characteristic_s: float) -> Floats:
    """The seismic influence coefficient at 5% damping (GB 50011 5.1.5), held level beyond its end."""
    period_s = np.minimum(period_s, LONGEST_PERIOD_S)
    rising = 0.45 + 5.5 * period_s
    curved = (characteristic_s / np.maximum(period_s, characteristic_s)) ** 0.9
    straight = 0.2**0.9 - 0.02 * (period_s - 5 * characteristic_s)
    return alpha_max * np.select([period_s < 0.1, period_s <= 5 * characteristic_s], [rising, curved], straight)


def correlation(periods_s: Floats) -> Floats:
    """(modes, modes): the coefficients of the complete quadratic combination (GB 50011 5.2.3)."""
    ratio = periods_s[None, :] / periods_s[:, None]
    return 8 * DAMPING**2 * (1 + ratio) * ratio**1.5 / ((1 - ratio**2) ** 2 + 4 * DAMPING**2 * ratio * (1 + ratio) ** 2)


def combine(responses: Floats, coefficients: Floats) -> Floats:
    """The complete quadratic combination over the last axis, which runs over the modes."""
    return np.sqrt(np.maximum(np.sum(responses @ coefficients * responses, axis=-1), 0.0))


def is_tall(conditions: Conditions, storeys: int) -> bool:
    """Whether JGJ 3 governs (1.0.2)."""
    return storeys >= 10 or conditions.height_m > 28


def is_class_b(conditions: Conditions) -> bool:
    return conditions.height_m > CLASS_A_HEIGHT_M[conditions.intensity]


def seismic_grade(conditions: Conditions, site_class: str) -> int:
    """Of the walls, 1 being the strictest (GB 50011 Table 6.1.2; JGJ 3 Tables 3.9.3 and 3.9.4)."""
    degree = int(conditions.intensity)
    if conditions.intensity != degree and site_class in ("III", "IV"):  # GB 50011 3.3.3
        degree += 1
    if is_class_b(conditions):
        return 2 if degree == 6 else 1
    band = (conditions.height_m > 24) + (conditions.height_m > 80)
    return {6: (4, 4, 3), 7: (4, 3, 2), 8: (3, 2, 1), 9: (2, 1, 1)}[degree][band]


def cracked_coupling(intensity: float) -> float:
    """The share of its stiffness that a coupling beam keeps in an earthquake (JGJ 3 5.2.1)."""
    return 0.7 if intensity < 8 else 0.5


def drift_limit(height_m: float) -> float:
    """JGJ 3 3.7.3."""
    return float(np.interp(height_m, (150, 250), (1 / 1000, 1 / 500)))


def least_shear_ratio(intensity: float, period_s: float) -> float:
    """GB 50011 Table 5.2.5."""
    return ALPHA_MAX[intensity] * float(np.interp(period_s, (3.5, 5.0), (0.20, 0.15)))


def strengthened_storeys(heights_m: Floats) -> int:
    """The bottom strengthened zone: two storeys or a tenth of the height (JGJ 3 7.1.4)."""
    tenth = int(np.searchsorted(np.cumsum(heights_m), heights_m.sum() / 10 - 1e-6)) + 1
    return min(len(heights_m), max(2, tenth))


def least_thickness_mm(grade: int, tall: bool, strengthened: bool) -> tuple[float, float]:
    """Of a flanged wall and of an isolated straight one (JGJ 3 7.2.1; GB 50011 6.4.1 for low buildings)."""
    if not tall:
        least_mm = {True: (200.0, 160.0), False: (160.0, 140.0)}[strengthened][grade > 2]
        return least_mm, least_mm
    if grade <= 2:
        return (200.0, 220.0) if strengthened else (160.0, 180.0)
    return (160.0, 180.0) if strengthened else (160.0, 160.0)


def storey_over_thickness(grade: int, strengthened: bool) -> tuple[float, float]:
    """The most that is advised for a flanged wall and for a straight one (GB 50011 6.4.1)."""
    return ((25.0, 20.0), (20.0, 16.0), (16.0, 12.0))[strengthened + (grade <= 2)]


def axial_limits(grade: int, intensity: float) -> tuple[float, float]:
    """Of an ordinary wall and a flanged short-leg one (JGJ 3 7.2.13, 7.2.2). For grade 4 the code has none."""
    if grade == 1:
        return (0.4, 0.4) if intensity == 9 else (0.5, 0.45)
    return {2: (0.6, 0.5), 3: (0.6, 0.55), 4: (0.7, 0.7)}[grade]
