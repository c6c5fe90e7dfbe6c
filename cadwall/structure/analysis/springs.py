"""One storey of walls, and the beams that top it, as a set of springs. Units are kN and metres.

A storey's unknowns are its drift (x, y and twist, over its height), then at each node of the floor above it
the vertical movement and the two slopes, then at each wall node a *bulge*: the vertical movement at mid-height
beyond the straight line between floors. Strips that share a node share its movement and its bulge, which is what
makes flanges work. A lone strip is a Timoshenko beam.

Each spring has one strain, linear in the unknowns, and one stiffness. The strains do not depend on the
section, so every storey shares them.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from cadwall.geometry.labels import floor_motion
from cadwall.geometry.vectors import Floats, Indices, directions, dot, left_of, lengths
from cadwall.structure.codes.gb50011 import MODULUS_KPA, SHEAR_MODULUS_RATIO
from cadwall.structure.framing.members import Members

DRIFTS = 3  # the first unknowns of a storey
FRAME_GRADE = 30  # the concrete of slabs and frame beams
BEAM_TORSION_FACTOR = 0.4  # JGJ 3 5.2.4
# A beam of depth d turns the edge of a wall under it like a spring of about 0.19 E t d², as a rigid
# punch does an elastic half-plane. It equals lengthening the beam by 0.44 d at that end.
_JOINT_FACTOR = np.pi / 16
_JOINT_DEPTH_M = 0.5  # where no beam says otherwise

# How a term reads an unknown: at this storey, as the mean of the floors above and below, or as their difference.
_OWN, _MEAN, _RISE = range(3)
_Term = tuple[int, Indices, Floats | float]  # reading, unknowns (elements, n), coefficients that broadcast to them


@dataclass(frozen=True)
class Section:
    """What sets one storey apart from another."""

    height_m: float
    thickness_mm: float  # the least
    concrete_grade: int
    coupling_factor: float = 1.0


@dataclass(frozen=True, eq=False)
class Strains:
    """The terms of every spring's strain."""

    matrix: csr_array  # (springs, unknowns)
    readings: Indices  # of each stored term

    def read(self, own: float, mean: float, rise: float) -> csr_array:
        """The matrix, with a weight for each way of reading the unknowns."""
        terms = self.matrix.data * np.take((own, mean, rise), self.readings)
        return csr_array((terms, self.matrix.indices, self.matrix.indptr), shape=self.matrix.shape)

    @property
    def above(self) -> csr_array:
        """The strains from a storey's own unknowns."""
        return self.read(1.0, 0.5, 1.0)

    @property
    def below(self) -> csr_array:
        """The strains from the unknowns of the storey below."""
        return self.read(0.0, 0.5, -1.0)


def lifts(members: Members) -> Indices:
    """The unknown that is each node's vertical movement."""
    return DRIFTS + 3 * np.arange(len(members.points_m))


def strains(members: Members) -> Strains:
    """The springs come in the order of `stiffnesses`, and the strips' axial springs first."""
    strips, pieces, lift = members.strips, members.pieces, lifts(members)
    slope = lift[:, None] + (1, 2)
    wall_nodes = np.unique(strips.nodes)
    bulges = np.zeros_like(lift)
    bulges[wall_nodes] = DRIFTS + 3 * len(lift) + np.arange(len(wall_nodes))
    bulge = bulges[strips.nodes]
    average, difference = np.array([0.5, 0.5]), np.array([-1.0, 1.0])

    ends, lines = strips.nodes.T, members.points_m[strips.nodes]
    along, tilt = directions(lines), difference / strips.width_m[:, None]
    across, drift = left_of(along), np.tile(np.arange(DRIFTS), (len(lines), 1))
    chords = members.points_m[strips.chords]
    along_leg, leg_tilt = directions(chords), difference / lengths(chords)[:, None]
    springs: list[list[_Term]] = [
        [(_RISE, lift[strips.nodes], average)],
        [(_RISE, lift[strips.nodes], difference)],
        [(_OWN, bulge, average)],
        [(_OWN, bulge, difference)],
        [(_OWN, drift, floor_motion(lines[:, 0], along)), (_MEAN, lift[strips.nodes], tilt), (_OWN, bulge, tilt / 1.5)],
        [(_OWN, bulge, tilt), (_OWN, bulges[strips.chords], -leg_tilt * dot(along, along_leg)[:, None])],
        [(_OWN, slope[ends[0]], -across), (_OWN, slope[ends[1]], across)],
    ]
    # A beam's end turns with the wall's upright edge, which leans by the drift and by the leg's bending.
    leaning: list[_Term] = [
        (_OWN, drift, floor_motion(chords[:, 0], along_leg)),
        (_OWN, bulges[strips.chords], leg_tilt / 1.5),
    ]
    for side, node in enumerate(ends):
        springs += [
            [(_MEAN, slope[node], along_leg), *leaning],
            [(_RISE, slope[node], along_leg), (_RISE, lift[strips.chords], -leg_tilt)],
            [(_RISE, slope[node], across)],
            [(_MEAN, slope[node], across), (_OWN, drift, floor_motion(lines[:, side], across))],
        ]

    start, end = slope[pieces.nodes.T]
    along, tilt = directions(members.points_m[pieces.nodes]), difference / pieces.length_m[:, None]
    springs += [
        [(_OWN, start, -along), (_OWN, end, along)],
        [(_OWN, start, along / 2), (_OWN, end, along / 2), (_OWN, lift[pieces.nodes], -tilt)],
        [(_OWN, start, -left_of(along)), (_OWN, end, left_of(along))],
    ]
    return _assemble(springs, DRIFTS + 3 * len(lift) + len(wall_nodes))


