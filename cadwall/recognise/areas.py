"""From lines to the areas that they enclose, and tidying both."""

import numpy as np
import shapely

from cadwall.geometry.search import neighbours, touches
from cadwall.geometry.segments import extended, polygons_in, segments_of
from cadwall.geometry.tolerances import TOUCH_MM
from cadwall.geometry.vectors import Flags, Floats, Shapes, as_points, as_shapes, lengths
from cadwall.recognise.linework import Linework
from cadwall.recognise.strips import MAX_WALL_MM, MIN_WALL_MM

SKIN_MM = 60.0  # thinner than this is plaster or board, and no wall in its own right
_DETAIL_MM = 45.0
_PEN_MM = 70.0
_CRACK_MM = 15.0


def without_pen_widths(linework: Linework) -> Linework:
    """A polyline that is only wide enough to print bold is a face of a wall, and not the wall."""
    thin = np.flatnonzero(widths(linework.fills) < _PEN_MM)
    fill, spine = neighbours(linework.fills[thin], as_points(linework.spines.mean(axis=1)), TOUCH_MM)
    segments = np.concatenate([linework.segments, linework.spines[np.unique(spine)]])
    return Linework(segments, linework.arcs, np.delete(linework.fills, thin[fill]))


def without_detail(linework: Linework, detail_mm: float = _DETAIL_MM) -> Linework:
    """With fewer chords to each small curve, and without the specks among the fills."""
    segments = linework.segments
    short = lengths(segments) < detail_mm
    curves = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(as_shapes(segments[short]))))
    chords = segments_of(shapely.simplify(curves, detail_mm / 10, preserve_topology=False))[0]
    fills = linework.fills[shapely.area(linework.fills) > _DETAIL_MM**2]
    fills = polygons_in(shapely.make_valid(shapely.simplify(fills, 2 * TOUCH_MM, preserve_topology=False)))
    return Linework(np.concatenate([segments[~short], chords]), fills=fills)


def dissolved(cells: Shapes) -> Shapes:
    """The union of cells, which is quick because they share their edges exactly."""
    return polygons_in(shapely.make_valid(shapely.coverage_union_all(cells))) if len(cells) else cells


def cells_of(lines: Floats) -> Shapes:
    # Lines that meet in a T cross only if they overshoot a little.
    noded = shapely.union_all(as_shapes(extended(lines, 1.5 * TOUCH_MM)))
    return polygons_in(shapely.polygonize(shapely.get_parts(noded)))


def widths(polygons: Shapes) -> Floats:
    """The short side of the rectangle with the same area and perimeter: for a run of wall, its thickness."""
    quarter = shapely.length(polygons) / 4
    return quarter - np.sqrt(np.maximum(quarter**2 - shapely.area(polygons), 0))


def is_narrow(polygons: Shapes) -> Flags:
    width, area = widths(polygons), shapely.area(polygons)
    narrow = width <= 0.9 * MAX_WALL_MM
    # A room with a long, ragged outline is narrow on average too.
    doubtful = narrow & (area > MAX_WALL_MM**2) & (width > SKIN_MM)
    narrow[doubtful] = (
        shapely.area(shapely.buffer(polygons[doubtful], -MAX_WALL_MM / 2, quad_segs=1)) < area[doubtful] / 20
    )
    return narrow


def tidied(polygons: Shapes) -> Shapes:
    """The union, without hairline cracks, slivers or needless vertices."""
    grown = shapely.buffer(shapely.simplify(polygons, 0.05), _CRACK_MM / 2, join_style="mitre")
    return without_slivers(_without_pinholes(polygons_in(shapely.disjoint_subset_union_all(grown))), _CRACK_MM / 2)


def with_more(tidy: Shapes, more: Shapes) -> Shapes:
    """As `tidied` of both, but it spares the polygons that the new ones do not touch."""
    met = touches(tidy, more, _CRACK_MM)
    return np.concatenate([tidy[~met], tidied(np.concatenate([tidy[met], more]))])


def without_slivers(polygons: Shapes, grown_by: float = 0.0) -> Shapes:
    half = MIN_WALL_MM / 2 - TOUCH_MM
    with np.errstate(divide="ignore", invalid="ignore"):  # GEOS raises these flags on mitres that it then bevels
        cores = polygons_in(shapely.buffer(shapely.simplify(polygons, 0.05), -half - grown_by, join_style="mitre"))
        parts = polygons_in(shapely.buffer(cores, half, join_style="mitre"))
    return polygons_in(shapely.make_valid(shapely.simplify(parts, TOUCH_MM / 2)))


def _without_pinholes(polygons: Shapes) -> Shapes:
    rings, owner = shapely.get_rings(polygons, return_index=True)
    kept = (np.diff(owner, prepend=-1) != 0) | (widths(np.asarray(shapely.polygons(rings))) >= MIN_WALL_MM - _CRACK_MM)
    return np.asarray(shapely.polygons(rings[kept], indices=owner[kept])) if len(rings) else polygons
