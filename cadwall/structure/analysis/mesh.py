"""A structure cut to the size of the analysis's elements, in metres from the centre of its floor."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from scipy.sparse import csr_array
from scipy.spatial import KDTree

from cadwall.building.structure import Beam, Deck, Member, Structure
from cadwall.geometry.areas import points_over
from cadwall.geometry.footprint import thicknesses
from cadwall.geometry.labels import totals
from cadwall.geometry.noded_lines import NEARLY_STRAIGHT_SINE, NodedLines
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Flags, Floats, Indices, directions, lengths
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
    pier: Indices  # its place in `Structure.standing_piers`, or past those, in `Structure.columns`
    is_post: Flags  # half of one of the architect's columns
    leg: Indices
    leg_ends: Indices  # (strips, 2) nodes; a ring has no ends, and gives the strip's own
    chords: Indices  # (strips, 2) the nodes between which the wall turns as one: the ends of a short, straight leg
    group: Indices

    @property
    def groups(self) -> int:
        return int(self.group.max(initial=-1)) + 1

    def thickness_in(self, least_mm: float) -> Floats:
        return np.maximum(self.thickness_m, ~self.is_post * least_mm / 1000)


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
    dead_load_kpa: Floats  # (cells,)
    bearing: csr_array  # (nodes, cells): the share of each cell that each node carries

    @property
    def wall_directions(self) -> Floats:
        """(strips, 2) unit vectors."""
        return directions(self.points_m[self.strips.nodes])

    def to_plan(self, points_m: Floats) -> Floats:
        return 1000 * points_m + self.floor.centre_mm

    def from_plan(self, points_mm: Floats) -> Floats:
        return (points_mm - self.floor.centre_mm) / 1000


def meshed(structure: Structure, floor_load_kpa: float) -> Mesh:
    """Without the beams that have no load path."""
    piers, held = structure.standing_piers, np.flatnonzero([beam.supported for beam in structure.beams])
    whole = _with_columns(structure, [*piers, *(structure.beams[index] for index in held)], thicknesses(piers))
    cut, member = whole.divided(np.where(whole.is_wall, _STRIP_MM, _BEAM_PIECE_MM))
    floor = _floor_cells(structure.deck)
    points_m = (cut.points - floor.centre_mm) / 1000
    upright = member[cut.is_wall]
    is_post = upright >= len(piers)
    upright[is_post] = len(piers) + (upright[is_post] - len(piers) - len(held)) // 2
    strips = _strips(cut.only(cut.is_wall), upright, is_post)
    pieces = _beam_pieces(cut.only(~cut.is_wall), structure.beams, held[member[~cut.is_wall] - len(piers)])
    dead_load_kpa = np.full(len(floor.points_m), floor_load_kpa)
    for slab in structure.slabs:
        if slab.load_kpa != floor_load_kpa:
            dead_load_kpa[shapely.intersects_xy(slab.outline, *(1000 * floor.points_m + floor.centre_mm).T)] = (
                slab.load_kpa
            )
    return Mesh(points_m, strips, pieces, floor, dead_load_kpa, _bearing(floor, points_m))


def _with_columns(structure: Structure, members: Sequence[Member], pier_thickness_mm: Floats) -> NodedLines:
    """A column is a strip to either side of its node, which bends out of its plane like any other."""
    points, edges = list(structure.nodes), [member.nodes for member in members]
    for column in structure.columns:
        half_mm = column.depth_mm / 2 * np.array([np.cos(column.angle_rad), np.sin(column.angle_rad)])
        for way in (-1, 1):
            edges.append((column.node, len(points)))
            points.append(points[column.node] + way * half_mm)
    beams, widths_mm = (
        np.zeros(len(members) - len(pier_thickness_mm)),
        [column.width_mm for column in structure.columns],
    )
    thickness_mm = np.r_[pier_thickness_mm, beams, np.repeat(widths_mm, 2)]
    return NodedLines(np.reshape(points, (-1, 2)), np.array(edges, dtype=np.intp).reshape(-1, 2), thickness_mm)


def _strips(walls: NodedLines, pier: Indices, is_post: Flags) -> Strips:
    _, group = np.unique(walls.parts(), return_inverse=True)
    leg = walls.runs(np.ones(len(walls.points), dtype=bool), NEARLY_STRAIGHT_SINE)
    width_mm, (run_ends, is_open) = lengths(walls.lines), walls.run_ends(leg)
    leg_ends = np.where(is_open[leg, None], run_ends[leg], walls.edges)
    chord_mm = lengths(walls.points[leg_ends])
    turns_as_one = (chord_mm > _STRAIGHT_CHORD_SHARE * totals(width_mm, leg)[leg]) & (chord_mm < _LONGEST_CHORD_MM)
    chords = np.where(turns_as_one[:, None], leg_ends, walls.edges)
    return Strips(walls.edges, width_mm / 1000, walls.thickness_mm / 1000, pier, is_post, leg, leg_ends, chords, group)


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
def _floor_cells(deck: Deck) -> FloorCells:
    loaded = deck.loaded
    points_mm = np.zeros((1, 2)) if loaded.is_empty else points_over(loaded, _CELL_MM, _MOST_CELLS)
    centre_mm, corners_mm = points_mm.mean(axis=0), shapely.get_coordinates(deck.outline)
    return FloorCells(centre_mm, (points_mm - centre_mm) / 1000, loaded.area / 1e6, (corners_mm - centre_mm) / 1000)


def _bearing(floor: FloorCells, points_m: Floats) -> csr_array:
    """Each cell of the floor goes to its nearest nodes, in shares that do not jump where two are equally near."""
    if not len(points_m):
        return csr_array((0, len(floor.points_m)))
    distance_m, node = KDTree(points_m).query(floor.points_m, k=list(range(1, min(_BEARING_NODES, len(points_m)) + 1)))
    weight = (1000 * (distance_m[:, -1:] - distance_m)) ** 2 + _LEAST_WEIGHT
    share = weight / weight.sum(axis=1, keepdims=True)
    cell = np.repeat(np.arange(len(node)), node.shape[1])
    return csr_array((share.ravel(), (node.ravel(), cell)), shape=(len(points_m), len(node)))
