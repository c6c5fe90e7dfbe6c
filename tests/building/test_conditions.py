import pytest

from cadwall.building.conditions import Conditions, parse_height, parse_intensity
from cadwall.messages.errors import ConditionsError


@pytest.mark.parametrize("typed", [30.5, "30.5", " 30.5 m", "30,5", "30.50M", "30.5米", "３０．５"])
def test_a_height_as_engineers_type_it(typed):
    assert parse_height(typed) == 30.5


@pytest.mark.parametrize("typed", [0, -30, 30000, "30,000", "100 ft", "", "nan", float("inf"), "tall"])
def test_a_height_that_is_no_buildings_is_refused(typed):
    with pytest.raises(ConditionsError, match="metres"):
        parse_height(typed)


@pytest.mark.parametrize(
    ("intensity", "spellings"),
    [
        (6, [6, "6.0", "VI", "0.05g", "六度"]),
        (7, ["7", "7度", "vii", "Ⅶ", "0.1g", "0.10 g", "7度（0.10g）"]),
        (7.5, [7.5, "7,5", "0.15g", "7度半", "7(0.15g)"]),
        (8, ["VIII", "8°", "0.2g"]),
        (8.5, ["8.5", "0.30g", "8度(0.3g)"]),
        (9, ["IX", "0.4g"]),
    ],
)
def test_an_intensity_as_engineers_type_it(intensity, spellings):
    assert [parse_intensity(typed) for typed in spellings] == [intensity] * len(spellings)


@pytest.mark.parametrize("typed", [5, 10, "6.5", "7.2", "0.25g", "8度(0.15g)", "X", ""])
def test_an_unknown_or_contradictory_intensity_is_refused(typed):
    with pytest.raises(ConditionsError, match="7.5"):
        parse_intensity(typed)


@pytest.mark.parametrize(("height_m", "intensity"), [(0, 7), (30, 7.2)])
def test_conditions_cannot_be_made_out_of_range(height_m, intensity):
    with pytest.raises(ConditionsError):
        Conditions(height_m, intensity)
