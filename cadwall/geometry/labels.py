"""The few array operations that several modules share."""

import numpy as np

from cadwall.geometry.vectors import (
    Floats,
    Indices,
    cross,
    groups,
)


def components(count: int, pairs: Indices) -> Indices:
    """A label from 0 for each of `count` items, shared by those that the (n, 2) `pairs` connect."""
    return groups(count, pairs[:, 0], pairs[:, 1])


def largest(values: Floats, labels: Indices, count: int) -> Floats:
    """The largest value under each label, or minus infinity."""
    result = np.full(count, -np.inf)
    np.maximum.at(result, labels, values)
    return result


def smallest(values: Floats, labels: Indices, count: int) -> Floats:
    return -largest(-values, labels, count)


def totals(values: Floats, labels: Indices, count: int = 0) -> Floats:
    return np.bincount(labels, values, count).astype(float)


def steps(length: Floats, step: float) -> Indices:
    """How many steps cover each length. Rounding noise never adds one, so a turned plan gets the same."""
    return np.maximum(np.ceil(length / step - 1e-3), 1).astype(np.intp)


def floor_motion(points: Floats, along: Floats) -> Floats:
    """(n, 3): how far each point moves along a direction for a unit x, y and twist of a rigid floor."""
    points, along = np.broadcast_arrays(points, along)
    return np.column_stack([along, cross(points, along)])
