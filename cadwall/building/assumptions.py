"""What the structural check assumes about the building, beyond its height and intensity."""

from dataclasses import dataclass

from cadwall.messages.errors import ConditionsError

SITE_CLASSES = ("I0", "I1", "II", "III", "IV")
DESIGN_GROUPS = (1, 2, 3)
CONCRETE_GRADES = (25, 30, 35, 40, 45, 50, 55, 60)
TERRAINS = ("A", "B", "C", "D")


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
        _require_range("storey height", self.storey_height_m, 2.2, 6.0, "metres")
        if self.first_storey_height_m is not None:
            _require_range("first storey height", self.first_storey_height_m, 2.2, 9.0, "metres")
        _require_choice("site class", self.site_class, SITE_CLASSES)
        _require_choice("design group", self.design_group, DESIGN_GROUPS)
        if self.concrete_grade is not None:
            _require_choice("concrete grade", self.concrete_grade, CONCRETE_GRADES)
        _require_range("floor load", self.floor_load_kpa, 2.0, 20.0, "kN/m²")
        _require_range("wind pressure", self.wind_pressure_kpa, 0.3, 2.0, "kN/m²")  # GB 50009 8.1.2: at least 0.3
        _require_choice("terrain", self.terrain, TERRAINS)

    def storey_heights_m(self, height_m: float) -> tuple[float, ...]:
        """From the ground up. They add up to `height_m`."""
        first = () if self.first_storey_height_m is None else (self.first_storey_height_m,)
        rest_m = height_m - sum(first)
        count = round(rest_m / self.storey_height_m)
        return first + (rest_m / count,) * count if count > 0 else (height_m,)


def _require_range(name: str, value: float, low: float, high: float, unit: str) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise ConditionsError(f"{name} {value!r} is out of range. Give it in {unit}, from {low:g} to {high:g}.")


def _require_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        raise ConditionsError(f"{name} {value!r} is unknown. Give one of {', '.join(map(str, choices))}.")
