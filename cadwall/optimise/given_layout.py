"""Check a layout against the seismic code."""

from dataclasses import replace

import numpy as np
import shapely

from cadwall.building.architecture import Plan
from cadwall.building.assumptions import CONCRETE_GRADES, Assumptions
from cadwall.building.conditions import Conditions
from cadwall.building.layout import Layout, Zone
from cadwall.building.scheme import CheckedLayout, Ring, StoreyDrift
from cadwall.messages.errors import ConditionsError
from cadwall.structure.analysis.response import Brief, Response
from cadwall.structure.analysis.threads import one_thread
from cadwall.structure.assessment import Trial, analyse, leanest, scheme_of, stiffened
from cadwall.structure.checks import advice
from cadwall.structure.checks import whole_building as limits
from cadwall.structure.checks.support import FURTHEST_FLOOR_MM, MOST_SAG_M, flagged_beams, unsupported_floor
from cadwall.structure.checks.whole_building import rounded

_REPORTED_PERIODS = 6


@one_thread()
def check_layout(plan: Plan, layout: Layout, conditions: Conditions, assumptions: Assumptions) -> CheckedLayout:
    """Analyses the walls as they stand. A layout whose zones are absent, or fit another height, is sized first."""
    brief = Brief(conditions, assumptions)
    top = _top_storey(layout.zones)
    scheme = scheme_of(plan, layout.walls, brief, min((zone.upstand_mm for zone in layout.zones), default=0.0))
    if top == brief.storeys:
        zones = tuple(replace(z, concrete_grade=assumptions.concrete_grade or z.concrete_grade) for z in layout.zones)
        return report(analyse(scheme, zones))
    checked = report(stiffened(leanest(scheme)))
    if scheme.stack is None:
        return checked
    cause = "The drawing gives no sections for the lower storeys"
    if layout.zones:
        cause = f"The drawing's sections are for {top} storeys, not {brief.storeys}"
    note = f"{cause}, so they were sized: {advice.schedule(checked.layout.zones)}."
    return replace(checked, notes=(note, *checked.notes))


def report(trial: Trial) -> CheckedLayout:
    scheme, floor = trial.scheme, trial.scheme.members.floor
    beams = flagged_beams(scheme)
    bare = unsupported_floor(scheme, beams)
    checks = trial.checks
    if trial.response:
        far = f"more than {FURTHEST_FLOOR_MM / 1000:.1f} m from a wall or a beam"
        sagging = f"sagging more than {1000 * MOST_SAG_M:.0f} mm"
        bare_m2, loose_m = (
            sum(part.area for part in bare) / 1e6,
            sum(b.length_mm for b in beams if not b.supported) / 1e3,
        )
        checks += (
            limits.at_most(limits.UNSUPPORTED_FLOOR, round(bare_m2, 1), 0, "good practice", "should", "m²", far),
            limits.at_most(limits.UNSUPPORTED_BEAMS, round(loose_m, 1), 0, "good practice", "should", "m", sagging),
        )
    walls_m3, beams_m3 = trial.concrete_m3
    building = trial.response and trial.response.building
    return CheckedLayout(
        layout=trial.layout,
        checks=checks,
        beams=beams,
        slab_outlines=_rings(list(floor.outline.geoms)),
        slab_voids=_rings(list(floor.voids)),
        unsupported_areas=_rings(bare),
        storey_heights_m=tuple(scheme.brief.heights_m.tolist()),
        periods_s=tuple(map(rounded, building.periods_s[:_REPORTED_PERIODS])) if building else (),
        drifts=_drifts(trial.response) if trial.response else (),
        wall_concrete_m3=rounded(walls_m3),
        beam_concrete_m3=rounded(beams_m3),
        floor_area_m2=rounded(floor.slab.area / 1e6),
        wall_area_m2=rounded(np.sum(scheme.members.strips.width_m * scheme.members.strips.thickness_m)),
        weight_kn=rounded(building.weights_kn.sum()) if building else 0.0,
        notes=tuple(advice.notes(trial)),
        advice=advice.advice(checks),
    )


def _top_storey(zones: tuple[Zone, ...]) -> int:
    top = 0
    for zone in zones:
        if zone.first_storey != top + 1 or zone.last_storey < zone.first_storey:
            raise ConditionsError(
                f"the zone of storeys {zone.first_storey} to {zone.last_storey} does not follow storey {top}. "
                "List zones upwards from storey 1, with no gap or overlap."
            )
        if zone.concrete_grade not in CONCRETE_GRADES or not 0 <= zone.thickness_mm <= 2000:
            raise ConditionsError(
                f"a zone has {zone.thickness_mm:g} mm walls of C{zone.concrete_grade}. "
                "Give up to 2000 mm, and C25 to C60 in steps of 5."
            )
        if not 0 <= zone.upstand_mm <= 1500:
            raise ConditionsError(f"a zone has upstands of {zone.upstand_mm:g} mm. Give 0 to 1500 mm.")
        top = zone.last_storey
    return top


def _drifts(response: Response) -> tuple[StoreyDrift, ...]:
    """An oblique direction counts with the axis that it is nearer to, and a diagonal one with both."""
    nearest = [[own for own in response.loadings if abs(own.direction[axis]) > 0.7] for axis in (0, 1)]
    seismic = [np.max([loading.seismic_drifts for loading in loadings], axis=(0, 2)) for loadings in nearest]
    wind = [np.max([loading.wind_drifts for loading in loadings], axis=(0, 2)) for loadings in nearest]
    rows = zip(response.building.levels_m, *seismic, *wind, strict=True)
    return tuple(StoreyDrift(storey, *map(rounded, row)) for storey, row in enumerate(rows, start=1))


def _rings(polygons: list[shapely.Polygon]) -> tuple[Ring, ...]:
    return tuple(tuple((x, y) for x, y in polygon.exterior.simplify(1.0).coords[:-1]) for polygon in polygons)
