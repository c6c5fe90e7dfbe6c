"""One analysis: how a sized structure answers the earthquake and the wind from each direction."""

from dataclasses import dataclass

import numpy as np

from cadwall.building.building import Building
from cadwall.building.layout import Zone
from cadwall.geometry.vectors import Floats, left_of
from cadwall.structure.analysis.masses import floor_masses
from cadwall.structure.analysis.mesh import Mesh
from cadwall.structure.analysis.modes import ModalModel, modal_model
from cadwall.structure.analysis.reduced_model import ReducedModel
from cadwall.structure.analysis.rigid_floor import floor_motion, outermost
from cadwall.structure.analysis.seismic import SeismicResponse, seismic_response
from cadwall.structure.analysis.springs import StoreySection
from cadwall.structure.analysis.wind import tributary_heights_m, wind_forces_kn
from cadwall.structure.codes import gb50009, gb50011, jgj3

_WING_SHARE = 0.1  # of the walls' length, that makes an oblique wing
_ANGLE_TIE_BREAK_DEG = 0.3  # a wing at just the standard's angle is not oblique, however its short walls were rounded


@dataclass(frozen=True, eq=False)
class Loading:
    """The response along one direction. Drifts are (storeys, sides), scaled and amplified as the standards ask."""

    direction: Floats
    sides_m: Floats
    seismic: SeismicResponse
    seismic_drifts: Floats
    wind_drifts: Floats
    stiffness_weight_ratio: float

    @property
    def name(self) -> str:
        degrees = round(float(np.degrees(np.arctan2(self.direction[1], self.direction[0]))))
        return {0: "x", 90: "y"}.get(degrees, f"{degrees}°")


@dataclass(frozen=True, eq=False)
class Response:
    modes: ModalModel
    loadings: tuple[Loading, ...]  # x, y, then the axes of oblique wings


def storey_sections(building: Building, zones: tuple[Zone, ...]) -> list[StoreySection]:
    cracked = jgj3.coupling_stiffness_factor(building.conditions.intensity)
    return [
        StoreySection(height_m, zone.thickness_mm, zone.concrete_grade, cracked)
        for zone in zones
        for height_m in building.heights_in(zone).tolist()
    ]


def respond(model: ReducedModel, building: Building, zones: tuple[Zone, ...]) -> Response:
    mesh, sections = model.mesh, storey_sections(building, zones)
    masses = floor_masses(mesh, sections)
    modes = modal_model(building.heights_m, masses, model.flexibility(sections))
    return Response(modes, tuple(_loading(modes, mesh, direction, building) for direction in _directions(mesh)))


def _directions(mesh: Mesh) -> list[Floats]:
    width_m = mesh.strips.width_m
    # Four times the angle is the same for every wall of one rectangular grid.
    grid = (mesh.wall_directions @ (1, 1j)) ** 4
    off_axes_deg = np.degrees(np.angle(grid)) / 4
    angles = [0.0]
    for way in (1, -1):
        wing = way * off_axes_deg > gb50011.OBLIQUE_DEG + _ANGLE_TIE_BREAK_DEG
        if width_m[wing].sum() > _WING_SHARE * width_m.sum():
            angles.append(float(np.angle(grid[wing] @ width_m[wing])) / 4)
    return [np.array([np.cos(angle + turn), np.sin(angle + turn)]) for angle in angles for turn in (0, np.pi / 2)]


def _loading(modes: ModalModel, mesh: Mesh, direction: Floats, building: Building) -> Loading:
    conditions, assumptions, heights_m = building.conditions, building.assumptions, building.heights_m
    edges_m = outermost(mesh.floor.corners_m, direction)
    breadth_m = float((edges_m[1] - edges_m[0]) @ left_of(direction))
    sides_m = outermost(mesh.points_m[mesh.strips.nodes.ravel()], direction)
    seismic = seismic_response(modes, direction, sides_m, breadth_m, conditions.intensity, assumptions)

    triangle_kn = modes.levels_m / conditions.height_m * tributary_heights_m(heights_m)
    centres_m = modes.mass_centres_m
    sway_m = np.sum(modes.sway(triangle_kn, centres_m, direction) * floor_motion(centres_m, direction), axis=1)
    live_kn = gb50009.LIVE_LOAD_KPA * mesh.floor.area_m2 * len(heights_m)
    dead_kn = float(modes.weights_kn.sum()) - gb50011.LIVE_LOAD_SHARE * live_kn
    ratio = jgj3.stiffness_weight_ratio(conditions.height_m, float(sway_m[-1]), dead_kn, live_kn)
    second_order = jgj3.second_order_factor(ratio)

    wind_kn = wind_forces_kn(heights_m, breadth_m, modes.main_period_s(direction), sway_m / sway_m[-1], assumptions)
    blown_m = modes.sway(wind_kn, edges_m.mean(axis=0), direction) @ floor_motion(sides_m, direction).T
    seismic_drifts, wind_drifts = seismic.drifts * seismic.scale, np.abs(modes.drifts(blown_m))
    return Loading(direction, sides_m, seismic, seismic_drifts * second_order, wind_drifts * second_order, ratio)
