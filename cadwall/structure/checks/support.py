"""Floor areas and beams that lack support."""

from dataclasses import replace

import numpy as np
import shapely
from scipy.spatial import KDTree

from cadwall.building.scheme import Beam
from cadwall.geometry.footprint import centre_lines
from cadwall.geometry.labels import largest
from cadwall.geometry.vectors import as_shapes
from cadwall.structure.assessment import Scheme

MOST_SAG_M = 0.02  # elastic; cracking and creep make it about three times as much
FURTHEST_FLOOR_MM = 3530.0  # from a wall or a beam: half the span of a 7 m slab
_MARGIN_MM = 300.0  # for the floor between the points that sample it
_SMALLEST_AREA_MM2 = 1e5


def flagged_beams(scheme: Scheme) -> tuple[Beam, ...]:
    """A beam lacks support where it sags too far: a long span, a long cantilever, or beams that rest on beams."""
    beams, pieces = scheme.members.beams, scheme.members.pieces
    if scheme.stack is None:
        return beams
    sag_m = largest(scheme.sag_m[pieces.nodes].max(axis=1), pieces.beam, len(beams))
    return tuple(replace(b, supported=False) if sag > MOST_SAG_M else b for b, sag in zip(beams, sag_m, strict=True))


def unsupported_floor(scheme: Scheme, beams: tuple[Beam, ...]) -> list[shapely.Polygon]:
    members = scheme.members
    beam_lines = np.array([(beam.start, beam.end) for beam in beams if beam.supported]).reshape(-1, 2, 2)
    supports = as_shapes(np.concatenate([centre_lines(scheme.walls), beam_lines]))
    # Nodes lie on supports, so the distance to the nearest node is an upper bound, and quick to find.
    sagging = members.pieces.nodes[np.array([not beam.supported for beam in beams], dtype=bool)[members.pieces.beam]]
    nodes_mm = members.to_plan(np.delete(members.points_m, sagging.ravel(), axis=0))
    if KDTree(nodes_mm).query(members.floor.cells)[0].max() < FURTHEST_FLOOR_MM - _MARGIN_MM:
        return []
    reached = shapely.union_all(shapely.buffer(supports, FURTHEST_FLOOR_MM, quad_segs=4))
    return [
        part for part in shapely.get_parts(members.floor.slab.difference(reached)) if part.area > _SMALLEST_AREA_MM2
    ]
