"""The storey, repeated to the building's height. Units are kN and metres.

A storey has about a thousand unknowns, but deforms in few *patterns*. If the drift rose and fell up the building as
a wave, one storey's sparse matrix would give its response. The responses to a few waves, from the building's height
down to a storey's, span those patterns (a rational Krylov basis). Every storey is projected on them with its own
section, and the small banded system that results is solved exactly. The cost grows with the walls, not the storeys.
"""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import eigh, solveh_banded
from scipy.sparse import csr_array
from scipy.sparse.csgraph import reverse_cuthill_mckee

from cadwall.geometry.labels import group_and_place, totals
from cadwall.geometry.vectors import Floats
from cadwall.structure.analysis.mesh import Mesh
from cadwall.structure.analysis.springs import DRIFTS, StoreySection, Unknowns, springs_of

_WAVES = 3
_SHORTEST_WAVE_RAD = 1.5  # a storey
_THICKNESS_RATIO = 1.55  # between the sections whose patterns are found
# Shares of the largest, in energy: a pattern that is rounding noise, and one that the others nearly give.
_NEGLIGIBLE_PATTERN, _DEPENDENT_PATTERN = 1e-12, 1e-11


class ReducedModel:
    def __init__(self, mesh: Mesh, storeys: int) -> None:
        self.mesh = mesh
        self._storeys = storeys
        self._springs = springs_of(mesh)
        self._solver = _StoreySolver(self._springs.matrix)
        self._patterns: dict[StoreySection, Floats] = {}

    def flexibility(self, sections: Sequence[StoreySection]) -> Floats:
        """(3 storeys, 3 storeys): each floor's x, y and twist under a unit force or torque at each floor."""
        kinds = list(dict.fromkeys(sections))
        strain = self._reduced_strains(kinds)
        size, storeys = strain.shape[1] // 2, len(sections)
        weighted = [strain * np.sqrt(self._springs.stiffnesses(kind))[:, None] for kind in kinds]
        blocks = np.array([own.T @ own for own in weighted])[[kinds.index(section) for section in sections]]

        # Each storey's columns of the lower triangle, sheared into LAPACK's banded form.
        columns = np.zeros((storeys, 3 * size, size))
        columns[:, :size] = blocks[:, size:, size:]
        columns[:-1, : 2 * size] += blocks[1:, :, :size]
        column = np.arange(size)
        banded = columns[:, np.arange(2 * size)[:, None] + column, column].transpose(1, 0, 2).reshape(2 * size, -1)

        # A force on a floor does work on the drift of every storey below it.
        levers = np.kron(np.triu(np.ones(storeys)) * [[s.height_m] for s in sections], np.eye(DRIFTS))
        drifts = (size * np.arange(storeys)[:, None] + np.arange(DRIFTS)).ravel()
        loads = np.zeros((storeys * size, len(levers)), order="F")
        loads[drifts] = levers
        return np.asarray(levers.T @ solveh_banded(banded[: len(loads)], loads, lower=True)[drifts])

    def settle(self, section: StoreySection, loads_kn: Floats) -> tuple[Floats, Floats]:
        """Under a gravity load at each node: what each group carries, and how far each node sags below the walls.

        Beams pass load from hard-pressed walls to their neighbours. Half a wave over the height lets them do so
        about as far as building floor by floor does, which is less than loading the finished building would.
        """
        stiffness, lift, strips = self._springs.stiffnesses(section), Unknowns(self.mesh).lift, self.mesh.strips
        strain = self._wave_strains(stiffness, np.pi / (self._storeys + 1))
        settlement_m = self._solver.solve(strain, totals(loads_kn, lift, strain.shape[1]))[lift]
        axial = stiffness[: len(strips.group)]
        carried = totals(axial * settlement_m[strips.nodes].mean(axis=1), strips.group)
        return carried / carried.sum() * loads_kn.sum(), settlement_m - carried.sum() / axial.sum()

    def _reduced_strains(self, kinds: list[StoreySection]) -> Floats:
        """(springs, 2 patterns): from the patterns of the storey below, then from the storey's own."""
        # A thicker wall takes a different share from the beams, so it needs patterns of its own.
        chosen = [kinds[-1]]
        for kind in reversed(kinds):
            if kind.thickness_mm > _THICKNESS_RATIO * chosen[-1].thickness_mm:
                chosen.append(kind)
        if kinds[0].thickness_mm > chosen[-1].thickness_mm or kinds[0].height_m != chosen[-1].height_m:
            chosen.append(kinds[0])
        for kind in set(chosen) - self._patterns.keys():
            stiffness = self._springs.stiffnesses(kind)
            waves_rad = np.geomspace(np.pi / (2 * self._storeys + 1), _SHORTEST_WAVE_RAD, _WAVES)
            waves = [self._wave_strains(stiffness, wave_rad) for wave_rad in waves_rad]
            drift = np.eye(waves[0].shape[1], DRIFTS)
            self._patterns[kind] = np.hstack([self._solver.solve(wave, wave.T @ (wave @ drift)) for wave in waves])
        basis = _independent(np.hstack([self._patterns[kind] for kind in chosen]))
        basis = np.hstack([np.eye(len(basis), DRIFTS), basis])
        return np.hstack([self._springs.below @ basis, self._springs.above @ basis])

    def _wave_strains(self, stiffness: Floats, wave_rad: float) -> csr_array:
        """Weighted so that their squares are energy."""
        strain = self._springs.strains(own=1.0, mean=np.cos(wave_rad / 2), rise=2 * np.sin(wave_rad / 2))
        strain.data *= np.repeat(np.sqrt(stiffness), np.diff(strain.indptr))
        return strain


