"""Small made-up buildings, and a made-up engineer who chooses their cross walls."""

import csv
import dataclasses
import math

import ezdxf
import numpy as np
import shapely
from PIL import Image, ImageDraw

from cadwall.building.architecture import Architecture, Opening, Wall
from cadwall.building.conditions import Conditions
from cadwall.building.layout import Layout
from cadwall.geometry.footprint import centre_lines, footprint, rectangles, thicknesses
from cadwall.recognise.floor.work_out import work_out
from cadwall.train.examples import Example


def plan_of(walls, openings=()):
    return work_out(Architecture(tuple(walls), tuple(openings)))


def row_of_flats(bays=(3600, 4200, 3000), depth=9000):
    """Cross walls between bays, a window at both ends of each bay, and a partition with a door across it."""
    axes = np.cumsum([0, *bays]).tolist()
    walls = [Wall((x, 0), (x, depth), 200) for x in axes]
    openings = []
    for y in (0, depth):
        jambs = [0, *(x for a, b in zip(axes, axes[1:], strict=False) for x in (a + 900, b - 900)), axes[-1]]
        walls += [Wall((a, y), (b, y), 200) for a, b in zip(jambs[::2], jambs[1::2], strict=True)]
        openings += [Opening((a, y), (b, y), 200, "window") for a, b in zip(jambs[1::2], jambs[2::2], strict=False)]
    for a, b in zip(axes, axes[1:], strict=False):
        middle, y = (a + b) / 2, depth * 0.4
        walls += [Wall((a, y), (middle - 450, y), 100), Wall((middle + 450, y), (b, y), 100)]
        openings.append(Opening((middle - 450, y), (middle + 450, y), 100, "door"))
    return plan_of(tuple(walls), tuple(openings))


def cross_walls(plan):
    return Layout(tuple(wall for wall in plan.walls if wall.start[0] == wall.end[0] >= 0))


def long_walls(plan):
    return Layout(tuple(wall for wall in plan.walls if wall.start[1] == wall.end[1] and wall.thickness_mm >= 200))


def examples(count, engineer=cross_walls, seed=0):
    random = np.random.default_rng(seed)
    plans = [
        row_of_flats((300 * random.integers(9, 20, 2 + index % 4)).tolist(), 500 * int(random.integers(12, 22)))
        for index in range(count)
    ]
    # A garden wall in a place of its own keeps these plain plans from counting as near-copies.
    corners = (-500 * random.integers(2, 24, (count, 2))).tolist()
    gardens = [Wall((x, y), (x, 0), 100) for x, y in corners], [Wall((x, 0), (0, 0), 100) for x, _ in corners]
    plans = [plan_of((*plan.walls, *garden), plan.openings) for plan, *garden in zip(plans, *gardens, strict=True)]
    return [Example(f"flat-{i}", "drawings", plan, engineer(plan), Conditions(40, 7)) for i, plan in enumerate(plans)]


def moved(members, degrees=0, mirrored=False):
    cos, sin, sign = math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), -1 if mirrored else 1

    def move(point):
        x, y = sign * point[0], point[1]
        return round(cos * x - sin * y, 6), round(sin * x + cos * y, 6)

    return tuple(dataclasses.replace(member, start=move(member.start), end=move(member.end)) for member in members)


def iou(first, second):
    first, second = footprint(first), footprint(second)
    return (first & second).area / (first | second).area


def write_drawings(folder, designs, layer="S-WALL"):
    folder.mkdir(exist_ok=True)
    with (folder / "conditions.csv").open("w", newline="") as file:
        rows = [(f"{design.name}.dxf", 40, 7) for design in designs]
        csv.writer(file).writerows([("file", "height", "intensity"), *rows])
    for design in designs:
        document = ezdxf.new(units=4)
        for name, walls in (("WALL", design.architecture.walls), (layer, design.layout.walls)):
            for ring in shapely.get_rings(shapely.get_parts(footprint(walls))):
                document.modelspace().add_lwpolyline(ring.coords[:-1], close=True, dxfattribs={"layer": name})
        for window in (opening for opening in design.architecture.openings if opening.kind == "window"):
            document.modelspace().add_line(window.start, window.end, dxfattribs={"layer": "WINDOW"})
        document.saveas(folder / f"{design.name}.dxf")
    return folder


def picture(design, mm_per_px=25, shear_wall_px_wider=0):
    """As StructGAN draws a design: every wall one pixel too wide."""
    image = Image.new("RGB", (1500, 960), (252, 252, 252))
    colours = {"window": (0, 255, 0), "door": (0, 0, 255)}
    parts = [(opening, colours[opening.kind], 0) for opening in design.architecture.openings]
    parts += [(wall, (152, 152, 152), 0) for wall in design.architecture.walls]
    parts += [(wall, (255, 0, 0), shear_wall_px_wider) for wall in design.layout.walls]
    for member, colour, wider in parts:
        x0, y0, x1, y1 = np.array(rectangles(centre_lines([member]), thicknesses([member]))[0].bounds) / mm_per_px + 490
        ImageDraw.Draw(image).rectangle((x0, 959 - y1, x1 + wider, 959 - y0), fill=colour)
    return image


def write_pictures(folder, designs, group="L1_7", part="train"):
    for side in "AB":
        (folder / group / f"{part}_{side}").mkdir(parents=True, exist_ok=True)
        for design in designs:
            shown = design if side == "B" else dataclasses.replace(design, layout=Layout(()))
            picture(shown).save(folder / group / f"{part}_{side}" / f"{design.name}.png")
    return folder
