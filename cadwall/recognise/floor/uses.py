"""The use of each room: by its name or its symbol, and otherwise by its shape, its doors and its windows.

To take a floor for a hole would lose its load, so a room is open to the sky only on strong evidence.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from cadwall.building.architecture import Clue, Use
from cadwall.building.kinds import Kind
from cadwall.building.plan import OUTSIDE, ROOM_INSET_MM, Pieces
from cadwall.geometry.areas import box_sides
from cadwall.geometry.labels import totals
from cadwall.geometry.tolerances import AXIS_OFFSET_MM, JOINT_REACH_MM, inclusive
from cadwall.geometry.vectors import Flags, Floats, Indices, Shapes, as_points

_SHAFT_AREA_MM2 = (1.8e6, 8e6)
_SHAFT_WALL_SHARE = 0.7  # of its enclosure, that is thick wall
_UNLIT_SHARE = 0.02  # of its enclosure, that is window
_THINNEST_CORE_WALL_MM = 145.0  # lifts and stairs have no partition round them
_LIFT_FULLNESS = 0.93
# But a stair may have a duct in its corner.
_STAIR_FULLNESS, _STAIR_PARTITION_SHARE = 0.8, 0.15
# Between centre lines: (least, most) of the short side, and of the long side.
_LIFT_MM = ((1600, 2800), (1600, 3300))
_STAIR_MM = ((2300, 2900), (4400, 8500))
_DUCT_MM = ((450, 1300), (450, 2200))
_LONG_STAIR_RATIO = 1.83  # a bedroom of a stair's width is shorter
_WIDEST_HATCH_MM = inclusive(700)  # a duct's door: nobody walks through it
_DEEPEST_BALCONY_MM = inclusive(2400)
_SHALLOWEST_RECESS_MM = inclusive(3600)  # behind a facade line: no balcony is as deep
_BALCONY_GLAZED_SHARE = 0.25  # of its enclosure, that is window to the outside
_COURT_GLAZED_SHARE = 0.15  # of its enclosure, that is other rooms' windows
_COURT_WINDOWS_PER_DOOR = 4.0  # by width
# A name may stand beside its small room, in the corridor.
_LARGEST_MM2: dict[Use, float] = {"duct": 6e6, "lift": 16e6, "stair": 45e6}
_SYMBOL_SHARE = 0.2  # of a room, that the symbol of its stair or lift covers


@dataclass(frozen=True, eq=False)
class Enclosures:
    """Its arrays are (rooms,)."""

    interiors: Shapes
    pieces: Pieces
    beside: Indices  # (2, pieces): the room to the left and to the right of each
    doors: Floats
    windows: Floats

    @cached_property
    def enclosure_mm(self) -> Floats:
        """(rooms, materials)"""
        return np.column_stack([self._length_of(material) for material in self.pieces.material.T])

    @cached_property
    def is_shaft(self) -> Flags:
        """As the model was taught it: by shape alone."""
        thick_wall, _, window, _ = self.enclosure_mm.T / self._perimeter_mm
        is_small = (self._area_mm2 > _SHAFT_AREA_MM2[0]) & (self._area_mm2 < _SHAFT_AREA_MM2[1])
        return self._is_lift | (is_small & (thick_wall > _SHAFT_WALL_SHARE) & (window < _UNLIT_SHARE) & ~self._is_stair)

    def uses(self, clues: Sequence[Clue]) -> list[Use]:
        named = self._named(clues)
        lived_in = named["living"] | named["room"]
        # The first that holds.
        rules: list[tuple[Use, Flags]] = [
            ("open", named["open"] & ~lived_in),
            ("stair", named["stair"] & (self._fullness > _STAIR_FULLNESS) & (self._sides_mm[:, 1] > _LIFT_MM[1][1])),
            ("lift", named["lift"] & ~lived_in),
            ("living", named["living"]),
            ("room", named["room"]),
            ("balcony", named["balcony"]),
            ("duct", named["duct"]),
            ("open", self._is_court),
            ("lift", self._is_lift),
            ("stair", self._is_stair),
            ("duct", self._is_duct),
            ("balcony", self._is_balcony),
        ]
        return np.select([holds for _, holds in rules], [use for use, _ in rules], "room").tolist()

    def _named(self, clues: Sequence[Clue]) -> dict[Use, Flags]:
        places = np.array([clue.place for clue in clues], dtype=object)
        room, clue = shapely.STRtree(places).query(self.interiors, "intersects")
        covered_mm2 = shapely.area(shapely.intersection(self.interiors[room], places[clue]))
        counts = (shapely.area(places[clue]) == 0) | (covered_mm2 > _SYMBOL_SHARE * self._area_mm2[room])
        said = np.array([own.use for own in clues], dtype=str)[clue]
        uses: tuple[Use, ...] = ("open", "stair", "lift", "living", "room", "balcony", "duct")
        return {
            use: self._among(room[counts & (said == use)]) & (self._area_mm2 < _LARGEST_MM2.get(use, np.inf))
            for use in uses
        }

    @cached_property
    def _is_lift(self) -> Flags:
        ways_in, lights = (_count_round(self.interiors, openings) for openings in (self.doors, self.windows))
        is_core = (self._partition_mm == 0) & (self._fullness > _LIFT_FULLNESS)
        return is_core & self._has_size(_LIFT_MM) & (ways_in <= 1) & (lights == 0)

    @cached_property
    def _is_stair(self) -> Flags:
        """It has daylight at its ends if at all, unlike a balcony."""
        short_mm, long_mm = self._sides_mm.T
        middles = shapely.buffer(shapely.centroid(self.interiors), long_mm / 2 - 2 * ROOM_INSET_MM - JOINT_REACH_MM)
        lit_at_sides = _count_round(shapely.intersection(self.interiors, middles), self.windows) > 0
        # A bedroom of its size has one door. A stair is long, or serves a flat on each side.
        has_ways_in = _count_round(self.interiors, self.doors) >= np.where(long_mm > _LONG_STAIR_RATIO * short_mm, 1, 2)
        is_walled = self._partition_mm < _STAIR_PARTITION_SHARE * self._perimeter_mm
        return is_walled & (self._fullness > _STAIR_FULLNESS) & self._has_size(_STAIR_MM) & ~lit_at_sides & has_ways_in

    @property
    def _is_duct(self) -> Flags:
        pieces = self.pieces
        is_doorway = (pieces.kind == Kind.GAP) & (pieces.length_mm > _WIDEST_HATCH_MM)
        return self._has_size(_DUCT_MM) & (self._length_of(is_doorway | self._is_outer) == 0)

    @property
    def _is_balcony(self) -> Flags:
        glazed_mm = self._length_of((self.pieces.kind == Kind.WINDOW) & self._is_outer)
        return (self._sides_mm[:, 0] < _DEEPEST_BALCONY_MM) & (glazed_mm > _BALCONY_GLAZED_SHARE * self._perimeter_mm)

    @property
    def _is_court(self) -> Flags:
        """A courtyard or a light well: several rooms look into it, and few or none lead into it."""
        kind, count = self.pieces.kind, len(self.interiors)
        looks_in = (kind == Kind.WINDOW) & (self.beside >= 0).all(axis=0)
        pairs = np.unique(np.concatenate([self.beside[:, looks_in], self.beside[::-1, looks_in]], axis=1), axis=1)
        windows_mm, doors_mm = self._length_of(looks_in), self._length_of(kind == Kind.GAP)
        is_glazed = windows_mm > np.maximum(
            _COURT_GLAZED_SHARE * self._perimeter_mm, _COURT_WINDOWS_PER_DOOR * doors_mm
        )
        # An enclosed balcony also has rooms that look into it, but it is shallow and has a view.
        has_view = self._length_of((kind == Kind.WINDOW) & self._is_outer) > 0
        is_shallow = self._sides_mm[:, 0] < _SHALLOWEST_RECESS_MM
        rooms_round = np.bincount(pairs[0], minlength=count)
        return (rooms_round >= 2) & (is_glazed | (doors_mm == 0)) & ~(has_view & (is_shallow | (doors_mm > 0)))

    @cached_property
    def _partition_mm(self) -> Floats:
        return self._length_of(self.pieces.thickness_mm < _THINNEST_CORE_WALL_MM)

    @cached_property
    def _fullness(self) -> Floats:
        """Its share of the least rectangle round it."""
        return self._area_mm2 / (self._sides_mm - 2 * ROOM_INSET_MM).prod(axis=1)

    @cached_property
    def _is_outer(self) -> Flags:
        """(pieces,)"""
        return (self.beside == OUTSIDE).any(axis=0)

    @cached_property
    def _area_mm2(self) -> Floats:
        return shapely.area(self.interiors)

    @cached_property
    def _perimeter_mm(self) -> Floats:
        return np.maximum(self.enclosure_mm.sum(axis=1), 1)

    @cached_property
    def _sides_mm(self) -> Floats:
        """(rooms, 2) between centre lines."""
        return box_sides(self.interiors) + 2 * ROOM_INSET_MM

    def _has_size(self, ranges_mm: tuple[tuple[int, int], ...]) -> Flags:
        least_mm, most_mm = np.array(ranges_mm).T + inclusive(0)
        return np.all((self._sides_mm > least_mm) & (self._sides_mm < most_mm), axis=1)

    def _length_of(self, chosen: Flags) -> Floats:
        """Of the chosen pieces round each room."""
        side, piece = np.nonzero((self.beside >= 0) & chosen)
        return totals(self.pieces.length_mm[piece], self.beside[side, piece], len(self.interiors))

    def _among(self, rooms: Indices) -> Flags:
        return np.bincount(rooms, minlength=len(self.interiors)) > 0


def _count_round(interiors: Shapes, openings: Floats) -> Indices:
    tree = shapely.STRtree(as_points(openings.mean(axis=1)))
    room, _ = tree.query(interiors, "dwithin", distance=ROOM_INSET_MM + AXIS_OFFSET_MM)
    return np.bincount(room, minlength=len(interiors))
