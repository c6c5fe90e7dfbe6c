"""A layout's result in words, the same on the terminal, in the drawing and in the report."""

from collections.abc import Iterable

from cadwall.building.architecture import Wall
from cadwall.building.assumptions import Assumptions
from cadwall.building.scheme import CheckedLayout


def verdict(checked: CheckedLayout) -> str:
    if not checked.checks:
        return "is not checked"
    if checked.passed:
        return "passes the structural check"
    return f"FAILS the structural check: {'; '.join(map(str, checked.failures))}"


def drift_text(drift: float | None) -> str:
    return f"1/{1 / drift:.0f}" if drift else "none"


def figures(checked: CheckedLayout) -> str:
    parts = [f"{len(checked.storey_heights_m)} storeys", f"concrete {checked.concrete_m3:.0f} m³"]
    if checked.periods_s:
        periods = ", ".join(f"{period_s:.2f}" for period_s in checked.periods_s[:3])
        parts += [f"drift {drift_text(checked.max_drift)}", f"periods {periods} s"]
    return ", ".join(parts)


def assumptions_text(assumed: Assumptions) -> str:
    return (
        f"Site class {assumed.site_class}, design group {assumed.design_group}, "
        f"floor load {assumed.floor_load_kpa:g} kN/m², wind {assumed.wind_pressure_kpa:g} kN/m² "
        f"on terrain {assumed.terrain}"
    )


def metres_of(walls: Iterable[Wall]) -> str:
    return f"{sum(wall.length_mm for wall in walls) / 1000:.1f} m"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
