"""Wall pixels: the stretches of about 100 mm, along the architect's walls, that the model decides on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from scipy.spatial import KDTree

from cadwall.geometry.proximity import ODD_MM
from cadwall.geometry.vectors import (
    Floats,
    Indices,
    counted,
    directions,
    lengths,
)
from cadwall.recognise.floor.pieces import WALL, Graph

WALL_PIXEL_MM = 100.0
TWIN_REACH_MM = 120 + ODD_MM
SYMMETRIC_SHARE = 0.85


@dataclass(frozen=True, eq=False)
class WallPixels:
    """In the order of the plan's walls, and along each."""

    lines: Floats  # (pixels, 2, 2)
    piece: Indices
    wall: Indices
    thickness_mm: Floats

    @cached_property
    def centres(self) -> Floats:
        return self.lines.mean(axis=1)

    @cached_property
    def area_mm2(self) -> Floats:
        return lengths(self.lines) * self.thickness_mm

    @cached_property
    def offsets(self) -> Floats:
        """From the middle of the plan."""
        points = self.lines.reshape(-1, 2)
        return self.centres - (points.min(axis=0) + points.max(axis=0)) / 2

    @cached_property
    def twins(self) -> Indices:
        """(symmetries, pixels): each pixel's image in every symmetry that the plan nearly has, or else itself."""
        own = np.arange(len(self.piece))
        slant = np.abs(directions(self.lines)[:, 0])
        traits = np.column_stack([slant * 10 * TWIN_REACH_MM, self.thickness_mm * 1.5])
        tree = KDTree(np.column_stack([self.offsets, traits]))
        found = []
        for flip in ((-1, 1), (1, -1), (-1, -1)):
            distance, twin = tree.query(np.column_stack([self.offsets * flip, traits]), 1, 0, 2, TWIN_REACH_MM)
            if np.isfinite(distance).mean() >= SYMMETRIC_SHARE:
                found.append(np.where(np.isfinite(distance), twin, own))
        return np.array(found, dtype=np.intp).reshape(-1, len(own))

    def symmetrised(self, values: Floats) -> Floats:
        """(..., pixels) values, averaged with their twins'."""
        return (values + values[..., self.twins].sum(axis=-2)) / (1 + len(self.twins))

    def noise_rows(self) -> Indices:
        """A number for each pixel that twins share, and that stays when the plan is turned or mirrored."""
        folded = np.abs(self.offsets)
        if np.ptp(self.offsets[:, 0]) < np.ptp(self.offsets[:, 1]):
            folded = folded[:, ::-1]
        # Hashed rather than ranked, so that a small edit to the plan leaves the other pixels' noise alone.
        cells = np.floor(folded / 37.1 + 0.21).astype(np.intp)
        rows = (cells[:, 0] * 7919 + cells[:, 1] * 104729) % 1_000_003
        return np.vstack([rows, rows[self.twins]]).min(axis=0)

    def inside(self, area: shapely.Geometry) -> np.ndarray:
        return np.asarray(shapely.contains_xy(area, *self.centres.T))


def wall_pixels(graph: Graph) -> WallPixels:
    counts = np.maximum(1, np.floor(graph.length_mm[graph.kind == WALL] / WALL_PIXEL_MM + 0.513)).astype(np.intp)
    piece, place = counted(counts)
    shares = np.stack([place, place + 1], axis=1) / counts[piece, None]
    start, end = graph.lines[piece, :1], graph.lines[piece, 1:]
    return WallPixels(start + (end - start) * shares[..., None], piece, graph.source[piece], graph.thickness_mm[piece])
