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
from cadwall.recognise.floor.pieces import cut_at_joints
from cadwall.recognise.floor.rooms import find_rooms
from cadwall.recognise.floor.spaces import find_floor
from cadwall.recognise.linework import OtherLayers


def work_out(architecture: Architecture, other_layers: OtherLayers = dict) -> Plan:
    """`other_layers` are in the plan's frame, and may hold the railings of its balconies."""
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
    rooms, rooms_beside = find_rooms(partitions, pieces, centre_lines(doors), centre_lines(windows), architecture.clues)
    floor, more_clues = find_floor(partitions, pieces, rooms, centre_lines(doors), architecture.clues, other_layers)
    return Plan(
        walls,
        openings,
        architecture.frame,
        architecture.columns,
        (*architecture.clues, *more_clues),
        joints=joints,
        pieces=pieces,
        rooms=rooms,
        rooms_beside=rooms_beside,
        floor=floor,
    )
