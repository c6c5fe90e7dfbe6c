"""Repair and alternatives, on proposals whose likelihood is a plain function of position."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely
from support.buildings import (
    MOVES,
    checked,
    flats,
    lines_of,
    moved,
    moved_plan,
    near_joints,
    proposal_for,
    wall,
)
from threadpoolctl import threadpool_info, threadpool_limits

from cadwall.building.assumptions import Assumptions
from cadwall.building.conditions import Conditions
from cadwall.building.layout import Pins
from cadwall.messages.errors import ConditionsError
from cadwall.optimise.alternatives import LEAST_DIFFERENCE, alternatives
from cadwall.optimise.given_layout import check_layout
from cadwall.optimise.repair import repair

PLAN, DEFAULTS = flats(), Assumptions()
piers = near_joints(1000)


def lopsided(x, y):
    return piers(x, y) ** (0.5 + x / 12000)


def huddled(x, y):
    return piers(x, y) ** (0.4 + np.abs(x - 12000) / 6000)


def consensus(proposal):
    return proposal.draw(proposal.likelihood).walls


def difference(a, b):
    """Of the length in either set of walls, the share that is not in both."""
    a, b = (lines_of(walls).buffer(5, cap_style="flat") for walls in (a, b))
    return a.symmetric_difference(b).area / a.union(b).area


def test_a_passing_consensus_is_left_alone():
    proposal = proposal_for(PLAN, piers)
    result = repair(PLAN, proposal, Conditions(30, 7), DEFAULTS)
    assert result.passed and result.layout.walls == consensus(proposal) and result.changes == ()


@pytest.mark.parametrize(
    ("likelihood", "height_m", "intensity", "missed"),
    [
        (piers, 70, 8.5, "storey drift"),
        (lopsided, 45, 7, "torsional displacement ratio"),
        (huddled, 45, 7, "period ratio"),
        (near_joints(700), 30, 7, "short-leg walls"),
        (lambda x, y: np.where(x % 4000 == 0, 0.9, 0.3 * piers(x, y)), 30, 7, "walls in both directions"),
        (lambda x, y: 0.3 * piers(x, y), 12, 7, "walls in both directions"),
    ],
)
def test_each_failure_is_mended_and_the_check_repeats_the_figures(likelihood, height_m, intensity, missed):
    proposal, conditions = proposal_for(PLAN, likelihood), Conditions(height_m, intensity)
    assert not checked(PLAN, consensus(proposal), height_m, intensity).passed
    result = repair(PLAN, proposal, conditions, DEFAULTS)
    assert result.passed and missed in result.changes[0] and len(result.changes) > 1
    assert check_layout(PLAN, result.layout, conditions, DEFAULTS) == replace(result, changes=())


def test_twist_is_mended_by_a_small_change_on_the_soft_side():
    proposal = proposal_for(PLAN, lopsided)
    walls = repair(PLAN, proposal, Conditions(45, 7), DEFAULTS).layout.walls
    added = lines_of(walls).difference(lines_of(consensus(proposal)).buffer(1))
    assert added.centroid.x > 18000 and difference(walls, consensus(proposal)) < 0.25


@pytest.mark.parametrize("likelihood", [piers, huddled])
def test_a_symmetric_plan_stays_symmetric(likelihood):
    proposal = proposal_for(PLAN, likelihood)
    walls = repair(PLAN, proposal, Conditions(70, 8.5), DEFAULTS).layout.walls
    assert walls != consensus(proposal)
    assert difference(walls, moved(walls, lambda x, y: (24000 - x, y))) < 1e-6


@pytest.mark.parametrize("move", MOVES.values(), ids=MOVES)
def test_a_turned_or_mirrored_plan_gets_the_same_repair(move):
    proposal, plan = proposal_for(PLAN, lopsided), moved_plan(PLAN, move)
    other = proposal_for(plan, lambda x, y: proposal.likelihood)
    first, second = (repair(*own, Conditions(60, 8), DEFAULTS) for own in ((PLAN, proposal), (plan, other)))
    assert difference(moved(first.layout.walls, move), second.layout.walls) < 1e-6
    assert first.layout.zones == second.layout.zones


def test_repair_works_round_the_pins():
    region = ((23000.0, -500.0), (25000.0, -500.0), (25000.0, 12500.0), (23000.0, 12500.0))
    pins = Pins((wall(0, 0, 0, 12000),), (region,))
    result = repair(PLAN, proposal_for(PLAN, piers, pins=pins), Conditions(45, 7), DEFAULTS, pins)
    assert result.passed and result.changes and pins.keep[0] in result.layout.walls
    assert lines_of(result.layout.walls).intersection(shapely.Polygon(region)).length == 0


def test_beams_are_deepened_where_walls_cannot_do_it():
    kept = PLAN.walls[:7] + tuple(own for own in consensus(proposal_for(PLAN, piers)) if own.start[1] == own.end[1])
    pins = Pins(kept, (((-1e3, -1e3), (25e3, -1e3), (25e3, 13e3), (-1e3, 13e3)),))
    conditions = Conditions(70, 8.5)
    result = repair(PLAN, proposal_for(PLAN, piers, pins=pins), conditions, DEFAULTS, pins)
    assert result.layout.walls == kept and any("Deepened" in change for change in result.changes)
    assert result.max_drift < checked(PLAN, kept, 70, 8.5).max_drift
    assert check_layout(PLAN, result.layout, conditions, DEFAULTS) == replace(result, changes=())


@pytest.mark.parametrize(("height_m", "most_draws"), [(60, 23), (90, 7)])
def test_a_hopeless_case_ends_with_the_best_layout_and_advice(height_m, most_draws):
    proposal, draws = proposal_for(PLAN, piers, [huddled] * 8), []
    counting = replace(proposal, draw=lambda scores: draws.append(1) or proposal.draw(scores))
    result = repair(PLAN, counting, Conditions(height_m, 9), Assumptions(site_class="IV", design_group=3))
    assert not result.passed and len(result.advice) >= len(result.failures) and len(draws) <= most_draws
    assert result.max_drift < checked(PLAN, consensus(proposal), height_m, 9, site_class="IV", design_group=3).max_drift


def test_alternatives_differ_pass_and_are_ranked():
    def skipping(bay):
        return lambda x, y: near_joints(1300)(x, y) * (np.abs(np.abs(x - 12000) - 4000 * bay) > 2000) > 0.5

    proposal = proposal_for(PLAN, piers, [piers, *map(skipping, range(3))])
    found = alternatives(PLAN, proposal, Conditions(30, 7), DEFAULTS, 4)
    assert len(found) == 4 and all(result.passed for result in found)
    assert found[0] == repair(PLAN, proposal, Conditions(30, 7), DEFAULTS)
    assert found[:1] == alternatives(PLAN, proposal, Conditions(30, 7), DEFAULTS, 1)
    assert [result.concrete_m3 for result in found[1:]] == sorted(result.concrete_m3 for result in found[1:])
    for a, b in combinations(found, 2):
        assert difference(a.layout.walls, b.layout.walls) > 0.9 * LEAST_DIFFERENCE


def test_where_there_is_no_choice_a_note_says_so():
    pins = Pins(PLAN.walls)
    (only,) = alternatives(PLAN, proposal_for(PLAN, piers, [huddled], pins), Conditions(30, 7), DEFAULTS, 3, pins)
    assert "only 1" in only.notes[-1]
    with pytest.raises(ConditionsError, match="1 or more"):
        alternatives(PLAN, proposal_for(PLAN, piers), Conditions(30, 7), DEFAULTS, 0)


def test_linear_algebra_runs_on_one_thread_and_the_callers_setting_comes_back():
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    proposal, seen = proposal_for(PLAN, piers), []
    watched = replace(proposal, draw=lambda scores: seen.append(threads()) or proposal.draw(scores))
    with threadpool_limits(2, "blas"):
        before = threads()
        repair(PLAN, watched, Conditions(30, 7), DEFAULTS)
        assert seen[0] <= {1} and threads() == before
