"""Analysing and checking a structure. Sizing does so many times, so what the zones do not change is done once."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cadwall.building.architecture import Wall
from cadwall.building.building import Building
from cadwall.building.checks import Check
from cadwall.building.layout import Zone
from cadwall.building.scheme import Scheme, StoreyDrift
from cadwall.building.structure import Structure
from cadwall.geometry.vectors import Floats
from cadwall.structure.analysis.masses import floor_loads_kn
from cadwall.structure.analysis.mesh import Mesh, meshed
from cadwall.structure.analysis.reduced_model import ReducedModel
from cadwall.structure.analysis.response import Response, respond
from cadwall.structure.analysis.springs import StoreySection
from cadwall.structure.checks.advice import advice, pinned_clash_notes, response_notes, structure_notes
from cadwall.structure.checks.clash import Clashes, clash_check, find_clashes
from cadwall.structure.checks.comparison import rounded
from cadwall.structure.checks.support import support_check, with_sagging_beams_flagged
from cadwall.structure.checks.walls import ZoneWalls, wall_checks, walls_by_zone
from cadwall.structure.checks.whole_building import both_ways_check, height_checks, response_checks
from cadwall.structure.quantities import concrete_m3, quantities_of

_TYPICAL_GRADE = 40
_REPORTED_PERIODS = 6
_NEARER_AXIS_COSINE = 0.7  # just under that of 45 degrees


@dataclass(frozen=True, eq=False)
class AnalysisModel:
    """A structure made ready for analysis, with any zones."""

    building: Building
    structure: Structure
    mesh: Mesh
    checks: tuple[Check, ...]  # those that the zones do not change
    clashes: Clashes
    reduced: ReducedModel | None  # None where the walls are unstable
    floor_kn: Floats  # (groups,) from one floor


@dataclass(frozen=True, eq=False)
class Assessment:
    """One analysis of a sized structure, and its checks."""

    model: AnalysisModel
    structure: Structure  # the model's, with zones
    checks: tuple[Check, ...]
    response: Response | None = None
    zone_walls: tuple[ZoneWalls, ...] = ()

    @cached_property
    def concrete_m3(self) -> float:
        return sum(concrete_m3(self.structure, self.model.building))


def analysis_model(building: Building, structure: Structure, pinned: tuple[Wall, ...] = ()) -> AnalysisModel:
    """`pinned` are the walls that the engineer wants wherever they stand."""
    assumptions = building.assumptions
    mesh, clashes = (
        meshed(structure, assumptions.floor_load_kpa),
        find_clashes(building.typical_storey.plan, structure.walls, pinned),
    )
    stability = both_ways_check(mesh)
    checks = (stability, *height_checks(structure, building), clash_check(structure, clashes))
    if not stability.passed:
        return AnalysisModel(building, structure, mesh, checks, clashes, None, np.zeros(0))
    reduced = ReducedModel(mesh, len(building.storeys))
    # Shares of the gravity load come from the walls as drawn, whatever the zones, so sizing cannot chase them.
    as_drawn = StoreySection(building.typical_storey.height_m, 0.0, assumptions.concrete_grade or _TYPICAL_GRADE)
    floor_kn, sag_m = reduced.settle(as_drawn, floor_loads_kn(mesh))
    structure = with_sagging_beams_flagged(structure, mesh, sag_m)
    return AnalysisModel(building, structure, mesh, (*checks, support_check(structure)), clashes, reduced, floor_kn)


def assess(model: AnalysisModel, zones: tuple[Zone, ...]) -> Assessment:
    building, structure = model.building, replace(model.structure, zones=zones)
    if model.reduced is None:
        return Assessment(model, structure, model.checks)
    response = respond(model.reduced, building, zones)
    zone_walls = walls_by_zone(model.mesh, model.floor_kn, building, zones)
    checks = (*response_checks(response, building), *wall_checks(structure, model.mesh, zone_walls), *model.checks)
    return Assessment(model, structure, checks, response, zone_walls)


def as_scheme(assessment: Assessment) -> Scheme:
    """With all that is worked out only for a structure that is handed over."""
    model, structure, response, checks = assessment.model, assessment.structure, assessment.response, assessment.checks
    building = model.building
    notes = (*structure_notes(structure, building), *pinned_clash_notes(structure, model.clashes))
    if response:
        structure, notes = _with_columns_marked(assessment), (*notes, *response_notes(response))
    return Scheme(
        structure,
        checks,
        quantities_of(structure, building),
        storey_heights_m=tuple(building.heights_m.tolist()),
        periods_s=tuple(map(rounded, response.modes.periods_s[:_REPORTED_PERIODS])) if response else (),
        drifts=_storey_drifts(response) if response else (),
        weight_kn=rounded(response.modes.weights_kn.sum()) if response else 0.0,
        clashes=model.clashes.rings,
        notes=notes,
        advice=tuple(advice(checks)),
    )


def _with_columns_marked(assessment: Assessment) -> Structure:
    structure, strips = assessment.structure, assessment.model.mesh.strips
    short = {
        structure.standing_piers[pier].id
        for pier in strips.pier[assessment.zone_walls[-1].groups.is_column[strips.group]]
    }
    return replace(
        structure, piers=tuple(replace(own, is_column=True) if own.id in short else own for own in structure.piers)
    )


def _storey_drifts(response: Response) -> tuple[StoreyDrift, ...]:
    """An oblique direction counts with the axis that it is nearer to, and a diagonal one with both."""
    by_axis = [[own for own in response.loadings if abs(own.direction[axis]) > _NEARER_AXIS_COSINE] for axis in (0, 1)]
    seismic = [np.max([loading.seismic_drifts for loading in loadings], axis=(0, 2)) for loadings in by_axis]
    wind = [np.max([loading.wind_drifts for loading in loadings], axis=(0, 2)) for loadings in by_axis]
    rows = zip(response.modes.levels_m, *seismic, *wind, strict=True)
    return tuple(StoreyDrift(storey, *map(rounded, row)) for storey, row in enumerate(rows, start=1))
