"""Checking the layout that a drawing holds, whether we designed it or an engineer drew or edited it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from cadwall.building.assumptions import Assumptions
from cadwall.building.building import Building
from cadwall.building.conditions import Conditions
from cadwall.building.layout import Layout
from cadwall.building.plan_result import PlanResult
from cadwall.formats.dxf import layer_names
from cadwall.formats.dxf.options import ReadOptions
from cadwall.formats.dxf.read.drawn_layouts import DrawnLayout, drawn_layouts
from cadwall.formats.dxf.read.layer_roles import matches
from cadwall.formats.dxf.read.pins import edited_walls
from cadwall.formats.dxf.read.reading import SheetPlan
from cadwall.formats.dxf.read.with_designs import AnyDrawing, ReadingWithDesigns, read
from cadwall.messages.errors import MissingConditionsError
from cadwall.messages.message import Message
from cadwall.optimise.given_layout import check_layout
from cadwall.workflow.result import Result


def check(
    drawing: AnyDrawing,
    height: float | str | None = None,
    intensity: float | str | None = None,
    *,
    assumptions: Assumptions | Mapping[str, Any] | None = None,
    layers: Sequence[str] = (),
    read_options: ReadOptions = ReadOptions(),  # noqa: B008
) -> Result:
    """Analyses the walls on `layers`, by default S-SHEARWALL, on each plan that has some. Nothing is changed.

    In a drawing that cadwall designed, what is left out is as it was in the design. A mapping of `assumptions`
    changes only the fields that it names.
    """
    reading = read(drawing, read_options)
    layers = [layers] if isinstance(layers, str) else list(layers) or [layer_names.WALLS]
    changes = vars(assumptions) if isinstance(assumptions, Assumptions) else assumptions or {}
    layouts = drawn_layouts(reading, layers)
    bare = [number for number, layout in layouts.items() if not layout.walls and not layout.stored]
    notes = [Message("design.plan_has_no_walls", number=number, layers=layers) for number in bare]
    if len(bare) == len(layouts):
        bare, notes = [], [Message("design.no_walls", layers=layers)]
    plans = [
        _check_plan(reading, sheet, layouts[sheet.number], height, intensity, changes)
        for sheet in reading.plans
        if sheet.number not in bare
    ]
    if matches(layer_names.WALLS, layers):
        edited = edited_walls(reading)
        plans = [replace(plan, edited_walls=edited[plan.number]) for plan in plans]
    return Result(reading, tuple(plans), tuple(notes))


def _check_plan(
    reading: ReadingWithDesigns,
    sheet: SheetPlan,
    drawn: DrawnLayout,
    height: float | str | None,
    intensity: float | str | None,
    changes: Mapping[str, Any],
) -> PlanResult:
    walls, stored = drawn.walls, drawn.stored
    if stored:
        height = stored.conditions.height_m if height is None else height
        intensity = stored.conditions.intensity if intensity is None else intensity
    if height is None or intensity is None:
        raise MissingConditionsError("conditions.not_stored", path=reading.name, number=sheet.number)
    conditions = Conditions.parse(height, intensity)
    assumptions = replace(stored.assumptions if stored else Assumptions(), **changes)
    zones = stored.layout.zones if stored else ()
    notes = []
    if stored and not drawn.unedited:
        notes.append(Message("design.read_from_outlines"))
    if zones and walls and not drawn.unedited:
        # The outlines show the top zone, so a wall that was thinned there is checked as it is drawn.
        thinnest_mm = min(zones[-1].thickness_mm, *(wall.thickness_mm for wall in walls))
        zones = (*zones[:-1], replace(zones[-1], thickness_mm=thinnest_mm))
    building = Building.of_typical_floor(sheet.plan, conditions, assumptions)
    scheme = check_layout(building, Layout(walls, zones))
    return PlanResult(sheet.number, sheet.bounds, building, (scheme,), notes=tuple(notes))
