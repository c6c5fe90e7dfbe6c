"""What the default model is told about a plan. `model.encoding` lists the channels by name.

Every channel is measured along and across its own wall, so none changes when the plan is turned or mirrored.
Mirroring swaps an end's two sides, which the network treats alike. The scales bring each channel to about -1 to 1.
They are part of the encoding: the weights were trained with them.
"""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from cadwall.building.kinds import Kind
from cadwall.building.plan import IN_WALL, OUTSIDE, Pieces, Plan
from cadwall.geometry.labels import connected, least_or_none, pick
from cadwall.geometry.search import crossings, nearby
from cadwall.geometry.segments import rays
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Floats, Indices, cross, directions, dot, left_of, norm
from cadwall.model.channels.planes import Planes, rasterize
from cadwall.model.channels.wall_pixels import WallPixels
from cadwall.model.encoding import (
    DENSITIES,
    DENSITY_RADII_MM,
    DEPTHS_ALONG_MM,
    DEPTHS_BESIDE_MM,
    END_CHANNELS,
    MATERIALS,
    RUNS,
    SIDE_CHANNELS,
    SPANS,
)

Channels = dict[str, NDArray]
_Columns = dict[str, NDArray]  # by the channel's name, a value for each end

_SIZE_SCALE_MM, _LARGEST_SIZE_MM = 500, 40_000
_HEAVIER_RATIO = 1.13  # of the main thickness: 240 mm is heavier than 200 mm, and 220 mm is not
_AXIS_REACH_MM = 15_000  # from a piece's middle, to the others on its axis
_SAME_AXIS_MM, _SAME_AXIS_SINE = inclusive(30), 0.02
_LEAST_HALF_PLAN_MM, _USUAL_HALF_PLAN_MM = 500, 12_000
_MOST_LOG_PROPORTION = 1.5
_MIDDLE_AXIS_SCALE_MM = 300
_MOST_SHARE_OF_AXIS = 2
_SHARE_OF_PLAN_GAIN = 3
_DEPTH_ALONG_SCALE_MM, _DEPTH_BESIDE_SCALE_MM = 3000, 2000
_DENSITY_BESIDE_MM = 1500
_LONGEST_SPAN_MM, _SHORTEST_SPAN_MM, _SPAN_SCALE_MM = 12_000, 50, 6000
# A span is measured a little way in from its end. These figures keep it off the round dimensions where walls end.
_SPAN_PROBE_SHARE, _SPAN_PROBE_MM = 0.31, 613
_MIDDLE_SHARE = 0.213  # of a piece's length, to each side of its middle


def graph_channels(plan: Plan, pixels: WallPixels) -> Channels:
    pieces, planes = plan.pieces, rasterize(plan)
    walls = pieces.kind == Kind.WALL
    members = (walls, walls & pieces.is_thick, pieces.kind != Kind.GAP, np.ones_like(walls))
    behind_mm = {run: pieces.run_behind(member) for run, member in zip(RUNS, members, strict=True)}
    other_end, length_mm = np.arange(2 * len(walls)) ^ 1, np.repeat(pieces.length_mm, 2)
    ahead_mm = {run: behind_mm[run][other_end] + length_mm for run in RUNS}
    summary = _makeup(pieces) | {"length": _size(length_mm)}
    summary |= {f"{run}_run_ahead": _size(ahead_mm[run]) for run in RUNS}

    def summary_of(relation: str, end: Indices) -> _Columns:
        return {f"{relation}_{name}": pick(values, end, 0) for name, values in summary.items()}

    axis = _axes(pieces)
    straight, *turns = pieces.neighbours
    columns = summary | summary_of("straight_on", straight) | _placing(pieces, planes, axis)
    columns |= {f"{run}_run_behind": _size(behind_mm[run]) for run in RUNS}
    columns |= {f"{run}_run": _size(behind_mm[run] + ahead_mm[run]) for run in RUNS}

    facing, spans = zip(*_spans(pieces), strict=True)
    sides = [
        summary_of("turning", turns[side]) | summary_of("facing", facing[side]) | spans[side] | rooms
        for side, rooms in enumerate(_rooms(plan, planes))
    ]

    pixel_ends = 2 * pixels.piece[:, None] + (0, 1)
    to_end_mm = norm(pixels.centres[:, None] - pieces.end_point[pixel_ends])
    reach_mm = [to_end_mm, *(to_end_mm + behind_mm[run][pixel_ends] for run in ("wall", "thick_wall"))]
    return {
        "end_channels": _stacked(columns, END_CHANNELS),
        "side_channels": np.stack([_stacked(side, SIDE_CHANNELS) for side in sides]),
        "neighbours": np.vstack([straight, *turns, *facing]).astype(np.int32),
        "rooms": np.maximum(plan.rooms_beside, -1).astype(np.int32),
        "axis": np.repeat(axis, 2).astype(np.int32),
        "pixel_piece": pixels.piece.astype(np.int32),
        "pixel_wall": pixels.wall.astype(np.int32),
        "pixel_reach_m": (np.stack(reach_mm, axis=2) / 1000).astype(np.float16),
    }


