"""Arithmetic on arrays of plane vectors, each (2,), and of straight lines, each (2, 2): start and end."""

import numpy as np
import shapely
from numpy.typing import NDArray

from cadwall.geometry.tolerances import exclusive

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


def as_multiline(lines: Shapes) -> shapely.MultiLineString:
    return shapely.MultiLineString(list(lines))


def as_points(points: Floats) -> Shapes:
    return np.asarray(shapely.points(points), dtype=object)


def steps_to_cover(length_mm: Floats, step_mm: Floats | float) -> Indices:
    """At least one. A length of a whole number of steps never gets one more."""
    return np.maximum(np.ceil((length_mm + exclusive(0)) / step_mm), 1).astype(np.intp)
