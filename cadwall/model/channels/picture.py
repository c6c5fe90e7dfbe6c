"""What the paper's model is told about a plan: one picture, with the plan scaled to fit it."""

import numpy as np
from numpy.typing import NDArray
from rasterio import features

from cadwall.building.kinds import Kind
from cadwall.building.plan import Pieces
from cadwall.geometry.footprint import rectangles
from cadwall.model.channels.planes import Grid
from cadwall.model.channels.wall_graph import Channels
from cadwall.model.channels.wall_pixels import WallPixels
from cadwall.model.encoding import PICTURE_MARGIN

_THINNEST_PX = 1.01  # a wall thinner than a pixel would vanish


def picture_channels(
    pieces: Pieces, pixels: WallPixels, shape: tuple[int, int], shear: NDArray[np.bool_] | None
) -> Channels:
    """`shear` marks the wall pixels that an engineer chose, where that is known."""
    size = np.ptp(pieces.end_point, axis=0)
    order = slice(None, None, 1 if size[0] >= size[1] else -1)  # the long side lies along the rows
    points = pieces.end_point[:, order]
    room = (np.array(shape[::-1]) - 2) * (1 - 2 * PICTURE_MARGIN)
    centre = tuple((points.min(axis=0) + points.max(axis=0)) / 2)
    grid = Grid(centre, shape, float(((size[order] + pieces.thickness_mm.max()) / room).max()))

    layers = [
        (pieces.lines[pieces.kind == kind], pieces.thickness_mm[pieces.kind == kind], kind)
        for kind in (Kind.GAP, Kind.WINDOW, Kind.WALL)
    ]
    if shear is not None:
        layers.append((pixels.lines[shear], pixels.thickness_mm[shear], Kind.SHEAR_WALL))
    shapes = [
        (body, int(value))
        for lines, thickness_mm, value in layers
        for body in rectangles(lines[..., order], np.maximum(thickness_mm, _THINNEST_PX * grid.pixel_mm))
    ]
    picture = features.rasterize(shapes, shape, fill=Kind.EMPTY, transform=grid.transform, dtype="uint8")
    place = np.ravel_multi_index(tuple(np.rint(grid.locate(pixels.centres[:, order])).astype(int)), shape)
    # The pixel that a wall is read from is always under the mask.
    picture.flat[place[~np.isin(picture.flat[place], (Kind.WALL, Kind.SHEAR_WALL))]] = Kind.WALL
    return {"picture": picture, "pixel_place": place}
