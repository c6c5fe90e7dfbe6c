"""How much concrete a sized structure takes, along its members' centre lines."""

from cadwall.building.building import Building
from cadwall.building.layout import Zone
from cadwall.building.scheme import Quantities
from cadwall.building.structure import Structure
from cadwall.structure.checks.comparison import rounded


def concrete_m3(structure: Structure, building: Building) -> tuple[float, float]:
    """Of the walls and of the beams."""
    walls_m3 = beams_m3 = 0.0
    for zone in structure.zones:
        heights_m = building.heights_in(zone)
        walls_m3 += wall_area_m2(structure, zone) * float(heights_m.sum())
        beams_m3 += len(heights_m) * sum(b.length_mm * b.depth_mm * b.width_in(zone) for b in structure.beams) / 1e9
    return walls_m3, beams_m3


def wall_area_m2(structure: Structure, zone: Zone) -> float:
    return sum(pier.length_mm * pier.thickness_in(zone) for pier in structure.standing_piers) / 1e6


def quantities_of(structure: Structure, building: Building) -> Quantities:
    walls_m3, beams_m3 = concrete_m3(structure, building)
    by_zone_m2 = {zone: rounded(wall_area_m2(structure, zone)) for zone in structure.zones}
    return Quantities(
        wall_concrete_m3=rounded(walls_m3),
        beam_concrete_m3=rounded(beams_m3),
        floor_area_m2=rounded(structure.deck.concrete.area / 1e6),
        wall_area_m2=rounded(sum(pier.length_mm * pier.thickness_mm for pier in structure.standing_piers) / 1e6),
        storey_wall_areas_m2=tuple(by_zone_m2[zone] for zone in structure.storey_zones),
    )
