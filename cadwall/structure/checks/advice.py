"""What would help with each limit that is missed, and what the analysis had to assume."""

from collections.abc import Iterable, Iterator

from cadwall.building.building import Building
from cadwall.building.checks import Check
from cadwall.building.layout import Zone
from cadwall.building.structure import Structure
from cadwall.messages.message import Message, catalogue
from cadwall.structure.analysis.response import Response
from cadwall.structure.checks.clash import Clashes, piers_at
from cadwall.structure.codes import gb50011, jgj3


def advice(checks: Iterable[Check]) -> Iterator[Message]:
    """The decisive limits first."""
    for check in sorted(checks, key=lambda check: not check.decisive):
        if not check.passed and f"remedy.{check.code}" in catalogue():
            finding = check.statement
            if check.detail:
                finding = Message("finding.with_detail", statement=finding, detail=check.detail)
            yield Message("finding.with_remedy", finding=finding, remedy=Message(f"remedy.{check.code}"))


def structure_notes(structure: Structure, building: Building) -> Iterator[Message]:
    conditions = building.conditions
    if jgj3.is_class_b(conditions):
        class_a_m = gb50011.CLASS_A_HEIGHT_M[conditions.intensity]
        yield Message("structure.class_b", height_m=conditions.height_m, class_a_m=class_a_m)
    if upstand_mm := structure.layout.upstand_mm:
        yield Message("structure.upstands", upstand_mm=upstand_mm)
    if closed_gap_mm := building.typical_storey.plan.floor.closed_gap_mm:
        yield Message("structure.gaps_closed", width_m=closed_gap_mm / 1000)
    if (parts := len(structure.deck.outline.geoms)) > 1:
        yield Message("structure.separate_slabs", count=parts)
    if stray_mm := sum(pier.length_mm for pier in structure.piers if not pier.on_floor):
        yield Message("structure.stray_walls", length_m=stray_mm / 1000)


def pinned_clash_notes(structure: Structure, clashes: Clashes) -> Iterator[Message]:
    if len(clashes.pinned):
        marks = list(dict.fromkeys(pier.mark for pier in piers_at(structure, clashes.pinned)))
        yield Message(
            "structure.pinned_clash", length_m=sum(line.length for line in clashes.pinned) / 1000, names=marks
        )


def response_notes(response: Response) -> Iterator[Message]:
    if oblique := [loading.name for loading in response.loadings[2:]]:
        yield Message("structure.oblique", directions=oblique, clause=gb50011.OBLIQUE_LOADING.citation)
    for loading in response.loadings:
        if (scale := loading.seismic.scale) > 1:
            yield Message("structure.scaled", direction=loading.name, scale=scale, clause=gb50011.LEAST_SHEAR.citation)
    if response.modes.periods_s.max() * jgj3.PERIOD_REDUCTION > gb50011.LONGEST_PERIOD_S:
        yield Message("structure.beyond_spectrum", period_s=gb50011.LONGEST_PERIOD_S)


def zone_sizes(zones: Iterable[Zone]) -> list[Message]:
    return [
        Message(
            "structure.zone_size",
            count=zone.last_storey - zone.first_storey + 1,
            storeys=zone.storeys_text,
            thickness_mm=zone.thickness_mm,
            grade=zone.concrete_grade,
        )
        for zone in zones
    ]
