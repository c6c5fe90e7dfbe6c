"""What an engineer drew over the architect's plans: shear walls, and regions."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import shapely

from cadwall.building.architecture import Architecture, Wall
from cadwall.formats.dxf.options import MM_PER_UNIT
from cadwall.formats.dxf.read.layer_roles import matches
from cadwall.formats.dxf.read.reading import Reading, SheetPlan
from cadwall.formats.dxf.read.refusals import faults_of
from cadwall.geometry.areas import outer_ring
from cadwall.geometry.bars import Bars, merged_lines
from cadwall.geometry.footprint import centre_lines, thicknesses
from cadwall.geometry.frame import Frame, Ring
from cadwall.geometry.labels import least_of_each
from cadwall.geometry.search import neighbours
from cadwall.geometry.segments import polygons_in
from cadwall.geometry.tolerances import TOUCH_MM, snap
from cadwall.geometry.vectors import Floats, Indices, Shapes, as_points, as_shapes, cross, directions, lengths
from cadwall.recognise.areas import cells_of, without_pen_widths
from cadwall.recognise.junctions import joined
from cadwall.recognise.linework import Linework
from cadwall.recognise.main_axes import as_walls
from cadwall.recognise.solids import find_solids
from cadwall.recognise.strips import MAX_WALL_MM
from cadwall.recognise.walls import centre_line_bars, wall_strips, with_flanges_turned

_NEAR_PLAN_MM = 5000.0
_SHORTEST_LINE_MM = 100.0
_PARALLEL_SINE = 0.1


def walls_on_layers(
    reading: Reading, layers: Sequence[str], skip: Callable[[Any], bool] | None = None
) -> dict[int, tuple[Wall, ...]]:
    """The walls on layers (names or globs, hidden or not) for each plan's number, in that plan's frame.

    Outlines read as their union, and a ring inside another as a hole. A single line takes the thickness
    of the architect's wall under it, but at least 200 mm. `skip` leaves out single entities.
    """
    with faults_of(reading.name):
        drawn = drawn_on(reading, layers, skip)
        owner = nearest_plan(reading, np.concatenate([as_shapes(drawn.segments), drawn.fills]))
        walls = {}
        for sheet in reading.plans:
            lines, fills = np.split(owner == sheet.number, [len(drawn.segments)])
            marks = Linework(drawn.segments[lines], fills=drawn.fills[fills], spines=drawn.spines)
            walls[sheet.number] = _walls(marks.in_frame(sheet.architecture.frame), sheet.architecture)
        return walls


def regions_on_layers(
    reading: Reading, plan: SheetPlan, layers: Sequence[str], skip: Callable[[Any], bool] | None = None
) -> tuple[Ring, ...]:
    """The outer ring of each area that the layers enclose or fill and that reaches the plan, in its frame."""
    with faults_of(reading.name):
        return _regions(drawn_on(reading, layers, skip).in_frame(plan.architecture.frame), plan.architecture)


def drawn_on(reading: Reading, layers: Sequence[str], skip: Callable[[Any], bool] | None = None) -> Linework:
    contents = reading.every_layer.without(skip) if skip else reading.every_layer
    sources = [source for source in contents.sources if matches(source.layer, layers)]
    return contents.linework(sources, shown={source.layer for source in sources})


def nearest_plan(reading: Reading, shapes: Shapes) -> Indices:
    """The number of the plan that each shape belongs to, or 0 if it is far from all."""
    boxes = shapely.STRtree([shapely.box(*sheet.bounds) for sheet in reading.plans])
    reach = _NEAR_PLAN_MM / MM_PER_UNIT[reading.unit]
    shape, plan = boxes.query_nearest(shapes, max_distance=reach)
    # The boxes round two blocks may overlap. Their walls do not.
    distance = np.zeros(len(shape))
    for index in np.unique(plan[np.bincount(shape)[shape] > 1]):
        architecture = reading.plans[index].architecture
        ends = [architecture.frame.to_drawing(end) for wall in architecture.walls for end in (wall.start, wall.end)]
        walls = shapely.multilinestrings(as_shapes(np.reshape(ends, (-1, 2, 2))))
        distance[plan == index] = shapely.distance(walls, shapely.centroid(shapes[shape[plan == index]]))
    nearest, numbers = least_of_each(shape, distance), np.zeros(len(shapes), dtype=np.intp)
    numbers[shape[nearest]] = [reading.plans[index].number for index in plan[nearest]]
    return numbers


def _walls(marks: Linework, architecture: Architecture) -> tuple[Wall, ...]:
    solids = find_solids(without_pen_widths(marks), furnished=False)
    single = centre_line_bars(solids.loose[lengths(solids.loose) >= _SHORTEST_LINE_MM])
    single = Bars(single.lines, np.maximum(single.thickness, _thickness_under(single.lines, architecture)))
    return as_walls(joined(with_flanges_turned(wall_strips(solids.polygons)) + single, solids.polygons), Frame())


def _thickness_under(lines: Floats, architecture: Architecture) -> Floats:
    walls = Bars(centre_lines(architecture.walls), thicknesses(architecture.walls))
    line, wall = neighbours(as_points(lines.mean(axis=1)), walls.shapes(), TOUCH_MM)
    parallel = np.abs(cross(directions(lines[line]), directions(walls.lines[wall]))) < _PARALLEL_SINE
    thickness = np.zeros(len(lines))
    np.maximum.at(thickness, line[parallel], walls.thickness[wall[parallel]])
    return thickness


def _regions(marks: Linework, architecture: Architecture) -> tuple[Ring, ...]:
    lines = merged_lines(np.concatenate([marks.segments, marks.spines]))
    areas = polygons_in(shapely.union_all(np.concatenate([cells_of(lines), shapely.make_valid(marks.fills)])))
    areas = areas[
        shapely.dwithin(
            areas, shapely.box(*shapely.total_bounds(as_shapes(centre_lines(architecture.walls)))), MAX_WALL_MM
        )
    ]
    return tuple(tuple(map(tuple, snap(outer_ring(area)).tolist())) for area in areas)
