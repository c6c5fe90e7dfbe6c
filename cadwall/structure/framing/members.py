"""The walls and beams of the typical floor, joined at nodes and cut to the size of the analysis's elements."""

from dataclasses import dataclass

import numpy as np
import shapely
from scipy.spatial import KDTree

from cadwall.building.architecture import Wall
from cadwall.building.scheme import Beam
from cadwall.geometry.footprint import centre_lines, rectangles, thicknesses
from cadwall.geometry.labels import components, largest, smallest, steps, totals
from cadwall.geometry.noding import NEARLY_STRAIGHT, REACH_MM, Network, weld
from cadwall.geometry.vectors import Flags, Floats, Indices, as_points, as_shapes, directions, lengths
from cadwall.structure.framing.beam_lines import Floor

BEAM_WIDTH_MM = 200.0
_STRIP_MM = 1200.0
_STRAIGHT_CHORD = 0.993  # of a leg's length
_LONGEST_CHORD_MM = 9030.0  # a longer leg bends in its plane, and would widen the matrix's band
_BEAM_PIECE_MM = 3000.0
_OPENING_HEAD_MM = 2400.0
_BEAM_DEPTH_MM = (400.0, 600.0)
_DEEPEST_LINTEL_MM = 1000.0
_SPAN_OVER_DEPTH = 12.0
_COUPLING_SPAN_OVER_DEPTH = 4.999  # JGJ 3 7.1.3: below 5
_SLAB_STIFFENING = (2.0, 1.5)  # JGJ 3 5.2.2: an inner frame beam, and one at the edge
_OFF_FLOOR_MM = 3030.0


@dataclass(frozen=True, eq=False)
class Strips:
    """Upright strips of shear wall. A *leg* is a straight run of them, and a *group* a connected set of legs."""

    nodes: Indices  # (strips, 2)
    width_m: Floats
    thickness_m: Floats  # in the top zone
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
    beam: Indices  # its place in `Members.beams`

    def width_in(self, least_mm: float) -> Floats:
        """A coupling beam is as wide as its walls."""
        return np.maximum(self.width_m, self.is_coupling * least_mm / 1000)


@dataclass(frozen=True, eq=False)
class Members:
    floor: Floor
    points_m: Floats  # (nodes, 2) from the floor's centre
    strips: Strips
    pieces: BeamPieces
    beams: tuple[Beam, ...]  # from joint to joint
    tributary_m2: Floats  # (nodes,)
    stray_wall_m: float  # length of shear wall that stands clear of the slab, and is left out

    def to_plan(self, points_m: Floats) -> Floats:
        return 1000 * points_m + self.floor.centre


def derive_members(floor: Floor, walls: tuple[Wall, ...], storey_height_m: float, upstand_mm: float) -> Members:
    lines, thickness_mm = centre_lines(walls), thicknesses(walls).round(1)
    on_floor = shapely.dwithin(floor.outline, as_shapes(lines), _OFF_FLOOR_MM)
    network = weld(
        np.concatenate([lines[on_floor], floor.lines]),
        np.concatenate([thickness_mm[on_floor], np.zeros(len(floor.lines))]),
    )
    network = _without_dead_ends(_without_beams_in_walls(network)).straightened()
    is_beam = ~network.is_wall
    width_mm, depth_mm, is_coupling, stiffening = _beam_sections(floor, network, storey_height_m, upstand_mm)
    rows = zip(network.lines[is_beam].tolist(), width_mm.tolist(), depth_mm.tolist(), is_coupling, strict=True)
    beams = tuple(
        Beam(tuple(start), tuple(end), width, depth, "coupling" if coupling else "frame")
        for (start, end), width, depth, coupling in rows
    )

    mesh, parent = network.divided(np.where(is_beam, _BEAM_PIECE_MM, _STRIP_MM))
    beam = (np.cumsum(is_beam) - 1)[parent[~mesh.is_wall]]
    pieces = mesh.only(~mesh.is_wall)
    return Members(
        floor,
        (mesh.points - floor.centre) / 1000,
        _strips(mesh.only(mesh.is_wall)),
        BeamPieces(
            pieces.edges,
            lengths(pieces.lines) / 1000,
            width_mm[beam] / 1000,
            depth_mm[beam] / 1000,
            is_coupling[beam],
            stiffening[beam],
            beam,
        ),
        beams,
        _tributary_m2(floor, mesh.points),
        float(lengths(lines[~on_floor]).sum() / 1000),
    )


def _without_beams_in_walls(network: Network) -> Network:
    walls = network.only(network.is_wall)
    bodies = rectangles(walls.lines, np.maximum(walls.thickness_mm + 66, 2 * REACH_MM))
    between_walls = np.flatnonzero(~network.is_wall & (walls.degree[network.edges] > 0).all(axis=1))
    middles = as_points(network.lines[between_walls].mean(axis=1))
    inside, _ = shapely.STRtree(bodies).query(middles, "dwithin", distance=0.37)
    return network.only(~np.isin(np.arange(len(network.edges)), between_walls[inside]))


