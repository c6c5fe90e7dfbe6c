"""All that the reader skipped or assumed, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from cadwall.formats.dxf.read.contents import Contents
from cadwall.formats.dxf.read.layer_roles import Roles
from cadwall.formats.summary import counted
from cadwall.geometry.vectors import lengths
from cadwall.recognise.openings import Sign
from cadwall.recognise.recognition import Floors
from cadwall.recognise.vocabulary import layer_role, mentions_walls
from cadwall.recognise.walls import ASSUMED_THICKNESS_MM


def listed(names: Iterable[str], most: int = 6) -> str:
    every = list(names)
    return ", ".join(every[:most]) + (f" and {len(every) - most} more" if len(every) > most else "")


def tally(counts: Counter[str]) -> str:
    return listed(f"{count} {kind}" for kind, count in counts.most_common())


def file_notes(contents: Contents, roles: Roles) -> Iterator[str]:
    if contents.off_ignored:
        yield "Nearly every layer is switched off, as some DWG converters leave them, so they are read as if on."
    if contents.external:
        yield f"Not read: the external references {listed(sorted(contents.external))}. If they hold walls, BIND them."
    if contents.missing:
        yield f"Not read: the blocks {listed(sorted(contents.missing))}, which are used but not defined."
    read = set(roles.layers(*roles.sources))
    unread = sorted(layer for layer in contents.counts if layer not in read)
    if hidden := [layer for layer in unread if layer in contents.hidden and layer_role(layer) == "wall"]:
        yield f"Not read, as they are off or frozen: the wall layers {listed(hidden)}. --wall-layer reads them."
    if doubtful := [layer for layer in unread if layer not in hidden and mentions_walls(layer)]:
        yield f"Not read as walls, in spite of their names: {listed(doubtful)}."
    if kinds := sum(map(contents.unread, roles.sources["wall"]), Counter[str]()):
        yield f"Skipped on the wall layers, as they draw no lines that can be read: {tally(kinds)}."


def floor_notes(floors: Floors) -> Iterator[str]:
    if floors.walls.style == "single lines":
        yield f"The walls are single lines, and are taken as {ASSUMED_THICKNESS_MM:.0f} mm thick."
    if floors.walls.style == "room outlines":
        yield f"Only the rooms are outlined, so the outer walls are taken as {ASSUMED_THICKNESS_MM:.0f} mm thick."
    if (loose_m := lengths(floors.walls.loose).sum() / 1000) >= 0.05:
        yield f"Skipped on the wall layers: {loose_m:.1f} m of line that is the face of no wall."
    if floors.others:
        wall_m = sum(part.wall_mm for part in floors.others) / 1000
        yield (
            f"Left out as sections, details or strays: {wall_m:.1f} m of wall that is part of no plan, "
            f"in {counted(len(floors.others), 'place')}."
        )
    if posts := len(floors.walls.columns):
        yield f"Not taken as walls: {counted(posts, 'column')}. Walls that meet a column are carried through it."
    if floors.joints_filled:
        yield "Many walls stop just short of their joints. They are joined there, as if through columns."
    for role, layers in floors.by_shape.items():
        if layers:
            yield f"Told by their shape alone: the {role}s on {listed(layers)}."
    assumed = [str(number) for number, part in enumerate(floors.plans, 1) if part.openings.shown_by(Sign.OUTSIDE).any()]
    if assumed:
        yield f"Few windows are drawn in plan {listed(assumed)}, so bare gaps in the outer wall are taken as windows."
