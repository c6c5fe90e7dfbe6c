"""A plan as a graph.

A *piece* is a wall, window or door between two joints. Piece `p` has two *ends*, `2 p` and `2 p + 1`,
each looking along its piece. An index of -1 means none.

Doors are found here, as gaps between walls, and the drawn ones are ignored. Drawings and training
pictures differ in which doors they show, but the gaps are the same in both.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from cadwall.building.architecture import Opening, Plan, Wall
from cadwall.geometry.footprint import centre_lines, thicknesses
from cadwall.geometry.proximity import ODD_MM, PARALLEL_SINE, crossings, least, nearby, pick
from cadwall.geometry.vectors import (
    Floats,
    Indices,
    counted,
    cross,
    directions,
    dot,
    lengths,
)

WALL, WINDOW, DOOR = range(3)
JOINT_REACH_MM = 160 + ODD_MM
AXIS_OFFSET_MM = 110 + ODD_MM
SHORTEST_PIECE_MM = 110 + ODD_MM
WIDEST_DOOR_MM = 4200 + ODD_MM
WIDEST_DOOR_TO_A_SIDE_WALL_MM = 1600 + ODD_MM


@dataclass(frozen=True, eq=False)
class Graph:
    """Wall pieces come first, in the order of the plan's walls and along each."""

    lines: Floats  # (pieces, 2, 2)
    kind: Indices
    thickness_mm: Floats
    source: Indices  # the piece's wall in the plan, for wall pieces

    @cached_property
    def length_mm(self) -> Floats:
        return lengths(self.lines)

    @cached_property
    def end_point(self) -> Floats:
        return self.lines.reshape(-1, 2)

    @cached_property
    def end_direction(self) -> Floats:
        along = directions(self.lines)
        return np.stack([along, -along], axis=1).reshape(-1, 2)

    @cached_property
    def neighbours(self) -> Indices:
        """(3, ends): the end that continues each in a straight line, and those that turn to its left and right."""
        return _neighbours(self.end_point, self.end_direction, np.repeat(self.kind, 2))

    @cached_property
    def main_thickness_mm(self) -> float:
        """The commonest thickness, partitions aside."""
        walls = self.kind == WALL
        steps, length = np.round(self.thickness_mm[walls] / 10 + 0.01).astype(int), self.length_mm[walls]
        return max(10.0, 10.0 * np.bincount(steps, np.where(steps >= 15, length, length / 10)).argmax())

    @cached_property
    def is_thick(self) -> NDArray[np.bool_]:
        return self.thickness_mm > 0.72 * min(self.main_thickness_mm, 220)

    def run_behind(self, member: NDArray[np.bool_]) -> Floats:
        """(ends,): the length of the straight run of `member` pieces that continues behind each end."""
        behind = self.neighbours[0]
        behind = np.where(pick(np.repeat(member, 2), behind, False), behind, -1)
        total, onward = pick(np.repeat(self.length_mm, 2), behind, 0), np.where(behind < 0, -1, behind ^ 1)
        for _ in range(6):  # each round doubles the pieces counted
            total, onward = total + pick(total, onward, 0), pick(onward, onward, -1)
        return total


def build_graph(plan: Plan) -> Graph:
    windows = [opening for opening in plan.openings if opening.kind == "window" and opening.length_mm > 1]
    members: list[Wall | Opening] = [*plan.walls, *windows]
    lines, thickness_mm = centre_lines(members), thicknesses(members)
    kind = np.repeat([WALL, WINDOW], [len(plan.walls), len(windows)])
    doors, jambs = _gaps(lines)
    lines = np.concatenate([lines, doors])
    kind = np.concatenate([kind, np.full(len(doors), DOOR)])
    thickness_mm = np.concatenate([thickness_mm, thickness_mm[jambs]])
    pieces, source = _split_at_joints(lines, kind)
    return Graph(pieces, kind[source], thickness_mm[source], source)


