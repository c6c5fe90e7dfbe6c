"""Choosing beams as an engineer does: from what is already held up, to the next thing that is.

Walls and columns *hold* the stations on them, and so does each beam once it is chosen. Every round takes the cheapest
*spans*, between two held stations of an axis, and *cantilevers*, from one. Each beam therefore has a load path.
A beam's *need* is the length of heavy wall and slab edge that it serves. Its *cost* is the length that it runs
where nothing calls for it.
"""

from typing import NamedTuple

import numpy as np

from cadwall.geometry.labels import group_and_place, smallest
from cadwall.geometry.noding import SHORTEST_BEAM_MM
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Flags, Floats, Indices
from cadwall.structure.codes import own_limits
from cadwall.structure.framing.grid import BeamGrid

_HIDDEN_COST = 0.25  # of a beam over a partition, against 1 across a room
_LIVING_ROOM_COST = 2.0
_TWIN_COST = 2.0  # beside another member
_EDGE_NEED = 2.0  # against 1 for a heavy wall
_COST_PER_NEED = 1.5  # the most that is worth paying
_LEAST_NEED_MM = inclusive(300)
_FREE_MM = inclusive(350)  # of cost: guides stop this short of their joints
_LONGEST_BARE_COUPLING_MM = inclusive(2500)  # of cost, between two piers in line
_LONGEST_COUPLING_MM = inclusive(8400)
_LONGEST_BRACKET_MM = inclusive(1500)  # a cantilever that ends at an inner corner of the slab's edge
_LONGEST_BACK_SPAN_MM = inclusive(8400)
_EASY_SPAN_MM = 6000.0  # a longer one waits, in case another beam comes to shorten it
_ON_COUPLING_BEAM_MM = 1200.0  # added to the cost of a beam that would bear on one
_BACK_SPAN_RANK = 3.0  # times its cost: a cantilever that needs no new beam across a room comes first
_LAST_RESORT_MM = 2500.0
_BANDS_MM = np.array([inclusive(mm) for mm in (350, 800, 1500, 2500, 4000, 6500, 10000)])  # each is a round's worth
_EQUAL_MM = 1.0


class _Candidates(NamedTuple):
    """Stretches of an axis, from the `first` station to the `last`."""

    first: Indices
    last: Indices
    rank_mm: Floats  # the lowest is built first


def main_beams(grid: BeamGrid) -> Floats:
    """(n, 2, 2)"""
    chooser = _Chooser(grid)
    while chooser.build_cheapest():
        pass
    first, last = _runs(chooser.built)
    is_crumb = (grid.tape[last] - grid.tape[first] < SHORTEST_BEAM_MM) & (last - first == 1)
    return np.stack([grid.points[first], grid.points[last]], axis=1)[~is_crumb]


