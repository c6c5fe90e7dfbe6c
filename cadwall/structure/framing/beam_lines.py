"""The typical floor as the architect's plan gives it: its slab, its voids and the lines that beams may follow."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from scipy.spatial import KDTree
from shapely.geometry.base import BaseGeometry

from cadwall.building.architecture import Plan, Wall
from cadwall.geometry.footprint import centre_lines, rectangles, thicknesses
from cadwall.geometry.labels import smallest, steps
from cadwall.geometry.noding import REACH_MM, Network, weld
from cadwall.geometry.vectors import (
    Flags,
    Floats,
    Indices,
    Shapes,
    as_points,
    as_shapes,
    counted,
    cross,
    directions,
    dot,
    left_of,
    lengths,
)

_MAIN_WALL_MM = 145.0  # thinner walls are partitions
_MAIN_REACH_MM = 6030.0  # a beam goes on from a free end, across the room, to a line this near
_PARTITION_REACH_MM = 1530.0
_OPEN_CORNER_MM = 3630.0
_OPEN_JOINT_MM = 2030.0
_GAPS_MM = (1230.0, 3030.0, 6030.0, 12030.0)  # gaps in the outline to close, tried in turn
_INSIDE_SHARE = 0.95  # of the lines' length
_EDGE_MM = 100.0  # the slab ends this far beyond a centre line
_CELL_MM = 600.0
_MOST_CELLS = 200  # along one side
# Between centre lines: (least, most) of the short side, and of the long side.
_LIFT_MM = ((1630.0, 2830.0), (1630.0, 3330.0))
_STAIR_MM = ((2330.0, 2930.0), (4430.0, 8530.0))


@dataclass(frozen=True, eq=False)
class Floor:
    """In millimetres."""

    lines: Floats  # (n, 2, 2) where beams may run
    doors: shapely.STRtree  # their middles
    windows: shapely.STRtree
    outline: shapely.MultiPolygon
    rim: BaseGeometry  # a band along the outline
    voids: tuple[shapely.Polygon, ...]
    cells: Floats  # (cells, 2) points spread evenly over the loaded floor
    loaded_area_m2: float  # stairs are voids, but their flights weigh as much as a floor
    closed_gap_mm: float  # the widest gap that had to be closed to find the outline, or 0

    @property
    def slab(self) -> BaseGeometry:
        return self.outline.difference(shapely.union_all(self.voids))

    @property
    def centre(self) -> Floats:
        return self.cells.mean(axis=0)


def floor_of(plan: Plan, shear_walls: tuple[Wall, ...]) -> Floor:
    """Shear walls count only where the architect has no wall, so most layouts of a plan share one floor."""
    lines, tree = centre_lines(shear_walls), _surroundings(plan)
    wall, place = counted(counts := steps(lengths(lines), _CELL_MM))
    points = lines[wall, 0] + (lines[wall, 1] - lines[wall, 0]) * ((place + 0.5) / counts[wall])[:, None]
    undrawn = np.unique(np.delete(wall, tree.query(as_points(points), "intersects")[0]))
    return _floor(plan, tuple(shear_walls[index] for index in undrawn))


@lru_cache(maxsize=2)
def _surroundings(plan: Plan) -> shapely.STRtree:
    members = plan.walls + plan.openings
    reach_mm = thicknesses(members) / 2 + 2 * REACH_MM
    return shapely.STRtree(shapely.buffer(as_shapes(centre_lines(members)), reach_mm, cap_style="square"))


@lru_cache(maxsize=4)
def _floor(plan: Plan, more_walls: tuple[Wall, ...]) -> Floor:
    members = [member for member in plan.walls + more_walls + plan.openings if member.length_mm > 1]
    lines, main = centre_lines(members), thicknesses(members) > _MAIN_WALL_MM
    # Partitions move to meet the main walls.
    drawn = weld(lines, np.where(main, _MAIN_WALL_MM, 0.0))
    more = _extensions(drawn, lines)
    network = weld(np.concatenate([drawn.lines, more]), np.concatenate([drawn.thickness_mm, np.zeros(len(more))]))
    plain = Network(network.points, network.edges, np.zeros(len(network.edges))).straightened()

    outline, closed_gap_mm = _outline(plain.lines)
    doors, windows = (
        shapely.STRtree(as_points(centre_lines([own for own in plan.openings if own.kind == kind]).mean(axis=1)))
        for kind in ("door", "window")
    )
    shafts, stairs = _voids(network, doors, windows)
    loaded = outline.difference(shapely.union_all(shafts))
    rim = outline.boundary.buffer(2.3 * _EDGE_MM, join_style="mitre")
    shapely.prepare([outline, rim, loaded])
    voids, area_m2 = (*shafts, *stairs), loaded.area / 1e6
    return Floor(plain.lines, doors, windows, outline, rim, voids, _cells(loaded), area_m2, closed_gap_mm)


def _extensions(network: Network, drawn: Floats) -> Floats:
    """Lines that carry free ends on to a support. `drawn` has the true directions, which welding may bend."""
    edge, side = np.nonzero(network.degree[network.edges] == 1)
    lines = network.lines[edge]
    starts = lines[np.arange(len(edge)), side]
    onward = directions(lines) * (2 * side - 1)[:, None]
    _, source = shapely.STRtree(as_shapes(drawn)).query_nearest(as_points(lines.mean(axis=1)), all_matches=False)
    true = directions(drawn[source])
    cosine = dot(onward, true)[:, None]
    onward = np.where(np.abs(cosine) > 0.8, true * np.sign(cosine), onward)
    reach_mm = np.where(network.is_wall[edge], _MAIN_REACH_MM, _PARTITION_REACH_MM)
    targets = shapely.STRtree(as_shapes(network.lines))

    # Straight on, to the next line.
    distance_mm = _first_hit(starts, onward, reach_mm, targets)
    # Two ends that find none, but point to one spot, are the sides of an open corner.
    lost = np.flatnonzero(np.isinf(distance_mm))
    rays = _rays(starts[lost], onward[lost], np.minimum(reach_mm[lost], _OPEN_CORNER_MM))
    a, b = lost[shapely.STRtree(rays).query(rays, "intersects")]
    square = np.abs(cross(onward[a], onward[b])) > 0.9
    a, b = a[square], b[square]
    np.minimum.at(distance_mm, a, cross(starts[b] - starts[a], onward[b]) / cross(onward[a], onward[b]))
    hit = np.isfinite(distance_mm) & (distance_mm > 0)
    found = [np.stack([starts[hit], starts[hit] + onward[hit] * distance_mm[hit, None]], axis=1)]

    # Ends that stand side by side, with nothing between, are the jambs of a glazed front.
    lost = np.flatnonzero(~hit & network.is_wall[edge])
    jambs = shapely.STRtree(as_points(starts[lost]))
    for across in (left_of(onward[lost]), -left_of(onward[lost])):
        distance_mm = _first_hit(starts[lost], across, reach_mm[lost], jambs)
        clear = distance_mm < _first_hit(starts[lost], across, reach_mm[lost], targets) + REACH_MM
        here = starts[lost[clear]]
        found.append(np.stack([here, here + across[clear] * distance_mm[clear, None]], axis=1))
        hit[lost[clear]] = True

    # What is left is joined to any other such end close by.
    rest = starts[~hit & network.is_wall[edge]]
    found.append(rest[KDTree(rest).query_pairs(_OPEN_JOINT_MM, output_type="ndarray")])
    return np.concatenate(found)


def _rays(starts: Floats, onward: Floats, reach_mm: Floats) -> Shapes:
    lines = np.stack([starts + onward * REACH_MM, starts + onward * reach_mm[:, None]], axis=1)
    return rectangles(lines, np.full(len(lines), 2 * REACH_MM))


def _first_hit(starts: Floats, onward: Floats, reach_mm: Floats, targets: shapely.STRtree) -> Floats:
    """How far each ray goes before it meets a target, or infinity."""
    rays = _rays(starts, onward, reach_mm)
    ray, target = targets.query(rays, "intersects")
    met = shapely.intersection(rays[ray], targets.geometries[target])
    points, hit = shapely.get_coordinates(met, return_index=True)
    return smallest(dot(points - starts[ray[hit]], onward[ray[hit]]), ray[hit], len(rays))


def _outline(lines: Floats) -> tuple[shapely.MultiPolygon, float]:
    """What the lines enclose, once enough gaps are closed for nearly all of them to lie inside."""
    shapes, middles = as_shapes(lines), as_points(lines.mean(axis=1))
    rooms = shapely.get_parts(shapely.polygonize(list(shapes)))
    enclosed = _grown(shapely.union_all(rooms[shapely.is_valid(rooms)]), _EDGE_MM)
    outside = shapes[~shapely.covers(enclosed, shapes)]
    solid = _filled(shapely.union_all([enclosed, *shapely.buffer(outside, _EDGE_MM, cap_style="square")]))
    for gap_mm in _GAPS_MM:
        closed = _grown(_filled(_grown(solid, gap_mm / 2)), -gap_mm / 2).union(solid)
        outline = _filled(_grown(_grown(closed, -4.3 * _EDGE_MM), 4.3 * _EDGE_MM))  # without fins and stray walls
        if lengths(lines) @ shapely.intersects(outline, middles) > _INSIDE_SHARE * lengths(lines).sum():
            return outline, gap_mm if gap_mm > _GAPS_MM[0] else 0.0
    return _filled(shapely.convex_hull(solid)), _GAPS_MM[-1]


def _grown(area: BaseGeometry, by_mm: float) -> BaseGeometry:
    return area.simplify(0.1).buffer(by_mm, join_style="mitre", mitre_limit=2.0)


def _filled(area: BaseGeometry) -> shapely.MultiPolygon:
    merged = shapely.union_all(shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(area))))
    return shapely.MultiPolygon([part for part in shapely.get_parts(merged) if part.area > 0])


def _voids(network: Network, doors: shapely.STRtree, windows: shapely.STRtree) -> tuple[Shapes, Shapes]:
    """Lift shafts and stairs, known by their shape: a plan does not name its rooms."""
    main_lines = as_shapes(network.lines[network.is_wall])
    rooms = shapely.get_parts(shapely.polygonize(list(main_lines)))
    rooms = rooms[(shapely.area(rooms) > 1e6) & shapely.is_valid(rooms)]
    boxes = shapely.oriented_envelope(rooms)
    corners = shapely.get_coordinates(boxes).reshape(-1, 5, 2)
    sides_mm = np.sort(np.column_stack([lengths(corners[:, :2]), lengths(corners[:, 1:3])]), axis=1)
    plain = shapely.area(rooms) > 0.93 * shapely.area(boxes)
    inside = shapely.buffer(rooms, -2 * REACH_MM, join_style="mitre")

    def sized(range_mm: tuple[tuple[float, float], ...]) -> Flags:
        least, most = np.array(range_mm).T
        return plain & np.all((least < sides_mm) & (sides_mm < most), axis=1)

    def count(tree: shapely.STRtree, within: Shapes, distance_mm: float) -> Indices:
        return np.bincount(tree.query(within, "dwithin", distance=distance_mm)[0], minlength=len(rooms))

    ways_in, lit = count(doors, rooms, REACH_MM), count(windows, rooms, REACH_MM) > 0
    undivided = count(shapely.STRtree(as_shapes(network.lines[~network.is_wall])), inside, 0.0) == 0
    is_lift = sized(_LIFT_MM) & undivided & (ways_in <= 1) & ~lit
    # A stair has a door, and daylight at its ends only, unlike a balcony.
    middles = shapely.buffer(shapely.centroid(rooms), sides_mm[:, 1] / 2 - 2 * REACH_MM)
    lit_at_ends = lit & (count(windows, shapely.intersection(rooms, middles), REACH_MM) == 0)
    # A bedroom of its size has one door; a stair is long, or serves a flat on each side.
    is_stair = sized(_STAIR_MM) & undivided & lit_at_ends & (ways_in >= 2 - (sides_mm[:, 1] > 1.83 * sides_mm[:, 0]))
    clear = shapely.buffer(rooms, -_EDGE_MM, join_style="mitre")
    return shapely.get_parts(clear[is_lift]), shapely.get_parts(clear[is_stair])


def _cells(area: BaseGeometry) -> Floats:
    if area.is_empty:
        return np.zeros((1, 2))
    low, high = np.reshape(area.bounds, (2, 2))
    counts = np.minimum(steps(high - low, _CELL_MM), _MOST_CELLS)
    x, y = np.meshgrid(*(a + (b - a) * (np.arange(n) + 0.5) / n for a, b, n in zip(low, high, counts, strict=True)))
    inside = shapely.intersects_xy(area.buffer(0.37), x, y)  # a point on the edge is inside, whatever the rounding
    return np.column_stack([x[inside], y[inside]]) if inside.any() else shapely.get_coordinates(area.centroid)
