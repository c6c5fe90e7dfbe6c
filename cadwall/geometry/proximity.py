"""Which lines meet or lie near each other, and indices in which -1 means none. Lengths are in millimetres."""

import numpy as np
import shapely
from numpy.typing import NDArray

from cadwall.geometry.vectors import (
    Floats,
    Indices,
    as_shapes,
    cross,
    directions,
    lengths,
)

PARALLEL_SINE = 0.35
# Tolerances end in an odd fraction so that no round dimension lies on one, where rounding would decide.
ODD_MM = 0.37


def nearby(lines: Floats, others: Floats, reach_mm: float) -> tuple[Indices, Indices]:
    """Index pairs of lines whose bounding boxes come within reach of each other."""
    low, high = lines.min(axis=1) - reach_mm, lines.max(axis=1) + reach_mm
    own, other = shapely.STRtree(as_shapes(others)).query(as_shapes(np.stack([low, high], axis=1)))
    return own, other


def crossings(lines: Floats, others: Floats, reach_mm: float) -> tuple[Indices, Indices, Floats, Floats]:
    """Pairs that would cross if both grew by `reach_mm` at each end, and how far along each they would."""
    own, other = nearby(lines, others, reach_mm)
    along, other_along = directions(lines)[own], directions(others)[other]
    sine = cross(along, other_along)
    askew = np.abs(sine) > PARALLEL_SINE
    offset, sine = others[other, 0] - lines[own, 0], np.where(askew, sine, 1)
    station, other_station = cross(offset, other_along) / sine, cross(offset, along) / sine
    met = askew & (station > -reach_mm) & (station < lengths(lines)[own] + reach_mm)
    met &= (other_station > -reach_mm) & (other_station < lengths(others)[other] + reach_mm)
    return own[met], other[met], station[met], other_station[met]


def least(group: Indices, cost: Floats, count: int) -> Indices:
    """For each of `count` groups, the position of its cheapest member, or -1."""
    order = np.lexsort((cost, group))
    first = order[np.diff(group[order], prepend=-1) != 0]
    chosen = np.full(count, -1)
    chosen[group[first]] = first
    return chosen


def pick(values: NDArray, chosen: Indices, missing: float) -> NDArray:
    """`values[chosen]`, with `missing` where chosen is -1."""
    return np.append(values, missing)[chosen]
