"""Plasterboard on a layer of its own, where it lines a wall and does not stand as a partition."""

import numpy as np
import shapely

from cadwall.geometry.bars import Bars
from cadwall.geometry.search import cast, touches
from cadwall.geometry.segments import edges_of, ends
from cadwall.geometry.tolerances import TOUCH_MM
from cadwall.geometry.vectors import Flags, Floats, as_points, as_shapes, lengths
from cadwall.recognise.jambs import is_spanned
from cadwall.recognise.linework import Linework

_DEEPEST_LINING_MM = 250.0  # from the wall's face to the board's, with studs and pipes between
_SHORTEST_LINING_MM = 400.0
_LINING_SHARE = 0.75  # of a fill's outline


def without_linings(boards: Linework, masonry: Linework) -> Linework:
    """The boards, less those that run close along a face of the masonry."""
    faces = masonry.outlines
    faces = faces[lengths(faces) > 0]

    def lines_masonry(lines: Floats) -> Flags:
        return is_spanned(Bars(lines, np.zeros(len(lines))), faces, _DEEPEST_LINING_MM)

    segments = boards.segments[lengths(boards.segments) > 0]
    edges, fill = edges_of(boards.fills)
    lining_mm = np.bincount(fill, lengths(edges) * lines_masonry(edges), len(boards.fills))
    fills = boards.fills[lining_mm < _LINING_SHARE * shapely.length(boards.fills)]
    is_lining = lines_masonry(segments)
    # A short piece by itself is the nib of a door.
    long = as_shapes(segments[is_lining & (lengths(segments) >= _SHORTEST_LINING_MM)])
    is_lining[is_lining] = touches(as_shapes(segments[is_lining]), long, TOUCH_MM)
    return Linework(_carried_on(segments[~is_lining], segments[is_lining], faces), boards.arcs, fills, boards.spines)


def _carried_on(partitions: Floats, linings: Floats, faces: Floats) -> Floats:
    """With each end that stopped at a lining moved on to the masonry behind it."""
    points, outward = ends(partitions)
    stopped = np.flatnonzero(touches(as_points(points), as_shapes(linings), TOUCH_MM))
    reach = cast(points[stopped], outward[stopped], faces, _DEEPEST_LINING_MM)
    points[stopped] += outward[stopped] * np.where(np.isfinite(reach), reach, 0)[:, None]
    return points.reshape(-1, 2, 2)
