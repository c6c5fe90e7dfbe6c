"""Support: every slab and beam has a load path, within the limits on span and deflection."""

from dataclasses import replace

import numpy as np
import shapely

from cadwall.building.checks import Check, CheckCode
from cadwall.building.structure import Structure
from cadwall.geometry.footprint import centre_lines
from cadwall.geometry.labels import largest, smallest, totals
from cadwall.geometry.vectors import Floats, Shapes, as_shapes
from cadwall.messages.message import Message
from cadwall.structure.analysis.mesh import Mesh
from cadwall.structure.checks.comparison import at_most
from cadwall.structure.codes import gb50010, own_limits

_BEAM_STRIP_MM = 1000.0  # of floor, that is counted with a beam that lacks support


def with_sagging_beams_flagged(structure: Structure, mesh: Mesh, sag_m: Floats) -> Structure:
    """`sag_m` is that of each node, elastic."""
    pieces, beams = mesh.pieces, structure.beams
    marks, mark = np.unique([beam.mark for beam in beams], return_inverse=True)
    span, count = mark[pieces.beam], len(marks)
    is_cantilever = totals(np.array([beam.is_cantilever for beam in beams]), mark, count) > 0
    visits, times = np.unique(span[:, None] * len(sag_m) + pieces.nodes, return_counts=True)
    visitor, node = np.divmod(visits, len(sag_m))
    lowest_m, highest_m = largest(sag_m[node], visitor, count), smallest(sag_m[node], visitor, count)
    ends_m = totals(sag_m[node[times == 1]], visitor[times == 1], count) / 2
    # A span's deflection is measured from the line between its supports, and it has none if it only tilts.
    dips = lowest_m > largest(sag_m[node[times == 1]], visitor[times == 1], count)
    deflection_m = np.select([is_cantilever, dips], [np.maximum(lowest_m - highest_m, 0), lowest_m - ends_m], 0)
    most_m = gb50010.most_deflection_m(totals(pieces.length_m, span, count), is_cantilever)
    sags = (own_limits.LONG_TERM_SAG * deflection_m > most_m) | (lowest_m > own_limits.MOST_SAG_M)
    flagged = zip(beams, sags[mark], strict=True)
    return replace(structure, beams=tuple(replace(beam, supported=False) if own else beam for beam, own in flagged))


def unsupported_places(structure: Structure) -> Shapes:
    """Areas of slab, and strips along beams."""
    beams = as_shapes(centre_lines([beam for beam in structure.beams if not beam.supported]))
    areas = np.array([area for slab in structure.slabs for area in slab.unsupported], dtype=object)
    return np.concatenate([areas, shapely.buffer(beams, _BEAM_STRIP_MM / 2, cap_style="flat")])


def support_check(structure: Structure) -> Check:
    slabs = [slab.id for slab in structure.slabs if slab.unsupported]
    beams = [beam for beam in structure.beams if not beam.supported]
    # Rounded up, so that no unsupported member passes.
    area_m2 = np.ceil(shapely.union_all(unsupported_places(structure)).area / 1e5) / 10
    check = at_most(CheckCode.SUPPORT, area_m2, 0, gb50010.DEFLECTION, unit="m²")
    if named := [*slabs, *dict.fromkeys(beam.mark for beam in beams)]:
        check = replace(check, detail=Message("finding.members", names=named))
    return replace(check, members=(*slabs, *(beam.id for beam in beams)))
