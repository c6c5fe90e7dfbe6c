"""Which layers to suggest as walls: each likely one is read, and those that read best come first."""

from collections import defaultdict

import numpy as np
from shapely.errors import GEOSException

from cadwall.formats.dxf.options import MM_PER_UNIT
from cadwall.formats.dxf.read.contents import Contents
from cadwall.formats.dxf.read.layer_roles import survey
from cadwall.geometry.frame import Frame
from cadwall.geometry.search import TooDenseError
from cadwall.recognise.doubts import Evidence
from cadwall.recognise.linework import Linework, Texts
from cadwall.recognise.recognition import recognise
from cadwall.recognise.units import infer_unit, wall_likeness
from cadwall.recognise.vocabulary import Role

_LAYERS_READ = 8
_MOST_LINES = 10_000  # on a layer that is read for a suggestion alone
_SINGLE_LINE_WEIGHT = 0.2  # any grid, hatch or frame reads as single lines without a fault


def likeliest_wall_layers(contents: Contents, unit: str | None) -> list[str]:
    drawn = survey(contents, contents.sources)
    likeness = {layer: wall_likeness(own.outlines) for layer, own in drawn.items()}
    likely = sorted((layer for layer in drawn if likeness[layer] > 0), key=lambda layer: -likeness[layer])
    merit = {layer: _merit(drawn[layer], unit) for layer in likely[:_LAYERS_READ]}
    return sorted(likely, key=lambda layer: -merit.get(layer, 0))


def _merit(linework: Linework, unit: str | None) -> float:
    """The length of wall that it gives, in drawing units, less for each sign of a poor reading."""
    lines = linework.outlines
    if len(lines) > _MOST_LINES:
        return 0.0
    mm_per_unit = MM_PER_UNIT.get(unit or "") or MM_PER_UNIT[infer_unit(lines, Linework(), None, MM_PER_UNIT).unit]
    x, y = np.median(lines[:, 0], axis=0).tolist()
    drawn = defaultdict[Role, Linework](Linework, {"wall": linework.in_frame(Frame((x, y), 0.0, mm_per_unit))})
    try:
        read = recognise(drawn, Texts(), dict)
    except (GEOSException, TooDenseError):
        return 0.0
    sound_mm = sum(plan.wall_mm * Evidence(plan, read.walls.loose).soundness for plan in read.plans)
    return sound_mm / mm_per_unit * (1 if read.walls.style == "two_faces" else _SINGLE_LINE_WEIGHT)