def _gaps(lines: Floats) -> tuple[Floats, Indices]:
    """Lines across the gaps that walls and windows point over, and the line that each starts from."""
    ends, along = lines.reshape(-1, 2), directions(lines)
    outward = np.stack([-along, along], axis=1).reshape(-1, 2)
    rays = np.stack([ends, ends + outward * WIDEST_DOOR_MM], axis=1)

    ray, other = nearby(rays, lines, AXIS_OFFSET_MM)
    offsets = lines[other] - ends[ray, None]
    ahead, aside = dot(offsets, outward[ray, None]), np.abs(cross(offsets, outward[ray, None]))
    in_line = (aside.max(axis=1) < AXIS_OFFSET_MM) & (ahead.max(axis=1) > 20 + ODD_MM)
    to_line = np.full(len(ends), np.inf)
    np.minimum.at(to_line, ray[in_line], ahead.min(axis=1)[in_line])

    ray, _, station, _ = crossings(rays, lines, AXIS_OFFSET_MM)
    at_joint = np.bincount(ray[station < JOINT_REACH_MM], minlength=len(ends)) > 0
    to_side_wall = np.full(len(ends), np.inf)
    np.minimum.at(to_side_wall, ray[station >= JOINT_REACH_MM], station[station >= JOINT_REACH_MM])

    faces_line = to_line < to_side_wall + JOINT_REACH_MM
    width = np.where(faces_line, to_line, to_side_wall)
    widest = np.where(faces_line & ~at_joint, WIDEST_DOOR_MM, WIDEST_DOOR_TO_A_SIDE_WALL_MM)
    found = np.flatnonzero((width > JOINT_REACH_MM) & (width < widest) & (faces_line | ~at_joint))
    gaps = np.stack([ends[found], ends[found] + outward[found] * width[found, None]], axis=1)

    # A gap is usually found from both of its jambs: keep the mean of the two.
    first, second = KDTree(gaps.mean(axis=1)).query_pairs(JOINT_REACH_MM, output_type="ndarray").T
    facing = dot(outward[found[first]], outward[found[second]]) < -0.9
    first, second = first[facing], second[facing]
    gaps[first] = (gaps[first] + gaps[second, ::-1]) / 2
    return np.delete(gaps, second, axis=0), np.delete(found, second) // 2


def _split_at_joints(lines: Floats, kind: Indices) -> tuple[Floats, Indices]:
    length, along = lengths(lines), directions(lines)
    line, other, station, _ = crossings(lines, lines, JOINT_REACH_MM)
    inside = (station > SHORTEST_PIECE_MM) & (station < length[line] - SHORTEST_PIECE_MM)
    inside &= (kind[line] != DOOR) | (kind[other] != DOOR)
    order = np.lexsort((station[inside], line[inside]))
    line, station = line[inside][order], station[inside][order]
    # Joints that nearly coincide make one cut, at their mean.
    apart = (np.diff(line, prepend=-1) != 0) | (np.diff(station, prepend=0) > SHORTEST_PIECE_MM)
    cut = np.cumsum(apart) - 1
    line, station = line[apart], np.bincount(cut, station) / np.maximum(np.bincount(cut), 1)

    source, place = counted(np.bincount(line, minlength=len(lines)) + 1)
    start = np.zeros(len(source))
    start[place > 0] = station
    end = np.where(np.roll(place, -1) > 0, np.roll(start, -1), length[source])
    return lines[source, :1] + along[source, None] * np.stack([start, end], axis=1)[..., None], source


def _neighbours(point: Floats, direction: Floats, kind: Indices) -> Indices:
    pairs = KDTree(point).query_pairs(1.5 * JOINT_REACH_MM, output_type="ndarray")
    pairs = pairs[pairs[:, 0] // 2 != pairs[:, 1] // 2]
    end, other = np.concatenate([pairs, pairs[:, ::-1]]).T
    offset, sine = point[other] - point[end], cross(direction[end], direction[other])
    straight = (np.abs(sine) <= PARALLEL_SINE) & (dot(direction[end], direction[other]) < 0)
    straight &= np.abs(cross(direction[end], offset)) < AXIS_OFFSET_MM
    beside = np.abs(dot(direction[end], offset)) < JOINT_REACH_MM
    cost = np.hypot(*offset.T) + 7.3 * kind[other]
    relations = (straight, beside & (sine > PARALLEL_SINE), beside & (sine < -PARALLEL_SINE))
    return np.stack([pick(other[kept], least(end[kept], cost[kept], len(point)), -1) for kept in relations])