def stiffnesses(members: Members, section: Section) -> Floats:
    """(springs,)"""
    strips, pieces, height = members.strips, members.pieces, section.height_m
    modulus = MODULUS_KPA[section.concrete_grade]
    width, thickness = strips.width_m, strips.thickness_in(section.thickness_mm)
    axial = modulus * thickness * width / height
    springs = [
        axial,
        axial / 12,  # bending in the wall's plane
        axial * 16 / 3,  # the bulge, which lets the moment vary up the storey
        axial * 16 / 3 / 12,
        SHEAR_MODULUS_RATIO * modulus * thickness * width * height,
        # A leg bends between floors as one, so a strip that bulges by itself is sheared. The mean square is 4/45.
        SHEAR_MODULUS_RATIO * modulus * thickness * width * height * 4 / 45,
        # Twisting of the plate, whose slope dies away from each floor: its mean square is a fifth.
        SHEAR_MODULUS_RATIO * modulus * thickness**3 / 3 * height / 5 / width,
    ]
    joint_depth = np.zeros(len(members.points_m))
    np.maximum.at(joint_depth, pieces.nodes, pieces.depth_m[:, None])
    joint_depth[joint_depth == 0] = _JOINT_DEPTH_M
    out_of_plane = modulus * width / 2 * thickness**3 / 12 / height
    for node in strips.nodes.T:
        joint = _JOINT_FACTOR * modulus * thickness * joint_depth[node] ** 2  # half above the floor, half below
        springs += [joint, joint / 4, out_of_plane, 12 * out_of_plane]

    length, width, depth = pieces.length_m, pieces.width_in(section.thickness_mm), pieces.depth_m
    beam_modulus = np.where(pieces.is_coupling, modulus * section.coupling_factor, MODULUS_KPA[FRAME_GRADE])
    bending = beam_modulus * pieces.slab_stiffening * width * depth**3 / 12 / length
    shear = SHEAR_MODULUS_RATIO * beam_modulus * width * depth / 1.2 * length
    torsion = BEAM_TORSION_FACTOR * SHEAR_MODULUS_RATIO * beam_modulus * torsion_constant(width, depth) / length
    return np.concatenate([*springs, bending, 1 / (1 / (12 * bending) + 1 / shear), torsion])


def torsion_constant(width: Floats, depth: Floats) -> Floats:
    """Of a solid rectangle."""
    short, long = np.minimum(width, depth), np.maximum(width, depth)
    return long * short**3 * (1 / 3 - 0.21 * short / long * (1 - (short / long) ** 4 / 12))


def _assemble(springs: list[list[_Term]], unknowns: int) -> Strains:
    tables = [
        np.concatenate([np.broadcast_arrays(factors, columns, reading) for reading, columns, factors in terms], axis=2)
        for terms in springs
    ]
    starts = np.cumsum(np.concatenate([[0], *(np.full(table.shape[1], table.shape[2]) for table in tables)]))
    factors, columns, readings = np.hstack([table.reshape(3, -1) for table in tables])
    matrix = csr_array((factors, columns.astype(np.intp), starts), shape=(len(starts) - 1, unknowns))
    return Strains(matrix, readings.astype(np.intp))
