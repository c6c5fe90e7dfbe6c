"""The slabs of a plan: its outline, with a void at each lift and stair."""

from functools import lru_cache

from cadwall.building.plan import ROOM_INSET_MM, SLAB_EDGE_MM, Plan
from cadwall.building.structure import Slab, Void
from cadwall.geometry.areas import grown
from cadwall.geometry.segments import polygons_in


@lru_cache(maxsize=4)
def slabs_of(plan: Plan) -> tuple[Slab, ...]:
    voids = [
        Void(area, is_loaded=room.use == "stair")
        for room in plan.rooms
        if room.use in ("lift", "stair")
        for area in polygons_in(grown(room.interior, ROOM_INSET_MM - SLAB_EDGE_MM))
    ]
    return tuple(
        Slab(f"S{number}", outline, tuple(void for void in voids if outline.intersects(void.area)))
        for number, outline in enumerate(plan.outline.geoms, 1)
    )
