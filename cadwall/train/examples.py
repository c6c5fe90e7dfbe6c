"""An engineer's design, as training and evaluation see it."""

from dataclasses import dataclass

from cadwall.building.architecture import Architecture
from cadwall.building.conditions import Conditions
from cadwall.building.layout import Layout


@dataclass(frozen=True)
class Example:
    name: str
    group: str
    architecture: Architecture
    layout: Layout
    conditions: Conditions
