"""What the reader understood of a drawing."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from ezdxf.document import Drawing

from cadwall.building.architecture import Plan
from cadwall.formats.dxf.read.contents import Contents
from cadwall.formats.dxf.read.notes import listed
from cadwall.formats.dxf.read.refusals import faults_of
from cadwall.geometry.vectors import Floats


@dataclass(frozen=True)
class SheetPlan:
    number: int  # from 1, in rows from the top of the sheet
    plan: Plan
    bounds: tuple[float, float, float, float]  # of its walls, in drawing units
    size_m: tuple[float, float]  # of `bounds`

    def to_json(self) -> dict[str, Any]:
        kinds = [opening.kind for opening in self.plan.openings]
        return {
            "number": self.number,
            "bounds": list(self.bounds),
            "size_m": list(self.size_m),
            "angle_deg": round(float(np.degrees(self.plan.frame.angle_rad)), 2),
            "walls": len(self.plan.walls),
            "wall_length_m": round(sum(wall.length_mm for wall in self.plan.walls) / 1000, 1),
            "doors": kinds.count("door"),
            "windows": kinds.count("window"),
        }


@dataclass(frozen=True, eq=False)
class Reading:
    name: str
    document: Drawing  # as it was loaded
    unit: str
    unit_reason: str
    layers: dict[str, list[str]]  # by role: wall, door, window, column
    plans: tuple[SheetPlan, ...]
    notes: tuple[str, ...]
    skipped: Floats = field(default_factory=lambda: np.empty((0, 2, 2)))  # wall layers' lines in no plan's walls

    def background(self) -> Floats:
        """(segments, 2, 2): all that the drawing shows, in its own coordinates."""
        with faults_of(self.name):
            contents = Contents(self.document)
            drawn = contents.linework(source for source in contents.sources if source.layer not in contents.hidden)
        return drawn.outlines

    def to_json(self) -> dict[str, Any]:
        return {
            "file": self.name,
            "unit": self.unit,
            "unit_reason": self.unit_reason,
            "layers": self.layers,
            "plans": [plan.to_json() for plan in self.plans],
            "notes": list(self.notes),
        }

    def summary(self) -> list[str]:
        lines = [f"Unit: {self.unit} ({self.unit_reason}).", f"Walls on: {listed(self.layers['wall'])}."]
        template = (
            "Plan {number}: {size_m[0]} x {size_m[1]} m, {wall_length_m} m of wall, {doors} doors, {windows} windows."
        )
        return [*lines, *(template.format(**plan.to_json()) for plan in self.plans), *self.notes]
