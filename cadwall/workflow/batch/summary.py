"""A batch's summary, as a CSV that Excel opens properly."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from cadwall.workflow.batch.outcome import Outcome

COLUMNS = (
    "file", "status", "height_m", "intensity", "plans", "check", "concrete_m3", "wall_concrete_m3",
    "beam_concrete_m3", "period_s", "drift_1_in", "failed_checks", "output", "error",
)  # fmt: skip
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def summary_csv(outcomes: Iterable[Outcome], folder: Path) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    for outcome in outcomes:
        writer.writerow({column: _cell(value) for column, value in _row(outcome, folder).items()})
    return text.getvalue().encode("utf-8-sig", "backslashreplace")  # without the mark, Excel garbles Chinese


def _row(outcome: Outcome, folder: Path) -> dict[str, object]:
    row: dict[str, object] = {"file": outcome.file, "status": outcome.status, "error": outcome.error}
    if outcome.output:
        row["output"] = outcome.output.relative_to(folder).as_posix()
    if outcome.conditions:
        row |= {"height_m": outcome.conditions.height_m, "intensity": outcome.conditions.intensity}
    if totals := outcome.totals:
        row |= {
            "plans": totals.plans,
            "check": {True: "passed", False: "failed", None: "not checked"}[totals.passed],
            "concrete_m3": totals.concrete_m3,
            "wall_concrete_m3": totals.wall_concrete_m3,
            "beam_concrete_m3": totals.beam_concrete_m3,
            "period_s": totals.period_s,
            "drift_1_in": totals.max_drift and round(1 / totals.max_drift),  # Excel reads 1/2000 as a date
            "failed_checks": ", ".join(totals.failed_checks),
        }
    return row


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{round(value, 2):.10g}"
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value
