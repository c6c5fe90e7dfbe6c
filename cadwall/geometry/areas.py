"""Growing, closing and filling areas. Corners stay square, since buildings' are."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from cadwall.geometry.frame import Ring
from cadwall.geometry.segments import polygons_in
from cadwall.geometry.tolerances import TOUCH_MM
from cadwall.geometry.vectors import Floats, Shapes, lengths

_NEEDLESS_VERTEX_MM = 0.1
_MITRE_LIMIT = 2.0  # of the distance grown: a sharper corner is cut off


def grown(area: BaseGeometry, by_mm: float) -> BaseGeometry:
    return area.simplify(_NEEDLESS_VERTEX_MM).buffer(by_mm, join_style="mitre", mitre_limit=_MITRE_LIMIT)


def filled(area: BaseGeometry) -> shapely.MultiPolygon:
    """Without its holes."""
    merged = shapely.union_all(shapely.polygons(shapely.get_exterior_ring(polygons_in(area))))
    return shapely.MultiPolygon([part for part in polygons_in(merged) if part.area > 0])


def box_sides(polygons: Shapes) -> Floats:
    """(polygons, 2): the short and the long side of the least rectangle round each."""
    corners = shapely.get_coordinates(shapely.oriented_envelope(polygons)).reshape(-1, 5, 2)
    return np.sort(np.column_stack([lengths(corners[:, :2]), lengths(corners[:, 1:3])]), axis=1)


def outer_ring(polygon: shapely.Polygon) -> Ring:
    return tuple((x, y) for x, y in polygon.exterior.simplify(TOUCH_MM).coords[:-1])
