"""Framing a floor: its shear walls cut into piers at the nodes, and beams along the architect's other lines."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely

from cadwall.building.architecture import Architecture, Opening, Wall
from cadwall.building.building import Building
from cadwall.building.plan import Plan
from cadwall.building.structure import Beam, Pier, Structure
from cadwall.geometry.footprint import centre_lines, rectangles, thicknesses
from cadwall.geometry.frame import Point
from cadwall.geometry.labels import group_and_place
from cadwall.geometry.noding import NODE_REACH_MM, NodedLines, noded
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Floats, as_points, as_shapes, lengths, steps_to_cover
from cadwall.recognise.floor.work_out import work_out
from cadwall.structure.framing.beam_lines import beam_lines
from cadwall.structure.framing.beam_sections import beam_sections
from cadwall.structure.framing.slabs import slabs_of

_OFF_FLOOR_MM = inclusive(3000)  # a wall further from the slab holds nothing up
_PLASTER_MM = inclusive(30)
_PROBE_STEP_MM = 600.0


def framed(building: Building, walls: tuple[Wall, ...], upstand_mm: float = 0.0) -> Structure:
    """Not yet sized. Beams at windows rise `upstand_mm` into their sills."""
    plan = _with_undrawn(building.typical_storey.plan, walls)
    wall_lines, thickness_mm, other_lines = centre_lines(walls), thicknesses(walls), beam_lines(plan)
    on_floor = shapely.dwithin(plan.outline, as_shapes(wall_lines), _OFF_FLOOR_MM)
    lines = noded(
        np.concatenate([wall_lines[on_floor], other_lines]),
        np.concatenate([thickness_mm[on_floor], np.zeros(len(other_lines))]),
    )
    lines = _without_dead_ends(_without_beams_in_walls(lines)).straightened().compact().in_reading_order()
    stray = _noded_walls(tuple(itertools.compress(walls, ~on_floor)))

    nodes = _as_nodes(np.concatenate([lines.points, stray.points]))
    piers = _piers(nodes, lines.only(lines.is_wall))
    piers += _piers(nodes, replace(stray, edges=stray.edges + len(lines.points)), len(piers), on_floor=False)
    sections = beam_sections(plan, lines, building.typical_storey.height_m, upstand_mm)
    rows = zip(lines.edges[~lines.is_wall].tolist(), *(column.tolist() for column in sections), strict=True)
    beams = tuple(
        Beam(f"B{number}", (a, b), nodes[a], nodes[b], width_mm, depth_mm, "coupling" if couples else "frame", flanges)
        for number, ((a, b), width_mm, depth_mm, couples, flanges) in enumerate(rows, 1)
    )
    return Structure(walls, nodes, piers, beams, slabs_of(plan))


def walls_alone(walls: tuple[Wall, ...]) -> Structure:
    """With no beams or slabs, for a layout that is not to be checked."""
    lines = _noded_walls(walls)
    nodes = _as_nodes(lines.points)
    return Structure(walls, nodes, _piers(nodes, lines))


def _noded_walls(walls: tuple[Wall, ...]) -> NodedLines:
    return noded(centre_lines(walls), thicknesses(walls)).straightened().compact().in_reading_order()


def _as_nodes(points: Floats) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in points.tolist())


def _piers(nodes: Sequence[Point], walls: NodedLines, numbered: int = 0, on_floor: bool = True) -> tuple[Pier, ...]:
    rows = enumerate(zip(walls.edges.tolist(), walls.thickness_mm.tolist(), strict=True), numbered + 1)
    return tuple(Pier(f"P{number}", (a, b), nodes[a], nodes[b], thick, on_floor) for number, ((a, b), thick) in rows)


def _with_undrawn(plan: Plan, walls: tuple[Wall, ...]) -> Plan:
    """A shear wall where the architect drew none bounds the floor too."""
    lines = centre_lines(walls)
    wall, place = group_and_place(counts := steps_to_cover(lengths(lines), _PROBE_STEP_MM))
    probes = lines[wall, 0] + (lines[wall, 1] - lines[wall, 0]) * ((place + 0.5) / counts[wall])[:, None]
    undrawn = np.unique(np.delete(wall, _drawn(plan).query(as_points(probes), "intersects")[0]))
    return _with_more_walls(plan, tuple(walls[index] for index in undrawn)) if len(undrawn) else plan


@lru_cache(maxsize=2)
def _drawn(plan: Plan) -> shapely.STRtree:
    members: list[Wall | Opening] = [*plan.walls, *plan.openings]
    reach_mm = thicknesses(members) / 2 + 2 * NODE_REACH_MM
    return shapely.STRtree(shapely.buffer(as_shapes(centre_lines(members)), reach_mm, cap_style="square"))


@lru_cache(maxsize=4)
def _with_more_walls(plan: Plan, walls: tuple[Wall, ...]) -> Plan:
    return work_out(Architecture(plan.walls + walls, plan.openings, plan.frame, plan.columns))


def _without_beams_in_walls(lines: NodedLines) -> NodedLines:
    walls = lines.only(lines.is_wall)
    bodies = rectangles(walls.lines, 2 * np.maximum(walls.thickness_mm / 2 + _PLASTER_MM, NODE_REACH_MM))
    between_walls = np.flatnonzero(~lines.is_wall & (walls.degree[lines.edges] > 0).all(axis=1))
    middles = as_points(lines.lines[between_walls].mean(axis=1))
    inside, _ = shapely.STRtree(bodies).query(middles, "dwithin", distance=inclusive(0))
    return lines.only(~np.isin(np.arange(len(lines.edges)), between_walls[inside]))


def _without_dead_ends(lines: NodedLines) -> NodedLines:
    """A partition that leads nowhere stands on the slab, not on a beam."""
    part = lines.parts()
    lines = lines.only(np.isin(part, part[lines.is_wall]))
    while (dead := ~lines.is_wall & (lines.degree[lines.edges] == 1).any(axis=1)).any():
        lines = lines.only(~dead)
    return lines
