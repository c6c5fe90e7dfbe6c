"""Drawing one plan's layouts: outlines, fills, centre lines, labels, and the stored copy."""

import math
from collections.abc import Sequence

import shapely
from ezdxf.document import Drawing

from cadwall.building.architecture import Wall
from cadwall.building.plan_result import PlanResult
from cadwall.building.scheme import Scheme
from cadwall.formats.dxf import layer_names
from cadwall.formats.dxf.options import ReadOptions
from cadwall.formats.dxf.stored import StoredLayout, stamp_payloads
from cadwall.formats.dxf.write.pen import Pen
from cadwall.formats.schedule import beam_section, wall_section
from cadwall.geometry.footprint import Straight, footprint
from cadwall.geometry.frame import Point

LABEL_HEIGHT_MM = 200.0  # 2 mm on paper at 1:100
_BEAM_LABEL_HEIGHT_MM = 120.0
_SLIVER_MM = 20.0
_NEEDLESS_VERTEX_MM = 0.1
_CLEARLY_MORE = 1.01  # a label takes the side with less wall, and the left where rounding alone would decide


def draw_plan(document: Drawing, result: PlanResult, read_options: ReadOptions, overlay: bool) -> None:
    pen = Pen(document, result.plan.frame, result.bounds)
    groups = list(footprint(result.best.layout.walls).geoms)
    # Fills come first, so that lines are drawn over them.
    for group in groups:
        pen.fill(layer_names.FILL, group)
    for number, option in enumerate(result.options, 1):
        edited = result.edited_walls if number == 1 and not overlay else ()
        polygons = _outlines(option.layout.walls, edited)
        digests = [digest for polygon in polygons for digest in pen.outline(layer_names.option_layer(number), polygon)]
        stored = StoredLayout(
            option=number,
            bounds=result.bounds,
            frame=result.plan.frame,
            read_options=read_options,
            conditions=result.conditions,
            assumptions=result.assumptions,
            layout=option.layout,
            outlines=tuple(digests),
            edited_walls=edited,
            overlay=overlay,
        )
        for role, payload in stamp_payloads(stored):
            pen.data(layer_names.DATA, result.plan.walls[0].start, role, payload)
    for pier in result.best.structure.piers:
        pen.line(layer_names.AXIS, pier.start, pier.end)
    for beam in result.best.beams:
        pen.line(layer_names.BEAM, beam.start, beam.end)
    _draw_labels(pen, result.best, groups)
    for ring in result.best.unsupported_areas:
        pen.outline(layer_names.FLAG, shapely.Polygon(ring))
    for beam in result.best.unsupported_beams:
        pen.line(layer_names.FLAG, beam.start, beam.end)


def _outlines(walls: Sequence[Wall], edited: Sequence[Wall]) -> list[shapely.Polygon]:
    """A person's outlines stay on the layer, so ours cover only the rest."""
    if not edited:
        return list(footprint(walls).geoms)
    rest = footprint(walls).difference(footprint(edited))
    rest = rest.buffer(-_SLIVER_MM, join_style="mitre").buffer(_SLIVER_MM, join_style="mitre")
    return [part for part in shapely.get_parts(rest.simplify(_NEEDLESS_VERTEX_MM)) if not part.is_empty]


def _draw_labels(pen: Pen, scheme: Scheme, groups: Sequence[shapely.Polygon]) -> None:
    """One label for each thickness in a group, beside its longest wall."""
    tree = shapely.STRtree(groups)
    longest = {
        (int(tree.nearest(shapely.LineString([wall.start, wall.end]).centroid)), wall_section(wall.thickness_mm)): wall
        for wall in sorted(scheme.layout.walls, key=lambda wall: wall.length_mm)
    }
    for (group, name), wall in longest.items():
        sides = [_beside(wall, side * (wall.thickness_mm / 2 + LABEL_HEIGHT_MM)) for side in (1, -1)]
        room = [groups[group].intersection(shapely.Point(at).buffer(2 * LABEL_HEIGHT_MM)).area for at in sides]
        at = sides[room[0] > _CLEARLY_MORE * room[1]]
        pen.text(layer_names.LABEL, name, at, LABEL_HEIGHT_MM, _angle_rad(wall), centred=True)
    for beam in scheme.beams:
        at = _beside(beam, beam.width_mm / 2 + LABEL_HEIGHT_MM / 2)
        pen.text(layer_names.BEAM_LABEL, beam_section(beam), at, _BEAM_LABEL_HEIGHT_MM, _angle_rad(beam), centred=True)


def _angle_rad(member: Straight) -> float:
    return math.atan2(member.end[1] - member.start[1], member.end[0] - member.start[0])


def _beside(member: Straight, offset_mm: float) -> Point:
    (x0, y0), (x1, y1), angle_rad = member.start, member.end, _angle_rad(member)
    return (x0 + x1) / 2 - offset_mm * math.sin(angle_rad), (y0 + y1) / 2 + offset_mm * math.cos(angle_rad)
