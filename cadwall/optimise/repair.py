"""Size the model's layout and, where it fails, find the smallest change that passes."""

from dataclasses import dataclass, field, replace

import numpy as np

from cadwall.building.architecture import Plan, Wall
from cadwall.building.assumptions import Assumptions
from cadwall.building.conditions import Conditions
from cadwall.building.layout import Pins, Proposal
from cadwall.building.scheme import CheckedLayout
from cadwall.geometry.vectors import Flags, Floats
from cadwall.optimise.given_layout import report
from cadwall.optimise.moves import Pixels, edited
from cadwall.structure.analysis.response import Brief
from cadwall.structure.analysis.threads import one_thread
from cadwall.structure.assessment import STIFFNESS_CHECKS, Trial, leanest, scheme_of, stiffened
from cadwall.structure.checks import advice
from cadwall.structure.checks.whole_building import HEIGHT

_UPSTAND_MM = 500.0
_CHANGE_COST = 0.5  # changing 10% of the walls' length weighs as much as 5% more concrete
_UPSTAND_COST = 0.1  # the architect has to agree to it
_COSTLY = 1.3  # times the consensus's concrete: a repair beyond this tries upstands too
_MOST_STEPS = 8
_TOO_TALL_STEPS = 2  # no layout can pass
_PATIENCE = 3  # steps in a row that bring nothing better
_MOST_SAMPLES = 2
_HOPELESS = 0.25  # a shortfall that no other sample would make up


@dataclass(frozen=True, eq=False)
class Candidate:
    trial: Trial
    built: Flags  # (pixels,)
    change: float  # from the consensus: 0 to 1
    sample: int | None = None  # that it started from, counted from 0

    @property
    def cost(self) -> float:
        penalty = _CHANGE_COST * self.change + _UPSTAND_COST * (self.trial.scheme.upstand_mm > 0)
        return sum(self.trial.concrete_m3) * (1 + penalty)

    @property
    def rank(self) -> tuple[float, float]:
        """Lower is better: first by how far it fails, then by cost."""
        return round(self.trial.shortfall(), 4), float(f"{self.cost:.6g}")


@dataclass(eq=False)
class Search:
    """Repairs layouts of one plan, and analyses each only once."""

    plan: Plan
    pixels: Pixels
    brief: Brief
    _lean: dict[tuple[tuple[Wall, ...], float], Trial] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.consensus = self._trial(self.pixels.proposal.likelihood, 0.0)
        self._consensus_built = self.pixels.under(self.consensus.scheme.walls)

    def best(self) -> Candidate:
        proposal = self.pixels.proposal
        too_tall = any(check.name == HEIGHT and not check.passed for check in self.consensus.checks)
        most_steps = _TOO_TALL_STEPS if too_tall else _MOST_STEPS
        found = [best := self.mend(proposal.likelihood, 0.0, most_steps)]
        is_costly = best.cost > _COSTLY * sum(self.consensus.concrete_m3)
        if best.trial.shortfall(*STIFFNESS_CHECKS) or (is_costly and self.consensus.shortfall(*STIFFNESS_CHECKS)):
            found.append(self.mend(proposal.likelihood, _UPSTAND_MM, most_steps))
        best = min(found, key=lambda candidate: candidate.rank)
        shortfall, upstand_mm = best.trial.shortfall(), best.trial.scheme.upstand_mm
        for sample, change in self.nearest_samples()[:_MOST_SAMPLES]:
            if 0 < shortfall < _HOPELESS or (not shortfall and change < best.change):
                found.append(replace(self.mend(proposal.samples[sample], upstand_mm, 1), sample=sample))
        return min(found, key=lambda candidate: candidate.rank)

    def nearest_samples(self) -> list[tuple[int, float]]:
        """Each sample's index and its change from the consensus, the least first."""
        proposal = self.pixels.proposal
        changes = [self.pixels.difference(s > proposal.threshold, self._consensus_built) for s in proposal.samples]
        return sorted(enumerate(changes), key=lambda pair: round(pair[1], 6))

    def mend(self, scores: Floats, upstand_mm: float, most_steps: int) -> Candidate:
        """Edits the scores step by step, and keeps the best layout met on the way."""
        scores = np.clip(scores, 0, 1)
        trial = self._trial(scores, upstand_mm)
        best, idle = self._candidate(stiffened(trial)), 0
        for _ in range(most_steps):
            before, scores = scores, edited(self.pixels, scores, trial, 1.0 + idle / 2)
            if np.array_equal(before, scores):
                break
            trial = self._trial(scores, upstand_mm)
            candidate = self._candidate(trial)
            # Thicker walls only cost more, and do nothing for the other limits.
            if (round(trial.shortfall() - trial.shortfall(*STIFFNESS_CHECKS), 4), candidate.cost) < best.rank:
                candidate = self._candidate(stiffened(trial))
            best, idle = (candidate, 0) if candidate.rank < best.rank else (best, idle + 1)
            if idle >= (_PATIENCE if best.trial.shortfall() else 1):
                break
        return best

    def finish(self, candidate: Candidate) -> CheckedLayout:
        return replace(report(candidate.trial), changes=tuple(self._changes(candidate)))

    def _trial(self, scores: Floats, upstand_mm: float) -> Trial:
        walls = self.pixels.proposal.draw(scores).walls
        if (walls, upstand_mm) not in self._lean:
            self._lean[walls, upstand_mm] = leanest(scheme_of(self.plan, walls, self.brief, upstand_mm))
        return self._lean[walls, upstand_mm]

    def _candidate(self, trial: Trial) -> Candidate:
        built = self.pixels.under(trial.scheme.walls)
        return Candidate(trial, built, self.pixels.difference(built, self._consensus_built))

    def _changes(self, candidate: Candidate) -> list[str]:
        trial, changes = candidate.trial, []
        added_m = self.pixels.length_mm @ (candidate.built & ~self._consensus_built) / 1000
        removed_m = self.pixels.length_mm @ (~candidate.built & self._consensus_built) / 1000
        edits = [f"{length:.1f} m {verb}" for length, verb in ((added_m, "added"), (removed_m, "removed")) if length]
        if candidate.sample is not None:
            changes.append(f"Started from the model's sample {candidate.sample + 1}, not from its consensus.")
        if edits:
            changes.append(f"Shear wall: {' and '.join(edits)}.")
        if trial.scheme.upstand_mm:
            changes.append(f"Deepened the beams at windows by {trial.scheme.upstand_mm:g} mm.")
        if trial.zones != self.consensus.zones or trial.zones[0].thickness_mm > trial.zones[-1].thickness_mm:
            changes.append(f"Sized the walls: {advice.schedule(trial.zones)}.")
        missed = [str(check) for check in self.consensus.checks if check.decisive and not check.passed]
        if changes and missed:
            changes.insert(0, f"The model's consensus missed: {'; '.join(missed)}.")
        return changes


@one_thread()
def repair(
    plan: Plan,
    proposal: Proposal,
    conditions: Conditions,
    assumptions: Assumptions,
    pins: Pins = Pins(),  # noqa: B008
) -> CheckedLayout:
    """The cheapest passing layout that a short search finds, or else the one that fails least."""
    search = Search(plan, Pixels(proposal, pins), Brief(conditions, assumptions))
    return search.finish(search.best())