def _stacked(columns: _Columns, names: Sequence[str]) -> NDArray[np.float16]:
    return np.column_stack([columns[name] for name in names]).astype(np.float16)


def _by_material(name: str, values: NDArray) -> _Columns:
    """From (rows, materials) values. `name` has a place for the material."""
    return {name.format(material): column for material, column in zip(MATERIALS, values.T, strict=True)}


def _size(millimetres: NDArray) -> Floats:
    return np.log1p(np.clip(millimetres, 0, _LARGEST_SIZE_MM) / _SIZE_SCALE_MM) / 2


def _makeup(pieces: Pieces) -> _Columns:
    walls = pieces.kind == Kind.WALL
    columns = _by_material("{}", pieces.material) | {
        "relative_thickness": walls * np.minimum(pieces.relative_thickness, 1),
        "heavier_than_main_walls": walls & (pieces.thickness_mm > _HEAVIER_RATIO * pieces.main_thickness_mm),
    }
    return {name: np.repeat(values, 2) for name, values in columns.items()}


def _axes(pieces: Pieces) -> Indices:
    """A number for each piece, shared by those on one straight line."""
    along, middle = directions(pieces.lines), pieces.lines.mean(axis=1)
    own, other = nearby(rays(middle - along * _AXIS_REACH_MM, along, 2 * _AXIS_REACH_MM), pieces.lines, _SAME_AXIS_MM)
    aside_mm = np.abs(cross(pieces.lines[other] - middle[own, None], along[own, None])).max(axis=1)
    same = (aside_mm < _SAME_AXIS_MM) & (np.abs(cross(along[own], along[other])) < _SAME_AXIS_SINE)
    return connected(len(along), own[same], other[same])


def _placing(pieces: Pieces, planes: Planes, axis: Indices) -> _Columns:
    """Where each end lies in the plan, and what lies around it and on its axis."""
    point, along = pieces.end_point, pieces.end_direction
    across, half_mm = left_of(along), np.maximum(np.ptp(point, axis=0) / 2, _LEAST_HALF_PLAN_MM)
    half_along_mm, half_across_mm = np.abs(along) @ half_mm, np.abs(across) @ half_mm
    ahead_mm, aside_mm = dot(point - planes.grid.centre, along), np.abs(dot(point - planes.grid.centre, across))
    amounts_mm = pieces.material * pieces.length_mm[:, None]
    on_axis_mm = np.column_stack([np.bincount(axis, amount)[axis] for amount in amounts_mm.T]).repeat(2, axis=0)
    shares = np.tile(amounts_mm.sum(axis=0) / amounts_mm.sum(), (len(point), 1))
    densities = zip(itertools.product(DENSITY_RADII_MM, DENSITIES), planes.density_at(point), strict=True)
    depths_mm = {step_mm: planes.depth_at(point + along * step_mm) for step_mm in DEPTHS_ALONG_MM}
    return {
        "place_along_plan": ahead_mm / half_along_mm,
        "place_across_plan": aside_mm / half_across_mm,
        "on_middle_axis": np.exp(-aside_mm / _MIDDLE_AXIS_SCALE_MM),
        "to_plan_edge_behind": _size(half_along_mm + ahead_mm),
        "to_plan_edge_ahead": _size(half_along_mm - ahead_mm),
        "to_plan_edge_beside": _size(half_across_mm - aside_mm),
        "plan_proportion": np.log(half_along_mm / half_across_mm).clip(-_MOST_LOG_PROPORTION, _MOST_LOG_PROPORTION),
        "plan_size_along": np.log(half_along_mm / _USUAL_HALF_PLAN_MM).clip(-1, 1),
        "plan_size_across": np.log(half_across_mm / _USUAL_HALF_PLAN_MM).clip(-1, 1),
        **_by_material("{}_on_axis", _size(on_axis_mm)),
        "thick_wall_share_of_axis": np.minimum(on_axis_mm[:, 0] / half_along_mm, _MOST_SHARE_OF_AXIS),
        **_by_material("{}_share_of_plan", _SHARE_OF_PLAN_GAIN * shares),
        **{f"{plane}_density_{radius_mm}": values for (radius_mm, plane), values in densities},
        **{f"depth_in_floor_along_{at}": np.tanh(depth / _DEPTH_ALONG_SCALE_MM) for at, depth in depths_mm.items()},
    }


