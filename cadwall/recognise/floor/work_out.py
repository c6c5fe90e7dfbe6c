"""The one place where a floor is worked out."""

import numpy as np
import shapely

from cadwall.building.architecture import Architecture
from cadwall.building.kinds import Kind
from cadwall.building.plan import ROOM_INSET_MM, Plan
from cadwall.geometry.bars import Bars
from cadwall.geometry.footprint import centre_lines, thicknesses
from cadwall.geometry.tolerances import TOUCH_MM
from cadwall.recognise.floor.gaps import gaps_between
from cadwall.recognise.floor.joints import find_joints
from cadwall.recognise.floor.outline import find_outline
from cadwall.recognise.floor.pieces import cut_at_joints
from cadwall.recognise.floor.rooms import find_rooms


def work_out(architecture: Architecture) -> Plan:
    walls = tuple(wall for wall in architecture.walls if wall.length_mm > TOUCH_MM)
    openings = tuple(opening for opening in architecture.openings if opening.length_mm > TOUCH_MM)
    doors, windows = ([opening for opening in openings if opening.kind == kind] for kind in ("door", "window"))

    # Drawings and training pictures differ in which doors they show. The gaps are the same in both, so they part rooms.
    drawn = Bars(centre_lines([*walls, *windows]), thicknesses([*walls, *windows]))
    bars = drawn + gaps_between(drawn)
    kind = np.repeat([Kind.WALL, Kind.WINDOW, Kind.GAP], [len(walls), len(windows), len(bars) - len(drawn)])
    joints = find_joints(bars.lines)
    pieces = cut_at_joints(bars, kind, joints)

    partitions = shapely.union_all(Bars(bars.lines, np.zeros(len(bars))).shapes(ROOM_INSET_MM))
    rooms, rooms_beside = find_rooms(partitions, pieces, centre_lines(doors), centre_lines(windows))
    outline, closed_gap_mm = find_outline(partitions, pieces, centre_lines(doors))
    return Plan(
        walls,
        openings,
        architecture.frame,
        architecture.columns,
        joints=joints,
        pieces=pieces,
        rooms=rooms,
        rooms_beside=rooms_beside,
        outline=outline,
        closed_gap_mm=closed_gap_mm,
    )
