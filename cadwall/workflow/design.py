"""Designing a drawing: its plans and pins, through the model and the structural check, to a result."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from cadwall.building.architecture import Plan, Wall
from cadwall.building.conditions import Conditions
from cadwall.building.layout import Pins, Proposal
from cadwall.building.scheme import CheckedLayout
from cadwall.formats.dxf.read.architecture import SheetPlan
from cadwall.formats.dxf.read.pins import read_pins
from cadwall.formats.dxf.read.with_designs import AnyDrawing, Source, read
from cadwall.formats.dxf.write import layers as draw_layers
from cadwall.formats.dxf.write.document import output_version
from cadwall.formats.summary import counted, metres_of
from cadwall.model.propose import propose
from cadwall.optimise.alternatives import alternatives
from cadwall.optimise.repair import repair
from cadwall.workflow.result import Confidence, PlanResult, Result
from cadwall.workflow.settings import Settings

if TYPE_CHECKING:
    from cadwall.model.weights import Model

Proposer = Callable[[Plan, Conditions, Pins], Proposal]


def design(
    drawing: AnyDrawing,
    height: float | str,
    intensity: float | str,
    settings: Settings = Settings(),  # noqa: B008
    *,
    proposer: Proposer | None = None,
) -> Result:
    """Shear walls for each plan, as the typical floor of a building `height` metres tall. Nothing is written.

    `proposer` takes the place of the model that `settings` names.
    """
    conditions = Conditions.parse(height, intensity)
    source = read(drawing, settings.read_options)
    pins = read_pins(source, settings.keep_layers)
    proposer = proposer or functools.partial(_propose, settings)
    plans = [_design_plan(sheet, conditions, settings, *pins[sheet.number], proposer) for sheet in source.plans]
    return Result(source, tuple(plans), _sheet_notes(source))


def _design_plan(
    sheet: SheetPlan,
    conditions: Conditions,
    settings: Settings,
    pins: Pins,
    edited: tuple[Wall, ...],
    proposer: Proposer,
) -> PlanResult:
    plan, assumptions = sheet.plan, settings.assumptions
    proposal = proposer(plan, conditions, pins)
    if not settings.check:
        options = [CheckedLayout(proposal.draw(proposal.likelihood), checks=())]
    elif settings.options == 1:
        options = [repair(plan, proposal, conditions, assumptions, pins)]
    else:
        options = list(alternatives(plan, proposal, conditions, assumptions, settings.options, pins))
    notes = []
    if pins.keep:
        whose = f", of which {metres_of(edited)} drawn or edited on {draw_layers.WALLS}" if edited else ""
        notes.append(f"Kept {metres_of(pins.keep)} of pinned wall{whose}.")
    if pins.avoid:
        notes.append(f"Added no wall in {counted(len(pins.avoid), 'region')} on {draw_layers.AVOID}.")
    confidence = Confidence(proposal.pixels, proposal.likelihood)
    return PlanResult(
        sheet.number,
        plan,
        sheet.bounds,
        conditions,
        assumptions,
        tuple(options),
        pins,
        edited,
        confidence,
        tuple(notes),
    )


def _sheet_notes(source: Source) -> tuple[str, ...]:
    notes = []
    if len(source.plans) > 1:
        notes.append(
            f"Each of the {len(source.plans)} plans is designed as the typical floor of its own building. "
            "Choose one with --plan."
        )
    document = source.document
    if (version := output_version(document)) != (loaded := document.loaded_dxfversion or document.dxfversion):
        notes.append(f"The output is in DXF version {version}, since this drawing cannot be saved whole in {loaded}.")
    return tuple(notes)


def _propose(settings: Settings, plan: Plan, conditions: Conditions, pins: Pins) -> Proposal:
    path = settings.model
    changed_ns = path.stat().st_mtime_ns if path and path.is_file() else 0
    return propose(plan, conditions, _model(path, settings.device, changed_ns), settings.seed, pins)


@functools.lru_cache(maxsize=1)
def _model(path: Path | None, device: str, changed_ns: int) -> "Model":
    """Loaded once, and again if its file changes."""
    from cadwall.model.weights import load_model

    return load_model(path, device)
