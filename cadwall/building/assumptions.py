"""What the structural check assumes about the building, beyond its height and intensity."""

from dataclasses import dataclass

from cadwall.messages.errors import ConditionsError
from cadwall.messages.message import Message

SITE_CLASSES = ("I0", "I1", "II", "III", "IV")
DESIGN_GROUPS = (1, 2, 3)
CONCRETE_GRADES = (25, 30, 35, 40, 45, 50, 55, 60)
TERRAINS = ("A", "B", "C", "D")
# What `floor_load_kpa` already holds. A thicker slab, or one with more partitions, is loaded with the rest.
ASSUMED_SLAB_MM, ASSUMED_PARTITIONS_KPA = 120.0, 2.0
# The least, the most and the unit. Anything outside is a slip of the pen, such as millimetres for metres.
_RANGES = {
    "storey_height_m": (2.2, 6.0, "m"),
    "first_storey_height_m": (2.2, 9.0, "m"),
    "floor_load_kpa": (2.0, 20.0, "kN/m²"),
    "wind_pressure_kpa": (0.3, 2.0, "kN/m²"),  # the least is that of GB 50009 8.1.2
}


@dataclass(frozen=True)
class Assumptions:
    """The defaults describe an ordinary apartment building in a city."""

    storey_height_m: float = 2.9  # adjusted a little, so that a whole number of storeys makes the height
    first_storey_height_m: float | None = None  # None: as the others
    site_class: str = "II"
    design_group: int = 2
    concrete_grade: int | None = None  # of the walls; None: chosen for each zone
    floor_load_kpa: float = 8.0  # dead load: slab, finishes and partitions, but not shear walls and beams
    wind_pressure_kpa: float = 0.45  # the basic pressure w0 of GB 50009
    terrain: str = "C"

    def __post_init__(self) -> None:
        _require_range("storey_height_m", self.storey_height_m)
        if self.first_storey_height_m is not None:
            _require_range("first_storey_height_m", self.first_storey_height_m)
        _require_choice("site_class", self.site_class, SITE_CLASSES)
        _require_choice("design_group", self.design_group, DESIGN_GROUPS)
        if self.concrete_grade is not None:
            _require_choice("concrete_grade", self.concrete_grade, CONCRETE_GRADES)
        _require_range("floor_load_kpa", self.floor_load_kpa)
        _require_range("wind_pressure_kpa", self.wind_pressure_kpa)
        _require_choice("terrain", self.terrain, TERRAINS)

    def storey_heights_m(self, height_m: float) -> tuple[float, ...]:
        """From the ground up. They add up to `height_m`."""
        first = () if self.first_storey_height_m is None else (self.first_storey_height_m,)
        rest_m = height_m - sum(first)
        count = round(rest_m / self.storey_height_m)
        return first + (rest_m / count,) * count if count > 0 else (height_m,)


def _require_range(field: str, value: float) -> None:
    least, most, unit = _RANGES[field]
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        name = Message(f"assumption.{field}")
        raise ConditionsError("conditions.out_of_range", name=name, value=value, unit=unit, least=least, most=most)


def _require_choice(field: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        raise ConditionsError(
            "conditions.unknown_choice", name=Message(f"assumption.{field}"), value=value, choices=choices
        )
