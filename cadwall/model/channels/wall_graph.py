"""What the default model is told about a plan.

Every channel is measured along and across its own wall, so none changes when the plan is turned or mirrored.
Mirroring swaps an end's two sides, which the network treats alike.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from cadwall.geometry.proximity import ODD_MM, crossings, least, nearby, pick
from cadwall.geometry.vectors import (
    Floats,
    Indices,
    cross,
    dot,
    groups,
    left_of,
    norm,
)
from cadwall.model.channels.planes import PIXEL_MM, Planes, rasterize
from cadwall.model.channels.wall_pixels import WallPixels
from cadwall.recognise.floor.pieces import DOOR, WALL, WINDOW, Graph

Channels = dict[str, NDArray]

LONGEST_SPAN_MM = 12000.0
ROOM_PROBE_MM = 330.0


def graph_channels(graph: Graph, pixels: WallPixels) -> Channels:
    """The arrays that `cadwall.model.encoding` describes."""
    planes = rasterize(graph)
    walls = graph.kind == WALL
    members = (walls, walls & graph.is_thick, graph.kind != DOOR, np.ones_like(walls))
    behind = np.stack([graph.run_behind(member) for member in members], axis=1)
    length = np.repeat(graph.length_mm, 2)[:, None]
    ahead = behind[np.arange(len(behind)) ^ 1] + length
    # What an end tells those that touch or face it.
    summary = np.column_stack([np.repeat(_makeup(graph), 2, axis=0), _size(length), _size(ahead[:, [0, 1, 3]])])
    summary = np.vstack([summary, np.zeros(summary.shape[1])])

    axis = _axes(graph)
    straight, *turns = graph.neighbours
    common = [summary[:-1], _size(behind), _size(behind + ahead), summary[straight], _placing(graph, planes, axis)]
    rooms, room_channels = _rooms(graph, planes)
    facing, span_channels = _spans(graph)
    sides = [
        np.column_stack([summary[turns[side]], summary[facing[side]], room_channels[side], span_channels[side]])
        for side in (0, 1)
    ]

    ends = 2 * pixels.piece[:, None] + (0, 1)
    to_end = norm(pixels.centres[:, None] - graph.end_point[ends])[..., None]
    return {
        "end_channels": np.column_stack(common).astype(np.float16),
        "side_channels": np.stack(sides).astype(np.float16),
        "neighbours": np.vstack([straight, *turns, facing]).astype(np.int32),
        "rooms": rooms.astype(np.int32),
        "axis": np.repeat(axis, 2).astype(np.int32),
        "pixel_piece": pixels.piece.astype(np.int32),
        "pixel_wall": pixels.wall.astype(np.int32),
        "pixel_reach_m": (np.concatenate([to_end, to_end + behind[ends][..., :2]], axis=2) / 1000).astype(np.float16),
    }


def _size(millimetres: NDArray) -> Floats:
    return np.log1p(np.minimum(millimetres, 40000) / 500) / 2


def _makeup(graph: Graph) -> Floats:
    """(pieces, 6): thick wall, thin wall, window, door, thickness against the main walls', heavier than those."""
    walls, main = graph.kind == WALL, graph.main_thickness_mm
    kinds = [walls & graph.is_thick, walls & ~graph.is_thick, graph.kind == WINDOW, graph.kind == DOOR]
    relative = np.minimum(graph.thickness_mm / min(main, 220), 1)
    return np.column_stack([*kinds, walls * relative, walls & (graph.thickness_mm > 1.13 * main)])


def _axes(graph: Graph) -> Indices:
    """A number for each piece, shared by those on one straight line."""
    along = graph.end_direction[::2]
    middle = graph.lines.mean(axis=1)
    own, other = nearby(middle[:, None] + along[:, None] * [[-15000], [15000]], graph.lines, 30 + ODD_MM)
    aside = np.abs(cross(graph.lines[other] - middle[own, None], along[own, None])).max(axis=1)
    same = (aside < 30 + ODD_MM) & (np.abs(cross(along[own], along[other])) < 0.02)
    return groups(len(along), own[same], other[same])


