"""Doors and windows on layers whose names say nothing. Only what fits the gaps in the walls is taken."""

from dataclasses import replace

import numpy as np

from cadwall.geometry.bars import Bars
from cadwall.geometry.vectors import Flags, lengths
from cadwall.recognise.jambs import holds_leaf, is_spanned
from cadwall.recognise.linework import Linework, OtherLayers
from cadwall.recognise.openings import Openings, Sign
from cadwall.recognise.swings import door_swings

_LEAST_FITS = 4  # fewer may be chance


def with_missing_symbols(openings: Openings, other_layers: OtherLayers) -> tuple[Openings, list[str], list[str]]:
    """The openings with their bare gaps explained, and the layers that held the doors and the windows.

    Each kind is looked for only if there are more bare gaps than openings of that kind.
    """
    signs, holders = openings.signs.copy(), {Sign.SWING: list[str](), Sign.GLASS: list[str]()}
    for sign, names in holders.items():
        if (signs == Sign.BARE).sum() < max(_LEAST_FITS, (signs == sign).sum() + 1):
            continue
        for name, linework in other_layers().items():
            bare = np.flatnonzero((signs == Sign.BARE) | ((signs == Sign.WIDE) & (sign == Sign.GLASS)))
            fitting = bare[_fits(openings.bars[bare], linework, sign)]
            if (signs[fitting] == Sign.BARE).sum() >= _LEAST_FITS:
                signs[fitting] = sign
                names.append(name)
    return replace(openings, signs=signs), holders[Sign.SWING], holders[Sign.GLASS]


def _fits(gaps: Bars, linework: Linework, sign: Sign) -> Flags:
    if sign == Sign.SWING:
        return holds_leaf(gaps, door_swings(linework.arcs))
    # Glass runs inside the wall's thickness; a threshold or a lintel is drawn along its faces.
    lines = linework.outlines
    return is_spanned(Bars(gaps.lines, gaps.thickness * 0.8), lines[lengths(lines) > 0], margin=0, longest=1.3)
