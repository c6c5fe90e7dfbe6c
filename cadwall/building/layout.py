"""Shear walls on a plan, in the plan's frame, and what the model and the engineer say about them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cadwall.building.architecture import Point, Wall

MIN_THICKNESS_MM = 200.0
LENGTH_STEP_MM = 50.0


@dataclass(frozen=True)
class Zone:
    """A run of storeys, counted from 1, in which every wall is at least `thickness_mm` thick."""

    first_storey: int
    last_storey: int
    thickness_mm: float
    concrete_grade: int
    upstand_mm: float = 0.0  # how far beams rise into the sills of windows; the same in every zone


@dataclass(frozen=True)
class Layout:
    """Shear walls at their thickness in the top zone. `zones` runs upwards, and is empty until they are sized."""

    walls: tuple[Wall, ...]
    zones: tuple[Zone, ...] = ()


@dataclass(frozen=True)
class Pins:
    """The engineer's decisions: walls that stay exactly as drawn, and regions (rings) that get none."""

    keep: tuple[Wall, ...] = ()
    avoid: tuple[tuple[Point, ...], ...] = ()


@dataclass(frozen=True, eq=False)
class Proposal:
    """The model's opinion of each *wall pixel*: a stretch of about 100 mm of an architect's wall."""

    pixels: NDArray[np.float64]  # (pixels, 2, 2): start and end on the centre line, mm
    likelihood: NDArray[np.float64]  # (pixels,) 0 to 1: the samples' consensus
    samples: NDArray[np.float64]  # (samples, pixels) near 0 or 1: single samples
    threshold: float
    # Any (pixels,) scores to a buildable layout of those above the threshold. It honours the pins.
    draw: Callable[[NDArray[np.float64]], Layout]
