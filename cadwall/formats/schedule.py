"""The names of wall and beam sections, and their schedule by zone of storeys."""

from cadwall.building.scheme import Scheme
from cadwall.building.structure import Beam, Slab
from cadwall.messages.message import Message


def wall_section(thickness_mm: float) -> Message:
    """Named for its thickness in the top zone."""
    return Message("schedule.wall", thickness_mm=thickness_mm)


def beam_section(beam: Beam) -> Message:
    return Message(f"schedule.{beam.kind}", width_mm=beam.width_mm, depth_mm=beam.depth_mm)


def slab_section(slab: Slab) -> Message:
    return Message("schedule.slab", id=slab.id, thickness_mm=slab.thickness_mm)


def schedule(scheme: Scheme) -> list[list[str]]:
    """Rows of cells: a column for each zone, a row for each section. It is empty until the walls are sized."""
    structure, zones = scheme.structure, scheme.structure.zones
    if not zones:
        return []
    by_thickness = sorted(structure.piers, key=lambda pier: pier.thickness_mm)
    piers = {wall_section(pier.thickness_mm): pier for pier in by_thickness}
    beams = {beam_section(beam): beam for beam in structure.beams}
    return [
        [Message("schedule.storeys"), *(zone.storeys_text for zone in zones)],
        [Message("schedule.wall_concrete"), *(f"C{zone.concrete_grade}" for zone in zones)],
        *([name, *(f"{pier.thickness_in(zone):.0f}" for zone in zones)] for name, pier in piers.items()),
        *(
            [name, *(f"{beam.width_in(zone):.0f}x{beam.depth_mm:.0f}" for zone in zones)]
            for name, beam in sorted(beams.items())
        ),
    ]
