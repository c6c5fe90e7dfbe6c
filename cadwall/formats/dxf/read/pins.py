"""The engineer's decisions, as the drawing holds them: walls to keep, and regions to avoid."""

from collections.abc import Sequence

import shapely
from ezdxf.path import make_path

from cadwall.building.architecture import Wall
from cadwall.building.layout import Pins
from cadwall.formats.dxf import layer_names
from cadwall.formats.dxf.read.engineers_marks import regions_on_layers, walls_on_layers
from cadwall.formats.dxf.read.layer_roles import matches
from cadwall.formats.dxf.read.with_designs import ReadingWithDesigns
from cadwall.messages.errors import DrawingError
from cadwall.messages.message import Message

_CURVES = "LINE LWPOLYLINE POLYLINE ARC CIRCLE ELLIPSE SPLINE"
_REACH_MM = 50.0


def read_pins(reading: ReadingWithDesigns, keep_layers: Sequence[str]) -> dict[int, tuple[Pins, tuple[Wall, ...]]]:
    """For each plan's number: its pins, and those of them that a person has on the layout's own layer."""
    sheet = reading.whole_sheet
    for layer in keep_layers:
        if not any(walls_on_layers(sheet, [layer]).values()):
            raise DrawingError("pins.empty_layer", path=reading.name, layer=layer)
    # A layer that is named to be kept is kept whole, even if we drew it.
    replaced = {entity for entity in reading.ours if not matches(entity.dxf.layer, keep_layers)}
    edited = edited_walls(reading)
    kept = walls_on_layers(sheet, [layer_names.WALLS, layer_names.KEEP, *keep_layers], replaced.__contains__)
    avoided = {plan.number: regions_on_layers(sheet, plan, [layer_names.AVOID]) for plan in sheet.plans}

    walls: list[shapely.Geometry] = []
    regions: list[shapely.Polygon] = []
    for plan in sheet.plans:
        frame = plan.architecture.frame
        for wall in kept[plan.number]:
            line = shapely.LineString([frame.to_drawing(wall.start), frame.to_drawing(wall.end)])
            walls.append(line.buffer(wall.thickness_mm / 2 / frame.mm_per_unit))
        regions += [shapely.Polygon(map(frame.to_drawing, ring)) for ring in avoided[plan.number]]
    _require_understood(reading, layer_names.KEEP, walls, Message("pins.no_wall"))
    _require_understood(reading, layer_names.AVOID, regions, Message("pins.no_region"))
    return {number: (Pins(kept[number], avoided[number]), edited[number]) for number in kept}


def edited_walls(reading: ReadingWithDesigns) -> dict[int, tuple[Wall, ...]]:
    """For each plan's number: what a person drew or edited on the layout's own layer."""
    return walls_on_layers(reading.whole_sheet, [layer_names.WALLS], reading.ours.__contains__)


def _require_understood(
    reading: ReadingWithDesigns, layer: str, understood: Sequence[shapely.Geometry], fault: Message
) -> None:
    """A design that passed over a pin would look as if it had honoured it."""
    tree, reach = shapely.STRtree(understood), _REACH_MM / reading.plans[0].architecture.frame.mm_per_unit
    for entity in reading.document.modelspace().query(f'{_CURVES}[layer=="{layer}"]i'):
        points = [point.vec2 for point in make_path(entity).control_vertices()]
        if len(points) > 1 and not len(tree.query(shapely.LineString(points), "dwithin", distance=reach)):
            x, y = points[0]
            raise DrawingError(
                "pins.not_understood", path=reading.name, kind=entity.dxftype(), x=x, y=y, layer=layer, fault=fault
            )
