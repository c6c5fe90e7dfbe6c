"""Drawing one plan's layouts: outlines, fills, centre lines, labels, and the stored copy."""

import itertools
import math
from collections.abc import Sequence

import numpy as np
import shapely
from ezdxf.document import Drawing

from cadwall.building.architecture import Point, Wall
from cadwall.building.scheme import Beam, CheckedLayout
from cadwall.formats.dxf.options import ReadOptions
from cadwall.formats.dxf.stored import StoredLayout, encode
from cadwall.formats.dxf.write import layers
from cadwall.formats.dxf.write.pen import Pen
from cadwall.formats.schedule import beam_section, wall_section
from cadwall.geometry.footprint import JOINT_TOLERANCE_MM, footprint
from cadwall.workflow.result import PlanResult

LABEL_HEIGHT_MM = 200.0  # 2 mm on paper at 1:100
_SLIVER_MM = 20.0


def draw_plan(document: Drawing, result: PlanResult, read_options: ReadOptions, overlay: bool) -> None:
    pen = Pen(document, result.plan.frame, result.bounds)
    groups = list(footprint(result.best.layout.walls).geoms)
    # Fills come first, so that lines are drawn over them.
    for group in groups:
        pen.fill(layers.FILL, group)
    for number, option in enumerate(result.options, 1):
        edited = result.edited_walls if number == 1 and not overlay else ()
        polygons = _outlines(option.layout.walls, edited)
        digests = [digest for polygon in polygons for digest in pen.outline(layers.option_layer(number), polygon)]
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
        for role, payload in encode(stored):
            pen.data(layers.DATA, result.plan.walls[0].start, role, payload)
    _draw_centre_lines(pen, result.best)
    _draw_labels(pen, result.best, groups)
    for ring in result.best.unsupported_areas:
        pen.outline(layers.FLAG, shapely.Polygon(ring))
    for beam in result.best.unsupported_beams:
        pen.line(layers.FLAG, beam.start, beam.end)


def _outlines(walls: Sequence[Wall], edited: Sequence[Wall]) -> list[shapely.Polygon]:
    """A person's outlines stay on the layer, so ours cover only the rest."""
    if not edited:
        return list(footprint(walls).geoms)
    rest = footprint(walls).difference(footprint(edited))
    rest = rest.buffer(-_SLIVER_MM, join_style="mitre").buffer(_SLIVER_MM, join_style="mitre")
    return [part for part in shapely.get_parts(rest.simplify(0.1)) if not part.is_empty]


def _draw_centre_lines(pen: Pen, checked: CheckedLayout) -> None:
    """Split at every joint, with the same coordinates on each side: analysis programs connect only ends."""
    members: list[Wall | Beam] = [*checked.layout.walls, *checked.beams]
    if not members:
        return
    lines = np.asarray(shapely.linestrings([(member.start, member.end) for member in members]))
    a, b = shapely.STRtree(lines).query(lines, "crosses")
    ends_and_crossings = shapely.get_coordinates(np.concatenate([lines, shapely.intersection(lines[a], lines[b])]))
    found = np.asarray(shapely.points(ends_and_crossings))
    point, neighbour = shapely.STRtree(found).query(found, "dwithin", distance=JOINT_TOLERANCE_MM)
    joints = np.delete(found, point[neighbour < point])
    tree = shapely.STRtree(joints)
    for member, line in zip(members, lines, strict=True):
        on_line = joints[tree.query(line, "dwithin", distance=JOINT_TOLERANCE_MM)]
        for start, end in itertools.pairwise(sorted(on_line, key=line.project)):
            pen.line(layers.AXIS if isinstance(member, Wall) else layers.BEAM, (start.x, start.y), (end.x, end.y))


def _draw_labels(pen: Pen, checked: CheckedLayout, groups: Sequence[shapely.Polygon]) -> None:
    """One label for each thickness in a group, beside its longest wall."""
    tree = shapely.STRtree(groups)
    longest = {
        (int(tree.nearest(shapely.LineString([wall.start, wall.end]).centroid)), wall_section(wall)): wall
        for wall in sorted(checked.layout.walls, key=lambda wall: wall.length_mm)
    }
    for (group, name), wall in longest.items():
        sides = [_beside(wall, side * (wall.thickness_mm / 2 + LABEL_HEIGHT_MM)) for side in (1, -1)]
        room = [groups[group].intersection(shapely.Point(at).buffer(2 * LABEL_HEIGHT_MM)).area for at in sides]
        at = sides[room[0] > 1.01 * room[1]]
        pen.text(layers.LABEL, name, at, LABEL_HEIGHT_MM, _angle_rad(wall), centred=True)
    for beam in checked.beams:
        at = _beside(beam, beam.width_mm / 2 + LABEL_HEIGHT_MM / 2)
        pen.text(layers.BEAM_LABEL, beam_section(beam), at, 0.6 * LABEL_HEIGHT_MM, _angle_rad(beam), centred=True)


def _angle_rad(member: Wall | Beam) -> float:
    return math.atan2(member.end[1] - member.start[1], member.end[0] - member.start[0])


def _beside(member: Wall | Beam, offset_mm: float) -> Point:
    (x0, y0), (x1, y1), angle_rad = member.start, member.end, _angle_rad(member)
    return (x0 + x1) / 2 - offset_mm * math.sin(angle_rad), (y0 + y1) / 2 + offset_mm * math.cos(angle_rad)
