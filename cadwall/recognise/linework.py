"""What is drawn, stripped of everything but its shape."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np
import shapely

from cadwall.geometry.frame import Frame
from cadwall.geometry.segments import edges_of
from cadwall.geometry.vectors import Floats, Shapes


@dataclass(frozen=True, eq=False)
class Linework:
    segments: Floats = field(default_factory=lambda: np.empty((0, 2, 2)))  # curves included, as chords
    arcs: Floats = field(default_factory=lambda: np.empty((0, 3, 2)))  # start, middle and end of each curve
    fills: Shapes = field(default_factory=lambda: np.empty(0, dtype=object))  # hatches, solids, wide polylines
    spines: Floats = field(default_factory=lambda: np.empty((0, 2, 2)))  # the centre lines of wide polylines

    def __len__(self) -> int:
        return len(self.segments) + len(self.fills)

    @property
    def outlines(self) -> Floats:
        """The segments, and the edges of the fills."""
        return np.concatenate([self.segments, edges_of(self.fills)[0]])

    @staticmethod
    def joined(parts: Iterable["Linework"]) -> "Linework":
        every = [Linework(), *parts]
        return Linework(
            np.concatenate([part.segments for part in every]),
            np.concatenate([part.arcs for part in every]),
            np.concatenate([part.fills for part in every]),
            np.concatenate([part.spines for part in every]),
        )

    def placed(self, matrices: Floats) -> "Linework":
        """One copy for each of (copies, 3, 3) matrices, which act on row vectors (x, y, 1)."""
        linear, shift = matrices[:, :2, :2], matrices[:, 2:, :2]

        def move(points: Floats) -> Floats:
            return (points.reshape(-1, 2) @ linear + shift).reshape(-1, *points.shape[1:])

        fills = np.tile(self.fills, len(matrices))
        if len(fills):
            fills = shapely.set_coordinates(fills, move(shapely.get_coordinates(self.fills)))
        return Linework(move(self.segments), move(self.arcs), fills, move(self.spines))

    def in_frame(self, frame: Frame) -> "Linework":
        """From the drawing's coordinates to millimetres in the frame."""
        cos, sin = np.cos(frame.angle_rad) * frame.mm_per_unit, np.sin(frame.angle_rad) * frame.mm_per_unit
        shift = np.array([[1, 0, 0], [0, 1, 0], [-frame.origin[0], -frame.origin[1], 1]])
        return self.placed(shift[None]).placed(np.array([[[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]]))

    def in_order(self) -> "Linework":
        """The same for any order of drawing and any spread over layers, so that no tie is broken by those."""
        fills = self.fills[np.lexsort(shapely.bounds(self.fills).T)]
        return Linework(
            np.unique(self.segments, axis=0), np.unique(self.arcs, axis=0), fills, np.unique(self.spines, axis=0)
        )


OtherLayers = Callable[[], Mapping[str, Linework]]  # those that have no role, read only if they are called for


@dataclass(frozen=True, eq=False)
class Texts:
    words: tuple[str, ...] = ()
    baselines: Floats = field(default_factory=lambda: np.empty((0, 2, 2)))  # from each text's middle, along its writing

    @property
    def middles(self) -> Floats:
        return self.baselines[:, 0]

    def in_frame(self, frame: Frame) -> "Texts":
        return Texts(self.words, Linework(self.baselines).in_frame(frame).segments)
