"""A plan to the arrays that a model reads. Training and design both come through here."""

import numpy as np

from cadwall.building.architecture import Plan
from cadwall.building.conditions import ACCELERATION_G, Conditions
from cadwall.building.layout import Layout
from cadwall.geometry.footprint import footprint
from cadwall.model.channels.picture import picture_channels
from cadwall.model.channels.wall_graph import Channels, graph_channels
from cadwall.model.channels.wall_pixels import WallPixels, wall_pixels
from cadwall.model.settings import PaperSettings, Settings
from cadwall.recognise.floor.pieces import build_graph


def encode(
    plan: Plan, conditions: Conditions, settings: Settings, answer: Layout | None = None
) -> tuple[Channels, WallPixels]:
    """With the engineer's `answer`, the arrays also hold what training aims at."""
    graph = build_graph(plan)
    pixels = wall_pixels(graph)
    shear = None if answer is None else pixels.inside(footprint(answer.walls))
    if isinstance(settings, PaperSettings):
        channels = picture_channels(graph, pixels, (settings.image_height_px, settings.image_width_px), shear)
    else:
        channels = graph_channels(graph, pixels)
    # Both are about -1 to 1 over the usual range, and rise with the demand on the structure.
    demand = np.log([conditions.height_m / 50, ACCELERATION_G[conditions.intensity] / 0.125])
    channels["conditions"] = demand.astype(np.float32)
    if shear is not None:
        channels |= {"target": shear.astype(np.uint8), "area": (pixels.area_mm2 / 1e4).astype(np.float16)}
    return channels, pixels
