"""Small plans, layouts and proposals whose right answers are known."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import shapely
from support.flats import plan_of

from cadwall.building.architecture import Opening, Wall
from cadwall.building.assumptions import Assumptions
from cadwall.building.building import Building
from cadwall.building.conditions import Conditions
from cadwall.building.layout import Layout, Pins
from cadwall.model.channels.wall_pixels import wall_pixels
from cadwall.model.propose import Proposal
from cadwall.model.vectorize import Vectorizer
from cadwall.optimise.given_layout import check_layout

BAY_MM = 4000.0


def wall(x0, y0, x1, y1, thickness_mm=200.0):
    return Wall((float(x0), float(y0)), (float(x1), float(y1)), thickness_mm)


def box(x0, y0, x1, y1):
    return tuple(wall(*a, *b) for a, b in pairwise([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]))


def window(*ends):
    return Opening(wall(*ends).start, wall(*ends).end, 200.0, "window")


def door(*ends):
    return replace(window(*ends), kind="door")


def cut_by(walls, openings):
    """The walls, stopping at the openings."""
    gaps = lines_of(openings).buffer(1, cap_style="flat")
    parts = [
        (part, own) for own in walls for part in shapely.get_parts(shapely.LineString([own.start, own.end]) - gaps)
    ]
    return tuple(wall(*part.coords[0], *part.coords[-1], own.thickness_mm) for part, own in parts if part.length)


def room_with_bay():
    """5 by 4 m, with a bay 3 m wide and 600 mm deep."""
    front = wall(0, 0, 1000, 0), wall(4000, 0, 5000, 0), wall(1000, -600, 1000, 0), wall(4000, -600, 4000, 0)
    return plan_of((*front, *box(0, 0, 5000, 4000)[1:]), [window(1000, -600, 4000, -600)])


def flats(bays=6, rows=3):
    """A grid of rooms, with a 1.6 m opening in the middle of every bay's long walls."""
    walls = [wall(BAY_MM * bay, 0, BAY_MM * bay, BAY_MM * rows) for bay in range(bays + 1)]
    openings = []
    for row in range(rows + 1):
        y, kind = BAY_MM * row, "window" if row in (0, rows) else "door"
        jambs = [0.0, *(BAY_MM * bay + x for bay in range(bays) for x in (1200, 2800)), BAY_MM * bays]
        walls += [wall(a, y, b, y) for a, b in zip(jambs[::2], jambs[1::2], strict=True)]
        openings += [Opening((a, y), (b, y), 200.0, kind) for a, b in zip(jambs[1:-1:2], jambs[2::2], strict=True)]
    return plan_of(tuple(walls), tuple(openings))


def building_of(plan, height_m=30, intensity=7, **assumptions):
    return Building.of_typical_floor(plan, Conditions(height_m, intensity), Assumptions(**assumptions))


def checked(plan, walls, height_m=30, intensity=7, zones=(), pins=Pins(), **assumptions):  # noqa: B008
    return check_layout(building_of(plan, height_m, intensity, **assumptions), Layout(tuple(walls), zones), pins)


def named(result, name):
    return next(check for check in result.checks if check.name == name)


def moved(members, move):
    return tuple(replace(member, start=move(*member.start), end=move(*member.end)) for member in members)


def moved_plan(plan, move):
    return plan_of(moved(plan.walls, move), moved(plan.openings, move))


def turned_by(degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return lambda x, y: (cos * x - sin * y, sin * x + cos * y)


MOVES = {
    "mirrored": lambda x, y: (-x, y),
    "turned": turned_by(90),
    "reversed and shifted": lambda x, y: (71234.5 - x, -4321.7 - y),
}


def lines_of(walls):
    return shapely.MultiLineString([(own.start, own.end) for own in walls])


def proposal_for(plan, likelihood, samples=(), pins=Pins()):  # noqa: B008
    """`likelihood` and each of `samples` are functions of a pixel's (x, y), as arrays."""
    pixels = wall_pixels(plan.pieces)
    x, y = pixels.centres.T
    drawn = np.array([sample(x, y) for sample in samples], dtype=float).reshape(-1, len(x))
    return Proposal(Vectorizer(plan, pixels, pins), likelihood(x, y), drawn, 0.5)


def near_joints(reach_mm):
    """A likelihood that falls away from the joints of `flats`, and passes a half at `reach_mm`."""

    def likelihood(x, y):
        distance_mm = sum(np.abs((value + BAY_MM / 2) % BAY_MM - BAY_MM / 2) for value in (x, y))
        return 0.5 ** (distance_mm / reach_mm)

    return likelihood
