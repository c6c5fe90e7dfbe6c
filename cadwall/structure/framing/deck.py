"""The deck of a plan: its outline and its voids, as the engineer drew them or else as the architecture has them."""

import shapely
from shapely.geometry.base import BaseGeometry

from cadwall.building.layout import DrawnFraming
from cadwall.building.plan import SLAB_EDGE_MM, Plan
from cadwall.building.structure import Deck, Void
from cadwall.geometry.areas import filled, grown, holes_in, snapped
from cadwall.geometry.segments import polygons_in
from cadwall.geometry.steps import without_steps

_SAME_VOID_SHARE = 0.5  # of a drawn void, that lies in a stair or a duct


def deck_of(plan: Plan, drawn: DrawnFraming) -> Deck:
    floor = plan.floor
    outline = snapped(shapely.union_all([shapely.Polygon(ring) for ring in drawn.slab_edges] or filled(floor.outline)))
    holes: list[BaseGeometry] = [shapely.Polygon(ring) for ring in drawn.voids]
    if not drawn.has_all_voids:
        shafts = (without_steps(grown(area, -SLAB_EDGE_MM)) for area in floor.areas("lift", "stair", "duct"))
        holes += [hole for hole in (*holes_in(floor.outline), *shafts) if not shapely.intersects(hole, holes).any()]
    # A stair's flights weigh as much as a floor, and most ducts are closed once their pipes are in.
    loaded = shapely.union_all(floor.areas("stair", "duct"))
    areas = sorted(polygons_in(snapped(shapely.union_all(holes).intersection(outline))), key=lambda area: area.bounds)
    return Deck(
        outline, tuple(Void(area, area.intersection(loaded).area > _SAME_VOID_SHARE * area.area) for area in areas)
    )
