"""Loose centre lines to a network whose edges meet exactly at nodes. Lengths are in millimetres.

No step depends on the order or the direction of the lines, so a mirrored plan gives the mirrored network.
"""

from dataclasses import dataclass

import numpy as np
import shapely
from scipy.spatial import KDTree

from cadwall.geometry.labels import components, largest, smallest, steps
from cadwall.geometry.vectors import Flags, Floats, Indices, as_shapes, counted, cross, directions, dot, lengths

# Tolerances avoid the round figures that drawings are full of, where rounding would decide.
SAME_POINT_MM = 63.0
REACH_MM = 133.0  # an end this near a line is meant to meet it
_TOUCH_MM = 2.3
_WIDEST_JOINT_MM = 703.0
STRAIGHT = 1e-3  # sine of the angle at which two edges still make one line
NEARLY_STRAIGHT = 0.2


@dataclass(frozen=True, eq=False)
class Network:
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
        return np.bincount(self.edges.ravel(), minlength=len(self.points))

    def only(self, kept: Flags) -> "Network":
        """With the same nodes."""
        return Network(self.points, self.edges[kept], self.thickness_mm[kept])

    def runs(self, through: Flags, sine: float) -> Indices:
        """A label for each edge, shared by those that continue one another at the nodes marked `through`."""
        nodes = self.edges.ravel()
        along = directions(self.lines)
        outward = np.stack([along, -along], axis=1).reshape(-1, 2)
        ends = np.flatnonzero(through[nodes])
        pairs = ends[KDTree(nodes[ends, None]).query_pairs(0.5, output_type="ndarray")]
        a, b = outward[pairs[:, 0]], outward[pairs[:, 1]]
        return components(len(self.edges), pairs[(np.abs(cross(a, b)) < sine) & (dot(a, b) < 0)] // 2)

    def run_ends(self, runs: Indices) -> tuple[Indices, Flags]:
        """(runs, 2) end nodes, and whether each run has just two: a ring has none."""
        keys, uses = np.unique(runs[:, None] * len(self.points) + self.edges, return_counts=True)
        run, node = np.divmod(keys[uses == 1], max(len(self.points), 1))
        is_open = np.bincount(run, minlength=runs.max(initial=-1) + 1) == 2
        ends = np.zeros((len(is_open), 2), dtype=np.intp)
        ends[is_open] = node[is_open[run]].reshape(-1, 2)
        return ends, is_open

    def straightened(self) -> "Network":
        """Without the nodes at which one line merely goes on."""
        nodes, thickness_mm, count = self.edges.ravel(), np.repeat(self.thickness_mm, 2), len(self.points)
        even = largest(thickness_mm, nodes, count) - smallest(thickness_mm, nodes, count) < 1
        runs = self.runs((self.degree == 2) & even, STRAIGHT)
        ends, is_open = self.run_ends(runs)
        return Network(self.points, ends, largest(self.thickness_mm, runs, len(ends))).only(is_open)

    def divided(self, longest_mm: Floats) -> tuple["Network", Indices]:
        """With each edge cut into equal pieces and no unused node, and the edge that each piece came from."""
        pieces = steps(lengths(self.lines) / longest_mm, 1.0)
        parent, place = counted(pieces)
        lines = self.lines[parent]
        starts = lines[:, 0] + (lines[:, 1] - lines[:, 0]) * (place / pieces[parent])[:, None]
        new = len(self.points) + np.arange(len(parent))
        first = np.where(place == 0, self.edges[parent, 0], new)
        second = np.where(place == pieces[parent] - 1, self.edges[parent, 1], new + 1)
        used, edges = np.unique(np.column_stack([first, second]), return_inverse=True)
        points = np.concatenate([self.points, starts])[used]
        return Network(points, edges.reshape(-1, 2), self.thickness_mm[parent]), parent


def weld(lines: Floats, thickness_mm: Floats) -> Network:
    """Join (n, 2, 2) lines where they cross or nearly meet. Other lines move to meet walls, which stay."""
    real = lengths(lines) > _TOUCH_MM
    lines, thickness_mm = lines[real], thickness_mm[real]
    is_wall, along = thickness_mm > 0, directions(lines)
    shapes = as_shapes(lines)
    tree = shapely.STRtree(shapes)
    ends = lines.reshape(-1, 2)

    # The foot of each end on the lines that it should meet.
    reach_mm = np.maximum(REACH_MM, thickness_mm / 2 + 33)
    margin_mm = reach_mm.max(initial=0.0)
    end, host = tree.query(shapely.box(*(ends - margin_mm).T, *(ends + margin_mm).T))
    end, host = end[end // 2 != host], host[end // 2 != host]
    offset = ends[end] - lines[host, 0]
    station = np.clip(dot(offset, along[host]), 0, lengths(lines)[host])
    feet = lines[host, 0] + station[:, None] * along[host]
    gap_mm = np.hypot(*(ends[end] - feet).T)
    meets = (gap_mm < reach_mm[host]) & (np.abs(dot(offset, along[host]) - station) < REACH_MM)
    doubtful = np.flatnonzero(meets & (gap_mm > SAME_POINT_MM))  # a stub beyond a joint is no second joint
    meets[doubtful] = ~shapely.dwithin(shapes[end[doubtful] // 2], shapes[host[doubtful]], _TOUCH_MM)
    end, host, feet = end[meets], host[meets], feet[meets]

    # Where lines cross, once for each of the two.
    a, b = tree.query(shapes)
    crosses = _straddles(lines[a], lines[b]) & _straddles(lines[b], lines[a])
    a, b = a[crosses], b[crosses]
    sine = cross(along[a], along[b])
    steep = np.abs(sine) > NEARLY_STRAIGHT
    a, b, sine = a[steep], b[steep], sine[steep]
    crossings = lines[a, 0] + (cross(lines[b, 0] - lines[a, 0], along[b]) / sine)[:, None] * along[a]

    points = np.concatenate([ends, feet, crossings])
    owner = np.concatenate([np.arange(len(ends)) // 2, host, a])
    # Joints of walls outrank their ends, then other points on walls, then joints of other lines.
    rank = np.concatenate(
        [
            np.repeat(is_wall, 2) * 5,
            np.where(is_wall[host], 3 + 3 * is_wall[end // 2], 1),
            np.where(is_wall[a] & is_wall[b], 7, 2 + 2 * (is_wall[a] | is_wall[b])),
        ]
    ).astype(float)
    node, positions = _gather(points, rank, np.column_stack([end, len(ends) + np.arange(len(end))]))

    order = np.lexsort((dot(positions[node] - lines[owner, 0], along[owner]), owner))
    node, owner = node[order], owner[order]
    step = (owner[1:] == owner[:-1]) & (np.hypot(*(positions[node[1:]] - positions[node[:-1]]).T) > _TOUCH_MM)
    edges = np.sort(np.column_stack([node[:-1], node[1:]])[step], axis=1)
    keys, same = np.unique(edges[:, 0] * len(positions) + edges[:, 1], return_inverse=True)
    edges = np.column_stack(np.divmod(keys, max(len(positions), 1)))
    return Network(positions, edges, largest(thickness_mm[owner[1:][step]], same, len(keys)))


def _straddles(a: Floats, b: Floats) -> Flags:
    """Whether the ends of `b` lie well to either side of `a`."""
    offsets = cross(directions(a)[:, None], b - a[:, :1])
    return (offsets.min(axis=1) < -_TOUCH_MM) & (offsets.max(axis=1) > _TOUCH_MM)


def _gather(points: Floats, rank: Floats, links: Indices) -> tuple[Indices, Floats]:
    """The node of each point, and the nodes' positions: amid their points of the highest rank."""
    # Most points coincide with several others, and one of each is enough to search with.
    _, first, same = np.unique(points.round(2) @ (1, 1j), return_index=True, return_inverse=True)
    near = first[KDTree(points[first]).query_pairs(SAME_POINT_MM, output_type="ndarray")]
    pairs = np.concatenate([links, near, np.column_stack([first[same], np.arange(len(points))])])
    node = components(len(points), pairs)
    # A finely drawn curve would chain into one node.
    size_mm = np.ptp(_boxes(points, node), axis=0).max(axis=1)
    chained = size_mm[node[pairs[:, 0]]] > _WIDEST_JOINT_MM
    if chained.any():
        apart = np.hypot(*(points[pairs[:, 0]] - points[pairs[:, 1]]).T) > _TOUCH_MM
        node = components(len(points), pairs[~(chained & apart)])
    best = rank == largest(rank, node, len(node))[node]
    return node, _boxes(points[best], node[best]).mean(axis=0)


def _boxes(points: Floats, node: Indices) -> Floats:
    """(2, nodes, 2): the lowest and the highest corner round each node's points."""
    count = node.max(initial=-1) + 1
    return np.array([np.column_stack([end(axis, node, count) for axis in points.T]) for end in (smallest, largest)])
