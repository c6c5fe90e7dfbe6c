"""Wall, window and door planes at a fixed physical scale, and the rooms and floor that they enclose."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rasterio import features
from rasterio.transform import Affine
from scipy import ndimage

from cadwall.geometry.vectors import Floats, Indices
from cadwall.recognise.floor.pieces import DOOR, WALL, WINDOW, Graph

# Not a round number, so that no axis of a plan runs along the edge between two pixels.
PIXEL_MM = 101.3
COARSE = 5  # pixels to a side of the coarse pixels in which densities are taken
MARGIN_MM = 3600.0
WIDEST_BAY_MM = 4200.0
DENSITY_RADII_MM = (700.0, 1800.0, 4500.0)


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

    def burn(self, lines: Floats) -> NDArray[np.bool_]:
        """Every pixel that a line touches."""
        if not len(lines):
            return np.zeros(self.shape, dtype=bool)
        shape = {"type": "MultiLineString", "coordinates": lines.tolist()}
        burnt = features.rasterize([shape], self.shape, transform=self.transform, all_touched=True, dtype="uint8")
        return burnt.astype(bool)


@dataclass(frozen=True, eq=False)
class Planes:
    grid: Grid
    rooms: NDArray[np.int32]  # a number for each enclosed space: 0 on walls, 1 outside
    coarse_grid: Grid
    densities: NDArray[np.float32]  # (radii * 5, rows, columns): thick wall, thin wall, window, door, floor
    depth_mm: Floats  # (rows, columns): how far inside the floor's edge

    def room_at(self, points: Floats) -> Indices:
        return ndimage.map_coordinates(self.rooms, self.grid.locate(points), order=0, mode="nearest").astype(np.intp)

    def density_at(self, points: Floats) -> Floats:
        """(points, planes)"""
        return self._interpolate(self.densities, points).T

    def depth_at(self, points: Floats) -> Floats:
        return self._interpolate(self.depth_mm, points)

    def _interpolate(self, planes: NDArray, points: Floats) -> Floats:
        where = np.clip(self.coarse_grid.locate(points), 0, np.array(self.coarse_grid.shape)[:, None] - 1.001)
        (row, column), (up, right) = where.astype(int), where % 1
        low = planes[..., row, column] * (1 - right) + planes[..., row, column + 1] * right
        high = planes[..., row + 1, column] * (1 - right) + planes[..., row + 1, column + 1] * right
        return low * (1 - up) + high * up


def rasterize(graph: Graph) -> Planes:
    low, high = graph.end_point.min(axis=0), graph.end_point.max(axis=0)
    columns, rows = 2 * np.ceil(((high - low) / 2 + MARGIN_MM) / (PIXEL_MM * COARSE)).astype(int) + 1
    centre = tuple((low + high) / 2)
    grid = Grid(centre, (rows * COARSE, columns * COARSE), PIXEL_MM)
    coarse_grid = Grid(centre, (rows, columns), PIXEL_MM * COARSE)

    walls = graph.kind == WALL
    kinds = (walls & graph.is_thick, walls & ~graph.is_thick, graph.kind == WINDOW, graph.kind == DOOR)
    planes = np.stack([grid.burn(graph.lines[kind]) for kind in kinds])
    # Growing the lines seals the half wall thickness between a jamb and the axis that it butts on.
    solid = ndimage.maximum_filter(planes.any(axis=0), size=3)
    rooms, _ = ndimage.label(~solid)

    coverage = planes.reshape(4, rows, COARSE, columns * COARSE).sum(axis=2, dtype=np.float32)
    coverage = coverage.reshape(4, rows, columns, COARSE) @ np.full(COARSE, 1 / COARSE, dtype=np.float32)
    depth_mm = _depth_mm(coverage.any(axis=0), coarse_grid.pixel_mm)
    stacked = np.concatenate([coverage * 5, (depth_mm > 0)[None]], dtype=np.float32)
    sigmas = [radius / coarse_grid.pixel_mm for radius in DENSITY_RADII_MM]
    blurred = [ndimage.gaussian_filter(stacked, (0, sigma, sigma), mode="constant", truncate=2.5) for sigma in sigmas]
    return Planes(grid, rooms, coarse_grid, np.concatenate(blurred), depth_mm)


def _depth_mm(solid: NDArray[np.bool_], pixel_mm: float) -> Floats:
    """Signed distance inside the outline that the walls make once their gaps and bays are closed."""
    open_spaces, _ = ndimage.label(ndimage.distance_transform_edt(~solid) * pixel_mm > WIDEST_BAY_MM / 2)
    return ndimage.distance_transform_edt(open_spaces != open_spaces[0, 0]) * pixel_mm - WIDEST_BAY_MM / 2
