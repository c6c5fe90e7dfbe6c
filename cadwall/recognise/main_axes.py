"""Giving a plan a frame of its own, along its main walls, so that it reads the same wherever it lies."""

from collections.abc import Iterable

import numpy as np
import shapely

from cadwall.building.architecture import Architecture, Clue, Opening, Wall
from cadwall.geometry.bars import Bars
from cadwall.geometry.frame import Frame, Point
from cadwall.geometry.labels import weighted_quantile
from cadwall.geometry.tolerances import snap
from cadwall.geometry.vectors import Floats, Shapes, directions, lengths
from cadwall.recognise.linework import Linework
from cadwall.recognise.openings import Openings, Sign

_SAME_GRID_RAD = np.radians(1.6)
_UNTURNED_RAD = 1e-7


def as_architecture(
    walls: Bars, openings: Openings, columns: Shapes, clues: Iterable[Clue], sheet: Frame
) -> Architecture:
    """`sheet` leads from the millimetres of what was recognised to the drawing, and is not turned."""
    turned = Frame(angle_rad=main_direction(walls.lines))
    x, y = in_frame(walls.lines, turned).min(axis=(0, 1)).tolist()
    local = Frame(turned.to_drawing((x, y)), turned.angle_rad)
    rows = zip(_rows(openings.bars, local), openings.shown_by(Sign.GLASS, Sign.OUTSIDE).tolist(), strict=True)
    corners = (in_frame(shapely.get_coordinates(column.exterior)[:-1], local) for column in columns)
    return Architecture(
        as_walls(walls, local),
        tuple(Opening(*row, "window" if is_window else "door") for row, is_window in sorted(rows)),
        Frame(sheet.to_drawing(local.origin), local.angle_rad, sheet.mm_per_unit),
        tuple(sorted(tuple(map(tuple, snap(ring).tolist())) for ring in corners)),
        tuple(Clue(clue.use, shapely.transform(clue.place, lambda xy: snap(in_frame(xy, local)))) for clue in clues),
    )


def as_walls(bars: Bars, frame: Frame) -> tuple[Wall, ...]:
    return tuple(Wall(*row) for row in sorted(_rows(bars, frame)))


def in_frame(lines: Floats, frame: Frame) -> Floats:
    return Linework(lines).in_frame(frame).segments


def main_direction(lines: Floats) -> float:
    """The angle, within 45 degrees of the x axis, along or across which most wall runs."""
    along, length = directions(lines), lengths(lines)
    turns = (along @ (1, 1j)) ** 4  # the same for all four directions of one grid
    degree = np.round(np.degrees(np.angle(turns)) / 4).astype(int) % 90
    votes = np.bincount(degree, length, 90)
    # A degree's own votes count twice, and its two neighbours' once.
    peak = np.exp(4j * np.radians(np.argmax(2 * votes + np.roll(votes, 1) + np.roll(votes, -1))))
    offset = np.angle(turns / peak)
    near = np.abs(offset) <= 4 * _SAME_GRID_RAD
    angle = np.angle(peak * np.exp(1j * weighted_quantile(offset[near], length[near] ** 2))) / 4
    return 0.0 if abs(angle) < _UNTURNED_RAD else float(angle)


def _rows(bars: Bars, frame: Frame) -> list[tuple[Point, Point, float]]:
    lines, thicknesses = snap(in_frame(bars.lines, frame)), snap(bars.thickness).tolist()
    pairs = ((tuple(start), tuple(end)) for start, end in lines.tolist())
    return [(min(pair), max(pair), thickness) for pair, thickness in zip(pairs, thicknesses, strict=True)]
