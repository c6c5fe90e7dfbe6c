"""Door and window tags, such as M0921 and C1516: letters for the kind, then width and height in decimetres."""

import re
from dataclasses import replace

import numpy as np

from cadwall.geometry.labels import least_of_each
from cadwall.geometry.search import neighbours
from cadwall.geometry.vectors import as_points, lengths, norm
from cadwall.recognise.linework import Texts
from cadwall.recognise.openings import Openings, Sign

# An M (men) anywhere among the letters makes a door, as in TLM and MLC. Otherwise a C (chuang) makes a window.
_TAG = re.compile(r"(?P<letters>[A-Z]{0,3}[MC][A-Z]{0,2})[甲乙丙]?[- ]?(?P<width>\d\d)\d\d[a-zA-Z']{0,2}")
_TAG_REACH_MM = 1500.0
_WIDTH_MISFIT_MM = 160.0


def with_tagged_kinds(openings: Openings, texts: Texts) -> Openings:
    """A tag settles what the nearest opening of its width is, unless a swing shows a door there."""
    tags = {index: found for index, words in enumerate(texts.words) if (found := _TAG.fullmatch(words))}
    if not tags:
        return openings
    places, middles = texts.middles[list(tags)], openings.bars.lines.mean(axis=1)
    width_mm = np.array([100.0 * int(tag["width"]) for tag in tags.values()])
    is_door = np.array(["M" in tag["letters"] for tag in tags.values()])
    tag, opening = neighbours(as_points(places), as_points(middles), _TAG_REACH_MM)
    fits = np.abs(lengths(openings.bars.lines)[opening] - width_mm[tag]) < _WIDTH_MISFIT_MM
    tag, opening = tag[fits], opening[fits]
    distance_mm = norm(places[tag] - middles[opening])
    by_tag = least_of_each(tag, distance_mm)
    paired = by_tag[least_of_each(opening[by_tag], distance_mm[by_tag])]
    tag, opening = tag[paired], opening[paired]
    signs = openings.signs.copy()
    signs[opening] = np.where(is_door[tag], Sign.DOOR_LINES, Sign.GLASS)
    return replace(openings, signs=np.where(openings.shown_by(Sign.SWING), Sign.SWING, signs))
