"""Points, and the frame that leads from a plan's millimetres to its drawing's coordinates."""

import math
from dataclasses import dataclass

Point = tuple[float, float]
Line = tuple[Point, Point]
Ring = tuple[Point, ...]  # the corners of a polygon, without the first one again
Bounds = tuple[float, float, float, float]  # left, bottom, right, top


@dataclass(frozen=True)
class Frame:
    """Where a plan lies in its drawing: `origin` is in drawing units, and the plan's x axis is at `angle_rad`."""

    origin: Point = (0.0, 0.0)
    angle_rad: float = 0.0
    mm_per_unit: float = 1.0

    def to_drawing(self, point: Point) -> Point:
        cos, sin = math.cos(self.angle_rad), math.sin(self.angle_rad)
        x, y = point[0] / self.mm_per_unit, point[1] / self.mm_per_unit
        return self.origin[0] + cos * x - sin * y, self.origin[1] + sin * x + cos * y

    def to_local(self, point: Point) -> Point:
        cos, sin = math.cos(self.angle_rad), math.sin(self.angle_rad)
        x, y = (point[0] - self.origin[0]) * self.mm_per_unit, (point[1] - self.origin[1]) * self.mm_per_unit
        return cos * x + sin * y, cos * y - sin * x
