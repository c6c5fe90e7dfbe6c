"""The two design conditions, and the ways in which engineers type them."""

import re
from dataclasses import dataclass

from cadwall.building.typed import metres_in, plain
from cadwall.messages.errors import ConditionsError
from cadwall.messages.message import Message

MIN_HEIGHT_M = 3.0
MAX_HEIGHT_M = 250.0
# GB 50011 Table 3.2.2: design peak ground acceleration, in g.
ACCELERATION_G = {6.0: 0.05, 7.0: 0.10, 7.5: 0.15, 8.0: 0.20, 8.5: 0.30, 9.0: 0.40}
_NUMERALS = {"viii": "8", "vii": "7", "vi": "6", "ix": "9", "六": "6", "七": "7", "八": "8", "九": "9"}
_INTENSITY = re.compile(r"(?:(?P<degree>[6-9](?:\.[05]0?)?)[度°d]?(?P<half>半)?)?(?:\(?(?P<g>0?\.\d+)g?\)?)?")


@dataclass(frozen=True)
class Conditions:
    height_m: float
    intensity: float

    def __post_init__(self) -> None:
        parse_height(self.height_m)
        if self.intensity not in ACCELERATION_G:
            raise _unknown_intensity(self.intensity)

    @classmethod
    def parse(cls, height: str | float, intensity: str | float) -> "Conditions":
        return cls(parse_height(height), parse_intensity(intensity))


def parse_height(typed: str | float) -> float:
    """Metres from `30`, `30 m`, `30,5` or `30米`."""
    height_m = metres_in(typed)
    if height_m is None:
        raise ConditionsError("conditions.height_not_a_number", typed=str(typed))
    if not MIN_HEIGHT_M <= height_m <= MAX_HEIGHT_M:
        hint = Message("conditions.perhaps_mm", height_m=height_m / 1000) if height_m >= 1000 * MIN_HEIGHT_M else ""
        raise ConditionsError(
            "conditions.height_out_of_range", height_m=height_m, least=MIN_HEIGHT_M, most=MAX_HEIGHT_M, hint=hint
        )
    return height_m


def parse_intensity(typed: str | float) -> float:
    """The intensity from `7`, `7.5`, `0.15g`, `7度`, `VII` or `7度(0.15g)`."""
    text = re.sub("|".join(_NUMERALS), lambda numeral: _NUMERALS[numeral[0]], plain(typed))
    match = _INTENSITY.fullmatch(text)
    if not match or not text:
        raise _unknown_intensity(typed)
    degree = float(match["degree"]) + 0.5 * bool(match["half"]) if match["degree"] else None
    for intensity, acceleration_g in ACCELERATION_G.items():
        if match["g"] and float(match["g"]) == acceleration_g and degree in (None, intensity, int(intensity)):
            return intensity
        if not match["g"] and degree == intensity:
            return intensity
    raise _unknown_intensity(typed)


def _unknown_intensity(typed: str | float) -> ConditionsError:
    return ConditionsError("conditions.unknown_intensity", typed=str(typed))
