"""Each beam's section, from its span and from what it spans."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from cadwall.building.plan import SLAB_EDGE_MM, Plan
from cadwall.geometry.footprint import centre_lines
from cadwall.geometry.labels import largest, smallest, totals
from cadwall.geometry.noding import NEARLY_STRAIGHT_SINE, NODE_REACH_MM, NodedLines
from cadwall.geometry.tolerances import exclusive
from cadwall.geometry.vectors import Flags, Floats, Indices, as_points, as_shapes, lengths, steps_to_cover
from cadwall.structure.codes import jgj3

_FRAME_WIDTH_MM = 200.0
_FRAME_DEPTH_MM = (400.0, 600.0)
_SPAN_OVER_DEPTH = 12.0
_DEPTH_STEP_MM = 50.0
_OPENING_HEAD_MM = 2400.0
_DEEPEST_LINTEL_MM = 1000.0
_EDGE_BAND_MM = SLAB_EDGE_MM + NODE_REACH_MM  # a beam this near the outline is at the slab's edge


class BeamSections(NamedTuple):
    """For each edge that is no wall."""

    width_mm: Floats
    depth_mm: Floats
    is_coupling: Flags
    slab_flanges: Indices


def beam_sections(plan: Plan, lines: NodedLines, storey_height_m: float, upstand_mm: float) -> BeamSections:
    beams = lines.only(~lines.is_wall)
    on_wall = lines.only(lines.is_wall).degree > 0
    span = beams.runs(~on_wall, NEARLY_STRAIGHT_SINE)
    span_mm = totals(lengths(beams.lines), span)[span]
    links_walls, thinner_wall_mm = _walls_in_plane(lines, on_wall, span)

    edge_band, doors, windows = _surroundings(plan)
    at_door, at_window = (
        np.isin(span, span[openings.query(as_shapes(beams.lines), "dwithin", distance=NODE_REACH_MM)[0]])
        for openings in (doors, windows)
    )
    on_edge = shapely.intersects_xy(edge_band, *beams.lines.mean(axis=1).T)
    # A lintel fills the height between the head of the opening and the floor above.
    is_lintel = np.isin(span, span[on_edge]) | (links_walls & (at_door | at_window))
    lintel_mm = _DEPTH_STEP_MM * round((1000 * storey_height_m - _OPENING_HEAD_MM) / _DEPTH_STEP_MM)
    depth_mm = np.clip(_DEPTH_STEP_MM * steps_to_cover(span_mm, _SPAN_OVER_DEPTH * _DEPTH_STEP_MM), *_FRAME_DEPTH_MM)
    depth_mm = np.maximum(depth_mm, is_lintel * min(lintel_mm, _DEEPEST_LINTEL_MM))
    upstands_mm = upstand_mm * (is_lintel & at_window & ~at_door)
    depth_mm += upstands_mm

    is_coupling = links_walls & (span_mm < jgj3.COUPLING_SPAN_OVER_DEPTH * depth_mm + exclusive(0))
    # The slab is no flange to an upstand beam, which it meets at mid-depth.
    slab_flanges = np.select([is_coupling | (upstands_mm > 0), on_edge], [0, 1], 2)
    return BeamSections(np.where(is_coupling, thinner_wall_mm, _FRAME_WIDTH_MM), depth_mm, is_coupling, slab_flanges)


def _walls_in_plane(lines: NodedLines, on_wall: Flags, span: Indices) -> tuple[Flags, Floats]:
    """For each beam: whether its span continues a wall at both ends, and the thinner wall that it continues."""
    run = lines.runs(on_wall, NEARLY_STRAIGHT_SINE)
    # A beam continues a wall where the two are in one straight run and end at one node.
    _, meeting = np.unique(run[:, None] * len(on_wall) + lines.edges, return_inverse=True)
    meeting = meeting.reshape(-1, 2)
    wall_mm = largest(np.repeat(lines.thickness_mm, 2), meeting.ravel(), meeting.size)
    continued_mm = wall_mm[meeting[~lines.is_wall]].ravel()
    in_plane = continued_mm > 0
    span_of_end = np.repeat(span, 2)[in_plane]
    links_walls = np.bincount(span_of_end, minlength=len(span)) >= 2
    return links_walls[span], smallest(continued_mm[in_plane], span_of_end, len(span))[span]


@lru_cache(maxsize=4)
def _surroundings(plan: Plan) -> tuple[BaseGeometry, shapely.STRtree, shapely.STRtree]:
    """A band along the outline, and the middles of the doors and of the windows."""
    edge_band = plan.outline.boundary.buffer(_EDGE_BAND_MM, join_style="mitre")
    shapely.prepare(edge_band)
    doors, windows = (
        shapely.STRtree(as_points(centre_lines([own for own in plan.openings if own.kind == kind]).mean(axis=1)))
        for kind in ("door", "window")
    )
    return edge_band, doors, windows
