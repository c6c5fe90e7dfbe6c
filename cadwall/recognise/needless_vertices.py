"""Straight lines that were saved as many pieces. Rounding then leaves no two pieces quite in line."""

from dataclasses import replace

import numpy as np
import shapely

from cadwall.geometry.labels import largest, totals
from cadwall.geometry.segments import segments_of
from cadwall.geometry.tolerances import TOUCH_MM
from cadwall.geometry.vectors import Floats, as_shapes, cross, directions, dot, lengths
from cadwall.recognise.linework import Linework

_CORNER_RAD = np.radians(40)
_COARSE_GRIDS_MM = (10.0, 5.0, 2.54, 2.0)  # two decimals of a metre, and so on
_STRAY_STEPS = 1.5  # of the grid: how far rounding can move a vertex off the line between two others
_IN_LINE_SHARE = 0.01  # of the tolerance: pieces this well in line are merged later, like any others


def without_needless_vertices(linework: Linework) -> Linework:
    """For linework in millimetres, along the drawing's own axes."""
    steps = linework.segments[:, 1] - linework.segments[:, 0]
    grids = (grid for grid in _COARSE_GRIDS_MM if np.allclose(steps / grid, (steps / grid).round(), rtol=0, atol=1e-3))
    return replace(linework, segments=straightened(linework.segments, _STRAY_STEPS * next(grids, TOUCH_MM)))


def straightened(segments: Floats, tolerance: float, exact_too: bool = False) -> Floats:
    """With one segment for each run that wavers about a straight line. A curve, which turns one way, is kept."""
    chains = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(as_shapes(segments))))
    pieces, chain = segments_of(chains)
    if not len(pieces):
        return segments
    along = directions(pieces)
    turn = np.r_[0, np.arctan2(cross(along[:-1], along[1:]), dot(along[:-1], along[1:]))]
    starts_run = (np.diff(chain, prepend=-1) != 0) | (np.abs(turn) > _CORNER_RAD)
    run = np.cumsum(starts_run) - 1
    ends_run = np.r_[starts_run[1:], True]

    # Each vertex carries its number as a height, which simplifying keeps and takes no notice of.
    number = np.arange(len(pieces))
    vertices = np.r_[np.c_[pieces[:, 0], number], np.c_[pieces[ends_run, 1], np.full(ends_run.sum(), -1)]]
    owner = np.r_[run, run[ends_run]]
    order = np.argsort(owner, kind="stable")
    runs = shapely.linestrings(vertices[order], indices=owner[order])
    simple = shapely.simplify(runs, tolerance, preserve_topology=False)
    starts_span = starts_run | np.isin(number, shapely.get_coordinates(simple, include_z=True)[:, 2])
    span, ends_span = np.cumsum(starts_span) - 1, np.r_[starts_span[1:], True]
    chords = np.stack([pieces[starts_span, 0], pieces[ends_span, 1]], axis=1)

    inner_turn = np.where(starts_span, 0, turn)
    wavers = totals(np.abs(inner_turn), span) > 2 * np.abs(totals(inner_turn, span))
    is_whole_run = starts_run[starts_span] & ends_run[ends_span]
    offset = np.abs(cross(pieces[:, 0] - chords[span, 0], (chords[:, 1] - chords[:, 0])[span]))
    is_off = largest(offset, span, len(chords)) > _IN_LINE_SHARE * tolerance * lengths(chords)
    needless = (wavers | is_whole_run) & (is_off | exact_too) & (lengths(chords) > 0)
    is_replaced = np.isin(segments.sum(axis=1) @ (1, 1j), pieces[needless[span]].sum(axis=1) @ (1, 1j))
    return np.concatenate([segments[~is_replaced], chords[needless]])
