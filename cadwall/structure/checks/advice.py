"""Words for the engineer: what would help with each limit that is missed, and what the check assumed."""

from collections.abc import Iterator

import numpy as np

from cadwall.building.layout import Zone
from cadwall.building.scheme import Check
from cadwall.structure.assessment import Trial
from cadwall.structure.checks import whole_building as limits
from cadwall.structure.codes import gb50011 as codes

_STIFFEN = "Lengthen the walls that run that way, give them flanges, or join them with deeper beams."
_SPREAD = "Add or lengthen walls at the ends and corners of the plan, and open up those near its middle."
_REMEDIES = {
    limits.STABILITY: "Draw shear walls in two directions.",
    limits.SEISMIC_DRIFT: _STIFFEN,
    limits.WIND_DRIFT: _STIFFEN,
    limits.SHEAR_RATIO: f"The building is too flexible. {_STIFFEN}",
    limits.STIFFNESS_RATIO: f"The building is too flexible for its weight. {_STIFFEN}",
    limits.TORSION_RATIO: "Add walls on the side that moves most, or divide a long building with a seismic joint.",
    limits.PERIOD_RATIO: _SPREAD,
    limits.AXIAL_RATIO: "Lengthen the hardest-pressed walls, add walls beside them, or use stronger concrete.",
    limits.THICKNESS: "Thicken the thinnest walls, or give straight ones a flange.",
    limits.ALL_SHORT_LEGS: "Make some walls more than 8 times as long as they are thick.",
    limits.HEIGHT: "No layout mends this: lower the building, or choose another structural system.",
    limits.WALL_LENGTH: "Divide long walls with structural openings.",
    limits.MANY_SHORT_LEGS: "Make more walls over 8 times as long as they are thick.",
    limits.UNSUPPORTED_FLOOR: "Add a beam or a wall there.",
    limits.UNSUPPORTED_BEAMS: "Add a wall or a column under them, or design them as cantilevers or long spans.",
}


def advice(checks: tuple[Check, ...]) -> tuple[str, ...]:
    """The decisive limits first."""
    missed = sorted((c for c in checks if not c.passed and c.name in _REMEDIES), key=lambda check: not check.decisive)
    return tuple(
        f"{str(check)[0].upper()}{str(check)[1:]}{': ' if check.detail else ''}{check.detail}. {_REMEDIES[check.name]}"
        for check in missed
    )


def schedule(zones: tuple[Zone, ...]) -> str:
    return "; ".join(
        f"{f'storeys {z.first_storey}-' if z.last_storey > z.first_storey else 'storey '}{z.last_storey} "
        f"{z.thickness_mm:g} mm C{z.concrete_grade}"
        for z in zones
    )


def notes(trial: Trial) -> Iterator[str]:
    members, conditions = trial.scheme.members, trial.scheme.brief.conditions
    if codes.is_class_b(conditions):
        yield (
            f"At {conditions.height_m:g} m the building is above the class A height of "
            f"{codes.CLASS_A_HEIGHT_M[conditions.intensity]:g} m. Class B limits are applied, "
            "and the design needs a special seismic review."
        )
    if upstand_mm := trial.scheme.upstand_mm:
        yield f"Beams rise {upstand_mm:g} mm into the sills of windows. Check that the sills allow it."
    if members.floor.closed_gap_mm:
        yield f"The outer walls leave gaps. Those up to {members.floor.closed_gap_mm / 1000:.0f} m were closed by slab."
    if len(members.floor.outline.geoms) > 1:
        yield f"The floor is in {len(members.floor.outline.geoms)} separate parts, which were analysed as one slab."
    if members.stray_wall_m:
        yield f"{members.stray_wall_m:.1f} m of shear wall stands clear of the floor, and was left out of the analysis."
    if trial.response is None:
        return
    loadings = trial.response.loadings
    if len(loadings) > 2:
        oblique = ", ".join(loading.name for loading in loadings[2:])
        yield f"The plan has oblique walls, so it was also loaded along {oblique} (GB 50011 5.1.1)."
    for loading in loadings:
        if loading.shaking.scale > 1:
            yield f"Seismic forces along {loading.name} were scaled by {loading.shaking.scale:.2f} (GB 50011 5.2.5)."
    if np.max(trial.response.building.periods_s) * codes.PERIOD_REDUCTION > codes.LONGEST_PERIOD_S:
        yield "The first period is beyond the 6 s at which the code's spectrum ends. It needs a special study."
