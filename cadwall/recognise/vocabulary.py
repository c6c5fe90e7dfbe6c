"""What the name of a layer, a block or a room suggests. The words are in vocabulary.toml."""

import difflib
import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Literal, cast

from cadwall.building.architecture import Use

Role = Literal["wall", "door", "window", "opening", "column"]
View = Literal["floor", "other"]

_XREF_PREFIX = re.compile(r".*(\$\d+\$|\|)")
_IDEOGRAPH = "\u1100-\u11ff\u2e80-\ud7ff"
_WORD = re.compile(rf"[{_IDEOGRAPH}]+|[^\W\d_{_IDEOGRAPH}]+")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")
_MOST_WORDS, _MOST_IDEOGRAPHS = 4, 7  # in a room's name
_MOST_TITLE_WORDS, _MOST_TITLE_IDEOGRAPHS = 8, 14
_MISSPELT: dict[str, Role] = {"windows": "window", "window": "window", "columns": "column", "column": "column"}


def base_name(name: str) -> str:
    """A name without the prefix that binding an external reference gave it."""
    return _XREF_PREFIX.sub("", name)


@cache
def layer_role(name: str) -> Role | None:
    words = _words(name)
    said = {role for role, pattern in _patterns("layers").items() if pattern.search(words)}
    if "never" in said:
        return None
    if "opening" in said or {"door", "window"} <= said:
        return "opening"
    if "not_wall" in said:
        said.discard("wall")
    roles: tuple[Role, ...] = ("door", "window", "wall", "column")
    close = (_MISSPELT[match] for word in words.split() for match in difflib.get_close_matches(word, _MISSPELT, 1, 0.9))
    return next((role for role in roles if role in said), None) or next(close, None)


def is_ruled_out(name: str) -> bool:
    """Whether a layer is named for something else: furniture, notes, a grid, a section."""
    return bool(_patterns("layers")["never"].search(_words(name)))


def mentions_walls(name: str) -> bool:
    return bool(_patterns("layers")["wall"].search(_words(name)))


def lists_walls_and_openings(name: str) -> bool:
    """As "walls doors windows" does."""
    is_excepted = _patterns("layers")["not_wall"].search(_words(name))
    return mentions_walls(name) and layer_role(name) in ("door", "window", "opening") and not is_excepted


def mentions_boards(name: str) -> bool:
    return bool(_patterns("layers")["board"].search(_words(name)))


def mentions_beams(name: str) -> bool:
    return bool(_patterns("symbols")["beam"].search(_words(name)))


@cache
def block_role(name: str) -> Role | None:
    words, patterns = _words(name), _patterns("blocks")
    roles: tuple[Role, ...] = ("door", "window", "column")
    if patterns["never"].search(words):
        return None
    return next((role for role in roles if patterns[role].search(words)), None)


def symbol_use(layer: str) -> Use | None:
    """`stair` or `lift`, for a layer that holds their symbols."""
    words, patterns = _words(layer), _patterns("symbols")
    uses: tuple[Use, ...] = ("stair", "lift")
    return None if patterns["never"].search(words) else next((use for use in uses if patterns[use].search(words)), None)


@cache
def room_use(name: str) -> Use | None:
    """What a text says of the room that it stands in, if it is a room's name and not a note."""
    words = _words(name)
    if len(words.split()) > _MOST_WORDS or len(re.findall(f"[{_IDEOGRAPH}]", words)) > _MOST_IDEOGRAPHS:
        return None
    use = next((use for use, pattern in _patterns("rooms").items() if pattern.search(words)), "never")
    return None if use == "never" else cast(Use, use)


@cache
def titled_view(text: str) -> View | None:
    """What a text says of the view that it stands under, if it is a title and not a note."""
    words, patterns = _words(text), _patterns("titles")
    is_long = (
        len(words.split()) > _MOST_TITLE_WORDS or len(re.findall(f"[{_IDEOGRAPH}]", words)) > _MOST_TITLE_IDEOGRAPHS
    )
    views: tuple[View, ...] = ("other", "floor")
    if is_long or patterns["never"].search(words):
        return None
    return next((view for view in views if patterns[view].search(words)), None)


def _words(name: str) -> str:
    return " ".join(_WORD.findall(_plain(_WORD_BREAK.sub(" ", base_name(name)))))


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def _patterns(section: str) -> dict[str, re.Pattern[str]]:
    lists = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8"))[section]
    return {role: re.compile("|".join(_pattern(_plain(word)) for word in words)) for role, words in lists.items()}


def _pattern(word: str) -> str:
    if re.match(f"[{_IDEOGRAPH}]", word):
        return word
    return ("" if word.startswith("*") else r"\b") + word.strip("*") + ("" if word.endswith("*") else r"\b")
