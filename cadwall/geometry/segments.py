"""Searching and merging arrays of straight segments, each (segments, 2, 2): start and end."""

from dataclasses import dataclass, field

import numpy as np
import shapely

from cadwall.geometry.footprint import rectangles
from cadwall.geometry.vectors import (
    Flags,
    Floats,
    Indices,
    Shapes,
    as_shapes,
    cross,
    directions,
    dot,
    groups,
    left_of,
    lengths,
)
from cadwall.messages.errors import DrawingError

SAME_LINE_MM = 1.0
_NEIGHBOUR_PAIRS = (600_000, 80)  # allowed in all, and besides that for each shape
_QUERY_BATCH = 128


class TooDenseError(DrawingError):
    """So many lines lie on one another that comparing them would take minutes."""


@dataclass(frozen=True, eq=False)
class Bars:
    """Centre lines with a thickness: walls or openings, as arrays."""

    lines: Floats = field(default_factory=lambda: np.empty((0, 2, 2)))
    thickness: Floats = field(default_factory=lambda: np.empty(0))

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, chosen: Flags | Indices) -> "Bars":
        return Bars(self.lines[chosen], self.thickness[chosen])

    def __add__(self, other: "Bars") -> "Bars":
        return Bars(np.concatenate([self.lines, other.lines]), np.concatenate([self.thickness, other.thickness]))

    def shapes(self, margin: Floats | float = 0.0) -> Shapes:
        """Rectangles, grown on every side by `margin`. A negative one never takes more than two thirds."""
        along = np.maximum(margin, -lengths(self.lines) / 3)
        return rectangles(extended(self.lines, along), np.maximum(self.thickness + 2 * margin, self.thickness / 3))

    def turned(self, chosen: Flags) -> "Bars":
        """The same rectangles, with the chosen ones' centre lines running the other way."""
        half = left_of(directions(self.lines)) * self.thickness[:, None] / 2
        across = self.lines.mean(axis=1)[:, None] + np.stack([-half, half], axis=1)
        return Bars(
            np.where(chosen[:, None, None], across, self.lines), np.where(chosen, lengths(self.lines), self.thickness)
        )


def ends(segments: Floats) -> tuple[Floats, Floats]:
    """Both ends of each segment in turn, and the direction that leads out of it there."""
    along = directions(segments)
    return segments.reshape(-1, 2).copy(), np.stack([-along, along], axis=1).reshape(-1, 2)


def rays(origins: Floats, headings: Floats, reach: Floats | float) -> Floats:
    return np.stack([origins, origins + headings * np.reshape(reach, (-1, 1))], axis=1)


def extended(segments: Floats, by: Floats | float) -> Floats:
    step = directions(segments) * np.reshape(by, (-1, 1))
    return segments + np.stack([-step, step], axis=1)


def segments_of(lines: Shapes) -> tuple[Floats, Indices]:
    """The segments of line strings or rings, and the line that each belongs to."""
    points, owner = shapely.get_coordinates(lines, return_index=True)
    keep = (owner[1:] == owner[:-1]) & (points[1:] != points[:-1]).any(axis=1)
    return np.stack([points[:-1], points[1:]], axis=1)[keep], owner[1:][keep]


def edges_of(polygons: Shapes) -> tuple[Floats, Indices]:
    """The edges of polygons, each with its polygon on the left, and the polygon that each belongs to."""
    rings, polygon = shapely.get_rings(shapely.orient_polygons(polygons), return_index=True)
    edges, ring = segments_of(rings)
    return edges, polygon[ring]


def polygons_in(shapes: Shapes | shapely.Geometry) -> Shapes:
    parts = shapely.get_parts(shapely.get_parts(shapes))
    return parts[(shapely.get_type_id(parts) == shapely.GeometryType.POLYGON) & ~shapely.is_empty(parts)]


def neighbours(these: Shapes, those: Shapes, within: float = 0.0) -> tuple[Indices, Indices]:
    """Every pair of one of `these` and one of `those` that come within a distance of each other."""
    tree, count = shapely.STRtree(those), 0
    most = _NEIGHBOUR_PAIRS[0] + _NEIGHBOUR_PAIRS[1] * (len(these) + len(those))
    found: list[Indices] = [np.empty((2, 0), dtype=np.intp)]
    for first in range(0, len(these), _QUERY_BATCH):
        batch = these[first : first + _QUERY_BATCH]
        pairs = tree.query(batch, "dwithin", distance=within) if within else tree.query(batch, "intersects")
        pairs[0] += first
        found.append(pairs)
        count += pairs.shape[1]
        if count > most:
            raise TooDenseError(f"more than {most:,} pairs of lines lie on or beside one another")
    a, b = np.concatenate(found, axis=1)
    return a, b


