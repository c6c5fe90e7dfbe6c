"""How each beam's load reaches a wall or a column, whoever drew it. The shortest spans carry the longer ones."""

from typing import NamedTuple

import numpy as np

from cadwall.geometry.labels import connected, totals
from cadwall.geometry.noded_lines import NodedLines
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Flags, Floats, Indices, lengths
from cadwall.structure.codes import own_limits

_KINK_SINE = 0.45  # a beam that bends less in plan, as round a curve, still spans
_SPAN_STEPS_MM = np.array([inclusive(mm) for mm in (3000, 4500, 6000, 8400, own_limits.LONGEST_SPAN_MM)])
_CANTILEVER_STEPS_MM = np.array([inclusive(mm) for mm in (1000, 2000, own_limits.LONGEST_CANTILEVER_MM)])
_LONGEST_NIB_MM = inclusive(600)  # it needs nothing in line behind it: what it sticks out of can take the twist


class LoadPath(NamedTuple):
    """For each edge that is no wall."""

    span: Indices  # a label, shared from one support to the next
    span_mm: Floats
    is_cantilever: Flags
    is_held: Flags


def load_path(lines: NodedLines, column_nodes: Indices) -> LoadPath:
    a, b, between = lines.continuations(_KINK_SINE)
    count, length_mm, nodes = len(lines.edges), lengths(lines.lines), len(lines.points)
    is_held, is_cantilever, span = lines.is_wall.copy(), np.zeros(count, dtype=bool), np.arange(count)
    is_column = np.isin(np.arange(nodes), column_nodes)
    while True:
        held_nodes = is_column | (lines.only(is_held).degree > 0)
        through = ~held_nodes[between]
        label = connected(count, a[through], b[through])
        run_mm, supports = totals(length_mm, label), totals(held_nodes[lines.edges].sum(axis=1), label)
        # A cantilever continues a held member, or stands out from a column.
        is_fixed = totals(is_column[lines.edges].sum(axis=1), label) > 0
        is_fixed[label[np.r_[a[is_held[b]], b[is_held[a]]]]] = True
        step = np.full(len(run_mm), np.inf)
        spans, overhangs = supports >= 2, (supports == 1) & (is_fixed | (run_mm < _LONGEST_NIB_MM))
        step[spans] = _step_of(run_mm[spans], _SPAN_STEPS_MM)
        step[overhangs] = len(_SPAN_STEPS_MM) + _step_of(run_mm[overhangs], _CANTILEVER_STEPS_MM)
        step[label[is_held]] = np.inf
        is_stuck = np.isinf(step).all()
        taken = ~is_held & (step == step.min(initial=np.inf))[label]
        span[taken] = span.max(initial=0) + 1 + label[taken]
        if is_stuck:
            break
        is_held |= taken
        is_cantilever |= taken & overhangs[label]
    beams = ~lines.is_wall
    _, span = np.unique(span[beams], return_inverse=True)
    return LoadPath(span, totals(length_mm[beams], span)[span], is_cantilever[beams], is_held[beams])


def _step_of(length_mm: Floats, steps_mm: Floats) -> Floats:
    """Infinite past the last."""
    return np.where(length_mm < steps_mm[-1], np.searchsorted(steps_mm, length_mm), np.inf)
