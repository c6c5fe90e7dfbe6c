"""A StructGAN picture, traced to straight walls on shared axes.

The pictures show shear walls a pixel wider than the walls they continue, which gives the answer away.
Tracing merges such steps, so that a traced plan tells no more than an architect's drawing would.
Diagonal walls, which the pictures hardly have, are left out.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from cadwall.building.architecture import Architecture, Opening, Wall
from cadwall.building.kinds import Kind
from cadwall.building.layout import Layout
from cadwall.geometry.frame import Point
from cadwall.geometry.tolerances import snap
from cadwall.messages.errors import TrainingError

COMMONEST_WALL_MM = 200.0
THICKEST_WALL_MM = 520.0
WIDTH_NOISE_PX = 1.3
MIN_STRIP_PX = 3
SHORTEST_HAIRLINE_MM = 350.0  # shorter ones are lettering


@dataclass
class _Strip:
    """A straight band of wall and openings, in pixels, running along the rows of its picture."""

    start: float
    end: float
    axis: float
    width: float


def read_classes(path: Path) -> NDArray[np.uint8]:
    """(rows, columns): a `Kind`. Grey is wall, red shear wall, green window and blue door."""
    try:
        with Image.open(path) as picture:
            red, green, blue = (np.asarray(band, dtype=np.int16) for band in picture.convert("RGB").split())
    except (OSError, Image.DecompressionBombError) as error:
        raise TrainingError("training.bad_picture", path=path) from error
    classes = np.where(green < 205, Kind.WALL, Kind.EMPTY).astype(np.uint8)
    classes[red - np.maximum(green, blue) > 100] = Kind.SHEAR_WALL
    classes[green - np.maximum(red, blue) > 100] = Kind.WINDOW
    classes[blue - np.maximum(red, green) > 100] = Kind.GAP
    return classes


def trace(classes: NDArray[np.uint8]) -> tuple[Architecture, Layout]:
    """The architect's plan and the engineer's layout in a picture of the engineer's design."""
    views = [classes, np.ascontiguousarray(classes.T)]
    sections = [_cross_sections(view) for view in views]
    main_px = _main_width_px(np.concatenate(sections))
    if main_px < MIN_STRIP_PX:
        return Architecture(()), Layout(())
    # Walls are drawn one pixel too wide.
    mm_per_px = COMMONEST_WALL_MM / (main_px - 1)
    strips = [_link(found[found[:, 2] <= THICKEST_WALL_MM / mm_per_px]) for found in sections]
    for index, view in enumerate(views):
        strips[index] = _merge(_share_axes(strips[index], main_px), view, main_px)

    walls, openings, shear_walls = [], [], []
    for index, view in enumerate(views):
        for strip in strips[index]:
            crossing = _reach_joints(strip, strips[1 - index])
            thickness_mm = max(50.0, 50.0 * round((strip.width - 1) * mm_per_px / 50))
            if thickness_mm < 100 and (strip.end - strip.start) * mm_per_px < SHORTEST_HAIRLINE_MM:
                continue
            row = view[int(strip.axis)]
            for kinds in ((Kind.WALL, Kind.SHEAR_WALL), (Kind.SHEAR_WALL,), (Kind.WINDOW,), (Kind.GAP,)):
                for span in _spans(np.isin(row, kinds), strip, crossing, to_face=kinds[0] >= Kind.WINDOW):
                    start, end = (_point(along, strip.axis, index, mm_per_px) for along in span)
                    if Kind.WALL in kinds:
                        walls.append(Wall(start, end, thickness_mm))
                    elif Kind.SHEAR_WALL in kinds:
                        shear_walls.append(Wall(start, end, thickness_mm))
                    else:
                        openings.append(Opening(start, end, thickness_mm, "window" if Kind.WINDOW in kinds else "door"))
    return Architecture(tuple(walls), tuple(openings)), Layout(tuple(shear_walls))


def _point(along: float, axis: float, transposed: int, mm_per_px: float) -> Point:
    column, row = (axis, along) if transposed else (along, axis)
    x, y = snap([column * mm_per_px, -row * mm_per_px]).tolist()
    return x, y


