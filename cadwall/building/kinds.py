"""What a piece of a plan, or a pixel of its picture, can be."""

from enum import IntEnum


class Kind(IntEnum):
    """Caches store these numbers."""

    EMPTY = 0
    WALL = 1
    SHEAR_WALL = 2
    WINDOW = 3
    GAP = 4  # a doorway, with or without a door drawn in it
