"""The engineer's decisions, as the drawing holds them: walls to keep, and regions to avoid."""

from collections.abc import Sequence

import shapely
from ezdxf.path import make_path

from cadwall.building.architecture import Wall
from cadwall.building.layout import Pins
from cadwall.formats.dxf.read.engineers_marks import regions_on_layers, walls_on_layers
from cadwall.formats.dxf.read.layer_roles import matches
from cadwall.formats.dxf.read.with_designs import Source
from cadwall.formats.dxf.write.layers import AVOID, KEEP, WALLS
from cadwall.messages.errors import DrawingError

_CURVES = "LINE LWPOLYLINE POLYLINE ARC CIRCLE ELLIPSE SPLINE"
_REACH_MM = 50.0


def read_pins(source: Source, keep_layers: Sequence[str]) -> dict[int, tuple[Pins, tuple[Wall, ...]]]:
    """For each plan's number: its pins, and those of them that a person has on the layout's own layer."""
    sheet = source.whole_sheet
    for layer in keep_layers:
        if not any(walls_on_layers(sheet, [layer]).values()):
            raise DrawingError(f"{source.name}: layer {layer} has no walls on a plan. Check the name in --keep-layer.")
    # A layer that is named to be kept is kept whole, even if we drew it.
    replaced = {entity for entity in source.ours if not matches(entity.dxf.layer, keep_layers)}
    edited = edited_walls(source)
    kept = walls_on_layers(sheet, [WALLS, KEEP, *keep_layers], replaced.__contains__)
    avoided = regions_on_layers(sheet, [AVOID])

    walls: list[shapely.Polygon] = []
    regions: list[shapely.Polygon] = []
    for plan in sheet.plans:
        frame = plan.plan.frame
        for wall in kept[plan.number]:
            line = shapely.LineString([frame.to_drawing(wall.start), frame.to_drawing(wall.end)])
            walls.append(line.buffer(wall.thickness_mm / 2 / frame.mm_per_unit))
        regions += [shapely.Polygon(map(frame.to_drawing, ring)) for ring in avoided[plan.number]]
    _require_understood(source, KEEP, walls, "is no wall on a plan. Draw the wall's outline or its centre line")
    _require_understood(source, AVOID, regions, "encloses no part of a plan. Close it")
    return {number: (Pins(kept[number], avoided[number]), edited[number]) for number in kept}


def edited_walls(source: Source) -> dict[int, tuple[Wall, ...]]:
    """For each plan's number: what a person drew or edited on the layout's own layer."""
    return walls_on_layers(source.whole_sheet, [WALLS], source.ours.__contains__)


def _require_understood(source: Source, layer: str, understood: Sequence[shapely.Geometry], fault: str) -> None:
    """A design that passed over a pin would look as if it had honoured it."""
    tree, reach = shapely.STRtree(understood), _REACH_MM / source.plans[0].plan.frame.mm_per_unit
    for entity in source.document.modelspace().query(f'{_CURVES}[layer=="{layer}"]i'):
        points = [point.vec2 for point in make_path(entity).control_vertices()]
        if len(points) > 1 and not len(tree.query(shapely.LineString(points), "dwithin", distance=reach)):
            x, y = points[0]
            raise DrawingError(
                f"{source.name}: the {entity.dxftype()} at {x:.10g}, {y:.10g} on {layer} {fault}, or erase it."
            )
