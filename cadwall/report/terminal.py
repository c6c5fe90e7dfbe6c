"""A result as lines of text."""

from collections.abc import Iterator, Sequence

from cadwall.building.scheme import Check
from cadwall.formats.dxf.write.layers import option_layer
from cadwall.formats.summary import assumptions_text, drift_text, figures, metres_of, verdict
from cadwall.workflow.result import PlanResult


def plan_lines(result: PlanResult, every_check: bool = False) -> Iterator[str]:
    best = result.best
    yield f"Plan {result.number}, {result.conditions_text}: {verdict(best)}."
    yield f"  {metres_of(best.layout.walls)} of shear wall{f', {figures(best)}' if best.checks else ''}."
    if best.layout.zones:
        zones = (
            f"{zone.first_storey}-{zone.last_storey} at least {zone.thickness_mm:.0f} mm in C{zone.concrete_grade}"
            for zone in best.layout.zones
        )
        yield f"  Storeys {'; '.join(zones)}."
    if best.checks:
        yield f"  {assumptions_text(result.assumptions)}."
    if every_check:
        yield from _table([["Check", "Value", "Limit", "Result", "Clause"], *map(_check_cells, best.checks)])
    for label, texts in (("Changed", best.changes), ("Note", result.notes + best.notes), ("Advice", best.advice)):
        yield from (f"  {label}: {text}" for text in texts)
    if len(result.options) > 1:
        rows = [
            [str(number), f"{option.concrete_m3:.0f} m³", drift_text(option.max_drift)]
            + ["passes" if option.passed else "FAILS", option_layer(number)]
            for number, option in enumerate(result.options, 1)
        ]
        yield from _table([["Option", "Concrete", "Drift", "Check", "Layer"], *rows])


def _check_cells(check: Check) -> list[str]:
    limit = f"{'<=' if check.bound == 'max' else '>='} {check.show(check.limit)}"
    outcome = "met" if check.passed else "FAILS" if check.decisive else "advice"
    return [check.name, check.show(check.value), limit, outcome, f"{check.clause} ({check.wording})"]


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "    " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
