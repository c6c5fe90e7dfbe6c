"""A message: a code and its values. Its words are those of the catalogue, where the code is a section and a key."""

import string
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

_FEW = 6  # items of a list that are named before "and so many more"


class Message(str):
    """It is also its English text, so that a program can print, join and search it like any other string.

    Nothing in cadwall decides anything by that text: it looks at `code`.
    """

    code: str
    values: Mapping[str, Any]

    def __new__(cls, code: str, /, **values: Any) -> "Message":
        templates = catalogue()
        singular = templates.get(f"{code}_one") if values.get("count") == 1 else None
        message = super().__new__(cls, _WORDING.format(singular or templates[code], **values))
        message.code, message.values = code, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.code,), dict(self.values)


@cache
def catalogue() -> dict[str, str]:
    """The template of each code."""
    pages = (tomllib.loads(page.read_text(encoding="utf-8")) for page in files(__package__).joinpath("en").iterdir())
    return {f"{name}.{key}": text for page in pages for name, section in page.items() for key, text in section.items()}


class _Wording(string.Formatter):
    """`str.format`, with the further formats that `en/common.toml` describes."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "capital":
            return f"{value[:1].upper()}{value[1:]}"
        if not isinstance(value, list | tuple):
            return format(value, format_spec)
        if format_spec != "few":
            return catalogue()[f"separator.{format_spec or 'commas'}"].join(map(str, value))
        if len(value) > _FEW:
            return Message("list.and_more", items=value[:_FEW], more=len(value) - _FEW)
        return self.format_field(value, "commas")


_WORDING = _Wording()