class _Chooser:
    def __init__(self, grid: BeamGrid) -> None:
        self.grid, self.built = grid, np.zeros(len(grid.length_mm), dtype=bool)
        self._held_nodes = np.bincount(grid.node, grid.on_wall) > 0
        partition_mm, heavy_mm, edge_mm, bay_side_mm, _, drawn_mm = grid.called_mm
        edge_mm = np.maximum(edge_mm, drawn_mm)
        needed_mm = np.maximum(heavy_mm, edge_mm)
        bare_mm = grid.length_mm - np.max([needed_mm, partition_mm, bay_side_mm], axis=0)
        hidden_mm = np.maximum(partition_mm - needed_mm, 0)
        self._cost_mm = bare_mm * np.where(grid.in_living_room, _LIVING_ROOM_COST, 1) + _HIDDEN_COST * hidden_mm
        self._couples = self._between_piers()
        self._cost_mm[self._couples] *= _HIDDEN_COST
        self._need_mm = np.max([heavy_mm, _EDGE_NEED * edge_mm, bay_side_mm, grid.length_mm * self._couples], axis=0)
        self._is_edge = grid.is_open & (np.maximum(edge_mm, bay_side_mm) > grid.length_mm / 2)

    def build_cheapest(self) -> bool:
        """False when nothing more is worth building."""
        grid = self.grid
        is_member = self.built | grid.is_wall
        has_twin = np.bincount(grid.beside[0], is_member[grid.beside[1]], len(is_member)) > 0
        self._closed_to = _running(~grid.is_open | self.built)
        self._need_to = _running(self._need_mm * ~has_twin)
        self._cost_to = _running(self._cost_mm + _TWIN_COST * grid.length_mm * has_twin)
        held = np.flatnonzero(self._held_nodes[grid.node])
        found = [self._spans(held), *(self._cantilevers(held, is_member, way) for way in (1, -1))]
        first, last, rank_mm = (np.concatenate(parts) for parts in zip(*found, strict=True))
        if not len(first):
            return False
        in_band = np.searchsorted(_BANDS_MM, rank_mm) == np.searchsorted(_BANDS_MM, rank_mm.min())
        self._build_unrivalled(_Candidates(first[in_band], last[in_band], rank_mm[in_band]))
        return True

    def _between_piers(self) -> Flags:
        """(links,) those in a clear run from one pier to the next in line. A bay hangs outside such a run."""
        grid = self.grid
        pier_ends = np.flatnonzero(np.r_[grid.is_wall, False] | np.r_[False, grid.is_wall])
        first, last = pier_ends[:-1], pier_ends[1:]
        closed_to, cost_to = _running(~grid.is_open | grid.in_bay), _running(self._cost_mm)
        clear = (closed_to[first] == closed_to[last]) & (cost_to[last] - cost_to[first] < _LONGEST_BARE_COUPLING_MM)
        clear &= grid.tape[last] - grid.tape[first] < _LONGEST_COUPLING_MM
        return np.isin(np.arange(len(grid.is_wall)), _links_of(first[clear], last[clear])[1])

    def _spans(self, held: Indices) -> _Candidates:
        first, last = held[:-1], held[1:]
        length_mm = self.grid.tape[last] - self.grid.tape[first]
        cost_mm, need_mm = (to[last] - to[first] for to in (self._cost_to, self._need_to))
        is_called = (cost_mm < _FREE_MM) & (need_mm > length_mm / 2)
        is_worth = self._is_clear(first, last) & (length_mm < inclusive(own_limits.LONGEST_SPAN_MM))
        # A column carries the floor only through its beams, so it has one each way.
        from_column = (self.grid.in_column[first] | self.grid.in_column[last]) & (cost_mm < _TWIN_COST * length_mm)
        is_worth &= is_called | from_column | (cost_mm < _COST_PER_NEED * (need_mm - _LEAST_NEED_MM))
        # A coupling beam cracks first in an earthquake, so it is a poor support.
        on_coupling = np.bincount(self.grid.node[1:], self._couples & self.built, len(self._held_nodes)) > 0
        on_coupling = (on_coupling[self.grid.node] & ~self.grid.on_wall).astype(float)
        rank_mm = cost_mm + np.maximum(length_mm - _EASY_SPAN_MM, 0) / 2
        rank_mm += _ON_COUPLING_BEAM_MM * (on_coupling[first] + on_coupling[last]) * ~is_called
        return _Candidates(first[is_worth], last[is_worth], rank_mm[is_worth])

    def _cantilevers(self, held: Indices, is_member: Flags, way: int) -> _Candidates:
        """Those that point `way` along their axes. Each continues a member, or brings a back span with it."""
        grid, ahead = self.grid, int(way > 0)
        root, back, onward = np.tile(held, 2), np.tile(np.roll(held, way), 2), np.tile(np.roll(held, -way), 2)
        tip = np.r_[_run_ends(grid.is_open, way)[held], _run_ends(self._is_edge, way)[held]]
        longest_mm = np.repeat([inclusive(own_limits.LONGEST_CANTILEVER_MM), _LONGEST_BRACKET_MM], len(held))
        length_mm = np.abs(grid.tape[tip] - grid.tape[root])
        valid = (length_mm > SHORTEST_BEAM_MM) & (length_mm < longest_mm) & grid.at_outer_edge[tip]
        valid &= (way * (onward - tip) > 0) | (way * (onward - root) < 0)
        valid &= self._is_clear(np.minimum(root, tip), np.maximum(root, tip))

        is_fixed = np.r_[False, is_member, False][root + 1 - ahead] | grid.in_column[root]
        tail = np.where(is_fixed, root, back)
        first, last = np.minimum(tail, tip), np.maximum(tail, tip)
        valid &= is_fixed | ((way * (root - back) > 0) & self._is_clear(first, last))
        valid &= np.abs(grid.tape[tail] - grid.tape[root]) < _LONGEST_BACK_SPAN_MM
        cost_mm = self._cost_to[last] - self._cost_to[first]
        need_mm = np.abs(self._need_to[tip] - self._need_to[root])
        is_worth = cost_mm < _COST_PER_NEED * (need_mm - _LEAST_NEED_MM)
        # Where the slab cannot hang so far, any member may run on to carry its edge, but only as a last resort.
        is_too_far = length_mm > inclusive(own_limits.LONGEST_OVERHANG_MM)
        is_last_resort = is_too_far & ((is_fixed & (cost_mm < _TWIN_COST * length_mm)) | (need_mm > length_mm))
        rank_mm = (
            np.where(is_fixed, 1, _BACK_SPAN_RANK) * cost_mm + length_mm + np.where(is_worth, _FREE_MM, _LAST_RESORT_MM)
        )
        valid &= is_worth | is_last_resort
        return _Candidates(first[valid], last[valid], rank_mm[valid])

    def _is_clear(self, first: Indices, last: Indices) -> Flags:
        return self._closed_to[first] == self._closed_to[last]

    def _build_unrivalled(self, candidates: _Candidates) -> None:
        """Of two that cross or run side by side, the cheaper may make the other needless."""
        grid, rank_mm = self.grid, candidates.rank_mm
        owner, link = _links_of(candidates.first, candidates.last)
        nodes, owners = np.r_[grid.node[link], grid.node[link + 1]], np.tile(owner, 2)
        at_node = np.where(self._held_nodes, np.inf, smallest(rank_mm[owners], nodes, len(self._held_nodes)))
        on_link = smallest(rank_mm[owner], link, len(self.built))
        beside_link = smallest(on_link[grid.beside[1]], grid.beside[0], len(self.built))
        rival_mm = smallest(np.r_[at_node[nodes], beside_link[link]], np.r_[owners, owner], len(rank_mm))
        won = link[(rank_mm < rival_mm + _EQUAL_MM)[owner]]
        self.built[won] = True
        self._held_nodes[np.r_[grid.node[won], grid.node[won + 1]]] = True


def _running(values: Floats | Flags) -> Floats:
    """(stations,) the total over the links before each."""
    return np.r_[0.0, np.cumsum(values)]


def _links_of(first: Indices, last: Indices) -> tuple[Indices, Indices]:
    """For stretches between stations: the stretch and the link, of each of their links."""
    stretch, place = group_and_place(last - first)
    return stretch, first[stretch] + place


def _runs(flags: Flags) -> tuple[Indices, Indices]:
    """The first and the last station of each run of links."""
    steps = np.diff(np.r_[0, flags, 0])
    return np.flatnonzero(steps > 0), np.flatnonzero(steps < 0)


def _run_ends(flags: Flags, way: int) -> Indices:
    """(stations,) how far one can go from each, `way` along its axis, over these links."""
    stops = np.flatnonzero(~np.r_[flags, False] if way > 0 else ~np.r_[False, flags])
    stations = np.arange(len(flags) + 1)
    return stops[np.searchsorted(stops, stations) if way > 0 else np.searchsorted(stops, stations, "right") - 1]
