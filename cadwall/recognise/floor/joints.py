"""Joints: where centre lines cross, meet or continue each other."""

import numpy as np
from scipy.spatial import KDTree

from cadwall.building.plan import Joints
from cadwall.geometry.search import crossings
from cadwall.geometry.tolerances import JOINT_REACH_MM, PARALLEL_SINE, TOUCH_MM
from cadwall.geometry.vectors import Flags, Floats, Indices, cross, directions, lengths


def find_joints(lines: Floats) -> Joints:
    length_mm = lengths(lines)
    found = zip(crossings(lines, lines, JOINT_REACH_MM), _end_to_end(lines), strict=True)
    line, other, station_mm, other_station_mm = (np.concatenate(parts) for parts in found)

    def is_on(line: Indices, station_mm: Floats) -> Flags:
        return (station_mm > -TOUCH_MM) & (station_mm < length_mm[line] + TOUCH_MM)

    return Joints(line, other, station_mm, other_station_mm, is_on(line, station_mm) & is_on(other, other_station_mm))


def _end_to_end(lines: Floats) -> tuple[Indices, Indices, Floats, Floats]:
    """Lines that continue each other, straight on or round a curve, do not cross."""
    along = directions(lines)
    pairs = KDTree(lines.reshape(-1, 2)).query_pairs(TOUCH_MM, output_type="ndarray")
    (line, other), (end, other_end) = np.divmod(np.concatenate([pairs, pairs[:, ::-1]]).T, 2)
    onward = (line != other) & (np.abs(cross(along[line], along[other])) <= PARALLEL_SINE)
    station_mm, other_station_mm = end * lengths(lines)[line], other_end * lengths(lines)[other]
    return line[onward], other[onward], station_mm[onward], other_station_mm[onward]
