"""The names of wall and beam sections, and their schedule by zone of storeys."""

from cadwall.building.architecture import Wall
from cadwall.building.layout import Zone
from cadwall.building.scheme import Beam, CheckedLayout

_BEAM_PREFIXES = {"coupling": "CB", "frame": "FB"}


def wall_section(wall: Wall) -> str:
    """Named for its thickness in the top zone."""
    return f"W{wall.thickness_mm:.0f}"


def beam_section(beam: Beam) -> str:
    return f"{_BEAM_PREFIXES[beam.kind]}{beam.width_mm:.0f}x{beam.depth_mm:.0f}"


def storeys(zone: Zone) -> str:
    return f"{zone.first_storey}-{zone.last_storey}" if zone.last_storey > zone.first_storey else f"{zone.last_storey}"


def schedule(checked: CheckedLayout) -> list[list[str]]:
    """Rows of cells: a column for each zone, a row for each section. It is empty until the walls are sized."""
    zones = checked.layout.zones
    if not zones:
        return []
    walls = {wall_section(wall): wall for wall in sorted(checked.layout.walls, key=lambda wall: wall.thickness_mm)}
    beams = {beam_section(beam): beam for beam in checked.beams}
    return [
        ["Storeys", *map(storeys, zones)],
        ["Wall concrete", *(f"C{zone.concrete_grade}" for zone in zones)],
        *(
            [name, *(f"{max(wall.thickness_mm, zone.thickness_mm):.0f}" for zone in zones)]
            for name, wall in walls.items()
        ),
        *(
            [name, *(f"{beam.width_in(zone):.0f}x{beam.depth_mm:.0f}" for zone in zones)]
            for name, beam in sorted(beams.items())
        ),
    ]
