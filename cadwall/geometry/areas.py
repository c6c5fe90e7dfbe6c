"""Growing, closing and filling areas. Corners stay square, since buildings' are."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from cadwall.geometry.frame import Ring
from cadwall.geometry.segments import polygons_in
from cadwall.geometry.tolerances import TOUCH_MM, inclusive, snap
from cadwall.geometry.vectors import Floats, Shapes, lengths, steps_to_cover

_NEEDLESS_VERTEX_MM = 0.1
_MITRE_LIMIT = 2.0  # of the distance grown: a sharper corner is cut off
_RECTANGLE_SHARE = 0.97  # of the least rectangle round it
_CIRCLE_TOLERANCE_MM = 20.0


def grown(area: BaseGeometry, by_mm: float) -> BaseGeometry:
    return each_grown(np.array([area], dtype=object), by_mm)[0]


def each_grown(areas: Shapes, by_mm: float) -> Shapes:
    with np.errstate(all="ignore"):  # GEOS divides by zero at a spike, and copes
        simple = shapely.simplify(areas, _NEEDLESS_VERTEX_MM)
        buffered = shapely.buffer(simple, by_mm, join_style="mitre", mitre_limit=_MITRE_LIMIT)
    # Mitred corners that overlap can leave it invalid.
    invalid = ~shapely.is_valid(buffered)
    buffered[invalid] = shapely.make_valid(buffered[invalid], method="structure", keep_collapsed=False)
    return buffered


def opened(area: BaseGeometry, narrowest_mm: float) -> BaseGeometry:
    """Without the parts that are narrower."""
    return grown(grown(area, -narrowest_mm / 2), narrowest_mm / 2)


def closed(area: BaseGeometry, widest_mm: float) -> BaseGeometry:
    """With the slots filled that are narrower."""
    return grown(grown(area, widest_mm / 2), -widest_mm / 2)


def as_multipolygon(area: BaseGeometry) -> shapely.MultiPolygon:
    return shapely.MultiPolygon([part for part in polygons_in(area) if part.area > 0])


def snapped(area: BaseGeometry) -> shapely.MultiPolygon:
    """With its corners on the grid, and no others, and in one order however it was drawn."""
    return as_multipolygon(shapely.make_valid(shapely.transform(area.simplify(TOUCH_MM), snap)).normalize())


def holes_in(area: BaseGeometry) -> Shapes:
    return np.array([shapely.Polygon(ring) for part in polygons_in(area) for ring in part.interiors], dtype=object)


def clear_widths(polygons: Shapes) -> Floats:
    """The diameter of the largest circle in each."""
    sides = box_sides(polygons)
    widths, irregular = sides[:, 0], shapely.area(polygons) < _RECTANGLE_SHARE * sides.prod(axis=1)
    widths[irregular] = 2 * shapely.length(shapely.maximum_inscribed_circle(polygons[irregular], _CIRCLE_TOLERANCE_MM))
    return widths


def filled(area: BaseGeometry) -> shapely.MultiPolygon:
    """Without its holes."""
    return as_multipolygon(shapely.union_all(shapely.polygons(shapely.get_exterior_ring(polygons_in(area)))))


def box_sides(polygons: Shapes) -> Floats:
    """(polygons, 2): the short and the long side of the least rectangle round each."""
    corners = shapely.get_coordinates(shapely.oriented_envelope(polygons)).reshape(-1, 5, 2)
    return np.sort(np.column_stack([lengths(corners[:, :2]), lengths(corners[:, 1:3])]), axis=1)


def outer_ring(polygon: shapely.Polygon) -> Ring:
    return tuple((x, y) for x, y in polygon.exterior.simplify(TOUCH_MM).coords[:-1])


def points_over(area: BaseGeometry, step_mm: float, most: int) -> Floats:
    """Spread evenly and symmetrically, with at most `most` along a side."""
    low, high = np.reshape(area.bounds, (2, 2))
    counts = np.minimum(steps_to_cover(high - low, step_mm), most)
    x, y = np.meshgrid(*(a + (b - a) * (np.arange(n) + 0.5) / n for a, b, n in zip(low, high, counts, strict=True)))
    inside = shapely.intersects_xy(area.buffer(inclusive(0)), x, y)
    return np.column_stack([x[inside], y[inside]]) if inside.any() else shapely.get_coordinates(area.centroid)
