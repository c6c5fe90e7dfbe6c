"""What the floors, beams and walls weigh under the representative gravity load."""

from collections.abc import Sequence

import numpy as np

from cadwall.geometry.labels import totals
from cadwall.geometry.vectors import Floats
from cadwall.structure.analysis.mesh import Mesh
from cadwall.structure.analysis.springs import StoreySection
from cadwall.structure.codes import gb50009, gb50011

GRAVITY_M_S2 = 9.81
_SLAB_M = 0.12  # of a beam's depth, which the floor load already counts


def floor_masses(mesh: Mesh, sections: Sequence[StoreySection], floor_load_kpa: float) -> Floats:
    """(storeys, 3, 3): each floor with its beams, and half of the walls above and below it."""
    floor, strips, pieces = mesh.floor, mesh.strips, mesh.pieces
    cell_kn = representative_load_kpa(floor_load_kpa) * floor.area_m2 / len(floor.points_m)
    slab = _lumped(floor.points_m, np.full(len(floor.points_m), cell_kn))
    floors, walls = {}, {}
    for section in set(sections):
        wall_kn = gb50009.CONCRETE_KN_M3 * strips.width_m * strips.thickness_in(section.thickness_mm) * section.height_m
        walls[section] = _spread(mesh.points_m[strips.nodes], wall_kn)
        floors[section] = slab + _spread(mesh.points_m[pieces.nodes], _beam_kn(mesh, section.thickness_mm))
    weights = np.array([floors[section] + walls[section] / 2 for section in sections])
    weights[:-1] += np.array([walls[section] / 2 for section in sections])[1:]
    return weights / GRAVITY_M_S2


def floor_loads_kn(mesh: Mesh, floor_load_kpa: float) -> Floats:
    """(nodes,) from one floor and its beams."""
    beams_kn = totals(np.repeat(_beam_kn(mesh, 0.0) / 2, 2), mesh.pieces.nodes.ravel(), len(mesh.points_m))
    return mesh.tributary_m2 * representative_load_kpa(floor_load_kpa) + beams_kn


def representative_load_kpa(floor_load_kpa: float) -> float:
    return floor_load_kpa + gb50011.LIVE_LOAD_SHARE * gb50009.LIVE_LOAD_KPA


def _beam_kn(mesh: Mesh, least_mm: float) -> Floats:
    pieces = mesh.pieces
    return gb50009.CONCRETE_KN_M3 * pieces.length_m * pieces.width_in(least_mm) * (pieces.depth_m - _SLAB_M)


def _spread(lines_m: Floats, weights: Floats) -> Floats:
    # Two Gauss points give a line's polar moment exactly.
    middle, reach = lines_m.mean(axis=1), (lines_m[:, 1] - lines_m[:, 0]) / np.sqrt(12)
    return _lumped(np.concatenate([middle - reach, middle + reach]), np.tile(weights / 2, 2))


def _lumped(points_m: Floats, weights: Floats) -> Floats:
    total, (x, y), polar = weights.sum(), weights @ points_m, weights @ np.sum(points_m**2, axis=1)
    return np.array([[total, 0, -y], [0, total, x], [-y, x, polar]])
