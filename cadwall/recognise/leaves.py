"""Leaves: the outer skin of a cavity wall, or a lining, which stands beside its wall and is no wall of its own."""

from typing import NamedTuple

import numpy as np
import shapely

from cadwall.geometry.areas import each_grown
from cadwall.geometry.bars import Bars, merge_collinear
from cadwall.geometry.labels import totals
from cadwall.geometry.search import cast, neighbours
from cadwall.geometry.segments import edges_of
from cadwall.geometry.tolerances import TOUCH_MM, inclusive
from cadwall.geometry.vectors import Flags, Floats, Shapes, as_points, directions, left_of, lengths
from cadwall.recognise.strips import MAX_WALL_MM

_THICKEST_LEAF_MM = inclusive(150)  # half a brick, with its render
_THICKEST_LINING_MM = inclusive(125)  # a thicker wall that partitions meet is one side of a movement joint
_WIDEST_CAVITY_MM = inclusive(200)
_ALIKE_MM = 10.0  # two leaves that differ by less are equally thick
_STATIONS = np.linspace(0.1, 0.9, 5)
_BACKED_SHARE = 0.6  # of the stations
_LOOSE_SHARE = 0.7  # of a solid's strips that are leaves: the rest are their returns
_LONGEST_RETURN_MM = 1000.0  # a longer piece that leaves the wall is a partition
_BESIDE_SHARE = 0.9  # of a scrap's area
_SHORTEST_LINING_MM = 1000.0  # a shorter piece beside a wall may be a nib or the side of a niche
_CAVITY_WALL_MM = 5000.0  # with so much leaf, the drawing has cavity walls
_PARTITION_MM = 400.0  # the thickest wall that interrupts a lining
_BEARINGS_RAD = np.linspace(0, 2 * np.pi, 48, endpoint=False)
_OUTDOORS_SHARE = 0.06  # of the bearings that reach the open air, as they do from a recess too
_OPEN_AIR_MM = 30_000.0


class Leaves(NamedTuple):
    strips: Flags  # which are leaves
    solids: Flags  # which are nothing but leaves
    cavities: Shapes  # behind the other leaves, where partitions have to be carried on to the wall


def find_leaves(strips: Bars, solids: Shapes) -> Leaves:
    length = lengths(strips.lines)
    to_wall = _cavities(strips, edges_of(solids)[0])
    is_leaf = to_wall != 0
    strip, solid = neighbours(as_points(strips.lines.mean(axis=1)), solids)
    leaf_mm, all_mm = (totals(own[strip], solid, len(solids)) for own in (length * is_leaf, length))
    is_loose = leaf_mm > _LOOSE_SHARE * all_mm
    is_loose[solid[(~is_leaf & (length >= _LONGEST_RETURN_MM))[strip]]] = False
    if leaf_mm[is_loose].sum() > _CAVITY_WALL_MM:
        is_loose[~is_loose] = _are_scraps(solids[~is_loose])
    in_loose = np.isin(np.arange(len(strips)), strip[is_loose[solid]])
    is_lining = is_leaf & ~in_loose & (length >= _SHORTEST_LINING_MM) & (strips.thickness <= _THICKEST_LINING_MM)
    middle = left_of(directions(strips.lines)) * to_wall[:, None] / 2
    cavities = Bars(strips.lines + middle[:, None], np.abs(to_wall) + 2 * TOUCH_MM)[is_lining]
    return Leaves(in_loose | is_lining, is_loose, merge_collinear(cavities, gap=_PARTITION_MM).shapes())


def _are_scraps(solids: Shapes) -> Flags:
    """The bits of a leaf at corners and between windows: too short to have a direction, but thin and by a wall."""
    is_thin = shapely.is_empty(each_grown(solids, -_THICKEST_LEAF_MM / 2))
    scrap, wall = neighbours(solids, solids, _WIDEST_CAVITY_MM)
    may_be = is_thin[scrap] & (~is_thin[wall] | (shapely.area(solids[wall]) > 2 * shapely.area(solids[scrap])))
    scrap, wall = scrap[may_be], wall[may_be]
    beside = shapely.intersection(solids[scrap], each_grown(solids, _WIDEST_CAVITY_MM + _THICKEST_LEAF_MM)[wall])
    is_scrap = totals(shapely.area(beside), scrap, len(solids)) > _BESIDE_SHARE * shapely.area(solids)
    # Indoors, such a piece is the nib of a door.
    origins = shapely.get_coordinates(shapely.point_on_surface(solids[is_scrap]))
    headings = np.tile(np.c_[np.cos(_BEARINGS_RAD), np.sin(_BEARINGS_RAD)], (len(origins), 1))
    views = cast(origins.repeat(len(_BEARINGS_RAD), axis=0), headings, edges_of(solids[~is_scrap])[0], _OPEN_AIR_MM)
    is_scrap[is_scrap] = np.isinf(views).reshape(-1, len(_BEARINGS_RAD)).mean(axis=1) >= _OUTDOORS_SHARE
    return is_scrap


def _cavities(strips: Bars, edges: Floats) -> Floats:
    """From each leaf's centre line to the face of its wall, positive to the left. It is 0 for any other strip."""
    chosen = np.flatnonzero(strips.thickness <= _THICKEST_LEAF_MM)
    thin, to_wall = strips[chosen], np.zeros(len(strips))
    stations = thin.lines[:, :1] + (thin.lines[:, 1:] - thin.lines[:, :1]) * _STATIONS[:, None]
    left, reach = left_of(directions(thin.lines)), thin.thickness / 2 + _WIDEST_CAVITY_MM

    def ahead(which: Flags, headings: Floats, start: Floats, limit: Floats, leaving: bool) -> Floats:
        """(strips, stations): how far it is to the next face, from `start` along the headings."""
        origins = (stations + (headings * start[:, None])[:, None])[which].reshape(-1, 2)
        each_heading, each_limit = (np.repeat(own[which], len(_STATIONS), axis=0) for own in (headings, limit))
        found = np.full(stations.shape[:2], np.inf)
        if which.any():
            found[which] = cast(origins, each_heading, edges, each_limit, leaving).reshape(-1, len(_STATIONS))
        return found

    def typical(distances: Floats, share: float = _BACKED_SHARE) -> Floats:
        return np.quantile(distances, share, axis=1, method="inverted_cdf")

    zero, far = np.zeros(len(thin)), np.full(len(thin), _OPEN_AIR_MM)
    for way in (1, -1):
        face = typical(ahead(np.ones(len(thin), dtype=bool), way * left, zero, reach, leaving=False))
        is_backed = np.isfinite(face)
        face[~is_backed] = 0
        backing = typical(ahead(is_backed, way * left, face + TOUCH_MM, zero + MAX_WALL_MM, leaving=True), 0.5)
        is_thinner = is_backed & np.isfinite(backing) & (backing > thin.thickness + _ALIKE_MM)
        # Of two equal leaves, the one that faces the open air is the skin.
        is_equal = is_backed & (np.abs(backing - thin.thickness) <= _ALIKE_MM)
        before = typical(ahead(is_equal, -way * left, zero, far, leaving=False))
        behind = typical(ahead(is_equal, way * left, face + TOUCH_MM, far, leaving=False), 1 - _BACKED_SHARE)
        is_leaf = is_thinner | (is_equal & np.isinf(before) & np.isfinite(behind))
        to_wall[chosen[is_leaf]] = way * face[is_leaf]
    return to_wall