def _without_dead_ends(network: Network) -> Network:
    """A partition that leads nowhere stands on the slab, not on a beam."""
    part = components(len(network.points), network.edges)[network.edges[:, 0]]
    network = network.only(np.isin(part, part[network.is_wall]))
    while (dead := ~network.is_wall & (network.degree[network.edges] == 1).any(axis=1)).any():
        network = network.only(~dead)
    return network


def _beam_sections(
    floor: Floor, network: Network, storey_height_m: float, upstand_mm: float
) -> tuple[Floats, Floats, Flags, Floats]:
    """For each beam: its width and depth, whether it couples two walls, and how much the slab stiffens it."""
    walls, beams = network.only(network.is_wall), network.only(~network.is_wall)
    on_wall = walls.degree > 0
    span = beams.runs(~on_wall, NEARLY_STRAIGHT)
    span_mm = totals(lengths(beams.lines), span)[span]

    # The thickness of the wall that each end of a beam continues in its own plane, or 0.
    line = network.runs(on_wall, NEARLY_STRAIGHT)
    wall_ends = (line[network.is_wall, None] * len(on_wall) + walls.edges).ravel()
    beam_ends = (line[~network.is_wall, None] * len(on_wall) + beams.edges).ravel()
    keys, key = np.unique(np.concatenate([wall_ends, beam_ends]), return_inverse=True)
    continued_mm = largest(np.repeat(walls.thickness_mm, 2), key[: len(wall_ends)], len(keys))[key[len(wall_ends) :]]
    in_plane = continued_mm > 0
    end_span = np.repeat(span, 2)[in_plane]
    links_walls = np.bincount(end_span, minlength=len(span))[span] >= 2
    thinner_mm = smallest(continued_mm[in_plane], end_span, len(span))[span]

    at_door, at_window = (
        np.isin(span, span[openings.query(as_shapes(beams.lines), "dwithin", distance=REACH_MM)[0]])
        for openings in (floor.doors, floor.windows)
    )
    on_edge = shapely.intersects_xy(floor.rim, *beams.lines.mean(axis=1).T)
    # A lintel fills the height between the head of the opening and the floor above.
    is_lintel = np.isin(span, span[on_edge]) | (links_walls & (at_door | at_window))
    lintel_mm = min(50.0 * round((1000 * storey_height_m - _OPENING_HEAD_MM) / 50), _DEEPEST_LINTEL_MM)
    depth_mm = np.clip(50.0 * steps(span_mm / _SPAN_OVER_DEPTH, 50.0), *_BEAM_DEPTH_MM)
    depth_mm = np.maximum(depth_mm, is_lintel * lintel_mm)
    upstands_mm = upstand_mm * (is_lintel & at_window & ~at_door)
    depth_mm += upstands_mm
    is_coupling = links_walls & (span_mm < _COUPLING_SPAN_OVER_DEPTH * depth_mm)
    # The slab is no flange to an upstand beam, which it meets at mid-depth.
    stiffening = np.where(is_coupling | (upstands_mm > 0), 1.0, np.take(_SLAB_STIFFENING, on_edge))
    return np.where(is_coupling, thinner_mm, BEAM_WIDTH_MM), depth_mm, is_coupling, stiffening


def _strips(walls: Network) -> Strips:
    _, group = np.unique(components(len(walls.points), walls.edges)[walls.edges[:, 0]], return_inverse=True)
    leg = walls.runs(np.ones(len(walls.points), dtype=bool), NEARLY_STRAIGHT)
    width_mm, (ends, is_open) = lengths(walls.lines), walls.run_ends(leg)
    ends = np.where(is_open[leg, None], ends[leg], walls.edges)
    chord_mm = lengths(walls.points[ends])
    is_one = (chord_mm > _STRAIGHT_CHORD * totals(width_mm, leg)[leg]) & (chord_mm < _LONGEST_CHORD_MM)
    chords = np.where(is_one[:, None], ends, walls.edges)
    return Strips(walls.edges, width_mm / 1000, walls.thickness_mm / 1000, leg, ends, chords, group)


def _tributary_m2(floor: Floor, points: Floats) -> Floats:
    """Each cell of the floor goes to its nearest nodes, in shares that do not jump where two are equally near."""
    if not len(points):
        return np.zeros(0)
    distance_mm, node = KDTree(points).query(floor.cells, k=list(range(1, min(5, len(points)) + 1)))
    weight = (distance_mm[:, -1:] - distance_mm) ** 2 + 1e-3
    share = weight / weight.sum(axis=1, keepdims=True)
    return totals(share.ravel(), node.ravel(), len(points)) * floor.loaded_area_m2 / len(floor.cells)


def wall_directions(members: Members) -> Floats:
    """(strips, 2) unit vectors."""
    return directions(members.points_m[members.strips.nodes])
