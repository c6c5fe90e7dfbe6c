"""The note of conditions and check result, and the table of sections, on clear paper near their plan."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

import shapely
from ezdxf.document import Drawing

from cadwall.building.architecture import Frame
from cadwall.building.scheme import NOTICE
from cadwall.formats.dxf.write import layers
from cadwall.formats.dxf.write.pen import Pen
from cadwall.formats.schedule import schedule
from cadwall.formats.summary import assumptions_text, figures, verdict
from cadwall.workflow.result import Bounds, PlanResult

TEXT_HEIGHT_MM = 250.0
_ROW_MM = 450.0
_COLUMN_MM = 2000.0
_FIRST_COLUMN_MM = 2800.0
_LINE_CHARS = 62
_NOTE_WIDTH_MM = _LINE_CHARS * 0.7 * TEXT_HEIGHT_MM
_STEP_MM = 1500.0
_STEPS = 30


def draw_notes(document: Drawing, results: Sequence[PlanResult], source: Drawing) -> None:
    """`source` is the drawing whose content the notes keep clear of."""
    obstacles = shapely.STRtree([*_obstacles(source), *(shapely.box(*result.bounds) for result in results)])
    placed: list[shapely.Polygon] = []
    for result in results:
        lines, table = _lines(result), schedule(result.best)
        mm_per_unit = result.plan.frame.mm_per_unit
        table_width_mm = _FIRST_COLUMN_MM + _COLUMN_MM * len(result.best.layout.zones)
        width_mm, height_mm = max(_NOTE_WIDTH_MM, table_width_mm), _ROW_MM * (len(lines) + len(table) + 1)
        places = _places(result.bounds, width_mm / mm_per_unit, height_mm / mm_per_unit, _STEP_MM / mm_per_unit)
        margin = _ROW_MM / mm_per_unit
        place = min(
            places,
            key=lambda box: (any(box.intersects(placed)), len(obstacles.query(box, "dwithin", distance=margin))),
        )
        placed.append(place)
        left, _, _, top = place.bounds
        pen = Pen(document, Frame((left, top), 0.0, mm_per_unit), result.bounds)
        for row, line in enumerate(lines, 1):
            pen.text(layers.NOTE, line, (0.0, -row * _ROW_MM), TEXT_HEIGHT_MM)
        if table:
            _draw_table(pen, table, -(len(lines) + 1) * _ROW_MM)


def _lines(result: PlanResult) -> list[str]:
    paragraphs = [
        f"SHEAR WALLS: {result.conditions_text}",
        f"The layout {verdict(result.best)}. Check again after an edit.",
    ]
    if result.best.checks:
        paragraphs += [f"{figures(result.best)}.", f"{assumptions_text(result.assumptions)}.", NOTICE]
    # CAD fonts often lack superscripts.
    plain = (paragraph.replace("²", "2").replace("³", "3") for paragraph in paragraphs)
    return [line for paragraph in plain for line in textwrap.wrap(paragraph, _LINE_CHARS)]


def _draw_table(pen: Pen, table: list[list[str]], top_mm: float) -> None:
    edges = [0.0, *(_FIRST_COLUMN_MM + column * _COLUMN_MM for column in range(len(table[0])))]
    levels = [top_mm - row * _ROW_MM for row in range(len(table) + 1)]
    for x in edges:
        pen.line(layers.TABLE, (x, levels[0]), (x, levels[-1]))
    for y in levels:
        pen.line(layers.TABLE, (0.0, y), (edges[-1], y))
    for row, y in zip(table, levels[1:], strict=True):
        for cell, x in zip(row, edges, strict=False):
            pen.text(layers.TABLE, cell, (x + 150.0, y + (_ROW_MM - TEXT_HEIGHT_MM) / 2), TEXT_HEIGHT_MM)


def _places(bounds: Bounds, width: float, height: float, step: float) -> Iterator[shapely.Polygon]:
    """Below, right of, left of and above the plan, the nearest first."""
    x0, y0, x1, y1 = bounds
    for gap in (count * step for count in range(1, _STEPS + 1)):
        for left, top in ((x0, y0 - gap), (x1 + gap, y1), (x0 - gap - width, y1), (x0, y1 + gap + height)):
            yield shapely.box(left, top - height, left + width, top)


def _obstacles(document: Drawing) -> Iterator[shapely.Geometry]:
    """Roughly where the drawing has ink: lines as they are, and a point for anything else. Blocks stay closed."""
    entity: Any
    for entity in document.modelspace():
        if entity.dxftype() == "LINE":
            yield shapely.LineString([entity.dxf.start.vec2, entity.dxf.end.vec2])
        elif entity.dxftype() == "LWPOLYLINE" and len(entity) > 1:
            yield shapely.LineString([point.vec2 for point in entity.vertices_in_wcs()])
        else:
            for name in ("insert", "center", "defpoint", "text_midpoint"):
                if entity.dxf.hasattr(name):
                    yield shapely.Point(entity.dxf.get(name).vec2)
