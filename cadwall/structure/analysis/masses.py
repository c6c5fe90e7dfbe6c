"""What the floors, beams and walls weigh under the representative gravity load."""

from collections.abc import Sequence

import numpy as np

from cadwall.building.assumptions import ASSUMED_SLAB_MM
from cadwall.geometry.labels import totals
from cadwall.geometry.vectors import Floats
from cadwall.structure.analysis.mesh import Mesh
from cadwall.structure.analysis.springs import StoreySection
from cadwall.structure.codes import gb50009, gb50011

GRAVITY_M_S2 = 9.81


def floor_masses(mesh: Mesh, sections: Sequence[StoreySection]) -> Floats:
    """(storeys, 3, 3): each floor with its beams, and half of the walls above and below it."""
    floor, strips, pieces = mesh.floor, mesh.strips, mesh.pieces
    slab = _lumped(floor.points_m, _cells_kn(mesh))
    floors, walls = {}, {}
    for section in set(sections):
        wall_kn = gb50009.CONCRETE_KN_M3 * strips.width_m * strips.thickness_in(section.thickness_mm) * section.height_m
        walls[section] = _spread(mesh.points_m[strips.nodes], wall_kn)
        floors[section] = slab + _spread(mesh.points_m[pieces.nodes], _beam_kn(mesh, section.thickness_mm))
    weights = np.array([floors[section] + walls[section] / 2 for section in sections])
    weights[:-1] += np.array([walls[section] / 2 for section in sections])[1:]
    return weights / GRAVITY_M_S2


def floor_loads_kn(mesh: Mesh) -> Floats:
    """(nodes,) from one floor and its beams."""
    beams_kn = totals(np.repeat(_beam_kn(mesh, 0.0) / 2, 2), mesh.pieces.nodes.ravel(), len(mesh.points_m))
    return mesh.bearing @ _cells_kn(mesh) + beams_kn


def _cells_kn(mesh: Mesh) -> Floats:
    load_kpa = mesh.dead_load_kpa + gb50011.LIVE_LOAD_SHARE * gb50009.LIVE_LOAD_KPA
    return load_kpa * mesh.floor.area_m2 / len(load_kpa)


def _beam_kn(mesh: Mesh, least_mm: float) -> Floats:
    pieces = mesh.pieces
    return (
        gb50009.CONCRETE_KN_M3 * pieces.length_m * pieces.width_in(least_mm) * (pieces.depth_m - ASSUMED_SLAB_MM / 1000)
    )


def _spread(lines_m: Floats, weights: Floats) -> Floats:
    # Two Gauss points give a line's polar moment exactly.
    middle, reach = lines_m.mean(axis=1), (lines_m[:, 1] - lines_m[:, 0]) / np.sqrt(12)
    return _lumped(np.concatenate([middle - reach, middle + reach]), np.tile(weights / 2, 2))


def _lumped(points_m: Floats, weights: Floats) -> Floats:
    total, (x, y), polar = weights.sum(), weights @ points_m, weights @ np.sum(points_m**2, axis=1)
    return np.array([[total, 0, -y], [0, total, x], [-y, x, polar]])
