"""Door swings: arcs about a hinge, with the radius of a door leaf."""

from dataclasses import dataclass

import numpy as np
import shapely

from cadwall.geometry.labels import least_of_each
from cadwall.geometry.search import neighbours
from cadwall.geometry.segments import segments_of
from cadwall.geometry.vectors import Flags, Floats, as_points, as_shapes, cross, directions, dot, left_of, lengths, norm
from cadwall.recognise.linework import Linework

LEAF_MM = (450.0, 1350.0)
_WIDEST_GATE_MM = 2500.0
_AJAR_DEG = 8.0  # some offices draw their doors barely open
_WIDEST_SWEEP_DEG = 115.0
_LEAF_SLACK_MM = 60.0
_CHORD_TURN_DEG = (0.5, 25.0)  # from one chord of a curve to the next
_LEAST_CHORDS = 4


@dataclass(frozen=True, eq=False)
class Swings:
    hinges: Floats  # (swings, 2)
    arcs: Floats  # (swings, 3, 2)

    def __len__(self) -> int:
        return len(self.hinges)

    def __getitem__(self, chosen: Flags) -> "Swings":
        return Swings(self.hinges[chosen], self.arcs[chosen])

    @property
    def radii(self) -> Floats:
        return norm(self.arcs[:, 0] - self.hinges)

    @property
    def tips(self) -> Floats:
        """(swings, 2, 2): where the leaf ends when shut and when open, in either order."""
        return self.arcs[:, [0, 2]]

    @property
    def leaves(self) -> Floats:
        """(2 * swings, 2, 2): from the hinge to each tip in turn."""
        return np.stack([np.repeat(self.hinges, 2, axis=0), self.tips.reshape(-1, 2)], axis=1)


def find_swings(arcs: Floats, least_sweep_deg: float) -> Swings:
    """`arcs` is (arcs, 3, 2): three points on each, in any unit. Swings of every radius are returned."""
    middle, end = arcs[:, 1] - arcs[:, 0], arcs[:, 2] - arcs[:, 0]
    sweep = 2 * np.degrees(np.arctan2(np.abs(cross(middle, end - middle)), dot(middle, end - middle)))
    fits = (sweep >= least_sweep_deg) & (sweep <= _WIDEST_SWEEP_DEG)
    arcs, middle, end = arcs[fits], middle[fits], end[fits]
    centre = left_of(middle * dot(end, end)[:, None] - end * dot(middle, middle)[:, None])
    return Swings(arcs[:, 0] + centre / (2 * cross(middle, end))[:, None], arcs)


def arcs_among(segments: Floats) -> Floats:
    """(arcs, 3, 2): the curves that are drawn as chords, as they are after a passage through PDF. In any unit."""
    chains = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(as_shapes(segments))))
    chords, chain = segments_of(chains)
    if not len(chords):
        return np.empty((0, 3, 2))
    along, length = directions(chords), lengths(chords)
    turn = np.degrees(np.arctan2(np.abs(cross(along[:-1], along[1:])), dot(along[:-1], along[1:])))
    bends_on = (chain[1:] == chain[:-1]) & (turn > _CHORD_TURN_DEG[0]) & (turn < _CHORD_TURN_DEG[1])
    bends_on &= np.maximum(length[1:], length[:-1]) < 2 * np.minimum(length[1:], length[:-1])
    first, last = np.flatnonzero(np.r_[True, ~bends_on]), np.flatnonzero(np.r_[~bends_on, True])
    arcs = np.stack([chords[first, 0], chords[(first + last) // 2, 1], chords[last, 1]], axis=1)
    return arcs[last - first + 1 >= _LEAST_CHORDS]


def door_swings(arcs: Floats) -> Swings:
    """Those of a door's size, among arcs in millimetres."""
    swings = find_swings(arcs, _AJAR_DEG)
    return swings[(swings.radii >= LEAF_MM[0]) & (swings.radii <= _WIDEST_GATE_MM)]


def is_leaf(lines: Floats, swings: Swings) -> Flags:
    """Which lines run from a hinge to the tip of its swing. An open leaf looks much like a pane."""
    leaves = swings.leaves
    line, leaf = neighbours(as_points(lines.mean(axis=1)), as_points(leaves.mean(axis=1)), 1.5 * _LEAF_SLACK_MM)
    alike = np.abs(dot(lines[line, 1] - lines[line, 0], directions(leaves[leaf]))) / lengths(leaves[leaf])
    return np.isin(np.arange(len(lines)), line[np.abs(alike - 1) < 0.15])


def split_off_doors(linework: Linework) -> tuple[Linework, Linework]:
    """A wall layer's walls, and the doors drawn on it.

    A door's arc has a leaf that ends on it squarely, which a rounded corner has not. The leaf gives the
    hinge, since an arc that was sketched by eye has its centre elsewhere.
    """
    swings, segments = find_swings(linework.arcs, _AJAR_DEG), linework.segments
    swings = swings[(swings.radii >= LEAF_MM[0] * 0.7) & (swings.radii <= LEAF_MM[1])]
    if not len(swings):
        return linework, Linework()
    length = lengths(segments)
    swing, line = neighbours(as_shapes(swings.arcs), as_shapes(segments), LEAF_MM[1] / 10)
    off_arc = np.abs(norm(segments[line] - swings.hinges[swing, None]) - swings.radii[swing, None])
    is_chord = (off_arc.max(axis=1) < 0.02 * swings.radii[swing]) & (length[line] < 200)

    near = off_arc.argmin(axis=1)
    tip, hinge, centre = segments[line, near], segments[line, 1 - near], swings.hinges[swing]
    is_leaf = (off_arc.min(axis=1) <= _LEAF_SLACK_MM) & (length[line] >= LEAF_MM[0]) & (length[line] <= LEAF_MM[1])
    is_leaf &= dot(tip - hinge, tip - centre) > 0.95 * length[line] * norm(tip - centre)
    first = np.flatnonzero(is_leaf)[least_of_each(swing[is_leaf], norm(hinge - centre)[is_leaf])]
    spokes = swings.arcs[swing[first]] - hinge[first, None]
    arcs = hinge[first, None] + spokes * (length[line[first], None] / norm(spokes))[..., None]
    drawn = line[is_leaf | (is_chord & np.isin(swing, swing[first]))]
    return Linework(np.delete(segments, drawn, axis=0), fills=linework.fills), Linework(arcs=arcs)