def _placing(graph: Graph, planes: Planes, axis: Indices) -> Floats:
    """Where each end lies in the plan, and what lies around it and on its axis."""
    point, along = graph.end_point, graph.end_direction
    across, half = left_of(along), np.maximum(np.ptp(point, axis=0) / 2, 500)
    offset = point - planes.grid.centre
    half_along, half_across = np.abs(along) @ half, np.abs(across) @ half
    ahead, aside = dot(offset, along), np.abs(dot(offset, across))
    amounts = _makeup(graph)[:, :4] * graph.length_mm[:, None]
    on_axis = np.column_stack([np.bincount(axis, amount)[axis] for amount in amounts.T]).repeat(2, axis=0)
    overall = amounts.sum(axis=0) / amounts.sum()
    channels = [
        ahead / half_along,
        aside / half_across,
        np.exp(-aside / 300),
        _size(np.maximum(np.column_stack([half_along + ahead, half_along - ahead, half_across - aside]), 0)),
        np.clip(np.log(half_along / half_across), -1.5, 1.5),
        np.clip(np.log(np.column_stack([half_along, half_across]) / 12000), -1, 1),
        _size(on_axis),
        np.minimum(on_axis[:, 0] / half_along, 2),
        np.tile(3 * overall, (len(point), 1)),
        planes.density_at(point),
        *(np.tanh(planes.depth_at(point + along * step) / 3000) for step in (-1500, 0, 1500)),
    ]
    return np.column_stack(channels)


def _rooms(graph: Graph, planes: Planes) -> tuple[Indices, Floats]:
    """(2, ends) the room to the left and right of each end, -1 outside, and (2, ends, channels) what it is like."""
    middle, left = graph.lines.mean(axis=1).repeat(2, axis=0), left_of(graph.end_direction)
    room = np.stack([planes.room_at(middle + sign * ROOM_PROBE_MM * left) for sign in (1, -1)])
    boxes = ndimage.find_objects(planes.rooms)
    extent = np.array([(0, 0), *((x.stop - x.start, y.stop - y.start) for y, x in boxes)]) * PIXEL_MM
    area = np.bincount(planes.rooms.ravel()) * PIXEL_MM**2
    makeup = _makeup(graph)[:, :4]
    amounts = np.tile((makeup * graph.length_mm[:, None]).repeat(2, axis=0), (2, 1))
    around = np.column_stack([np.bincount(room.ravel(), amount, len(area)) for amount in amounts.T]) / 2
    shares = around / np.maximum(around.sum(axis=1, keepdims=True), 1)
    # A lift shaft: a few square metres, walled in thickly, with no window.
    shaft = (area > 1.8e6) & (area < 8e6) & (shares[:, 0] > 0.7) & (shares[:, 2] < 0.02)
    fullness = area / np.maximum(extent.prod(axis=1), 1)
    traits = np.column_stack([_size(np.sqrt(area)), _size(np.sort(extent)), fullness, shares, _size(around), shaft])
    traits[:2] = 0

    channels = []
    for side, sign in enumerate((1, -1)):
        depths = [np.tanh(planes.depth_at(middle + sign * step * left) / 2000) for step in (1000, 2500)]
        beside = planes.density_at(graph.end_point + sign * 1500 * left)[:, :5]
        channels.append(np.column_stack([traits[room[side]], room[side] == 0, room[side] == 1, *depths, beside]))
    return np.where(room > 1, room - 2, -1), np.stack(channels)


def _spans(graph: Graph) -> tuple[Indices, Floats]:
    """(2, ends) the end that faces each across the room on either side, and (2, ends, channels) clear spans."""
    count, along = len(graph.end_point), graph.end_direction
    origin = graph.end_point + along * np.minimum(0.31 * np.repeat(graph.length_mm, 2), 613)[:, None]
    reach = left_of(along) * LONGEST_SPAN_MM
    end, piece, station, place = crossings(np.stack([origin - reach, origin + reach], 1), graph.lines, ODD_MM)
    hit = 2 * piece + (place > graph.length_mm[piece] / 2)
    # An end that looks the same way is the true counterpart, unless the other end is much nearer.
    alike = 2 * piece + (dot(along[end], along[2 * piece]) < 0)
    hit = np.where(np.abs(place / graph.length_mm[piece] - 0.5) < 0.213, alike, hit)
    walls, thick = graph.kind[piece] == WALL, graph.is_thick[piece]

    facing, channels = [], []
    for sign in (1, -1):
        span = sign * (station - LONGEST_SPAN_MM)
        targets = [(span > 50) & kind for kind in (True, walls, walls & thick, thick & (graph.kind[piece] != DOOR))]
        nearest = [least(end[target], span[target], count) for target in targets]
        spans = np.column_stack(
            [pick(span[target], first, LONGEST_SPAN_MM) for target, first in zip(targets, nearest, strict=True)]
        )
        facing.append(pick(hit[targets[3]], nearest[3], -1))
        channels.append(np.column_stack([_size(spans), spans[:, 2:] / 6000, spans[:, 0] == LONGEST_SPAN_MM]))
    return np.stack(facing), np.stack(channels)
