"""What is drawn on a wall layer and is plainly no wall: treads, tiles and chairs."""

from dataclasses import replace

import numpy as np
import shapely

from cadwall.geometry.areas import box_sides
from cadwall.geometry.labels import connected, span_of_each
from cadwall.geometry.search import cast, neighbours
from cadwall.geometry.vectors import Flags, Shapes, as_shapes, directions, dot, left_of, lengths
from cadwall.recognise.linework import Linework

_PITCH_MM = (220.0, 950.0)  # from a tread's going to a large tile
_EVEN_MM = 5.0
_PARALLEL_COSINE = 0.99
_NARROWEST_FLIGHT_MM = 600.0
_LEAST_INNER_LINES = 4  # between the first and the last, which may be walls' faces and are kept
_CHAIR_MM = (350.0, 900.0)  # each way
_MOST_CORNERS = 12  # of a pier or a column that is not round
_CORNER_MM = 5.0  # a vertex that stands out less is no corner
_ROUND_SHARE = 0.9  # of the area of a circle with the same perimeter


def without_treads_and_tiles(linework: Linework) -> Linework:
    """Many lines side by side at one pitch."""
    long = np.flatnonzero(lengths(linework.segments) >= _NARROWEST_FLIGHT_MM)
    lines = linework.segments[long]
    middle, left = lines.mean(axis=1), left_of(directions(lines))
    pitch, other = (cast(middle + way * left * _EVEN_MM, way * left, lines, _PITCH_MM[1]) + _EVEN_MM for way in (1, -1))
    even = np.flatnonzero(np.isfinite(pitch) & (pitch >= _PITCH_MM[0]) & np.isclose(pitch, other, 0, _EVEN_MM))
    shapes, pitch, left = as_shapes(lines[even]), pitch[even], left[even]
    a, b = neighbours(shapes, shapes, _PITCH_MM[1])
    follows = (np.abs(pitch[a] - pitch[b]) < _EVEN_MM) & (np.abs(dot(left[a], left[b])) > _PARALLEL_COSINE)
    follows &= np.abs(shapely.distance(shapes[a], shapes[b]) - pitch[a]) < _EVEN_MM
    flight = connected(len(even), a[follows], b[follows])
    first = np.unique(flight, return_index=True)[1][flight]
    low, high = span_of_each(flight, (dot(middle[even] - middle[even][first], left[first]) / pitch)[:, None])
    is_tread = ((high - low).round() + 1 >= _LEAST_INNER_LINES)[flight]
    return replace(linework, segments=np.delete(linework.segments, long[even[is_tread]], axis=0))


def are_chairs(solids: Shapes) -> Flags:
    """Small solids that stand free and are curved, but not round as a column is."""
    sides = box_sides(solids)
    is_small = (sides[:, 0] >= _CHAIR_MM[0]) & (sides[:, 1] <= _CHAIR_MM[1])
    is_curved = shapely.get_num_coordinates(shapely.simplify(solids, _CORNER_MM)) > _MOST_CORNERS + 1
    return is_small & is_curved & (4 * np.pi * shapely.area(solids) < _ROUND_SHARE * shapely.length(solids) ** 2)
