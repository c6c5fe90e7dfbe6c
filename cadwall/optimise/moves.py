"""One step of repair: the scores of a layout's wall pixels, changed where that helps and the model least objects."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from scipy.spatial import KDTree

from cadwall.building.architecture import Wall
from cadwall.building.layout import Pins, Proposal
from cadwall.geometry.footprint import centre_lines
from cadwall.geometry.labels import totals
from cadwall.geometry.vectors import Flags, Floats, as_points, as_shapes, directions, lengths
from cadwall.optimise.sensitivities import lateral_need, overloads
from cadwall.structure.assessment import Trial

_ON_WALL_MM = 23.0
_OPEN_MIND = 0.02  # the least likelihood that any change is given
_GROWTH_BONUS = 0.1  # likelihood added beside a wall: a longer wall is stiffer than two short ones
_GROWTH_MM = 700.0
_RELIEF_MM = 3030.0  # a wall this near takes load from a hard-pressed one
_LEAST_RELIEF_MM = 430.0
_STEP_SHARES = (0.03, 0.2)  # of the walls' length, changed in one step
_STEP_PER_SHORTFALL = 0.5
_REMOVAL_WEIGHT = 0.3


@dataclass(frozen=True, eq=False)
class Pixels:
    proposal: Proposal
    pins: Pins

    @cached_property
    def centres_mm(self) -> Floats:
        return self.proposal.pixels.mean(axis=1)

    @cached_property
    def length_mm(self) -> Floats:
        return lengths(self.proposal.pixels)

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree(as_points(self.centres_mm))

    @cached_property
    def is_free(self) -> Flags:
        free = ~self.under(self.pins.keep)
        for ring in self.pins.avoid:
            free &= ~shapely.contains_xy(shapely.Polygon(ring), *self.centres_mm.T)
        return free

    def under(self, walls: tuple[Wall, ...]) -> Flags:
        _, found = self._tree.query(as_shapes(centre_lines(walls)), "dwithin", distance=_ON_WALL_MM)
        return np.bincount(found, minlength=len(self.centres_mm)) > 0

    def difference(self, a: Flags, b: Flags) -> float:
        """The share of the length under either layout that is not under both."""
        return float(self.length_mm[a ^ b].sum() / (self.length_mm[a | b].sum() or 1.0))


def edited(pixels: Pixels, scores: Floats, trial: Trial, boldness: float) -> Floats:
    """The same scores where nothing can help."""
    proposal, built = pixels.proposal, pixels.under(trial.scheme.walls)
    is_open = pixels.is_free & ~built & (scores <= proposal.threshold)
    distance_mm = KDTree(pixels.centres_mm[built]).query(pixels.centres_mm)[0]
    welcome = proposal.likelihood + _OPEN_MIND + _GROWTH_BONUS * np.exp(-distance_mm / _GROWTH_MM)
    added, removed = _relief(pixels, trial, is_open * welcome, boldness), np.zeros(len(scores), dtype=bool)

    if shortfall := trial.lateral_shortfall:
        need = lateral_need(trial, pixels.centres_mm, directions(proposal.pixels))
        # A pixel is taken away at most once, and never one that repair added, so the search cannot go in circles.
        is_spare = pixels.is_free & built & (scores > proposal.threshold) & (scores <= 1)
        unwelcome = _REMOVAL_WEIGHT * (1 - proposal.likelihood + _OPEN_MIND)
        share = boldness * np.clip(_STEP_PER_SHORTFALL * shortfall, *_STEP_SHARES)
        quota_mm = share * max(pixels.length_mm[built].sum(), pixels.length_mm.sum() / 3)
        chosen = _best(need * (is_open * welcome - is_spare * unwelcome), pixels.length_mm, quota_mm)
        added, removed = added | chosen & is_open, chosen & is_spare
    return np.select([added, removed], [2.0, 0.0], scores)


def _relief(pixels: Pixels, trial: Trial, welcome: Floats, boldness: float) -> Flags:
    """More wall at or beside each hard-pressed group."""
    members, growth = trial.scheme.members, overloads(trial)
    group_mm = 1000 * totals(members.strips.width_m, members.strips.group)
    added = np.zeros(len(welcome), dtype=bool)
    for group in np.flatnonzero(growth):
        nodes_mm = members.to_plan(members.points_m[members.strips.nodes[members.strips.group == group].ravel()])
        distance_mm = KDTree(nodes_mm).query(pixels.centres_mm, distance_upper_bound=_RELIEF_MM)[0]
        quota_mm = max(_LEAST_RELIEF_MM, boldness * min(growth[group], 2.0) * group_mm[group])
        added |= _best(welcome * np.exp(-distance_mm / _GROWTH_MM), pixels.length_mm, quota_mm)
    return added


def _best(merit: Floats, length_mm: Floats, quota_mm: float) -> Flags:
    """The pixels of most merit that fill the quota. Equals go together, so that mirror twins stay twins."""
    order = np.flatnonzero(merit > 1e-9 * np.abs(merit).max(initial=0.0))
    if not len(order):
        return np.zeros(len(merit), dtype=bool)
    order = order[np.argsort(-merit[order])]
    last = min(int(np.searchsorted(np.cumsum(length_mm[order]), quota_mm + 0.37)), len(order) - 1)
    return merit >= merit[order[last]] * (1 - 1e-4)
