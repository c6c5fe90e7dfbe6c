"""The settings of an earlier design hold until the user gives others, and each change is reported."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from cadwall.building.assumptions import Assumptions
from cadwall.building.conditions import Conditions
from cadwall.formats.dxf.stored import StoredLayout
from cadwall.messages.errors import MissingConditionsError
from cadwall.messages.message import Message


class Given(NamedTuple):
    """What the user gives for this run."""

    height: float | str | None
    intensity: float | str | None
    assumptions: Mapping[str, Any]
    defaults: Mapping[str, Any] = {}


class Settled(NamedTuple):
    conditions: Conditions
    assumptions: Assumptions
    said: tuple[str, ...]
    notes: tuple[Message, ...]


def settled(given: Given, stored: StoredLayout | None, drawing: str, plan: int) -> Settled:
    height = stored.conditions.height_m if stored and given.height is None else given.height
    intensity = stored.conditions.intensity if stored and given.intensity is None else given.intensity
    if height is None or intensity is None:
        raise MissingConditionsError("conditions.not_stored", path=drawing, number=plan)
    conditions, said = Conditions.parse(height, intensity), stored.said if stored else ()
    defaults = {name: value for name, value in given.defaults.items() if name not in said}
    assumptions = replace(stored.assumptions if stored else Assumptions(), **{**defaults, **given.assumptions})
    notes = tuple(_notes(given, stored, asdict(conditions) | asdict(assumptions))) if stored else ()
    return Settled(conditions, assumptions, tuple(sorted({*said, *given.assumptions})), notes)


def _notes(given: Given, stored: StoredLayout, now: dict[str, Any]) -> Iterator[Message]:
    def shown(value: object) -> object:
        return Message("list.none") if value is None else f"{value:g}" if isinstance(value, float) else value

    before = asdict(stored.conditions) | asdict(stored.assumptions)
    changes = [
        Message(
            "design.setting_changed", name=Message(f"assumption.{name}"), before=shown(before[name]), now=shown(value)
        )
        for name, value in now.items()
        if value != before[name]
    ]
    if changes:
        yield Message("design.settings_changed", changes=changes)
    overruled = [name for name, value in given.defaults.items() if name not in given.assumptions and value != now[name]]
    if overruled:
        yield Message("design.settings_held", names=[Message(f"assumption.{name}") for name in overruled])
