"""Several checked layouts of one plan that really differ."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from cadwall.building.architecture import Plan
from cadwall.building.assumptions import Assumptions
from cadwall.building.conditions import Conditions
from cadwall.building.layout import Pins, Proposal
from cadwall.building.scheme import CheckedLayout
from cadwall.geometry.vectors import Floats
from cadwall.messages.errors import ConditionsError
from cadwall.optimise.moves import Pixels
from cadwall.optimise.repair import Candidate, Search
from cadwall.structure.analysis.response import Brief
from cadwall.structure.analysis.threads import one_thread

LEAST_DIFFERENCE = 0.12  # the share of the wall length in either of two layouts that is not in both
_STEPS = 4
_LEANER_AND_FULLER = (-0.15, 0.15, -0.3, 0.3)  # added to the likelihood


@one_thread()
def alternatives(
    plan: Plan,
    proposal: Proposal,
    conditions: Conditions,
    assumptions: Assumptions,
    count: int,
    pins: Pins = Pins(),  # noqa: B008
) -> list[CheckedLayout]:
    """Those that pass come first: the one that `repair` gives, then the others by their concrete.

    Where the plan leaves too little choice there are fewer than `count`, and the first has a note that says so.
    """
    if count < 1:
        raise ConditionsError(f"{count} layouts were asked for. Ask for 1 or more.")
    search = Search(plan, Pixels(proposal, pins), Brief(conditions, assumptions))
    repaired = search.best()
    found, chosen = [repaired], [repaired]

    def rank(candidate: Candidate) -> tuple[float, bool, float]:
        return candidate.rank[0], candidate is not repaired, round(sum(candidate.trial.concrete_m3), 3)

    for sample, scores in _starts(search):
        # Where even the repaired layout fails, more tries would hardly pass.
        if len(chosen) == count and (repaired.trial.shortfall() or not chosen[-1].trial.shortfall()):
            break
        found.append(replace(search.mend(scores, repaired.trial.scheme.upstand_mm, _STEPS), sample=sample))
        chosen = _distinct(sorted(found, key=rank), search.pixels)[:count]

    first, *others = map(search.finish, chosen)
    if len(chosen) < count:
        note = f"Of the {count} layouts asked for, this plan allows only {len(chosen)} that really differ."
        first = replace(first, notes=(*first.notes, note))
    return [first, *others]


def _starts(search: Search) -> Iterator[tuple[int | None, Floats]]:
    """The model's samples, the most typical first, and then its consensus with less wall and with more."""
    proposal = search.pixels.proposal
    for sample, _ in search.nearest_samples():
        yield sample, proposal.samples[sample]
    for shift in _LEANER_AND_FULLER:
        yield None, np.clip(proposal.likelihood + shift, 0, 1)


def _distinct(ranked: list[Candidate], pixels: Pixels) -> list[Candidate]:
    kept: list[Candidate] = []
    for candidate in ranked:
        if all(pixels.difference(candidate.built, other.built) >= LEAST_DIFFERENCE for other in kept):
            kept.append(candidate)
    return kept
