"""Giving a plan a frame of its own, along its main walls, so that it reads the same wherever it lies."""

import numpy as np

from cadwall.building.architecture import Frame, Opening, Plan, Point, Wall
from cadwall.geometry.segments import Bars, weighted_quantile
from cadwall.geometry.vectors import Floats, directions, lengths
from cadwall.recognise.linework import Linework
from cadwall.recognise.openings import Openings, Sign


def as_plan(walls: Bars, openings: Openings, sheet: Frame) -> Plan:
    """`sheet` leads from the millimetres of the walls and openings to the drawing, and is not turned."""
    turned = Frame(angle_rad=main_direction(walls.lines))
    x, y = in_frame(walls.lines, turned).min(axis=(0, 1)).tolist()
    local = Frame(turned.to_drawing((x, y)), turned.angle_rad)
    rows = zip(_rows(openings.bars, local), openings.shown_by(Sign.GLASS, Sign.OUTSIDE).tolist(), strict=True)
    return Plan(
        as_walls(walls, local),
        tuple(Opening(*row, "window" if is_window else "door") for row, is_window in sorted(rows)),
        Frame(sheet.to_drawing(local.origin), local.angle_rad, sheet.mm_per_unit),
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
    peak = np.exp(4j * np.radians(np.argmax(2 * votes + np.roll(votes, 1) + np.roll(votes, -1))))
    offset = np.angle(turns / peak)
    near = np.abs(offset) <= np.radians(4 * 1.6)
    angle = np.angle(peak * np.exp(1j * weighted_quantile(offset[near], length[near] ** 2))) / 4
    return 0.0 if abs(angle) < 1e-7 else float(angle)


def _rows(bars: Bars, frame: Frame) -> list[tuple[Point, Point, float]]:
    # The nudge keeps sizes that end in 5 from rounding up or down by chance; adding 0 clears -0.0.
    lines = (in_frame(bars.lines, frame) + 0.013).round(1) + 0.0
    thicknesses = (bars.thickness + 0.013).round(1).tolist()
    pairs = ((tuple(start), tuple(end)) for start, end in lines.tolist())
    return [(min(pair), max(pair), thickness) for pair, thickness in zip(pairs, thicknesses, strict=True)]
