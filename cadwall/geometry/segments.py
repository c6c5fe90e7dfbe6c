"""Arrays of straight segments, (segments, 2, 2): making them, and taking them from shapes."""

import numpy as np
import shapely

from cadwall.geometry.frame import Line
from cadwall.geometry.vectors import Floats, Indices, Shapes, directions, dot, lengths, norm


def ends(segments: Floats) -> tuple[Floats, Floats]:
    """Both ends of each segment in turn, and the direction that leads out of it there."""
    along = directions(segments)
    return segments.reshape(-1, 2).copy(), np.stack([-along, along], axis=1).reshape(-1, 2)


def rays(origins: Floats, headings: Floats, reach: Floats | float) -> Floats:
    return np.stack([origins, origins + headings * np.reshape(reach, (-1, 1))], axis=1)


def extended(segments: Floats, by: Floats | float) -> Floats:
    step = directions(segments) * np.reshape(by, (-1, 1))
    return segments + np.stack([-step, step], axis=1)


def as_pairs(segments: Floats) -> tuple[Line, ...]:
    return tuple(((x0, y0), (x1, y1)) for (x0, y0), (x1, y1) in segments.tolist())


def distances_to(segments: Floats, points: Floats) -> Floats:
    """(segments, points)"""
    along, offsets = directions(segments)[:, None], points - segments[:, :1]
    stations = np.clip(dot(offsets, along), 0, lengths(segments)[:, None])
    return norm(offsets - along * stations[..., None])


def segments_of(lines: Shapes) -> tuple[Floats, Indices]:
    """The segments of line strings or rings, and the line that each belongs to."""
    points, owner = shapely.get_coordinates(lines, return_index=True)
    keep = (owner[1:] == owner[:-1]) & (points[1:] != points[:-1]).any(axis=1)
    return np.stack([points[:-1], points[1:]], axis=1)[keep], owner[1:][keep]


def edges_of(polygons: Shapes) -> tuple[Floats, Indices]:
    """The edges of polygons, each with its polygon on the left, and the polygon that each belongs to."""
    rings, polygon = shapely.get_rings(shapely.orient_polygons(polygons), return_index=True)
    edges, ring = segments_of(rings)
    return edges, polygon[ring]


def polygons_in(shapes: Shapes | shapely.Geometry) -> Shapes:
    parts = shapely.get_parts(shapely.get_parts(shapes))
    return parts[(shapely.get_type_id(parts) == shapely.GeometryType.POLYGON) & ~shapely.is_empty(parts)]
