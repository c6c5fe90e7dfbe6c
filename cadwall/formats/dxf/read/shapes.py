"""The shape of single entities, seen from above, in the coordinates of the block that holds them."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from ezdxf import path
from ezdxf.entities.dxfentity import DXFTagStorage
from ezdxf.math import Vec3, bulge_to_arc
from ezdxf.render.trace import TraceBuilder
from shapely.geometry.base import BaseGeometry

from cadwall.formats.dxf.read.limits import MAX_COORDINATE, MAX_SEGMENTS
from cadwall.geometry.segments import polygons_in
from cadwall.geometry.vectors import Floats
from cadwall.messages.errors import ContentError
from cadwall.messages.message import Message
from cadwall.recognise.linework import Linework

ANNOTATION = frozenset(
    {"TEXT", "MTEXT", "ATTDEF", "ATTRIB", "DIMENSION", "ARC_DIMENSION", "LEADER", "MULTILEADER", "MLEADER", "POINT"}
)
_ARC_STEP_RAD = math.radians(3)
_CURVE_SAG = 1 / 2000  # of the curve's size, since the unit is not known yet


def shapes_of(entities: Iterable[Any]) -> tuple[Linework, Counter[str]]:
    """What the entities draw, and how many of each type could not be read."""
    tracer, unread = _Tracer(), Counter[str]()
    for entity in entities:
        try:
            known = tracer.draw(entity)
        except ContentError:
            raise
        except Exception:  # A malformed entity fails inside ezdxf in any number of ways.
            known = False
        if not known:
            unread[entity.dxftype()] += 1
    return tracer.linework(), unread


def require_finite(values: Any, where: Message) -> None:
    if not (np.abs(values) <= MAX_COORDINATE).all():
        raise ContentError("drawing.not_finite", where=where, limit=MAX_COORDINATE)


def require_few_segments(count: int) -> None:
    if count > MAX_SEGMENTS:
        raise ContentError("drawing.too_many_segments", limit=MAX_SEGMENTS)


class _Tracer:
    def __init__(self) -> None:
        self._lines: list[tuple[float, ...]] = []
        self._chords: list[Floats] = []
        self._spines: list[Floats] = [np.empty((0, 2, 2))]
        self._chord_count = 0
        self._arcs: list[Floats] = []
        self._fills: list[shapely.Geometry] = []

    def linework(self) -> Linework:
        segments = np.concatenate([np.reshape(self._lines, (-1, 2, 2)), *self._chords])
        fills = polygons_in(np.array(self._fills, dtype=object))
        return Linework(segments, np.reshape(self._arcs, (-1, 3, 2)), fills, np.concatenate(self._spines))

    def draw(self, entity: Any) -> bool:
        kind, dxf = entity.dxftype(), entity.dxf
        if kind == "LINE":
            start, end = dxf.start, dxf.end
            line = (start.x, start.y, end.x, end.y)
            if not sum(map(abs, line)) <= MAX_COORDINATE:
                _checked(entity, line)
            self._lines.append(line)
        elif kind in ("ARC", "CIRCLE"):
            start, end = (dxf.start_angle, dxf.end_angle) if kind == "ARC" else (0, 360)
            x, y, radius, start, end = _checked(entity, (dxf.center.x, dxf.center.y, dxf.radius, start, end))
            self._curve(_to_world(entity, _arc((x, y), radius, math.radians(start), math.radians(end))))
        elif kind == "LWPOLYLINE":
            self._polyline(entity, entity.get_points("xyb"), entity.closed)
        elif kind == "POLYLINE" and (entity.is_2d_polyline or entity.is_3d_polyline):
            drawn = [vertex.dxf for vertex in entity.vertices if not vertex.dxf.flags & 16]  # 16: a spline's frame
            self._polyline(entity, [(v.location.x, v.location.y, v.bulge) for v in drawn], entity.is_closed)
        elif kind in ("ELLIPSE", "SPLINE"):
            _checked(entity, [*entity.control_points, *entity.fit_points] if kind == "SPLINE" else dxf.center.xyz)
            self._curve(_flattened(entity, path.make_path(entity)))
        elif kind in ("HATCH", "MPOLYGON"):
            self._fill(_flattened(entity, ring) for rings in path.from_hatch(entity) for ring in rings.sub_paths())
        elif kind in ("SOLID", "TRACE"):
            self._fill([_points(entity, entity.wcs_vertices())])
        elif kind in ("MLINE", "ACAD_PROXY_ENTITY") or isinstance(entity, DXFTagStorage):
            return any([self.draw(part) for part in entity.virtual_entities()])  # noqa: C419 (all must be drawn)
        else:
            return kind in ANNOTATION
        return True

    def _polyline(self, entity: Any, vertices: Sequence[Sequence[float]], closed: bool) -> None:
        if len(vertices) < 2:
            return
        rows = _checked(entity, [*vertices, vertices[0]] if closed else vertices)
        first = len(self._chords)
        if not rows[:, 2].any():
            self._chain(_to_world(entity, rows[:, :2]))
        else:
            for (x0, y0, bulge), (x1, y1, _) in pairwise(rows.tolist()):
                if abs(bulge) < 1e-4 or (x0, y0) == (x1, y1):
                    self._chain(_to_world(entity, np.array([(x0, y0), (x1, y1)])))
                else:
                    centre, start, end, radius = bulge_to_arc((x0, y0), (x1, y1), bulge)
                    self._curve(_to_world(entity, _arc((centre.x, centre.y), radius, start, end)))
        if entity.has_width:
            self._spines += self._chords[first:]
            del self._chords[first:]
            for band in TraceBuilder.from_polyline(entity, segments=120).polygons_wcs(entity.ocs(), 0):
                self._fill([_points(entity, band)])

    def _chain(self, points: Floats) -> None:
        self._chords.append(np.stack([points[:-1], points[1:]], axis=1))
        self._chord_count += len(points)
        require_few_segments(self._chord_count)

    def _curve(self, points: Floats) -> None:
        self._chain(points)
        self._arcs.append(points[[0, len(points) // 2, -1]])

    def _fill(self, rings: Iterable[Floats]) -> None:
        area: BaseGeometry = shapely.Polygon()
        for ring in rings:
            if len(ring) >= 3:
                inside = shapely.make_valid(shapely.Polygon(ring), method="structure", keep_collapsed=False)
                area = inside if area.is_empty else area.symmetric_difference(inside)
        self._fills.append(area)


def _checked(entity: Any, values: Any) -> Floats:
    array = np.array(values, dtype=float)
    if not (np.abs(array) <= MAX_COORDINATE).all():
        where = Message("drawing.entity", kind=entity.dxftype(), handle=entity.dxf.handle, layer=entity.dxf.layer)
        require_finite(array, where)
    return array


def _points(entity: Any, vertices: Iterable[Vec3]) -> Floats:
    return _checked(entity, [(vertex.x, vertex.y) for vertex in vertices])


def _flattened(entity: Any, curve: path.Path) -> Floats:
    corners = _points(entity, curve.control_vertices())
    if not curve.has_curves:
        return corners
    # Rounding errors set a floor to the sag: below it, subdivision never ends.
    sag = max(np.ptp(corners, axis=0).max() * _CURVE_SAG, np.abs(corners).max() * 1e-12, 1e-12)
    return _points(entity, curve.flattening(sag, segments=2))


def _arc(centre: tuple[float, float], radius: float, start: float, end: float) -> Floats:
    """Points at whole multiples of one angle, so that the two faces of a curved wall get parallel chords."""
    end = start + ((end - start) % math.tau or math.tau)
    steps = np.arange(math.ceil(start / _ARC_STEP_RAD + 0.1), math.floor(end / _ARC_STEP_RAD - 0.1) + 1)
    angles = np.concatenate([[start], steps * _ARC_STEP_RAD, [end]])
    return np.stack([np.cos(angles), np.sin(angles)], axis=1) * radius + centre


def _to_world(entity: Any, points: Floats) -> Floats:
    if not entity.dxf.hasattr("extrusion") or not (ocs := entity.ocs()).transform:
        return points
    return points @ _checked(entity, [(ocs.ux.x, ocs.ux.y), (ocs.uy.x, ocs.uy.y)])
