"""Floor areas and beams that lack support."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely
from scipy.spatial import KDTree

from cadwall.building.checks import Check, CheckCode
from cadwall.building.structure import Structure
from cadwall.geometry.footprint import centre_lines
from cadwall.geometry.labels import largest
from cadwall.geometry.segments import polygons_in
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Floats, as_shapes
from cadwall.messages.message import Message
from cadwall.structure.analysis.mesh import Mesh
from cadwall.structure.checks.comparison import at_most
from cadwall.structure.codes import own_limits

_BETWEEN_CELLS_MM = 300.0  # for the floor between the points that sample it
_SMALLEST_AREA_MM2 = 1e5


def with_sagging_beams_flagged(structure: Structure, mesh: Mesh, sag_m: Floats) -> Structure:
    """A beam lacks support where it sags too far: a long span, a long cantilever, or beams that rest on beams."""
    pieces = mesh.pieces
    is_supported = largest(sag_m[pieces.nodes].max(axis=1), pieces.beam, len(structure.beams)) <= own_limits.MOST_SAG_M
    flagged = zip(structure.beams, is_supported, strict=True)
    return replace(structure, beams=tuple(beam if held else replace(beam, supported=False) for beam, held in flagged))


def unsupported_floor(structure: Structure, mesh: Mesh) -> list[shapely.Polygon]:
    # Nodes lie on supports, so the distance to the nearest node is an upper bound, and quick to find.
    is_sagging = np.array([not beam.supported for beam in structure.beams], dtype=bool)[mesh.pieces.beam]
    held_m = np.delete(mesh.points_m, mesh.pieces.nodes[is_sagging].ravel(), axis=0)
    if 1000 * KDTree(held_m).query(mesh.floor.points_m)[0].max() < own_limits.FURTHEST_FLOOR_MM - _BETWEEN_CELLS_MM:
        return []
    supports = as_shapes(centre_lines([*structure.piers, *(beam for beam in structure.beams if beam.supported)]))
    reached = shapely.union_all(shapely.buffer(supports, inclusive(own_limits.FURTHEST_FLOOR_MM), quad_segs=4))
    bare = polygons_in(shapely.difference([slab.concrete for slab in structure.slabs], reached))
    return [part for part in bare if part.area > _SMALLEST_AREA_MM2]


def support_checks(structure: Structure, bare: Sequence[shapely.Polygon]) -> Iterator[Check]:
    bare_m2 = round(sum(part.area for part in bare) / 1e6, 1)
    far = Message("finding.far_from_support", reach_m=own_limits.FURTHEST_FLOOR_MM / 1000)
    slabs = tuple(slab.id for slab in structure.slabs if shapely.intersects(slab.outline, bare).any())
    yield replace(at_most(CheckCode.UNSUPPORTED_FLOOR, bare_m2, 0, own_limits.GOOD_PRACTICE, far, "m²"), members=slabs)

    beams = [beam for beam in structure.beams if not beam.supported]
    sagging_m = round(sum(beam.length_mm for beam in beams) / 1000, 1)
    sagging = Message("finding.sagging", sag_mm=1000 * own_limits.MOST_SAG_M)
    check = at_most(CheckCode.UNSUPPORTED_BEAMS, sagging_m, 0, own_limits.GOOD_PRACTICE, sagging, "m")
    yield replace(check, members=tuple(beam.id for beam in beams))
