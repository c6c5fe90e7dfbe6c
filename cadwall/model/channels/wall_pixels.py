"""Wall pixels: the stretches of about 100 mm, along the architect's walls, that the model decides on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from scipy.spatial import KDTree

from cadwall.building.kinds import Kind
from cadwall.building.plan import Pieces
from cadwall.geometry.labels import group_and_place
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Floats, Indices, directions, lengths

WALL_PIXEL_MM = 100.0
TWIN_REACH_MM = inclusive(120)
SYMMETRIC_SHARE = 0.85  # of the pixels, that have a twin
# Twins are sought by position, direction and thickness at once. These turn the last two into distances.
_MM_PER_COSINE = 10 * TWIN_REACH_MM
_MM_PER_THICKNESS_MM = 1.5
# A pixel's noise is hashed from its cell. The cells' edges avoid round dimensions, where rounding would decide.
_NOISE_CELL_MM, _NOISE_CELL_SHIFT = 37.1, 0.21
_HASH_PRIMES, _HASH_MODULUS = (7919, 104_729), 1_000_003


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
        traits = np.column_stack([slant * _MM_PER_COSINE, self.thickness_mm * _MM_PER_THICKNESS_MM])
        tree = KDTree(np.column_stack([self.offsets, traits]))
        found = []
        for flip in ((-1, 1), (1, -1), (-1, -1)):
            images = np.column_stack([self.offsets * flip, traits])
            distance, twin = tree.query(images, distance_upper_bound=TWIN_REACH_MM)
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
        cells = np.floor(folded / _NOISE_CELL_MM + _NOISE_CELL_SHIFT).astype(np.intp)
        rows = cells @ _HASH_PRIMES % _HASH_MODULUS
        return np.vstack([rows, rows[self.twins]]).min(axis=0)

    def inside(self, area: shapely.Geometry) -> np.ndarray:
        return np.asarray(shapely.contains_xy(area, *self.centres.T))


def wall_pixels(pieces: Pieces) -> WallPixels:
    length_mm = pieces.length_mm[pieces.kind == Kind.WALL]
    counts = np.maximum(1, np.round((length_mm + inclusive(0)) / WALL_PIXEL_MM)).astype(np.intp)
    piece, place = group_and_place(counts)
    shares = np.stack([place, place + 1], axis=1) / counts[piece, None]
    start, end = pieces.lines[piece, :1], pieces.lines[piece, 1:]
    return WallPixels(start + (end - start) * shares[..., None], piece, pieces.wall[piece], pieces.thickness_mm[piece])
