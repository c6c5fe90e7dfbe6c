"""A small flat whose walls are known exactly, and the ways to draw it."""

import math
from pathlib import Path

import ezdxf
import numpy as np
import shapely
from ezdxf.math import Matrix44

from cadwall.building.architecture import Wall
from cadwall.formats.dxf.options import ReadOptions
from cadwall.formats.dxf.read.architecture import read_drawing
from cadwall.geometry.footprint import footprint

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "samples"

# Two rooms, 9 by 6 m between axes. The partition has a door with a stub beside it.
WALLS = (
    Wall((0, 0), (0, 6000), 200),
    Wall((0, 0), (1500, 0), 200),
    Wall((0, 6000), (6000, 6000), 200),
    Wall((3300, 0), (9000, 0), 200),
    Wall((5000, 0), (5000, 250), 100),
    Wall((5000, 1150), (5000, 6000), 100),
    Wall((7500, 6000), (9000, 6000), 200),
    Wall((9000, 0), (9000, 6000), 200),
)
WINDOWS = (((1500, 0), (3300, 0)), ((6000, 6000), (7500, 6000)))
DOOR = ((5000, 250), (5000, 1150))
OPENINGS = {(*DOOR, "door"), *((*window, "window") for window in WINDOWS)}
UNBROKEN = (
    Wall((0, 0), (0, 6000), 200),
    Wall((0, 0), (9000, 0), 200),
    Wall((0, 6000), (9000, 6000), 200),
    Wall((5000, 0), (5000, 6000), 100),
    Wall((9000, 0), (9000, 6000), 200),
)


def new(version="R2018", units=4):
    document = ezdxf.new(version, units=units if version != "R12" else 0)
    return document, document.modelspace()


def rings(walls=WALLS):
    area = shapely.set_precision(footprint(walls), 0.1)
    return [ring.coords[:] for ring in shapely.get_rings(shapely.get_parts(area))]


def faces(walls=WALLS):
    return [(ring[k], ring[k + 1]) for ring in rings(walls) for k in range(len(ring) - 1)]


def add_lines(space, lines, layer="WALL"):
    return [space.add_line(start, end, {"layer": layer}) for start, end in lines]


def add_box(space, layer, x0, y0, x1, y1):
    return space.add_polyline2d([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], close=True, dxfattribs={"layer": layer})


def add_windows(space, layer="WINDOW", windows=WINDOWS):
    for (x0, y), (x1, _) in windows:
        add_lines(space, [((x0, y + offset), (x1, y + offset)) for offset in (-100, -30, 30, 100)], layer)


def add_door(space, layer="DOOR"):
    space.add_line((5000, 250), (5900, 250), {"layer": layer})
    space.add_arc((5000, 250), 900, 0, 90, dxfattribs={"layer": layer})


def add_flat(space, wall="WALL", door="DOOR", window="WINDOW"):
    add_lines(space, faces(), wall)
    add_door(space, door)
    add_windows(space, window)


def flat(version="R2018", units=4, **layers):
    document, space = new(version, units)
    add_flat(space, **layers)
    return document


def transformed(document, *matrices):
    for entity in document.modelspace():
        entity.transform(Matrix44.chain(*matrices))
    return document


def flats_at(*offsets):
    document, space = new()
    add_flat(document.blocks.new("FLAT"))
    for offset in offsets:
        space.add_blockref("FLAT", offset)
    return document


def read(document, **options):
    return read_drawing(document, ReadOptions(**options))


def plan_of(document, **options):
    (only,) = read(document, **options).plans
    return only.plan


def openings_of(plan):
    return {(opening.start, opening.end, opening.kind) for opening in plan.openings}


def notes_of(document, **options):
    return " ".join(read(document, **options).notes)


def drawn_area(walls, frame):
    return shapely.transform(footprint(walls), lambda points: np.array([frame.to_drawing(p) for p in points]))


def overlap(a, b):
    return a.intersection(b).area / a.union(b).area


def total_length(walls):
    return math.fsum(wall.length_mm for wall in walls)
