"""Bars: straight centre lines with a thickness, as arrays."""

from dataclasses import dataclass, field

import numpy as np

from cadwall.geometry.footprint import rectangles
from cadwall.geometry.labels import connected, least_of_each, span_of_each
from cadwall.geometry.search import neighbours
from cadwall.geometry.segments import extended, rays
from cadwall.geometry.tolerances import TOUCH_MM
from cadwall.geometry.vectors import Flags, Floats, Indices, Shapes, as_shapes, cross, directions, dot, left_of, lengths

_SPECK_MM = 0.01  # a shorter bar has no direction
_SAME_BAR_DECIMALS = 2
_COLLINEAR_SINE = 0.01
_MOST_BOW_MM = 3 * TOUCH_MM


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


def merge_collinear(bars: Bars, gap: float = TOUCH_MM) -> Bars:
    """Joins bars of one thickness that lie on one line and overlap, or stop within `gap` of each other."""
    bars = bars[lengths(bars.lines) > _SPECK_MM]
    rows = np.c_[bars.lines.reshape(-1, 4), bars.thickness].round(_SAME_BAR_DECIMALS)
    bars = bars[np.unique(rows, axis=0, return_index=True)[1]]
    lines, length, along = bars.lines, lengths(bars.lines), directions(bars.lines)
    shapes = as_shapes(lines)
    a, b = neighbours(shapes, shapes, gap)
    parallel = np.abs(cross(along[a], along[b])) < _COLLINEAR_SINE
    alike = parallel & (np.abs(bars.thickness[a] - bars.thickness[b]) <= TOUCH_MM)
    a, b = a[alike], b[alike]
    in_line = np.abs(cross(along[a, None], lines[b] - lines[a, :1])).max(axis=1) <= TOUCH_MM
    group = connected(len(lines), a[in_line], b[in_line])
    longest = least_of_each(group, -length)
    origin, axis = lines[longest, 0], along[longest]
    relative = lines - origin[group, None]
    low, high = span_of_each(group, dot(axis[group, None], relative))
    merged = Bars(rays(origin + axis * low[:, None], axis, high - low), bars.thickness[longest])
    # A finely divided curve is straight from each piece to the next, but not as a whole.
    bent = span_of_each(group, np.abs(cross(axis[group, None], relative)))[1] > _MOST_BOW_MM
    return merged[~bent] + bars[bent[group]]


def merged_lines(segments: Floats, gap: float = TOUCH_MM) -> Floats:
    return merge_collinear(Bars(segments, np.zeros(len(segments))), gap).lines