def touches(these: Shapes, those: Shapes, within: float = 0.0) -> Flags:
    """Which of `these` come within a distance of any of `those`."""
    # The first argument is the one that gets indexed edge by edge, which a large solid needs.
    return np.bincount(neighbours(those, these, within)[1], minlength=len(these)) > 0


def least_of_each(group: Indices, value: Floats) -> Indices:
    """The position of the least value in each group, in the order of the groups."""
    order = np.lexsort((value, group))
    return order[np.diff(group[order], prepend=-1) != 0]


def span_of_each(group: Indices, values: Floats) -> tuple[Floats, Floats]:
    """The least and the greatest of (members, k) values in each group."""
    low, high = np.full((2, group.max(initial=-1) + 1), [[np.inf], [-np.inf]])
    np.minimum.at(low, group, values.min(axis=1))
    np.maximum.at(high, group, values.max(axis=1))
    return low, high


def first_come(count: int, a: Indices, b: Indices) -> Flags:
    """Takes things in order, passing over each that clashes, by a pair (a, b), with one already taken."""
    taken = [True] * count
    earlier, later = np.minimum(a, b)[a != b], np.maximum(a, b)[a != b]
    order = np.argsort(later, kind="stable")
    for first, second in zip(earlier[order].tolist(), later[order].tolist(), strict=True):
        if taken[first]:
            taken[second] = False
    return np.array(taken, dtype=bool)


def cast(
    origins: Floats, headings: Floats, edges: Floats, limit: Floats | float, leaving: bool | None = None
) -> Floats:
    """How far each ray goes before it meets an edge, or infinity past `limit`.

    With `leaving`, only edges count where it leaves (True) or enters (False) what lies on their left.
    """
    ray, edge = neighbours(as_shapes(rays(origins - headings * 0.01, headings, limit)), as_shapes(edges), 0.01)
    along = directions(edges[edge])
    sine = cross(headings[ray], along)
    valid = np.abs(sine) > 1e-3 if leaving is None else (sine if leaving else -sine) > 1e-3
    distance = cross(edges[edge, 0] - origins[ray], along)[valid] / sine[valid]
    nearest = np.full(len(origins), np.inf)
    np.minimum.at(nearest, ray[valid], np.maximum(distance, 0))
    return nearest


def merge_collinear(bars: Bars, gap: float = SAME_LINE_MM) -> Bars:
    """Joins bars of one thickness that lie on one line and overlap, or stop within `gap` of each other."""
    bars = bars[lengths(bars.lines) > 0.01]
    bars = bars[np.unique(np.c_[bars.lines.reshape(-1, 4), bars.thickness].round(2), axis=0, return_index=True)[1]]
    lines, length, along = bars.lines, lengths(bars.lines), directions(bars.lines)
    shapes = as_shapes(lines)
    a, b = neighbours(shapes, shapes, gap)
    alike = (np.abs(cross(along[a], along[b])) < 0.01) & (np.abs(bars.thickness[a] - bars.thickness[b]) <= SAME_LINE_MM)
    a, b = a[alike], b[alike]
    in_line = np.abs(cross(along[a, None], lines[b] - lines[a, :1])).max(axis=1) <= SAME_LINE_MM
    group = groups(len(lines), a[in_line], b[in_line])
    longest = least_of_each(group, -length)
    origin, axis = lines[longest, 0], along[longest]
    relative = lines - origin[group, None]
    low, high = span_of_each(group, dot(axis[group, None], relative))
    merged = Bars(rays(origin + axis * low[:, None], axis, high - low), bars.thickness[longest])
    # A finely divided curve is straight from each piece to the next, but not as a whole.
    bent = span_of_each(group, np.abs(cross(axis[group, None], relative)))[1] > 3 * SAME_LINE_MM
    return merged[~bent] + bars[bent[group]]


def merged_lines(segments: Floats, gap: float = SAME_LINE_MM) -> Floats:
    return merge_collinear(Bars(segments, np.zeros(len(segments))), gap).lines


def weighted_quantile(values: Floats, weights: Floats, share: float = 0.5) -> float:
    """The median by default, and 0 of nothing."""
    return float(np.quantile(values, share, weights=weights, method="inverted_cdf")) if len(values) else 0.0
