"""A plan to the arrays that a model reads. Training and design both come through here."""

import numpy as np

from cadwall.building.conditions import ACCELERATION_G, Conditions
from cadwall.building.layout import Layout
from cadwall.building.plan import Plan
from cadwall.geometry.footprint import footprint
from cadwall.model.channels.picture import picture_channels
from cadwall.model.channels.wall_graph import Channels, graph_channels
from cadwall.model.channels.wall_pixels import WALL_PIXEL_MM, WallPixels, wall_pixels
from cadwall.model.settings import ModelSettings, PaperSettings

# Over the usual range, the logarithm of each condition over these runs from about -1 to 1.
_USUAL_HEIGHT_M = 50
_USUAL_ACCELERATION_G = 0.125


def encode(
    plan: Plan, conditions: Conditions, settings: ModelSettings, answer: Layout | None = None
) -> tuple[Channels, WallPixels]:
    """With the engineer's `answer`, the arrays also hold what training aims at."""
    pixels = wall_pixels(plan.pieces)
    shear = None if answer is None else pixels.inside(footprint(answer.walls))
    if isinstance(settings, PaperSettings):
        channels = picture_channels(plan.pieces, pixels, (settings.image_height_px, settings.image_width_px), shear)
    else:
        channels = graph_channels(plan, pixels)
    demand = np.log(
        [conditions.height_m / _USUAL_HEIGHT_M, ACCELERATION_G[conditions.intensity] / _USUAL_ACCELERATION_G]
    )
    channels["conditions"] = demand.astype(np.float32)
    if shear is not None:
        channels |= {"target": shear.astype(np.uint8), "area": (pixels.area_mm2 / WALL_PIXEL_MM**2).astype(np.float16)}
    return channels, pixels
