"""One analysis: how a sized layout answers the earthquake and the wind from each direction."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from cadwall.building.assumptions import Assumptions
from cadwall.building.conditions import Conditions
from cadwall.building.layout import Zone
from cadwall.geometry.labels import floor_motion
from cadwall.geometry.vectors import Floats, left_of
from cadwall.structure.analysis.modes import Building, assemble, floor_masses, sides
from cadwall.structure.analysis.reduced_model import Stack
from cadwall.structure.analysis.seismic import Shaking, shake
from cadwall.structure.analysis.springs import Section
from cadwall.structure.analysis.wind import wind_forces_kn
from cadwall.structure.codes import gb50011 as codes
from cadwall.structure.framing.members import Members, wall_directions

_OBLIQUE_RAD = np.radians(15.3)  # GB 50011 5.1.1
_OBLIQUE_SHARE = 0.2  # of the walls' length
_SECOND_ORDER_BELOW = 2.7  # JGJ 3 5.4.1
STABLE_STIFFNESS_RATIO = 1.4  # JGJ 3 5.4.4


@dataclass(frozen=True)
class Brief:
    """Everything about the building but its plan."""

    conditions: Conditions
    assumptions: Assumptions

    @cached_property
    def heights_m(self) -> Floats:
        return np.array(self.assumptions.storey_heights_m(self.conditions.height_m))

    @property
    def storeys(self) -> int:
        return len(self.heights_m)

    @property
    def tall(self) -> bool:
        return codes.is_tall(self.conditions, self.storeys)

    @property
    def grade(self) -> int:
        return codes.seismic_grade(self.conditions, self.assumptions.site_class)

    def sections(self, zones: tuple[Zone, ...]) -> list[Section]:
        """One for each storey."""
        heights_m, cracked = self.heights_m.tolist(), codes.cracked_coupling(self.conditions.intensity)
        return [
            Section(height_m, zone.thickness_mm, zone.concrete_grade, cracked)
            for zone in zones
            for height_m in heights_m[zone.first_storey - 1 : zone.last_storey]
        ]


@dataclass(frozen=True, eq=False)
class Loading:
    """The response along one direction. Drifts are (storeys, sides), scaled and amplified as the code asks."""

    direction: Floats
    sides_m: Floats
    shaking: Shaking
    seismic_drifts: Floats
    wind_drifts: Floats
    stiffness_ratio: float

    @property
    def name(self) -> str:
        degrees = round(float(np.degrees(np.arctan2(self.direction[1], self.direction[0]))))
        return {0: "x", 90: "y"}.get(degrees, f"{degrees}°")


@dataclass(frozen=True, eq=False)
class Response:
    building: Building
    loadings: tuple[Loading, ...]  # x, y, then the axes of oblique wings

    @property
    def sway_and_twist_modes(self) -> tuple[int, int]:
        """The first mode that is mainly translation, and the first that is mainly torsion (JGJ 3 3.4.5)."""
        shares = self.building.torsion_shares[:3]
        twist = int(np.argmax(shares > 0.5) if shares.max() > 0.5 else shares.argmax())
        return int(twist == 0), twist

    @property
    def period_ratio(self) -> float:
        sway_s, twist_s = self.building.periods_s[list(self.sway_and_twist_modes)]
        return float(twist_s / sway_s)


def respond(stack: Stack, zones: tuple[Zone, ...], brief: Brief) -> Response:
    members, sections = stack.members, brief.sections(zones)
    masses = floor_masses(members, sections, brief.assumptions.floor_load_kpa)
    building = assemble(brief.heights_m, masses, stack.flexibility(sections))
    return Response(building, tuple(_load(building, members, direction, brief) for direction in _directions(members)))


def _directions(members: Members) -> list[Floats]:
    along, width_m = wall_directions(members), members.strips.width_m
    # Four times the angle is the same for every wall of one rectangular grid.
    grid = (along[:, 0] + 1j * along[:, 1]) ** 4
    angles = [0.0]
    for family in (np.angle(grid) > 0, np.angle(grid) <= 0):
        oblique = family & (np.abs(np.angle(grid)) > 4 * _OBLIQUE_RAD)
        if width_m[oblique].sum() > _OBLIQUE_SHARE / 2 * width_m.sum():
            angles.append(float(np.angle(grid[oblique] @ width_m[oblique])) / 4)
    return [np.array([np.cos(angle + turn), np.sin(angle + turn)]) for angle in angles for turn in (0, np.pi / 2)]


def _load(building: Building, members: Members, direction: Floats, brief: Brief) -> Loading:
    floor, heights_m = members.floor, building.heights_m
    edges_m = sides((shapely.get_coordinates(floor.outline) - floor.centre) / 1000, direction)
    breadth_m = float((edges_m[1] - edges_m[0]) @ left_of(direction))
    sides_m = sides(members.points_m[members.strips.nodes.ravel()], direction)
    shaking = shake(building, direction, sides_m, breadth_m, brief.conditions.intensity, brief.assumptions)

    # JGJ 3 5.4.1: the stiffness of a cantilever whose top moves as far under an inverted triangle of load.
    height_m, centres_m = brief.conditions.height_m, building.mass_centres_m
    exposed_m = (heights_m + np.append(heights_m[1:], 0.0)) / 2
    sway = building.sway(building.levels_m / height_m * exposed_m, centres_m, direction)
    sway_m = np.sum(sway * floor_motion(centres_m, direction), axis=1)
    live_kn = codes.LIVE_LOAD_KPA * floor.loaded_area_m2 * len(heights_m)
    design_kn = 1.2 * (building.weights_kn.sum() - codes.LIVE_LOAD_SHARE * live_kn) + 1.4 * live_kn
    stiffness_ratio = float(11 * height_m**2 / (120 * sway_m[-1]) / design_kn)
    second_order = 1.0
    if stiffness_ratio < _SECOND_ORDER_BELOW:  # JGJ 3 5.4.3
        second_order = 1 / (1 - 0.14 / max(stiffness_ratio, STABLE_STIFFNESS_RATIO))

    period_s = float(building.periods_s[np.argmax(building.participation(direction) ** 2)])
    wind_kn = wind_forces_kn(heights_m, breadth_m, period_s, sway_m / sway_m[-1], brief.assumptions)
    blown_m = building.sway(wind_kn, edges_m.mean(axis=0), direction) @ floor_motion(sides_m, direction).T
    return Loading(
        direction,
        sides_m,
        shaking,
        shaking.drifts * shaking.scale * second_order,
        np.abs(building.drifts(blown_m)) * second_order,
        stiffness_ratio,
    )