def _rooms(plan: Plan, planes: Planes) -> Iterator[_Columns]:
    """What the room is like on the left of each end, and then on the right."""
    interiors = np.array([room.interior for room in plan.rooms], dtype=object)
    area_mm2, (x0, y0, x1, y1) = shapely.area(interiors), shapely.bounds(interiors).T
    enclosure_mm = np.reshape([room.enclosure_mm for room in plan.rooms], (-1, len(MATERIALS)))
    traits = {
        "room_size": _size(np.sqrt(area_mm2)),
        "room_width": _size(np.minimum(x1 - x0, y1 - y0)),
        "room_length": _size(np.maximum(x1 - x0, y1 - y0)),
        "room_fullness": area_mm2 / ((x1 - x0) * (y1 - y0)),
        **_by_material("room_{}_share", enclosure_mm / np.maximum(enclosure_mm.sum(axis=1, keepdims=True), 1)),
        **_by_material("room_{}_length", _size(enclosure_mm)),
        "room_is_shaft": np.array([room.is_shaft for room in plan.rooms]),
    }
    pieces = plan.pieces
    middle, left = pieces.lines.mean(axis=1).repeat(2, axis=0), left_of(pieces.end_direction)
    for room, aside in zip(plan.rooms_beside, (left, -left), strict=True):
        depths_mm = {step_mm: planes.depth_at(middle + step_mm * aside) for step_mm in DEPTHS_BESIDE_MM}
        nearest_densities = planes.density_at(pieces.end_point + _DENSITY_BESIDE_MM * aside)[: len(DENSITIES)]
        yield {
            **{name: pick(values, np.maximum(room, -1), 0) for name, values in traits.items()},
            "against_wall": room == IN_WALL,
            "outside": room == OUTSIDE,
            **{f"depth_in_floor_beside_{at}": np.tanh(mm / _DEPTH_BESIDE_SCALE_MM) for at, mm in depths_mm.items()},
            **{f"{plane}_density_beside": own for plane, own in zip(DENSITIES, nearest_densities, strict=True)},
        }


def _spans(pieces: Pieces) -> Iterator[tuple[Indices, _Columns]]:
    """On the left of each end, and then on the right: the end that faces it across the room, and the clear spans."""
    count, along = len(pieces.end_point), pieces.end_direction
    probe_mm = np.minimum(_SPAN_PROBE_SHARE * np.repeat(pieces.length_mm, 2), _SPAN_PROBE_MM)
    origin, reach = pieces.end_point + along * probe_mm[:, None], left_of(along) * _LONGEST_SPAN_MM
    probes = np.stack([origin - reach, origin + reach], axis=1)
    end, piece, station_mm, place_mm = crossings(probes, pieces.lines, inclusive(0))

    # An end that looks the same way is the true counterpart, unless the other end is much nearer.
    place = place_mm / pieces.length_mm[piece]
    looks_back = dot(along[end], along[2 * piece]) < 0
    counterpart = 2 * piece + np.where(np.abs(place - 0.5) < _MIDDLE_SHARE, looks_back, place > 0.5)
    walls, thick = pieces.kind[piece] == Kind.WALL, pieces.is_thick[piece]
    targets = dict(zip(SPANS, (True, walls, walls & thick, thick & (pieces.kind[piece] != Kind.GAP)), strict=True))

    for sign in (1, -1):
        span_mm, spans_mm, facing = sign * (station_mm - _LONGEST_SPAN_MM), {}, {}
        for name, is_target in targets.items():
            met = (span_mm > _SHORTEST_SPAN_MM) & is_target
            nearest = least_or_none(end[met], span_mm[met], count)
            spans_mm[name], facing[name] = (
                pick(span_mm[met], nearest, _LONGEST_SPAN_MM),
                pick(counterpart[met], nearest, -1),
            )
        columns = {f"span_to_{name}": _size(own) for name, own in spans_mm.items()}
        columns |= {f"linear_span_to_{name}": own / _SPAN_SCALE_MM for name, own in spans_mm.items()}
        yield facing["thick_wall_or_window"], columns | {"span_is_open": spans_mm["anything"] == _LONGEST_SPAN_MM}
