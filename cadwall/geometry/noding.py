"""Noding: loose centre lines to edges that meet exactly at nodes. Lengths are in millimetres.

A line with a thickness is a *wall*. Other lines move to meet walls, which move only to meet each other.
No step depends on the order or the direction of the lines, so a mirrored plan gives the mirrored nodes.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import shapely
from scipy.spatial import KDTree

from cadwall.geometry.labels import connected, group_and_place, largest, smallest
from cadwall.geometry.segments import ends
from cadwall.geometry.tolerances import TOUCH_MM, inclusive
from cadwall.geometry.vectors import (
    Flags,
    Floats,
    Indices,
    as_shapes,
    cross,
    directions,
    dot,
    lengths,
    norm,
    steps_to_cover,
)

NODE_REACH_MM = inclusive(130)  # an end this near a line gets a node on it
NEARLY_STRAIGHT_SINE = 0.2  # of the angle at which one edge still continues another
_STRAIGHT_SINE = 1e-3  # of the angle at which two edges are one line
_SAME_NODE_MM = inclusive(60)  # a shorter edge would be a crumb
_PAST_FACE_MM = inclusive(30)  # a thick wall takes the ends that stop this short of its face
_WIDEST_NODE_MM = inclusive(700)
_SAME_POINT_DECIMALS = 2


class _Rank(IntEnum):
    """Of the points that merge into a node, those of the highest rank say where it lies."""

    LINE_END = 0
    FOOT_ON_LINE = 1
    LINE_CROSSING_LINE = 2
    FOOT_OF_LINE_ON_WALL = 3
    LINE_CROSSING_WALL = 4
    WALL_END = 5
    FOOT_OF_WALL_ON_WALL = 6
    WALL_CROSSING_WALL = 7


@dataclass(frozen=True, eq=False)
class NodedLines:
    points: Floats  # (nodes, 2)
    edges: Indices  # (edges, 2) nodes
    thickness_mm: Floats  # (edges,) of a wall; 0 for any other line

    @property
    def lines(self) -> Floats:
        return self.points[self.edges]

    @property
    def is_wall(self) -> Flags:
        return self.thickness_mm > 0

    @property
    def degree(self) -> Indices:
        """(nodes,) how many edges meet at each."""
        return np.bincount(self.edges.ravel(), minlength=len(self.points))

    def only(self, kept: Flags) -> "NodedLines":
        """With the same nodes."""
        return NodedLines(self.points, self.edges[kept], self.thickness_mm[kept])

    def parts(self) -> Indices:
        """A label for each edge, shared by those that are connected."""
        return connected(len(self.points), *self.edges.T)[self.edges[:, 0]]

    def runs(self, through: Flags, sine: float) -> Indices:
        """A label for each edge, shared by those that continue one another at the nodes marked `through`."""
        node_of_end, outward = self.edges.ravel(), ends(self.lines)[1]
        open_ends = np.flatnonzero(through[node_of_end])
        a, b = open_ends[KDTree(node_of_end[open_ends, None]).query_pairs(0, output_type="ndarray")].T
        in_line = (np.abs(cross(outward[a], outward[b])) < sine) & (dot(outward[a], outward[b]) < 0)
        return connected(len(self.edges), a[in_line] // 2, b[in_line] // 2)

    def run_ends(self, runs: Indices) -> tuple[Indices, Flags]:
        """(runs, 2) end nodes, and whether each run has just two: a ring has none."""
        visits, times = np.unique(runs[:, None] * len(self.points) + self.edges, return_counts=True)
        run, node = np.divmod(visits[times == 1], max(len(self.points), 1))
        is_open = np.bincount(run, minlength=runs.max(initial=-1) + 1) == 2
        end_nodes = np.zeros((len(is_open), 2), dtype=np.intp)
        end_nodes[is_open] = node[is_open[run]].reshape(-1, 2)
        return end_nodes, is_open

    def straightened(self) -> "NodedLines":
        """Without the nodes at which one line merely goes on."""
        at_nodes = np.repeat(self.thickness_mm, 2), self.edges.ravel(), len(self.points)
        one_thickness = largest(*at_nodes) - smallest(*at_nodes) < TOUCH_MM
        runs = self.runs((self.degree == 2) & one_thickness, _STRAIGHT_SINE)
        end_nodes, is_open = self.run_ends(runs)
        return NodedLines(self.points, end_nodes, largest(self.thickness_mm, runs, len(end_nodes))).only(is_open)

    def compact(self) -> "NodedLines":
        """Without the nodes that no edge uses."""
        used, edges = np.unique(self.edges, return_inverse=True)
        return NodedLines(self.points[used], edges.reshape(-1, 2), self.thickness_mm)

    def in_reading_order(self) -> "NodedLines":
        """With the edges by their middles, from the top row down and from the left."""
        x, y = self.lines.mean(axis=1).round().T
        order = np.lexsort((x, -y))
        return NodedLines(self.points, self.edges[order], self.thickness_mm[order])

    def divided(self, longest_mm: Floats) -> tuple["NodedLines", Indices]:
        """With each edge cut into equal pieces, and the edge that each piece came from."""
        pieces = steps_to_cover(lengths(self.lines), longest_mm)
        parent, place = group_and_place(pieces)
        lines = self.lines[parent]
        starts = lines[:, 0] + (lines[:, 1] - lines[:, 0]) * (place / pieces[parent])[:, None]
        new_node = len(self.points) + np.arange(len(parent))
        first = np.where(place == 0, self.edges[parent, 0], new_node)
        second = np.where(place == pieces[parent] - 1, self.edges[parent, 1], new_node + 1)
        points, edges = np.concatenate([self.points, starts]), np.column_stack([first, second])
        return NodedLines(points, edges, self.thickness_mm[parent]).compact(), parent


def noded(lines: Floats, thickness_mm: Floats) -> NodedLines:
    """Joins (n, 2, 2) lines where they cross or nearly meet. Lines that then coincide are one edge."""
    has_length = lengths(lines) > TOUCH_MM
    lines, thickness_mm = lines[has_length], thickness_mm[has_length]
    is_wall, tree = thickness_mm > 0, shapely.STRtree(as_shapes(lines))
    end, host, feet = _feet_of_ends(lines, thickness_mm, tree)
    crossed, crossing, crossing_points = _crossing_points(lines, tree)

    points = np.concatenate([lines.reshape(-1, 2), feet, crossing_points])
    line_of_point = np.concatenate([np.repeat(np.arange(len(lines)), 2), host, crossed])
    on_wall = np.where(is_wall[end // 2], _Rank.FOOT_OF_WALL_ON_WALL, _Rank.FOOT_OF_LINE_ON_WALL)
    by_walls_crossing = np.array([_Rank.LINE_CROSSING_LINE, _Rank.LINE_CROSSING_WALL, _Rank.WALL_CROSSING_WALL])
    rank = np.concatenate(
        [
            np.where(np.repeat(is_wall, 2), _Rank.WALL_END, _Rank.LINE_END),
            np.where(is_wall[host], on_wall, _Rank.FOOT_ON_LINE),
            by_walls_crossing[is_wall[crossed].astype(int) + is_wall[crossing]],
        ]
    )
    end_to_foot = np.column_stack([end, 2 * len(lines) + np.arange(len(end))])
    node = _merged_into_nodes(points, end_to_foot)
    highest = rank == largest(rank.astype(float), node, len(node))[node]
    positions = _boxes(points[highest], node[highest]).mean(axis=0)
    return _edges_along(lines, thickness_mm, line_of_point, node, positions)


def _feet_of_ends(lines: Floats, thickness_mm: Floats, tree: shapely.STRtree) -> tuple[Indices, Indices, Floats]:
    """Each end that should meet another line, that line, and the nearest point on it."""
    end_points, along = lines.reshape(-1, 2), directions(lines)
    reach_mm = np.maximum(NODE_REACH_MM, thickness_mm / 2 + _PAST_FACE_MM)
    search_mm = reach_mm.max(initial=0.0)
    end, host = tree.query(shapely.box(*(end_points - search_mm).T, *(end_points + search_mm).T))
    end, host = end[end // 2 != host], host[end // 2 != host]

    station_mm = dot(end_points[end] - lines[host, 0], along[host])
    on_host_mm = np.clip(station_mm, 0, lengths(lines)[host])
    feet = lines[host, 0] + on_host_mm[:, None] * along[host]
    gap_mm = norm(end_points[end] - feet)
    meets = (gap_mm < reach_mm[host]) & (np.abs(station_mm - on_host_mm) < NODE_REACH_MM)
    # The end of a stub that runs on beyond a joint makes no second joint.
    apart = np.flatnonzero(meets & (gap_mm > _SAME_NODE_MM))
    meets[apart] = ~shapely.dwithin(tree.geometries[end[apart] // 2], tree.geometries[host[apart]], TOUCH_MM)
    return end[meets], host[meets], feet[meets]


def _crossing_points(lines: Floats, tree: shapely.STRtree) -> tuple[Indices, Indices, Floats]:
    """Pairs of lines that cross clear of their ends, both ways round, and where."""
    along = directions(lines)
    a, b = tree.query(tree.geometries)
    sine = cross(along[a], along[b])
    crosses = _straddles(lines[a], lines[b]) & _straddles(lines[b], lines[a]) & (np.abs(sine) > NEARLY_STRAIGHT_SINE)
    a, b, sine = a[crosses], b[crosses], sine[crosses]
    station_mm = cross(lines[b, 0] - lines[a, 0], along[b]) / sine
    return a, b, lines[a, 0] + station_mm[:, None] * along[a]


def _straddles(a: Floats, b: Floats) -> Flags:
    """Whether the ends of `b` lie well to either side of `a`."""
    offsets = cross(directions(a)[:, None], b - a[:, :1])
    return (offsets.min(axis=1) < -TOUCH_MM) & (offsets.max(axis=1) > TOUCH_MM)


def _merged_into_nodes(points: Floats, links: Indices) -> Indices:
    """The node of each point. Points share one where they are close, or are paired in the (n, 2) `links`."""
    # Most points coincide with several others, and one of each is enough to search with.
    as_complex = points.round(_SAME_POINT_DECIMALS) @ (1, 1j)
    _, distinct, twin = np.unique(as_complex, return_index=True, return_inverse=True)
    close = distinct[KDTree(points[distinct]).query_pairs(_SAME_NODE_MM, output_type="ndarray")]
    a, b = np.concatenate([links, close, np.column_stack([distinct[twin], np.arange(len(points))])]).T
    node = connected(len(points), a, b)
    # A finely drawn curve would chain into one node, so there only points that touch are merged.
    chained = np.ptp(_boxes(points, node), axis=0).max(axis=1)[node[a]] > _WIDEST_NODE_MM
    if not chained.any():
        return node
    kept = ~chained | (norm(points[a] - points[b]) <= TOUCH_MM)
    return connected(len(points), a[kept], b[kept])


def _boxes(points: Floats, node: Indices) -> Floats:
    """(2, nodes, 2): the lowest and the highest corner round each node's points."""
    count = node.max(initial=-1) + 1
    return np.array([np.column_stack([end(axis, node, count) for axis in points.T]) for end in (smallest, largest)])


def _edges_along(lines: Floats, thickness_mm: Floats, line: Indices, node: Indices, positions: Floats) -> NodedLines:
    """An edge from each node of a line to its next. `line` and `node` pair each line with its nodes."""
    order = np.lexsort((dot(positions[node] - lines[line, 0], directions(lines)[line]), line))
    node, line = node[order], line[order]
    is_edge = (line[1:] == line[:-1]) & (norm(positions[node[1:]] - positions[node[:-1]]) > TOUCH_MM)
    low, high = np.sort(np.column_stack([node[:-1], node[1:]])[is_edge], axis=1).T
    distinct, edge = np.unique(low * len(positions) + high, return_inverse=True)
    edges = np.column_stack(np.divmod(distinct, max(len(positions), 1)))
    return NodedLines(positions, edges, largest(thickness_mm[line[1:][is_edge]], edge, len(distinct)))
