"""Designing a drawing: its plans and pins, through the model and the structural check, to a result."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from cadwall.building.architecture import Wall, total_length_m
from cadwall.building.building import Building
from cadwall.building.conditions import Conditions
from cadwall.building.layout import Pins
from cadwall.building.plan import Plan
from cadwall.building.plan_result import Confidence, PlanResult
from cadwall.building.scheme import Scheme
from cadwall.formats.dxf import layer_names
from cadwall.formats.dxf.read.drawn_framing import ShownFraming, shown_framing
from cadwall.formats.dxf.read.pins import read_pins
from cadwall.formats.dxf.read.reading import SheetPlan
from cadwall.formats.dxf.read.with_designs import AnyDrawing, read
from cadwall.formats.dxf.write.document import version_notes
from cadwall.geometry.footprint import centre_lines
from cadwall.geometry.vectors import lengths
from cadwall.messages.message import Message
from cadwall.model.propose import Proposal, propose
from cadwall.optimise.alternatives import alternatives
from cadwall.optimise.repair import repair
from cadwall.structure.framing.members import walls_alone
from cadwall.workflow.result import Result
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
    reading = read(drawing, settings.read_options)
    pins = read_pins(reading, settings.keep_layers)
    proposer = proposer or functools.partial(_propose, settings)
    framing = shown_framing(reading)
    plans = [
        _design_plan(sheet, conditions, settings, *pins[sheet.number], framing[sheet.number], proposer)
        for sheet in reading.plans
    ]
    notes = [Message("design.separate_plans", count=len(plans))] if len(plans) > 1 else []
    return Result(reading, tuple(plans), (*notes, *version_notes(reading)))


def _design_plan(
    sheet: SheetPlan,
    conditions: Conditions,
    settings: Settings,
    pins: Pins,
    edited: tuple[Wall, ...],
    framing: ShownFraming,
    proposer: Proposer,
) -> PlanResult:
    pins = replace(pins, framing=framing.persons)
    building = Building.of_typical_floor(sheet.plan, conditions, settings.assumptions)
    proposal = proposer(sheet.plan, conditions, pins)
    if not settings.check:
        options = [Scheme(walls_alone(proposal.consensus().walls))]
    elif settings.options == 1:
        options = [repair(building, proposal)]
    else:
        options = alternatives(building, proposal, settings.options)
    confidence = Confidence(proposal.pixels.lines, proposal.likelihood)
    notes = tuple(_pin_notes(pins, edited))
    return PlanResult(
        sheet.number, sheet.bounds, building, tuple(options), pins, edited, framing.on_our_layers, confidence, notes
    )


def _pin_notes(pins: Pins, edited: tuple[Wall, ...]) -> Iterator[Message]:
    kept_m = total_length_m(pins.keep)
    if edited:
        yield Message("design.kept_and_edited", kept_m=kept_m, edited_m=total_length_m(edited), layer=layer_names.WALLS)
    elif pins.keep:
        yield Message("design.kept", kept_m=kept_m)
    if beams := pins.framing.beams:
        yield Message("design.kept_beams", length_m=float(lengths(centre_lines(beams)).sum()) / 1000)
    if pins.framing.slab_edges or pins.framing.voids:
        yield Message("design.kept_slab")
    if pins.avoid:
        yield Message("design.avoided", count=len(pins.avoid), layer=layer_names.AVOID)


def _propose(settings: Settings, plan: Plan, conditions: Conditions, pins: Pins) -> Proposal:
    path = settings.model
    changed_ns = path.stat().st_mtime_ns if path and path.is_file() else 0
    return propose(plan, conditions, _model(path, settings.device, changed_ns), settings.seed, pins)


@functools.lru_cache(maxsize=1)
def _model(path: Path | None, device: str, changed_ns: int) -> "Model":
    """Loaded once, and again if its file changes."""
    from cadwall.model.weights import load_model

    return load_model(path, device)
