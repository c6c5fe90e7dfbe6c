"""Which of the parts that look like plans are floors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cadwall.geometry.vectors import Floats
from cadwall.messages.message import Message
from cadwall.recognise.doubts import Evidence
from cadwall.recognise.elevations import shows_windows_from_the_front
from cadwall.recognise.linework import Texts
from cadwall.recognise.openings import Sign
from cadwall.recognise.plans_on_sheet import Part
from cadwall.recognise.titles import other_views_titles

_LEAST_SWINGS = 2  # a section shows none, whatever is written near it; one may be a chance arc
_TRUSTED_SHARE = 0.5  # of the wall: where more is in doubt, the rest is most likely more of the same


class Floors(NamedTuple):
    plans: list[Part]
    rejected: list[Part]
    causes: list[Message]  # one of each kind


def sift(plans: Sequence[Part], others: Sequence[Part], loose: Floats, glazing: Floats, texts: Texts) -> Floors:
    """`loose` are the lines that became no wall, and `glazing` those of the window layers."""
    titles = dict(zip(plans, other_views_titles([plan.walls.lines for plan in plans], texts), strict=True))
    unswung = [plan for plan in plans if plan.openings.shown_by(Sign.SWING).sum() < _LEAST_SWINGS]
    titled = [plan for plan in unswung if titles[plan]]
    fronts = [
        plan
        for plan in unswung
        if plan not in titled and shows_windows_from_the_front(plan.walls + plan.openings.bars, glazing)
    ]
    causes = [Message("no_floor.titled", titles=[titles[plan] for plan in titled])] if titled else []
    causes += [Message("no_floor.elevation")] if fronts else []

    rest = [plan for plan in plans if plan not in titled and plan not in fronts]
    doubts = [Evidence(plan, loose).doubt([own for own in (*rest, *others) if own is not plan]) for plan in rest]
    causes += {doubt.code: doubt for doubt in doubts if doubt}.values()
    sound = [plan for plan, doubt in zip(rest, doubts, strict=True) if not doubt]
    is_trusted = np.sum([plan.wall_mm for plan in sound]) >= _TRUSTED_SHARE * np.sum([plan.wall_mm for plan in rest])
    floors = [plan for plan in sound if is_trusted or plan.door_count]
    return Floors(floors, [plan for plan in plans if plan not in floors], causes)
