"""A floor is rigid in its plane, so its x, y and twist fix the movement of every point on it."""

import numpy as np

from cadwall.geometry.vectors import Floats, cross, left_of


def floor_motion(points: Floats, along: Floats) -> Floats:
    """(n, 3): how far each point moves along a direction for a unit x, y and twist of a rigid floor."""
    points, along = np.broadcast_arrays(points, along)
    return np.column_stack([along, cross(points, along)])


def outermost(points_m: Floats, direction: Floats) -> Floats:
    """(2, 2): the points furthest to the right and to the left of a direction."""
    offsets = points_m @ left_of(direction)
    return points_m[[offsets.argmin(), offsets.argmax()]]
