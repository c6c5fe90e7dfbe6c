"""Arithmetic on arrays of plane vectors, each (2,), and of straight lines, each (2, 2): start and end."""

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
Shapes = NDArray[np.object_]


def dot(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1]


def cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def norm(vectors: Floats) -> Floats:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def left_of(vectors: Floats) -> Floats:
    return vectors[..., ::-1] * (-1, 1)


def lengths(lines: Floats) -> Floats:
    return norm(lines[:, 1] - lines[:, 0])


def directions(lines: Floats) -> Floats:
    return (lines[:, 1] - lines[:, 0]) / lengths(lines)[:, None]


def as_shapes(lines: Floats) -> Shapes:
    return np.asarray(shapely.linestrings(lines), dtype=object)


def as_points(points: Floats) -> Shapes:
    return np.asarray(shapely.points(points), dtype=object)


def groups(count: int, a: Indices, b: Indices) -> Indices:
    """A label from 0 for each of `count` items, shared by those that the pairs (a, b) connect."""
    links = coo_array((np.ones(len(a)), (a, b)), shape=(count, count))
    return np.asarray(connected_components(links, directed=False)[1], dtype=np.intp)


def counted(counts: Indices) -> tuple[Indices, Indices]:
    """For groups of these sizes laid end to end: each member's group, and its place in it."""
    group = np.repeat(np.arange(len(counts)), counts)
    return group, np.arange(len(group)) - (np.cumsum(counts) - counts)[group]
