"""The few tolerances that every stage shares, in millimetres, and the one way in which ties are broken.

Drawings are full of round dimensions, so one often lies exactly on a limit. Turning the plan would then let rounding
decide which side it falls on. `inclusive` and `exclusive` decide it instead.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

_GRID_DECIMALS = 1  # coordinates lie on a grid of 0.1 mm
_SNAP_TIE_BREAK_MM = 0.013  # a half of a thickness, such as 62.55, rounds the same way wherever it lies
_TIE_BREAK_MM = 0.37  # more than snapping moves a length, and no simple fraction of a millimetre


def inclusive(limit_mm: float) -> float:
    """An upper limit that a dimension equal to it meets, or a lower limit that it misses."""
    return limit_mm + _TIE_BREAK_MM


def exclusive(limit_mm: float) -> float:
    """An upper limit that a dimension equal to it misses, or a lower limit that it meets."""
    return limit_mm - _TIE_BREAK_MM


def snap(millimetres: ArrayLike) -> NDArray[np.float64]:
    """Onto the grid. It is done once, where a wall, an opening or a region is made."""
    nudged = np.asarray(millimetres, dtype=np.float64) + _SNAP_TIE_BREAK_MM
    return nudged.round(_GRID_DECIMALS) + 0.0  # adding zero clears -0.0


TOUCH_MM = 1.0  # points or lines this close are in the same place
JOINT_REACH_MM = inclusive(160)  # an end this near a centre line is meant to meet it: half a thick wall
AXIS_OFFSET_MM = inclusive(110)  # parallel centre lines this close are one axis: a partition flush with a thick wall
PARALLEL_SINE = 0.35  # lines within 20 degrees of each other continue one another, and do not cross
