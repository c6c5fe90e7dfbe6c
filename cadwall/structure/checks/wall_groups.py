"""The shape of each connected group of walls, at the thickness of a zone of storeys."""

from dataclasses import dataclass

import numpy as np

from cadwall.building.layout import MIN_THICKNESS_MM
from cadwall.geometry.labels import largest, smallest, totals
from cadwall.geometry.tolerances import inclusive
from cadwall.geometry.vectors import Flags, Floats
from cadwall.structure.analysis.mesh import Mesh, Strips
from cadwall.structure.codes import jgj3

_LONGEST_NIB_M = 0.5
_TIE_BREAK_M = inclusive(0) / 1000  # lengths in steps of 50 mm land exactly on the standards' ratios


@dataclass(frozen=True, eq=False)
class WallGroups:
    """(groups,) arrays."""

    area_m2: Floats
    thinnest_mm: Floats
    longest_leg_m: Floats
    is_straight: Flags  # one leg, with no flange
    is_short_leg: Flags
    is_column: Flags  # a pier too short to be a wall
    is_post: Flags  # one of the architect's columns

    @property
    def is_short(self) -> Flags:
        """Columns count with short legs: they are no better."""
        return self.is_short_leg | self.is_column

    @property
    def short_share(self) -> float:
        return float(self.area_m2 @ self.is_short / (self.area_m2 @ ~self.is_post))


def wall_groups(mesh: Mesh, least_mm: float) -> WallGroups:
    strips = mesh.strips
    thickness_m, count = strips.thickness_in(least_mm), strips.groups
    leg_m = _leg_lengths_m(mesh, thickness_m)
    longest_m = largest(leg_m, strips.group, count)
    flange_m = jgj3.FLANGE_LENGTH_OVER_THICKNESS * np.maximum(strips.thickness_m, MIN_THICKNESS_MM / 1000)
    counts_as_leg = leg_m + _TIE_BREAK_M > np.minimum(flange_m, longest_m[strips.group])
    one_strip_of_each = np.unique(strips.leg[counts_as_leg], return_index=True)[1]
    is_wall = ~nibs(strips)
    slenderness = largest((leg_m - _TIE_BREAK_M) / thickness_m, strips.group, count)
    is_thin = largest(thickness_m, strips.group, count) < jgj3.SHORT_LEG_THICKNESS_M + _TIE_BREAK_M
    is_post = totals(strips.is_post.astype(float), strips.group) > 0
    is_column = (slenderness <= jgj3.COLUMN_LENGTH_OVER_THICKNESS) & ~is_post
    return WallGroups(
        area_m2=totals(strips.width_m * thickness_m, strips.group),
        thinnest_mm=np.round(1000 * smallest(thickness_m[is_wall], strips.group[is_wall], count)),
        longest_leg_m=longest_m,
        is_straight=np.bincount(strips.group[counts_as_leg][one_strip_of_each], minlength=count) == 1,
        is_short_leg=is_thin & ~is_column & ~is_post & (slenderness <= jgj3.SHORT_LEG_LENGTH_OVER_THICKNESS),
        is_column=is_column,
        is_post=is_post,
    )


def nibs(strips: Strips) -> Flags:
    """(strips,) columns, and stubs such as door jambs. They need not have a wall's least thickness."""
    _, stretch = np.unique(strips.leg + 1j * strips.thickness_m, return_inverse=True)
    stretch_m = totals(strips.width_m, stretch)[stretch]
    longest_m = largest(stretch_m, strips.group, strips.groups)[strips.group]
    return strips.is_post | (stretch_m < _LONGEST_NIB_M + _TIE_BREAK_M) & (stretch_m < longest_m - _TIE_BREAK_M)


def _leg_lengths_m(mesh: Mesh, thickness_m: Floats) -> Floats:
    """(strips,) of the leg that each belongs to, out to the far faces of the walls at its ends."""
    strips, count = mesh.strips, len(mesh.points_m)
    nodes = strips.nodes.ravel()
    is_joint = np.bincount(nodes, minlength=count) > 1
    to_far_face_m = np.where(is_joint, largest(np.repeat(thickness_m, 2), nodes, count) / 2, 0)
    return totals(strips.width_m, strips.leg)[strips.leg] + to_far_face_m[strips.leg_ends].sum(axis=1)
