"""What the paper's model is told about a plan: one picture, with the plan scaled to fit it."""

import numpy as np
from numpy.typing import NDArray
from rasterio import features

from cadwall.building import kinds as classes
from cadwall.geometry.footprint import rectangles
from cadwall.model.channels.planes import Grid
from cadwall.model.channels.wall_graph import Channels
from cadwall.model.channels.wall_pixels import WallPixels
from cadwall.recognise.floor.pieces import DOOR, WALL, WINDOW, Graph


def picture_channels(
    graph: Graph, pixels: WallPixels, shape: tuple[int, int], shear: NDArray[np.bool_] | None
) -> Channels:
    """`shear` marks the wall pixels that an engineer chose, where that is known."""
    size = np.ptp(graph.end_point, axis=0)
    order = slice(None, None, 1 if size[0] >= size[1] else -1)  # the long side lies along the rows
    points = graph.end_point[:, order]
    room = (np.array(shape[::-1]) - 2) * (1 - 2 * classes.PICTURE_MARGIN)
    centre = tuple((points.min(axis=0) + points.max(axis=0)) / 2)
    grid = Grid(centre, shape, float(((size[order] + graph.thickness_mm.max()) / room).max()))

    kinds = {DOOR: classes.DOOR, WINDOW: classes.WINDOW, WALL: classes.WALL}
    layers = [(graph.lines[graph.kind == kind], graph.thickness_mm[graph.kind == kind], kinds[kind]) for kind in kinds]
    if shear is not None:
        layers.append((pixels.lines[shear], pixels.thickness_mm[shear], classes.SHEAR_WALL))
    # Walls thinner than a pixel would vanish.
    shapes = [
        (body, value)
        for lines, thickness_mm, value in layers
        for body in rectangles(lines[..., order], np.maximum(thickness_mm, 1.01 * grid.pixel_mm))
    ]
    picture = features.rasterize(shapes, shape, fill=classes.EMPTY, transform=grid.transform, dtype="uint8")
    place = np.ravel_multi_index(tuple(np.rint(grid.locate(pixels.centres[:, order])).astype(int)), shape)
    # The pixel that a wall is read from is always under the mask.
    picture.flat[place[~np.isin(picture.flat[place], (classes.WALL, classes.SHEAR_WALL))]] = classes.WALL
    return {"picture": picture, "pixel_place": place}
