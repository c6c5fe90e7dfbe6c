"""Edges that meet exactly at nodes. One with a thickness is a *wall*. Lengths are in millimetres."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from cadwall.geometry.labels import connected, group_and_place
from cadwall.geometry.segments import ends
from cadwall.geometry.vectors import Flags, Floats, Indices, cross, dot, lengths, steps_to_cover

NEARLY_STRAIGHT_SINE = 0.2  # of the angle at which one edge still continues another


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

    def continuations(self, sine: float) -> tuple[Indices, Indices, Indices]:
        """Each pair of edges that continue one another, and the node at which they do."""
        node_of_end, outward = self.edges.ravel(), ends(self.lines)[1]
        a, b = KDTree(node_of_end[:, None]).query_pairs(0, output_type="ndarray").T
        in_line = (np.abs(cross(outward[a], outward[b])) < sine) & (dot(outward[a], outward[b]) < 0)
        return a[in_line] // 2, b[in_line] // 2, node_of_end[a[in_line]]

    def runs(self, through: Flags, sine: float) -> Indices:
        """A label for each edge, shared by those that continue one another at the nodes marked `through`."""
        a, b, node = self.continuations(sine)
        return connected(len(self.edges), a[through[node]], b[through[node]])

    def run_ends(self, runs: Indices) -> tuple[Indices, Flags]:
        """(runs, 2) end nodes, and whether each run has just two: a ring has none."""
        visits, times = np.unique(runs[:, None] * len(self.points) + self.edges, return_counts=True)
        run, node = np.divmod(visits[times == 1], max(len(self.points), 1))
        is_open = np.bincount(run, minlength=runs.max(initial=-1) + 1) == 2
        end_nodes = np.zeros((len(is_open), 2), dtype=np.intp)
        end_nodes[is_open] = node[is_open[run]].reshape(-1, 2)
        return end_nodes, is_open

    def compact(self) -> "NodedLines":
        """Without the nodes that no edge uses."""
        used, edges = np.unique(self.edges, return_inverse=True)
        return NodedLines(self.points[used], edges.reshape(-1, 2), self.thickness_mm)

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
