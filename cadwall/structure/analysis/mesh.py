"""A structure cut to the size of the analysis's elements, in metres from the centre of its floor."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from scipy.spatial import KDTree
from shapely.geometry.base import BaseGeometry

from cadwall.building.structure import Beam, Slab, Structure
from cadwall.geometry.footprint import thicknesses
from cadwall.geometry.labels import totals
from cadwall.geometry.noding import NEARLY_STRAIGHT_SINE, NodedLines
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Flags, Floats, Indices, directions, lengths, steps_to_cover
from cadwall.structure.codes import jgj3

_STRIP_MM = 1200.0
_BEAM_PIECE_MM = 3000.0
_STRAIGHT_CHORD_SHARE = 0.993  # of a leg's length
_LONGEST_CHORD_MM = inclusive(9000)  # a longer leg bends in its plane, and would widen the matrix's band
_CELL_MM = 600.0
_MOST_CELLS = 200  # along one side
_BEARING_NODES = 5  # that share a cell's load; the furthest of them gets almost none
_LEAST_WEIGHT = 1e-3  # so that nodes that are all equally near share alike


@dataclass(frozen=True, eq=False)
class Strips:
    """Upright strips of shear wall. A *leg* is a straight run of them, and a *group* a connected set of legs."""

    nodes: Indices  # (strips, 2)
    width_m: Floats
    thickness_m: Floats  # in the top zone
    pier: Indices  # its place in `Structure.standing_piers`
    leg: Indices
    leg_ends: Indices  # (strips, 2) nodes; a ring has no ends, and gives the strip's own
    chords: Indices  # (strips, 2) the nodes between which the wall turns as one: the ends of a short, straight leg
    group: Indices

    @property
    def groups(self) -> int:
        return int(self.group.max(initial=-1)) + 1

    def thickness_in(self, least_mm: float) -> Floats:
        return np.maximum(self.thickness_m, least_mm / 1000)


@dataclass(frozen=True, eq=False)
class BeamPieces:
    nodes: Indices  # (pieces, 2)
    length_m: Floats
    width_m: Floats  # in the top zone
    depth_m: Floats
    is_coupling: Flags
    slab_stiffening: Floats
    beam: Indices  # its place in `Structure.beams`

    def width_in(self, least_mm: float) -> Floats:
        """A coupling beam is as wide as its walls."""
        return np.maximum(self.width_m, self.is_coupling * least_mm / 1000)


@dataclass(frozen=True, eq=False)
class FloorCells:
    """Points spread evenly over the loaded floor, each standing for an equal share of it."""

    centre_mm: Floats  # in the plan
    points_m: Floats  # (cells, 2)
    area_m2: float
    corners_m: Floats  # (n, 2) of the slabs' outlines


@dataclass(frozen=True, eq=False)
class Mesh:
    points_m: Floats  # (nodes, 2)
    strips: Strips
    pieces: BeamPieces
    floor: FloorCells
    tributary_m2: Floats  # (nodes,)

    @property
    def wall_directions(self) -> Floats:
        """(strips, 2) unit vectors."""
        return directions(self.points_m[self.strips.nodes])

    def to_plan(self, points_m: Floats) -> Floats:
        return 1000 * points_m + self.floor.centre_mm

    def from_plan(self, points_mm: Floats) -> Floats:
        return (points_mm - self.floor.centre_mm) / 1000


def meshed(structure: Structure) -> Mesh:
    piers, beams = structure.standing_piers, structure.beams
    edges = np.array([member.nodes for member in (*piers, *beams)], dtype=np.intp).reshape(-1, 2)
    whole = NodedLines(np.reshape(structure.nodes, (-1, 2)), edges, np.r_[thicknesses(piers), np.zeros(len(beams))])
    cut, member = whole.divided(np.where(whole.is_wall, _STRIP_MM, _BEAM_PIECE_MM))
    floor = _floor_cells(structure.slabs)
    points_m = (cut.points - floor.centre_mm) / 1000
    strips = _strips(cut.only(cut.is_wall), member[cut.is_wall])
    pieces = _beam_pieces(cut.only(~cut.is_wall), beams, member[~cut.is_wall] - len(piers))
    return Mesh(points_m, strips, pieces, floor, _tributary_m2(floor, points_m))


def _strips(walls: NodedLines, pier: Indices) -> Strips:
    _, group = np.unique(walls.parts(), return_inverse=True)
    leg = walls.runs(np.ones(len(walls.points), dtype=bool), NEARLY_STRAIGHT_SINE)
    width_mm, (run_ends, is_open) = lengths(walls.lines), walls.run_ends(leg)
    leg_ends = np.where(is_open[leg, None], run_ends[leg], walls.edges)
    chord_mm = lengths(walls.points[leg_ends])
    turns_as_one = (chord_mm > _STRAIGHT_CHORD_SHARE * totals(width_mm, leg)[leg]) & (chord_mm < _LONGEST_CHORD_MM)
    chords = np.where(turns_as_one[:, None], leg_ends, walls.edges)
    return Strips(walls.edges, width_mm / 1000, walls.thickness_mm / 1000, pier, leg, leg_ends, chords, group)


def _beam_pieces(pieces: NodedLines, beams: Sequence[Beam], beam: Indices) -> BeamPieces:
    return BeamPieces(
        pieces.edges,
        length_m=lengths(pieces.lines) / 1000,
        width_m=np.array([own.width_mm for own in beams])[beam] / 1000,
        depth_m=np.array([own.depth_mm for own in beams])[beam] / 1000,
        is_coupling=np.array([own.kind == "coupling" for own in beams], dtype=bool)[beam],
        slab_stiffening=np.array([jgj3.SLAB_STIFFENING[own.slab_flanges] for own in beams])[beam],
        beam=beam,
    )


@lru_cache(maxsize=4)
def _floor_cells(slabs: tuple[Slab, ...]) -> FloorCells:
    loaded = shapely.union_all([slab.loaded for slab in slabs])
    points_mm = np.zeros((1, 2)) if loaded.is_empty else _points_over(loaded)
    centre_mm, corners_mm = points_mm.mean(axis=0), shapely.get_coordinates([slab.outline for slab in slabs])
    return FloorCells(centre_mm, (points_mm - centre_mm) / 1000, loaded.area / 1e6, (corners_mm - centre_mm) / 1000)


def _points_over(area: BaseGeometry) -> Floats:
    low, high = np.reshape(area.bounds, (2, 2))
    counts = np.minimum(steps_to_cover(high - low, _CELL_MM), _MOST_CELLS)
    x, y = np.meshgrid(*(a + (b - a) * (np.arange(n) + 0.5) / n for a, b, n in zip(low, high, counts, strict=True)))
    inside = shapely.intersects_xy(area.buffer(inclusive(0)), x, y)
    return np.column_stack([x[inside], y[inside]]) if inside.any() else shapely.get_coordinates(area.centroid)


def _tributary_m2(floor: FloorCells, points_m: Floats) -> Floats:
    """Each cell of the floor goes to its nearest nodes, in shares that do not jump where two are equally near."""
    if not len(points_m):
        return np.zeros(0)
    distance_m, node = KDTree(points_m).query(floor.points_m, k=list(range(1, min(_BEARING_NODES, len(points_m)) + 1)))
    weight = (1000 * (distance_m[:, -1:] - distance_m)) ** 2 + _LEAST_WEIGHT
    share = weight / weight.sum(axis=1, keepdims=True)
    return totals(share.ravel(), node.ravel(), len(points_m)) * floor.area_m2 / len(floor.points_m)
