"""The plan as planes of pixels at a fixed physical scale: how dense its walls are, and how deep its floor is."""

from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from rasterio import features
from rasterio.transform import Affine
from scipy import ndimage
from shapely.geometry.base import BaseGeometry

from cadwall.building.plan import SLAB_EDGE_MM, Plan
from cadwall.geometry.areas import filled, grown
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Flags, Floats
from cadwall.model.encoding import DENSITY_RADII_MM

_PIXEL_MM = 101.3  # not a round number, so that no axis of a plan runs along the edge between two pixels
_COARSE = 5  # pixels to a side of the coarse pixels in which densities are taken
_MARGIN_MM = 3600.0
_WIDEST_BAY_MM = 4200.0  # a narrower recess in the outline counts as inside, for depth
_BLUR_RADII = 2.5  # at which a blur is cut off
_SHORT_OF_EDGE_PX = 1e-3  # keeps a point's four pixels inside the plane


@dataclass(frozen=True)
class Grid:
    """Pixels centred on the plan, so that a mirrored plan gives the mirrored picture. Rows run upwards."""

    centre: tuple[float, float]
    shape: tuple[int, int]
    pixel_mm: float

    @property
    def transform(self) -> Affine:
        left, bottom = np.array(self.centre) - np.array(self.shape[::-1]) * self.pixel_mm / 2
        return Affine(self.pixel_mm, 0, left, 0, self.pixel_mm, bottom)

    def locate(self, points: Floats) -> Floats:
        """(2, points): row and column, whole at pixel centres."""
        return ((points - self.centre)[:, ::-1] / self.pixel_mm + (np.array(self.shape) - 1) / 2).T

    def burn(self, shape: BaseGeometry) -> Flags:
        """Every pixel that the shape touches."""
        if shape.is_empty:
            return np.zeros(self.shape, dtype=bool)
        burnt = features.rasterize([shape], self.shape, transform=self.transform, all_touched=True, dtype="uint8")
        return burnt.astype(bool)


@dataclass(frozen=True, eq=False)
class Planes:
    grid: Grid
    densities: NDArray[np.float32]  # (radii * planes, rows, columns), as `DENSITY_RADII_MM` and `DENSITIES` name them
    depth_mm: Floats  # (rows, columns): how far inside the floor's edge

    def density_at(self, points: Floats) -> Floats:
        """(radii * planes, points)"""
        return self._interpolate(self.densities, points)

    def depth_at(self, points: Floats) -> Floats:
        return self._interpolate(self.depth_mm, points)

    def _interpolate(self, planes: NDArray, points: Floats) -> Floats:
        last = np.array(self.grid.shape)[:, None] - 1 - _SHORT_OF_EDGE_PX
        where = np.clip(self.grid.locate(points), 0, last)
        (row, column), (up, right) = where.astype(int), where % 1
        low = planes[..., row, column] * (1 - right) + planes[..., row, column + 1] * right
        high = planes[..., row + 1, column] * (1 - right) + planes[..., row + 1, column + 1] * right
        return low * (1 - up) + high * up


def rasterize(plan: Plan) -> Planes:
    pieces = plan.pieces
    low, high = pieces.end_point.min(axis=0), pieces.end_point.max(axis=0)
    columns, rows = 2 * np.ceil(((high - low) / 2 + _MARGIN_MM) / (_PIXEL_MM * _COARSE)).astype(int) + 1
    centre = tuple((low + high) / 2)
    fine = Grid(centre, (rows * _COARSE, columns * _COARSE), _PIXEL_MM)
    coarse = Grid(centre, (rows, columns), _PIXEL_MM * _COARSE)

    planes = np.stack([fine.burn(shapely.MultiLineString(pieces.lines[own].tolist())) for own in pieces.material.T])
    counts = planes.reshape(len(planes), rows, _COARSE, -1).sum(axis=2, dtype=np.float32)
    counts = counts.reshape(len(planes), rows, columns, _COARSE) @ np.ones(_COARSE, dtype=np.float32)
    # The outline runs along the slab's edge. Depth is measured from the centre lines, and from fins too.
    depth_mm = _depth_mm(
        coarse.burn(grown(filled(plan.floor.outline), -inclusive(SLAB_EDGE_MM))) | counts.any(axis=0), coarse.pixel_mm
    )
    stacked = np.concatenate([counts, (depth_mm > 0)[None]], dtype=np.float32)
    blurred = [
        ndimage.gaussian_filter(
            stacked, radius_mm / coarse.pixel_mm, mode="constant", truncate=_BLUR_RADII, axes=(1, 2)
        )
        for radius_mm in DENSITY_RADII_MM
    ]
    return Planes(coarse, np.concatenate(blurred), depth_mm)


def _depth_mm(floor: Flags, pixel_mm: float) -> Floats:
    """Signed distance inside the floor, with its bays closed."""
    open_spaces, _ = ndimage.label(ndimage.distance_transform_edt(~floor) * pixel_mm > _WIDEST_BAY_MM / 2)
    return ndimage.distance_transform_edt(open_spaces != open_spaces[0, 0]) * pixel_mm - _WIDEST_BAY_MM / 2
