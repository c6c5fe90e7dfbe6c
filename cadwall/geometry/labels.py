"""Arrays whose items are labelled by group: finding the groups, and summing them up."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from cadwall.geometry.vectors import Flags, Floats, Indices


def connected(count: int, a: Indices, b: Indices) -> Indices:
    """A label from 0 for each of `count` items, shared by those that the pairs (a, b) connect."""
    links = coo_array((np.ones(len(a)), (a, b)), shape=(count, count))
    return np.asarray(connected_components(links, directed=False)[1], dtype=np.intp)


def group_and_place(counts: Indices) -> tuple[Indices, Indices]:
    """For groups of these sizes laid end to end: each member's group, and its place in it."""
    group = np.repeat(np.arange(len(counts)), counts)
    return group, np.arange(len(group)) - (np.cumsum(counts) - counts)[group]


def least_of_each(group: Indices, value: Floats) -> Indices:
    """The position of the least value in each group, in the order of the groups."""
    order = np.lexsort((value, group))
    return order[np.diff(group[order], prepend=-1) != 0]


def least_or_none(group: Indices, value: Floats, count: int) -> Indices:
    """For each of `count` groups, the position of its least value, or -1 if it has none."""
    least, positions = least_of_each(group, value), np.full(count, -1)
    positions[group[least]] = least
    return positions


def pick(values: NDArray, chosen: Indices, missing: float) -> NDArray:
    """`values[chosen]`, with `missing` where chosen is -1."""
    return np.append(values, missing)[chosen]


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


def largest(values: Floats, labels: Indices, count: int) -> Floats:
    """The largest value under each label, or minus infinity."""
    result = np.full(count, -np.inf)
    np.maximum.at(result, labels, values)
    return result


def smallest(values: Floats, labels: Indices, count: int) -> Floats:
    return -largest(-values, labels, count)


def totals(values: Floats, labels: Indices, count: int = 0) -> Floats:
    return np.bincount(labels, values, count).astype(float)


def weighted_quantile(values: Floats, weights: Floats, share: float = 0.5) -> float:
    """The median by default, and 0 of nothing."""
    return float(np.quantile(values, share, weights=weights, method="inverted_cdf")) if len(values) else 0.0


def reading_order(points: Floats) -> Indices:
    """From the top row down, and from the left."""
    x, y = points.round().T
    return np.lexsort((x, -y))
