"""The lines that beams may follow: the architect's walls and openings, with their free ends carried on to a support."""

from functools import lru_cache

import numpy as np
import shapely
from scipy.spatial import KDTree

from cadwall.building.architecture import Opening, Wall
from cadwall.building.plan import Plan
from cadwall.geometry.footprint import centre_lines, rectangles, thicknesses
from cadwall.geometry.labels import smallest
from cadwall.geometry.noding import NODE_REACH_MM, NodedLines, noded
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Floats, Shapes, as_points, as_shapes, cross, directions, dot, left_of

_THINNEST_MAIN_WALL_MM = 145.0  # thinner walls are partitions
_MAIN_REACH_MM = inclusive(6000)  # a beam goes on from a free end, across the room, to a line this near
_PARTITION_REACH_MM = inclusive(1500)
_OPEN_CORNER_MM = inclusive(3600)
_OPEN_JOINT_MM = inclusive(2000)
_SAME_WAY_COSINE = 0.8
_SQUARE_SINE = 0.9


@lru_cache(maxsize=4)
def beam_lines(plan: Plan) -> Floats:
    """(n, 2, 2). Repair frames one plan many times."""
    members: list[Wall | Opening] = [*plan.walls, *plan.openings]
    lines, is_main = centre_lines(members), thicknesses(members) > _THINNEST_MAIN_WALL_MM
    # Partitions move to meet the main walls.
    drawn = noded(lines, np.where(is_main, _THINNEST_MAIN_WALL_MM, 0.0))
    more = _extensions(drawn, lines)
    every = noded(np.concatenate([drawn.lines, more]), np.concatenate([drawn.thickness_mm, np.zeros(len(more))]))
    return NodedLines(every.points, every.edges, np.zeros(len(every.edges))).straightened().lines


def _extensions(network: NodedLines, drawn: Floats) -> Floats:
    """Lines that carry free ends on to a support. `drawn` has the true directions, which noding may bend."""
    edge, side = np.nonzero(network.degree[network.edges] == 1)
    lines = network.lines[edge]
    starts = lines[np.arange(len(edge)), side]
    onward = directions(lines) * (2 * side - 1)[:, None]
    _, source = shapely.STRtree(as_shapes(drawn)).query_nearest(as_points(lines.mean(axis=1)), all_matches=False)
    true = directions(drawn[source])
    cosine = dot(onward, true)[:, None]
    onward = np.where(np.abs(cosine) > _SAME_WAY_COSINE, true * np.sign(cosine), onward)
    reach_mm = np.where(network.is_wall[edge], _MAIN_REACH_MM, _PARTITION_REACH_MM)
    targets = shapely.STRtree(as_shapes(network.lines))

    # Straight on, to the next line.
    distance_mm = _first_hit(starts, onward, reach_mm, targets)
    # Two ends that find none, but point to one spot, are the sides of an open corner.
    lost = np.flatnonzero(np.isinf(distance_mm))
    rays = _rays(starts[lost], onward[lost], np.minimum(reach_mm[lost], _OPEN_CORNER_MM))
    a, b = lost[shapely.STRtree(rays).query(rays, "intersects")]
    square = np.abs(cross(onward[a], onward[b])) > _SQUARE_SINE
    a, b = a[square], b[square]
    np.minimum.at(distance_mm, a, cross(starts[b] - starts[a], onward[b]) / cross(onward[a], onward[b]))
    hit = np.isfinite(distance_mm) & (distance_mm > 0)
    found = [np.stack([starts[hit], starts[hit] + onward[hit] * distance_mm[hit, None]], axis=1)]

    # Ends that stand side by side, with nothing between, are the jambs of a glazed front.
    lost = np.flatnonzero(~hit & network.is_wall[edge])
    jambs = shapely.STRtree(as_points(starts[lost]))
    for across in (left_of(onward[lost]), -left_of(onward[lost])):
        distance_mm = _first_hit(starts[lost], across, reach_mm[lost], jambs)
        clear = distance_mm < _first_hit(starts[lost], across, reach_mm[lost], targets) + NODE_REACH_MM
        here = starts[lost[clear]]
        found.append(np.stack([here, here + across[clear] * distance_mm[clear, None]], axis=1))
        hit[lost[clear]] = True

    # What is left is joined to any other such end close by.
    rest = starts[~hit & network.is_wall[edge]]
    found.append(rest[KDTree(rest).query_pairs(_OPEN_JOINT_MM, output_type="ndarray")])
    return np.concatenate(found)


def _rays(starts: Floats, onward: Floats, reach_mm: Floats) -> Shapes:
    lines = np.stack([starts + onward * NODE_REACH_MM, starts + onward * reach_mm[:, None]], axis=1)
    return rectangles(lines, np.full(len(lines), 2 * NODE_REACH_MM))


def _first_hit(starts: Floats, onward: Floats, reach_mm: Floats, targets: shapely.STRtree) -> Floats:
    """How far each ray goes before it meets a target, or infinity."""
    rays = _rays(starts, onward, reach_mm)
    ray, target = targets.query(rays, "intersects")
    met = shapely.intersection(rays[ray], targets.geometries[target])
    points, hit = shapely.get_coordinates(met, return_index=True)
    return smallest(dot(points - starts[ray[hit]], onward[ray[hit]]), ray[hit], len(rays))
