"""JGJ 3-2010, concrete structures of tall buildings, for shear-wall housing."""

import numpy as np

from cadwall.building.building import Building
from cadwall.building.conditions import Conditions
from cadwall.geometry.tolerances import exclusive
from cadwall.geometry.vectors import Floats
from cadwall.structure.codes import gb50011
from cadwall.structure.codes.clause import Clause

WIND_SHAPE_FACTOR = 1.3  # 4.2.3: 0.8 windward and 0.5 leeward
ACCIDENTAL_ECCENTRICITY = 0.05  # 4.3.3, of the floor's width
PERIOD_REDUCTION = 0.9  # 4.3.17: partitions stiffen the building
SLAB_STIFFENING = (1.0, 1.5, 2.0)  # 5.2.2, by the number of sides on which a beam has slab
BEAM_TORSION_FACTOR = 0.4  # 5.2.4
TORSIONAL_MODE_SHARE = 0.5  # 3.4.5: a mode with more of its energy in turning is torsional
ADVISED_TORSION_RATIO = 1.2  # 3.4.5
LEAST_STIFFNESS_WEIGHT_RATIO = 1.4  # 5.4.4
LONGEST_WALL_M = 8.0  # 7.1.2
COUPLING_SPAN_OVER_DEPTH = 5.0  # 7.1.3: a coupling beam is below it
COLUMN_LENGTH_OVER_THICKNESS = 4.0  # 7.1.7: a column is at most this
SHORT_LEG_LENGTH_OVER_THICKNESS = 8.0  # 7.1.8: a short-leg wall is at most this, and at most as thick as the next
SHORT_LEG_THICKNESS_M = 0.3
ADVISED_SHORT_LEG_SHARE = 0.5  # 7.1.8, of the overturning moment
FLANGE_LENGTH_OVER_THICKNESS = 3.0  # 7.2.15: a shorter leg is no flange

# Tables 3.3.1-2 and 3.3.2, by intensity. Intensity 9 has no class B.
CLASS_B_HEIGHT_M = {6.0: 170.0, 7.0: 150.0, 7.5: 150.0, 8.0: 130.0, 8.5: 110.0, 9.0: 60.0}
MOST_HEIGHT_OVER_WIDTH = {6.0: 6.0, 7.0: 6.0, 7.5: 6.0, 8.0: 5.0, 8.5: 5.0, 9.0: 4.0}

HEIGHT = Clause.shall("JGJ 3 3.3.1")
HEIGHT_OVER_WIDTH = Clause.should("JGJ 3 3.3.2")
TORSION = Clause.shall("JGJ 3 3.4.5")
DRIFT = Clause.should("JGJ 3 3.7.3", decisive=True)
STIFFNESS_WEIGHT = Clause.shall("JGJ 3 5.4.4")
WALLS_BOTH_WAYS = Clause.shall("JGJ 3 7.1.1")
WALL_LENGTH = Clause.should("JGJ 3 7.1.2")
SHORT_LEGS = Clause.shall("JGJ 3 7.1.8")
THICKNESS = Clause.shall("JGJ 3 7.2.1")
AXIAL_RATIO = Clause.should("JGJ 3 7.2.13", decisive=True)


def is_tall(building: Building) -> bool:
    """Whether this standard governs (1.0.2)."""
    return len(building.storeys) >= 10 or building.conditions.height_m > 28


def is_class_b(conditions: Conditions) -> bool:
    """Above the class A height (3.3.1)."""
    return conditions.height_m > gb50011.CLASS_A_HEIGHT_M[conditions.intensity]


def seismic_grade(conditions: Conditions, site_class: str) -> int:
    """Of the walls, 1 being the strictest: Table 3.9.4 for class B, and otherwise as in GB 50011."""
    if is_class_b(conditions):
        return 2 if gb50011.detailing_intensity(conditions, site_class) == 6 else 1
    return gb50011.seismic_grade(conditions, site_class)


def most_torsion_ratio(drifts: Floats, conditions: Conditions) -> Floats:
    """For storeys of these drifts (3.4.5). By its note, one that drifts little may twist more."""
    is_stiff = drifts <= 0.4 * most_drift(conditions.height_m)
    return np.where(is_stiff, 1.6, 1.4 if is_class_b(conditions) else 1.5)


def most_period_ratio(conditions: Conditions) -> float:
    """The first torsional period over the first translational one (3.4.5)."""
    return 0.85 if is_class_b(conditions) else 0.9


def most_drift(height_m: float) -> float:
    """3.7.3. Up to 150 m it is that of GB 50011 Table 5.5.1."""
    return float(np.interp(height_m, (150, 250), (1 / 1000, 1 / 500)))


def coupling_stiffness_factor(intensity: float) -> float:
    """The share of its stiffness that a coupling beam keeps in an earthquake (5.2.1)."""
    return 0.7 if intensity < 8 else 0.5


def stiffness_weight_ratio(height_m: float, roof_sway_m: float, dead_kn: float, live_kn: float) -> float:
    """5.4.1: EJd / (H² ΣG). The sway is under an inverted triangle of load that is 1 kN/m at the roof."""
    equivalent_stiffness = 11 * height_m**4 / (120 * roof_sway_m)
    return equivalent_stiffness / (height_m**2 * (1.2 * dead_kn + 1.4 * live_kn))


def second_order_factor(stiffness_weight_ratio: float) -> float:
    """On displacements (5.4.3), where 5.4.1 does not let gravity's effect be ignored."""
    if stiffness_weight_ratio >= 2.7:
        return 1.0
    return 1 / (1 - 0.14 / max(stiffness_weight_ratio, LEAST_STIFFNESS_WEIGHT_RATIO))


def strengthened_storeys(heights_m: Floats) -> int:
    """The bottom strengthened zone: two storeys or a tenth of the height (7.1.4)."""
    tenth = int(np.searchsorted(1000 * np.cumsum(heights_m), exclusive(1000 * heights_m.sum() / 10))) + 1
    return min(len(heights_m), max(2, tenth))


def least_thickness_mm(grade: int, strengthened: bool) -> tuple[float, float]:
    """Of a flanged wall and of an isolated straight one (7.2.1)."""
    if grade <= 2:
        return (200.0, 220.0) if strengthened else (160.0, 180.0)
    return (160.0, 180.0) if strengthened else (160.0, 160.0)


def least_short_leg_thickness_mm(strengthened: bool) -> float:
    """7.2.2."""
    return 200.0 if strengthened else 180.0


def most_short_leg_axial_ratio(grade: int, intensity: float) -> tuple[float, float]:
    """Of a flanged short-leg wall of grade 1 to 3, and of a straight one (7.2.2)."""
    flanged = min({1: 0.45, 2: 0.5, 3: 0.55}[grade], gb50011.most_axial_ratio(grade, intensity))
    return flanged, flanged - 0.1
