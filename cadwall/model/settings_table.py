"""Frozen settings from the plain tables of a recipe or a weights file.

A field's type, its `Literal` choices and its `Annotated` range say what it accepts.
"""

import dataclasses
import difflib
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args, get_origin

from cadwall.messages.errors import SettingsError
from cadwall.messages.message import Message

Table = TypeVar("Table")


class Range(NamedTuple):
    least: float
    most: float


def from_table(kind: type[Table], table: dict[str, Any], section: str) -> Table:
    """Raises `SettingsError` with each key that is unknown or wrong."""
    types = {field.name: field.type for field in dataclasses.fields(kind)}  # type: ignore[arg-type]
    faults = []
    for key, value in table.items():
        if key not in types:
            close = difflib.get_close_matches(key, types, n=1)
            remedy = Message("list.did_you_mean", key=close[0]) if close else Message("recipe.keys", keys=list(types))
            faults.append(Message("recipe.unknown_key", section=section, key=key, remedy=remedy))
        elif wanted := _unmet(types[key], value):
            faults.append(Message("recipe.wrong_value", section=section, key=key, value=value, wanted=wanted))
    if faults:
        raise SettingsError("list.faults", faults=faults)
    return kind(**{key: tuple(value) if isinstance(value, list) else value for key, value in table.items()})


def _unmet(hint: Any, value: object) -> Message | None:
    """What the field wants, if the value is not that."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return None if value in arguments else Message("recipe.one_of", choices=[*map(repr, arguments)])
    if origin is tuple:
        items = value if isinstance(value, list) else [None]
        wanted = next(filter(None, (_unmet(arguments[0], item) for item in items)), None)
        return Message("recipe.list_of", wanted=wanted) if wanted else None
    if origin is Annotated:
        number, (least, most) = arguments
        fits = type(value) in (int, number) and least <= value <= most
        code = "recipe.whole_number" if number is int else "recipe.number"
        return None if fits else Message(code, least=least, most=most)
    return None if type(value) is hint else Message("recipe.true_or_false" if hint is bool else "recipe.text")