class _StoreySolver:
    """Solves SᵀS x = loads with the drifts held at zero, for strains S that share one pattern of terms.

    A floor plan is a thin graph, so its matrix can be ordered into a narrow band. The order, and the place in the
    band of each product of two terms, are found once.
    """

    def __init__(self, strain: csr_array) -> None:
        counts = np.diff(strain.indptr)
        spring = np.repeat(np.arange(len(counts)), counts)
        first, place = group_and_place(counts[spring])
        second = strain.indptr[spring[first]] + place
        free = (strain.indices[first] >= DRIFTS) & (strain.indices[second] >= DRIFTS)
        first, second = first[free], second[free]
        rows, columns = strain.indices[first] - DRIFTS, strain.indices[second] - DRIFTS
        order = reverse_cuthill_mckee(csr_array((np.ones(len(rows)), (rows, columns))), symmetric_mode=True)
        position = np.argsort(order)
        offset = position[rows] - position[columns]
        lower = offset >= 0
        self._unknowns, self._band = order + DRIFTS, int(offset.max()) + 1
        self._first, self._second = first[lower], second[lower]
        self._slot = (position[columns] * self._band + offset)[lower]

    def solve(self, strain: csr_array, loads: Floats) -> Floats:
        products = strain.data[self._first] * strain.data[self._second]
        banded = np.bincount(self._slot, products, len(self._unknowns) * self._band).reshape(-1, self._band).T
        solution = np.zeros_like(loads)
        solution[self._unknowns] = solveh_banded(banded, loads[self._unknowns], True, lower=True, check_finite=False)
        return solution


def _independent(patterns: Floats) -> Floats:
    """The same span, orthonormal."""
    products = patterns.T @ patterns
    scale = 1 / np.sqrt(np.maximum(np.diag(products), _NEGLIGIBLE_PATTERN * np.diag(products).max()))
    values, vectors = eigh(products * scale * scale[:, None])
    kept = values > _DEPENDENT_PATTERN * values[-1]
    return np.asarray(patterns * scale @ (vectors[:, kept] / np.sqrt(values[kept])))
