"""A shear wall where the architect drew none bounds the floor too."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely

from cadwall.building.architecture import Opening, Wall
from cadwall.building.plan import Plan
from cadwall.geometry.footprint import centre_lines, thicknesses
from cadwall.geometry.labels import group_and_place
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import as_points, as_shapes, lengths, steps_to_cover
from cadwall.recognise.floor.work_out import work_out

_PROBE_STEP_MM = 600.0
_OFF_WALL_MM = inclusive(260)  # from the face of the architect's wall


def with_undrawn_walls(plan: Plan, walls: tuple[Wall, ...]) -> Plan:
    lines = centre_lines(walls)
    wall, place = group_and_place(counts := steps_to_cover(lengths(lines), _PROBE_STEP_MM))
    probes = lines[wall, 0] + (lines[wall, 1] - lines[wall, 0]) * ((place + 0.5) / counts[wall])[:, None]
    undrawn = np.unique(np.delete(wall, _drawn(plan).query(as_points(probes), "intersects")[0]))
    return _with_more_walls(plan, tuple(walls[index] for index in undrawn)) if len(undrawn) else plan


@lru_cache(maxsize=2)
def _drawn(plan: Plan) -> shapely.STRtree:
    members: list[Wall | Opening] = [*plan.walls, *plan.openings]
    reach_mm = thicknesses(members) / 2 + _OFF_WALL_MM
    return shapely.STRtree(shapely.buffer(as_shapes(centre_lines(members)), reach_mm, cap_style="square"))


@lru_cache(maxsize=4)
def _with_more_walls(plan: Plan, walls: tuple[Wall, ...]) -> Plan:
    return work_out(replace(plan, walls=plan.walls + walls))