def _runs(mask: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """The row, start and end of every run of True along the rows."""
    row, edge = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    return row[::2], edge[::2], edge[1::2]


def _cross_sections(classes: NDArray[np.uint8]) -> NDArray[np.float64]:
    """(sections, 4): column, centre row, width and class of each cut across a band that runs along the rows."""
    solid = classes != Kind.EMPTY
    _, start, end = _runs(solid)
    run_length = np.zeros(solid.shape, dtype=np.int32)
    run_length[solid] = np.repeat(end - start, end - start)
    column, top, bottom = _runs(solid.T)
    middle = (top + bottom) // 2
    found = np.column_stack([column, (top + bottom) / 2, bottom - top, classes[middle, column]])
    return found[run_length[middle, column] > bottom - top]


def _main_width_px(sections: NDArray[np.float64]) -> float:
    """The commonest width of wall, partitions aside, to a fraction of a pixel."""
    shear_widths = sections[sections[:, 3] == Kind.SHEAR_WALL, 2].astype(int)
    if not len(shear_widths):
        return 0.0
    widths = sections[np.isin(sections[:, 3], (Kind.WALL, Kind.SHEAR_WALL)), 2].astype(int)
    widths = widths[widths >= 0.75 * np.quantile(shear_widths, 0.25)]
    return float(widths[np.abs(widths - np.bincount(widths).argmax()) <= 1].mean())


def _link(sections: NDArray[np.float64]) -> list[_Strip]:
    """Equal sections in neighbouring columns, as strips."""
    sections = sections[np.lexsort((sections[:, 0], sections[:, 2], sections[:, 1]))]
    breaks = np.flatnonzero((np.diff(sections[:, :3], axis=0) != (1, 0, 0)).any(axis=1)) + 1
    parts = (part for part in np.split(sections, breaks) if len(part) >= MIN_STRIP_PX)
    return [_Strip(part[0, 0], part[-1, 0] + 1, part[0, 1], part[0, 2]) for part in parts]


def _share_axes(strips: list[_Strip], main_px: float) -> list[_Strip]:
    """Gives strips the standard width and the axis of a longer strip, where they differ only by noise."""
    placed: list[_Strip] = []
    for strip in sorted(strips, key=lambda strip: strip.start - strip.end):
        standard = min((main_px, (main_px + 1) / 2), key=lambda width: abs(width - strip.width))
        if abs(standard - strip.width) <= max(WIDTH_NOISE_PX, 0.15 * standard):
            strip.width = standard
        for other in placed:
            alike = abs(other.width - strip.width) <= WIDTH_NOISE_PX
            if abs(other.axis - strip.axis) <= (max(1.5, 0.15 * main_px) if alike else 0.6):
                strip.axis, strip.width = other.axis, other.width if alike else strip.width
                break
        placed.append(strip)
    return placed


def _merge(strips: list[_Strip], classes: NDArray[np.uint8], main_px: float) -> list[_Strip]:
    """Joins strips on one axis across the joints that part them."""
    merged: list[_Strip] = []
    for strip in sorted(strips, key=lambda strip: (strip.axis, strip.width, strip.start)):
        last = merged[-1] if merged else None
        if last and (last.axis, last.width) == (strip.axis, strip.width) and strip.start - last.end <= 2.7 * main_px:
            between = classes[int(strip.axis), int(last.end) : int(strip.start)]
            if (between == Kind.EMPTY).sum() <= 1:
                last.end = max(last.end, strip.end)
                continue
        merged.append(strip)
    return merged


def _reach_joints(strip: _Strip, others: list[_Strip]) -> list[_Strip]:
    """Lengthens a strip to the axes of those that it butts on, and returns all that cross it."""
    crossing = []
    for other in others:
        reach, own_reach = other.width / 2 + MIN_STRIP_PX, strip.width / 2 + MIN_STRIP_PX
        alongside = other.start - own_reach <= strip.axis <= other.end + own_reach
        if alongside and strip.start - reach <= other.axis <= strip.end + reach:
            crossing.append(other)
    for other in crossing:
        strip.start, strip.end = min(strip.start, other.axis), max(strip.end, other.axis)
    return crossing


def _spans(
    marked: NDArray[np.bool_], strip: _Strip, crossing: list[_Strip], to_face: bool
) -> Iterator[tuple[float, float]]:
    """The marked stretches of a strip. One that ends inside a crossing wall ends on that wall's axis or face."""

    def snapped(along: float, inward: int) -> float:
        met = (other for other in crossing if abs(other.axis - along) <= other.width / 2 + 1.5)
        return next((other.axis + to_face * inward * (other.width - 1) / 2 for other in met), along)

    # Single unmarked pixels are drawing noise.
    closed = marked | (np.roll(marked, 1) & np.roll(marked, -1))
    _, starts, ends = _runs(closed[None])
    for start, end in zip(np.maximum(starts, strip.start), np.minimum(ends, strip.end), strict=True):
        if end - start >= MIN_STRIP_PX and snapped(end, -1) - snapped(start, 1) >= MIN_STRIP_PX:
            yield snapped(start, 1), snapped(end, -1)
