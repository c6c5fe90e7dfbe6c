"""Clues to the use of a place: the names of rooms, and the symbols of stairs and lifts."""

from collections.abc import Mapping

import numpy as np
import shapely

from cadwall.building.architecture import Clue, Use
from cadwall.geometry.labels import connected
from cadwall.geometry.search import neighbours
from cadwall.geometry.vectors import Floats, as_multiline, as_shapes, lengths
from cadwall.recognise.linework import Texts
from cadwall.recognise.vocabulary import room_use

_SYMBOL_GAP_MM = 350.0  # the lines of one symbol lie this near each other: a tread's going
_SYMBOL_LINE_MM = (500.0, 8000.0)
_LEAST_LINES: dict[Use, int] = {"stair": 6, "lift": 2}


def find_clues(texts: Texts, symbols: Mapping[Use, Floats]) -> list[Clue]:
    """`symbols` has the lines on the layers of each use."""
    named = zip(map(room_use, texts.words), texts.middles.tolist(), strict=True)
    clues = [Clue(use, shapely.Point(middle)) for use, middle in named if use]
    for use, lines in symbols.items():
        shapes = as_shapes(lines[(lengths(lines) > _SYMBOL_LINE_MM[0]) & (lengths(lines) < _SYMBOL_LINE_MM[1])])
        symbol = connected(len(shapes), *neighbours(shapes, shapes, _SYMBOL_GAP_MM))
        for own in np.flatnonzero(np.bincount(symbol) >= _LEAST_LINES[use]):
            if isinstance(hull := as_multiline(shapes[symbol == own]).convex_hull, shapely.Polygon):
                clues.append(Clue(use, hull))
    return clues
