"""What became of one file of a batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from cadwall.building.conditions import Conditions
from cadwall.messages.message import Message

Status = Literal["designed", "skipped", "stale", "error"]


@dataclass(frozen=True)
class Totals:
    """Over the plans of a sheet: quantities are summed, and the period and drift are the largest."""

    plans: int
    passed: bool | None  # None where the check was skipped
    concrete_m3: float | None
    wall_concrete_m3: float | None
    beam_concrete_m3: float | None
    period_s: float | None
    max_drift: float | None
    failed_checks: tuple[str, ...]

    @classmethod
    def of(cls, plans: Sequence[dict[str, Any]]) -> "Totals":
        """`plans` is that part of a result's JSON."""
        checked = plans[0]["passed"] is not None

        def total(key: str) -> float | None:
            return sum(plan[key] for plan in plans) if checked else None

        checks = [check for plan in plans for check in plan["checks"]]
        return cls(
            plans=len(plans),
            passed=all(plan["passed"] for plan in plans) if checked else None,
            concrete_m3=total("concrete_m3"),
            wall_concrete_m3=total("wall_concrete_m3"),
            beam_concrete_m3=total("beam_concrete_m3"),
            period_s=max((period_s for plan in plans for period_s in plan["periods_s"]), default=None),
            max_drift=max((plan["max_drift"] for plan in plans if plan["max_drift"]), default=None),
            failed_checks=tuple(dict.fromkeys(c["name"] for c in checks if c["decisive"] and not c["passed"])),
        )


@dataclass(frozen=True)
class Outcome:
    file: str  # relative to the batch's folder, with forward slashes
    status: Status
    conditions: Conditions | None = None
    output: Path | None = None
    totals: Totals | None = None  # None unless designed or skipped
    error: Message | Literal[""] = ""
