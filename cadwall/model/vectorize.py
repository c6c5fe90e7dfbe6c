"""Marked wall pixels to walls that an engineer would draw.

The work is done in *spans*: stretches of one architect's wall, in millimetres from its start.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import shapely

from cadwall.building.architecture import Wall
from cadwall.building.layout import LENGTH_STEP_MM, MIN_THICKNESS_MM, Layout, Pins
from cadwall.building.plan import Joints, Plan
from cadwall.geometry.footprint import centre_lines, rectangles, thicknesses
from cadwall.geometry.labels import connected
from cadwall.geometry.search import nearby
from cadwall.geometry.tolerances import TOUCH_MM, exclusive, inclusive, snap
from cadwall.geometry.vectors import Flags, Floats, as_shapes, cross, directions, dot, lengths
from cadwall.model.channels.wall_pixels import WallPixels

MAX_THICKNESS_MM = 400.0
SMALLEST_GAP_MM = inclusive(400)  # a smaller one is not worth its formwork
SNAP_MM = inclusive(200)
SHORTEST_LEG_MM = inclusive(200)
SHORTEST_RETURN_MM = exclusive(50)  # clear of the wall that it stands on
SMALLEST_GROUP_MM = exclusive(500)
_THICKNESS_STEP_MM = 10.0
_SQUARE_COSINE = 0.05
_ALONG_SHARE = 0.9  # of a pinned wall's length, that runs along the architect's wall under it
_INTO_OPENING_MM = 20.0  # a shear wall may reach this far into an opening, as plaster does
_RELUCTANT = 1e-6  # the share of a trim that an end takes where the other end can take it

Span = list[float]


@dataclass(frozen=True)
class _Joint:
    station: float
    other: int
    other_station: float
    square: bool


class Vectorizer:
    """Does the work that depends on the plan alone once, since repair draws many layouts on one plan."""

    def __init__(self, plan: Plan, pixels: WallPixels, pins: Pins) -> None:
        self.pixels, self.pins = pixels, pins
        self._lines = centre_lines(plan.walls)
        self._along, self._length = directions(self._lines), lengths(self._lines)
        rounded_mm = _THICKNESS_STEP_MM * np.round(thicknesses(plan.walls) / _THICKNESS_STEP_MM)
        self._thickness = np.clip(rounded_mm, MIN_THICKNESS_MM, MAX_THICKNESS_MM)
        self._pixel_span = dot(pixels.lines - self._lines[pixels.wall, :1], self._along[pixels.wall, None])
        self._joints = self._joints_on_each_wall(plan.joints)
        self._kept = self._spans_under(pins.keep)
        self._blocked = self._spans_blocked(plan, pins)
        # (pixels,): 1 where the engineer wants a wall, -1 where none may stand, and otherwise 0.
        self.pinned = self._pixels_in(self._kept).astype(np.int8)
        self.pinned[(self.pinned == 0) & self._pixels_in(self._blocked)] = -1

    def layout(self, marked: Flags) -> Layout:
        """Buildable walls on the marked pixels, as far as the pins allow."""
        spans = self._marked_spans(np.where(self.pinned == 0, marked, self.pinned > 0))
        self._meet_at_joints(spans)
        for wall, own in spans.items():
            own = _without(_merged(own, SMALLEST_GAP_MM), self._kept.get(wall, []) + self._blocked.get(wall, []))
            spans[wall] = [span for span in own if span[1] - span[0] >= LENGTH_STEP_MM]
        spans = {wall: [span for span in own if self._stands_clear(wall, span, spans)] for wall, own in spans.items()}
        walls = [self._wall(wall, self._finished(wall, span, spans)) for wall, own in spans.items() for span in own]
        return Layout(self._without_crumbs([wall for wall in walls if wall.length_mm >= exclusive(LENGTH_STEP_MM)]))

    def _marked_spans(self, marked: np.ndarray) -> dict[int, list[Span]]:
        linked = marked[1:] & marked[:-1] & (np.diff(self.pixels.wall) == 0)
        first, last = np.flatnonzero(marked & ~np.r_[False, linked]), np.flatnonzero(marked & ~np.r_[linked, False])
        found = defaultdict(list)
        starts, ends = self._pixel_span[first, 0].tolist(), self._pixel_span[last, 1].tolist()
        for wall, start, end in zip(self.pixels.wall[first].tolist(), starts, ends, strict=True):
            found[wall].append([start, end])
        spans = {}
        for wall, own in found.items():
            length = float(self._length[wall])
            # Short marks are mostly the width of a wall that crosses this one.
            own = [span for span in own if span[1] - span[0] > min(SHORTEST_LEG_MM, length - TOUCH_MM)]
            own = [[0.0 if start < SNAP_MM else start, length if end > length - SNAP_MM else end] for start, end in own]
            spans[wall] = _merged(own, SMALLEST_GAP_MM)
        return spans

    def _meet_at_joints(self, spans: dict[int, list[Span]]) -> None:
        """Where two spans both come near a joint, brings them to it, and trims ends that just overshoot it."""
        stations = defaultdict(list)
        for wall, own in spans.items():
            for index, span in enumerate(own):
                for joint in self._joints[wall]:
                    near = _covers([span], joint.station, SNAP_MM)
                    if near and _covers(spans.get(joint.other, []), joint.other_station, SNAP_MM):
                        stations[wall, index].append(joint.station)
        for (wall, index), met in stations.items():
            span = spans[wall][index]
            if min(met) < span[0] + SNAP_MM * (span[0] > 0) and min(met) < span[1] - SNAP_MM:
                span[0] = min(met)
            if max(met) > span[1] - SNAP_MM * (span[1] < self._length[wall]) and max(met) > span[0] + SNAP_MM:
                span[1] = max(met)

    def _is_built(self, joint: _Joint, spans: dict[int, list[Span]]) -> bool:
        return _covers(spans.get(joint.other, []) + self._kept.get(joint.other, []), joint.other_station, TOUCH_MM)

    def _stands_clear(self, wall: int, span: Span, spans: dict[int, list[Span]]) -> bool:
        """False for a stub that hardly shows beyond the wall that it stands on."""
        if span[1] - span[0] > SHORTEST_LEG_MM:
            return True
        met = [j for j in self._joints[wall] if _covers([span], j.station, TOUCH_MM) and self._is_built(j, spans)]
        if not met or np.ptp([joint.station for joint in met]) > TOUCH_MM:
            return True
        hidden = max(self._thickness[joint.other] / 2 * joint.square for joint in met)
        return span[1] - span[0] - hidden >= SHORTEST_RETURN_MM

    def _finished(self, wall: int, span: Span, spans: dict[int, list[Span]]) -> Span:
        """Carries a lone end through its corner, and moves free ends so that the length is in whole steps."""
        ends, slack = list(span), [0.0, 0.0]
        for side, outward in enumerate((-1, 1)):
            met = [joint for joint in self._joints[wall] if abs(joint.station - span[side]) < TOUCH_MM]
            if any(self._is_built(j, spans) for j in met) or _covers(self._kept.get(wall, []), span[side], TOUCH_MM):
                continue
            at_wall_end = not TOUCH_MM < span[side] < self._length[wall] - TOUCH_MM
            # An end in mid-wall gives way before one at a jamb or a corner does.
            slack[side] = _RELUCTANT if at_wall_end else 1.0
            through = span[side] + outward * MIN_THICKNESS_MM / 2
            clear = not _covers(self._blocked.get(wall, []), through, 0)
            if at_wall_end and met and clear and all(joint.square for joint in met):
                ends[side] += outward * min(self._thickness[wall], *(self._thickness[j.other] for j in met)) / 2
        if not any(slack):
            return ends
        excess = ends[1] - ends[0] - LENGTH_STEP_MM * (inclusive(ends[1] - ends[0]) // LENGTH_STEP_MM)
        return [ends[0] + excess * slack[0] / sum(slack), ends[1] - excess * slack[1] / sum(slack)]

    def _wall(self, wall: int, span: Span) -> Wall:
        start, end = snap(self._lines[wall, 0] + np.outer(span, self._along[wall])).tolist()
        return Wall((start[0], start[1]), (end[0], end[1]), float(self._thickness[wall]))

    def _without_crumbs(self, drawn: list[Wall]) -> tuple[Wall, ...]:
        walls = [*drawn, *self.pins.keep]
        if not walls:
            return ()
        lines = centre_lines(walls)
        shapes = as_shapes(lines)
        touching = shapely.STRtree(shapes).query(shapes, "dwithin", distance=inclusive(MIN_THICKNESS_MM / 2))
        group = connected(len(walls), *touching)
        size = np.bincount(group, lengths(lines))
        size[group[len(drawn) :]] = np.inf
        return tuple(wall for wall, own in zip(walls, group, strict=True) if size[own] >= SMALLEST_GROUP_MM)

    def _joints_on_each_wall(self, joints: Joints) -> list[list[_Joint]]:
        on_each: list[list[_Joint]] = [[] for _ in self._lines]
        of_walls = joints.is_exact & (np.maximum(joints.line, joints.other) < len(self._lines))
        columns = (joints.line, joints.other, joints.station_mm, joints.other_station_mm)
        for wall, other, station, other_station in zip(*(column[of_walls].tolist() for column in columns), strict=True):
            square = bool(abs(dot(self._along[wall], self._along[other])) < _SQUARE_COSINE)
            on_each[wall].append(_Joint(station, other, other_station, square))
        return on_each

    def _spans_under(self, kept: tuple[Wall, ...]) -> dict[int, list[Span]]:
        """The stretches of the architect's walls that pinned walls lie along."""
        lines, spans = centre_lines(kept), defaultdict(list)
        for wall, pin in zip(*nearby(self._lines, lines, MAX_THICKNESS_MM), strict=True):
            offsets = lines[pin] - self._lines[wall, 0]
            if np.abs(cross(offsets, self._along[wall])).max() < (self._thickness[wall] + kept[pin].thickness_mm) / 2:
                start, end = sorted(dot(offsets, self._along[wall]).tolist())
                if end - start > _ALONG_SHARE * kept[pin].length_mm:
                    spans[int(wall)].append([start, end])
        return dict(spans)

    def _spans_blocked(self, plan: Plan, pins: Pins) -> dict[int, list[Span]]:
        """Where a shear wall, at its own thickness, would stand in an opening or in a region to avoid."""
        openings = [opening for opening in plan.openings if opening.length_mm > LENGTH_STEP_MM]
        voids = rectangles(centre_lines(openings), thicknesses(openings))
        voids = shapely.buffer(voids, -_INTO_OPENING_MM, join_style="mitre")
        regions = [shapely.buffer(shapely.make_valid(shapely.Polygon(ring)), exclusive(0)) for ring in pins.avoid]
        forbidden = np.concatenate([voids, np.array(regions, dtype=object)])
        overhang = self._along[:, None] * [[-MAX_THICKNESS_MM / 2], [MAX_THICKNESS_MM / 2]]
        bodies = rectangles(self._lines + overhang, self._thickness)
        wall, zone = shapely.STRtree(forbidden).query(bodies, "intersects")
        parts, pair = shapely.get_parts(shapely.intersection(bodies[wall], forbidden[zone]), return_index=True)
        points, part = shapely.get_coordinates(parts, return_index=True)
        owner = wall[pair]
        station = dot(points - self._lines[owner[part], 0], self._along[owner[part]])
        spans = defaultdict(list)
        for first, own in zip(*_by_part(part, station), strict=True):
            spans[int(owner[first])].append([float(own.min()), float(own.max())])
        return dict(spans)

    def _pixels_in(self, spans: dict[int, list[Span]]) -> np.ndarray:
        inside, middle = np.zeros(len(self.pixels.wall), dtype=bool), self._pixel_span.mean(axis=1)
        for wall, own in spans.items():
            mine = slice(*np.searchsorted(self.pixels.wall, [wall, wall + 1]))
            for start, end in own:
                inside[mine] |= (middle[mine] > start) & (middle[mine] < end)
        return inside


def _by_part(part: np.ndarray, values: Floats) -> tuple[np.ndarray, list[Floats]]:
    parts, first = np.unique(part, return_index=True)
    return parts, np.split(values, first)[1:]


def _covers(spans: list[Span], station: float, reach: float) -> bool:
    return any(start - reach <= station <= end + reach for start, end in spans)


def _merged(spans: list[Span], gap: float) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start - merged[-1][1] < gap:
            merged[-1][1] = max(end, merged[-1][1])
        else:
            merged.append([start, end])
    return merged


def _without(spans: list[Span], holes: list[Span]) -> list[Span]:
    for low, high in holes:
        parts = (part for start, end in spans for part in ([start, min(end, low)], [max(start, high), end]))
        spans = [part for part in parts if part[1] > part[0]]
    return spans
