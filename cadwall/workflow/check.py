"""Checking the layout that a drawing holds, whether we designed it or an engineer drew or edited it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from cadwall.building.assumptions import Assumptions
from cadwall.building.conditions import Conditions
from cadwall.building.layout import Layout
from cadwall.formats.dxf.options import ReadOptions
from cadwall.formats.dxf.read.architecture import SheetPlan
from cadwall.formats.dxf.read.drawn_layouts import DrawnLayout, drawn_layouts
from cadwall.formats.dxf.read.layer_roles import matches
from cadwall.formats.dxf.read.pins import edited_walls
from cadwall.formats.dxf.read.with_designs import AnyDrawing, Source, read
from cadwall.formats.dxf.write import layers as draw_layers
from cadwall.messages.errors import ConditionsError
from cadwall.optimise.given_layout import check_layout
from cadwall.workflow.result import PlanResult, Result


class MissingConditionsError(ConditionsError):
    """No height or intensity was given, and the drawing stores none."""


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
    source = read(drawing, read_options)
    layers = [layers] if isinstance(layers, str) else list(layers) or [draw_layers.WALLS]
    changes = vars(assumptions) if isinstance(assumptions, Assumptions) else assumptions or {}
    layouts = drawn_layouts(source, layers)
    bare = [number for number, layout in layouts.items() if not layout.walls and not layout.stored]
    notes = [f"Plan {number} has no walls on {', '.join(layers)}." for number in bare]
    if len(bare) == len(layouts):
        bare, notes = [], [f"There are no walls on {', '.join(layers)}. Name the shear walls' layer with --layer."]
    plans = [
        _check_plan(source, sheet, layouts[sheet.number], height, intensity, changes)
        for sheet in source.plans
        if sheet.number not in bare
    ]
    if matches(draw_layers.WALLS, layers):
        edited = edited_walls(source)
        plans = [replace(plan, edited_walls=edited[plan.number]) for plan in plans]
    return Result(source, tuple(plans), tuple(notes))


def _check_plan(
    source: Source,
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
        raise MissingConditionsError(
            f"{source.name}: plan {sheet.number} holds no design by cadwall to take them from, "
            "so give its --height and --intensity."
        )
    conditions = Conditions.parse(height, intensity)
    assumptions = replace(stored.assumptions if stored else Assumptions(), **changes)
    zones = stored.layout.zones if stored else ()
    notes = []
    if stored and not drawn.unedited:
        notes.append("Walls that differ from those designed were read from their outlines.")
    if zones and walls and not drawn.unedited:
        # The outlines show the top zone, so a wall that was thinned there is checked as it is drawn.
        thinnest_mm = min(zones[-1].thickness_mm, *(wall.thickness_mm for wall in walls))
        zones = (*zones[:-1], replace(zones[-1], thickness_mm=thinnest_mm))
    checked = check_layout(sheet.plan, Layout(walls, zones), conditions, assumptions)
    return PlanResult(sheet.number, sheet.plan, sheet.bounds, conditions, assumptions, (checked,), notes=tuple(notes))
