"""The floor with its spaces: the outline, less what is open to the sky, and with the balconies."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from cadwall.building.architecture import Clue
from cadwall.building.kinds import Kind
from cadwall.building.plan import ROOM_INSET_MM, SLAB_EDGE_MM, Floor, Pieces, Room, Space
from cadwall.geometry.areas import as_multipolygon, box_sides, closed, filled, grown, holes_in, opened, snapped
from cadwall.geometry.bars import Bars
from cadwall.geometry.segments import polygons_in
from cadwall.geometry.steps import without_steps
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Floats
from cadwall.recognise.floor.balconies import find_balconies
from cadwall.recognise.floor.bays import find_bays
from cadwall.recognise.floor.outline import WIDEST_FIN_MM, find_outline, pockets_in
from cadwall.recognise.linework import OtherLayers

_WIDEST_RECESS_MM = inclusive(12000)
_SHALLOWEST_RECESS_MM = inclusive(1000)
_OPEN_STAIR_MM = inclusive(1800)  # a flight up and a flight down, side by side, are at least this wide


def find_floor(
    partitions: BaseGeometry,
    pieces: Pieces,
    rooms: Sequence[Room],
    doors: Floats,
    clues: Sequence[Clue],
    other_layers: OtherLayers,
) -> tuple[Floor, list[Clue]]:
    """With the balconies that it found on `other_layers`, as clues."""
    walled, closed_gap_mm = find_outline(partitions, pieces, doors, clues)
    if courts := [grown(room.interior, ROOM_INSET_MM - SLAB_EDGE_MM) for room in rooms if room.use == "open"]:
        # What parts a court from the open air is a facade line, and has no floor.
        walled = as_multipolygon(opened(walled.difference(shapely.union_all(courts)), WIDEST_FIN_MM))
    known = [clue.place for clue in clues if clue.use == "balcony" and isinstance(clue.place, shapely.Polygon)]
    balconies = known or find_balconies(
        walled, Bars(pieces.lines, pieces.thickness_mm)[pieces.kind == Kind.WALL], doors, clues, other_layers
    )
    outline = snapped(without_steps(closed(shapely.union_all([walled, *balconies]), 2 * SLAB_EDGE_MM)))
    shapely.prepare(outline)
    bays, mouths = find_bays(walled, partitions, pieces)

    in_bays = shapely.union_all(bays)
    spaces = [
        *(Space("bay", bay) for bay in bays),
        *(Space("balcony", balcony) for balcony in balconies),
        *(Space("open", hole) for hole in holes_in(outline)),
        *(Space("recess", recess) for recess in _recesses(outline)),
        *_open_stairs(rooms, clues),
        *(
            Space(room.use, area)
            for room in rooms
            if room.use not in ("room", "open") and not in_bays.covers(room.interior.representative_point())
            for area in polygons_in(grown(room.interior, ROOM_INSET_MM))
        ),
    ]
    return Floor(outline, tuple(spaces), mouths, closed_gap_mm), [] if known else [
        Clue("balcony", own) for own in balconies
    ]


def _recesses(outline: BaseGeometry) -> Iterator[shapely.Polygon]:
    pockets = pockets_in(filled(outline), _WIDEST_RECESS_MM)
    return iter(pockets[box_sides(pockets)[:, 0] > _SHALLOWEST_RECESS_MM])


def _open_stairs(rooms: Sequence[Room], clues: Sequence[Clue]) -> Iterator[Space]:
    """Flights that stand in a larger room."""
    halls = shapely.MultiPolygon([room.interior for room in rooms if room.use in ("room", "living")])
    for clue in clues:
        if clue.use == "stair" and clue.place.area and halls.covers(clue.place.centroid):
            flights = np.array([shapely.oriented_envelope(clue.place)])
            if box_sides(flights)[0, 0] > _OPEN_STAIR_MM:
                yield Space("stair", flights[0].buffer(SLAB_EDGE_MM, join_style="mitre"))
