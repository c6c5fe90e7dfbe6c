"""The building as floors that are rigid in their plane: their masses, flexibility and modes. Units: kN, t, m, s."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import block_diag, eigh

from cadwall.geometry.labels import floor_motion, totals
from cadwall.geometry.vectors import Floats, left_of
from cadwall.structure.analysis.springs import Section
from cadwall.structure.codes import gb50011 as codes
from cadwall.structure.framing.members import Members

_SLAB_M = 0.12  # of a beam's depth, which the floor load already counts
_MOST_MODES = 36


@dataclass(frozen=True, eq=False)
class Building:
    """Vectors run over the floors upwards, and hold x, y and twist about the floor's centre."""

    heights_m: Floats  # (storeys,)
    masses: Floats  # (storeys, 3, 3)
    flexibility: Floats  # (3 storeys, 3 storeys)
    periods_s: Floats  # (modes,) longest first
    shapes: Floats  # (storeys, 3, modes), of unit modal mass

    @property
    def levels_m(self) -> Floats:
        return np.cumsum(self.heights_m)

    @property
    def weights_kn(self) -> Floats:
        return self.masses[:, 0, 0] * codes.GRAVITY_M_S2

    @property
    def mass_centres_m(self) -> Floats:
        return np.column_stack([self.masses[:, 1, 2], -self.masses[:, 0, 2]]) / self.masses[:, :1, 0]

    @property
    def inertia(self) -> Floats:
        """(storeys, 3, modes)"""
        return self.masses @ self.shapes

    @property
    def torsion_shares(self) -> Floats:
        """(modes,) of the kinetic energy, in turning about the floors' centres of mass."""
        return 1 - np.sum(self.inertia[:, :2] ** 2 / self.masses[:, :1, :1], axis=(0, 1))

    def participation(self, direction: Floats) -> Floats:
        """(modes,) whose squares are the effective masses."""
        return direction @ self.inertia[:, :2].sum(axis=0)

    def sway(self, forces_kn: Floats, points_m: Floats, direction: Floats) -> Floats:
        """(storeys, 3) under a force on each floor."""
        loads = forces_kn[:, None] * floor_motion(np.broadcast_to(points_m, (len(forces_kn), 2)), direction)
        return (self.flexibility @ loads.ravel()).reshape(-1, 3)

    def drifts(self, movements: Floats) -> Floats:
        """Of (storeys, ...) movements: each storey's, over its height."""
        return (np.diff(movements, axis=0, prepend=0.0).T / self.heights_m).T


def assemble(heights_m: Floats, masses: Floats, flexibility: Floats) -> Building:
    root = block_diag(*np.linalg.cholesky(masses))
    values, vectors = eigh(root.T @ flexibility @ root, driver="evd")
    values, vectors = values[::-1][:_MOST_MODES], vectors[:, ::-1][:, :_MOST_MODES]
    shapes = flexibility @ root @ vectors / values
    return Building(heights_m, masses, flexibility, 2 * np.pi * np.sqrt(values), shapes.reshape(len(masses), 3, -1))


def floor_masses(members: Members, sections: Sequence[Section], floor_load_kpa: float) -> Floats:
    """(storeys, 3, 3): each floor with its beams, and half of the walls above and below it."""
    floor, strips, pieces = members.floor, members.strips, members.pieces
    cells_m = (floor.cells - floor.centre) / 1000
    cell_kn = representative_load_kpa(floor_load_kpa) * floor.loaded_area_m2 / len(cells_m)
    slab = _lumped(cells_m, np.full(len(cells_m), cell_kn))
    floors, walls = {}, {}
    for section in set(sections):
        wall_kn = codes.CONCRETE_KN_M3 * strips.width_m * strips.thickness_in(section.thickness_mm) * section.height_m
        walls[section] = _spread(members.points_m[strips.nodes], wall_kn)
        floors[section] = slab + _spread(members.points_m[pieces.nodes], _beam_kn(members, section.thickness_mm))
    weights = np.array([floors[section] + walls[section] / 2 for section in sections])
    weights[:-1] += np.array([walls[section] / 2 for section in sections])[1:]
    return weights / codes.GRAVITY_M_S2


def floor_loads_kn(members: Members, floor_load_kpa: float) -> Floats:
    """(nodes,) from one floor and its beams."""
    beams_kn = totals(np.repeat(_beam_kn(members, 0.0) / 2, 2), members.pieces.nodes.ravel(), len(members.points_m))
    return members.tributary_m2 * representative_load_kpa(floor_load_kpa) + beams_kn


def representative_load_kpa(floor_load_kpa: float) -> float:
    return floor_load_kpa + codes.LIVE_LOAD_SHARE * codes.LIVE_LOAD_KPA


def sides(points_m: Floats, direction: Floats) -> Floats:
    """(2, 2): the points furthest to the right and to the left of a direction."""
    offsets = points_m @ left_of(direction)
    return points_m[[offsets.argmin(), offsets.argmax()]]


def _beam_kn(members: Members, least_mm: float) -> Floats:
    pieces = members.pieces
    return codes.CONCRETE_KN_M3 * pieces.length_m * pieces.width_in(least_mm) * (pieces.depth_m - _SLAB_M)


def _spread(lines_m: Floats, weights: Floats) -> Floats:
    # Two Gauss points give a line's polar moment exactly.
    middle, reach = lines_m.mean(axis=1), (lines_m[:, 1] - lines_m[:, 0]) / np.sqrt(12)
    return _lumped(np.concatenate([middle - reach, middle + reach]), np.tile(weights / 2, 2))


def _lumped(points_m: Floats, weights: Floats) -> Floats:
    total, (x, y), polar = weights.sum(), weights @ points_m, weights @ np.sum(points_m**2, axis=1)
    return np.array([[total, 0, -y], [0, total, x], [-y, x, polar]])
