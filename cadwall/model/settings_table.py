"""Frozen settings from the plain tables of a recipe or a weights file.

A field's type, its `Literal` choices and its `Annotated` range say what it accepts.
"""

import dataclasses
import difflib
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args, get_origin

Table = TypeVar("Table")


class Range(NamedTuple):
    least: float
    most: float


def from_table(kind: type[Table], table: dict[str, Any], section: str) -> Table:
    """Raises ValueError with a line for each key that is unknown or wrong."""
    types = {field.name: field.type for field in dataclasses.fields(kind)}  # type: ignore[arg-type]
    faults = []
    for key, value in table.items():
        if key not in types:
            close = difflib.get_close_matches(key, types, n=1)
            remedy = f"Did you mean {close[0]}?" if close else f"The keys are {', '.join(types)}."
            faults.append(f"[{section}] has an unknown key, {key}. {remedy}")
        elif wanted := _unmet(types[key], value):
            faults.append(f"[{section}] {key} is {value!r}. Give {wanted}.")
    if faults:
        raise ValueError("\n".join(faults))
    return kind(**{key: tuple(value) if isinstance(value, list) else value for key, value in table.items()})


def _unmet(hint: Any, value: object) -> str | None:
    """What the field wants, if the value is not that."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return None if value in arguments else "one of " + ", ".join(map(repr, arguments))
    if origin is tuple:
        items = value if isinstance(value, list) else [None]
        return next((f"a list, each item {wanted}" for item in items if (wanted := _unmet(arguments[0], item))), None)
    if origin is Annotated:
        number, (least, most) = arguments
        fits = type(value) in (int, number) and least <= value <= most
        return None if fits else f"a {'whole ' * (number is int)}number from {least:g} to {most:g}"
    return None if type(value) is hint else {bool: "true or false", str: "text in quotes"}[hint]
