"""Straight beams round a curve."""

import numpy as np
import shapely

from cadwall.building.plan import SLAB_EDGE_MM
from cadwall.geometry.noding import SHORTEST_BEAM_MM
from cadwall.geometry.tolerances import TOUCH_MM, inclusive
from cadwall.geometry.vectors import Floats, as_multiline, as_points, as_shapes, lengths

_MOST_BOW_MM = inclusive(1200)  # of a curve, from the beam that cuts across it


def chords_of_curves(curves: Floats, members: Floats) -> Floats:
    """(n, 2, 2) straight across each stretch of a curved wall or edge that has a member at both ends."""
    if not len(curves) or not len(members):
        return curves[:0]
    framed = shapely.union_all(shapely.buffer(as_shapes(members), SLAB_EDGE_MM, cap_style="square"))
    whole = shapely.line_merge(as_multiline(as_shapes(curves.round())))
    tree = shapely.STRtree(as_shapes(members))
    found = []
    for stretch in shapely.get_parts(shapely.line_merge(whole.difference(framed))):
        tips = as_points(shapely.get_coordinates(stretch)[[0, -1]])
        if stretch.length > SHORTEST_BEAM_MM and shapely.dwithin(framed, tips, TOUCH_MM).all():
            chord = shapely.get_coordinates(shapely.shortest_line(tips, tree.geometries[tree.nearest(tips)]))[1::2]
            if (
                lengths(chord[None])[0] > SHORTEST_BEAM_MM
                and stretch.hausdorff_distance(shapely.LineString(chord)) < _MOST_BOW_MM
            ):
                found.append(chord)
    return np.reshape(found, (-1, 2, 2))
