"""A small plan of our own, and ways to run the commands on it and to read what they wrote."""

import json
import math

import ezdxf
import shapely
from click.testing import CliRunner
from ezdxf.path import make_path
from shapely import affinity

from cadwall.cli.main import main

WIDTH, DEPTH = 16_800, 12_000
XS, YS = (0, 4200, 8400, 12_600, WIDTH), (0, 6000, DEPTH)
CONDITIONS = ("--height", 30, "--intensity", 7)


def draw_plan(document, mm_per_unit=1.0, angle_deg=0.0, offset=(0.0, 0.0), layer="WALL"):
    """Eight rooms with 200 mm walls, a window to each and doors between them."""
    lines = [[(x, 0), (x, DEPTH)] for x in XS] + [[(0, y), (WIDTH, y)] for y in YS]
    walls = shapely.MultiLineString(lines).buffer(100, cap_style="square", join_style="mitre")
    windows = [shapely.box(x + 1200, y - 100, x + 3000, y + 100) for x in XS[:-1] for y in (0, DEPTH)]
    doors = [shapely.box(x - 100, y + 2500, x + 100, y + 3400) for x in XS[1:-1] for y in YS[:-1]]
    doors += [shapely.box(x + 1600, 5900, x + 2500, 6100) for x in XS[:-1]]
    walls = walls.difference(shapely.union_all(windows + doors))
    for name, shapes in ((layer, walls.geoms), ("WINDOW", windows)):
        if name not in document.layers:
            document.layers.add(name)
        for shape in shapes:
            shape = affinity.scale(shape, 1 / mm_per_unit, 1 / mm_per_unit, origin=(0, 0))
            shape = affinity.translate(affinity.rotate(shape, angle_deg, origin=(0, 0)), *offset)
            for ring in (shape.exterior, *shape.interiors):
                document.modelspace().add_polyline2d(ring.coords[:-1], close=True, dxfattribs={"layer": name})
    return document


def new_plan(version="R2018", **placement):
    return draw_plan(ezdxf.new(version, units=4 if version != "R12" else 0), **placement)


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def run_json(*arguments):
    outcome = run(*arguments, "--json")
    assert outcome.exit_code in (0, 3), outcome.stderr
    return json.loads(outcome.stdout)


def on_layer(document, layer, kinds="*"):
    return list(document.modelspace().query(f'{kinds}[layer=="{layer}"]'))


def outlines(document, layer="S-SHEARWALL"):
    paths = [make_path(entity) for entity in on_layer(document, layer, "LWPOLYLINE POLYLINE")]
    assert all(path.is_closed for path in paths)
    return [shapely.Polygon([point.vec2 for point in path.control_vertices()]) for path in paths]


def wall_area(document, layer="S-SHEARWALL"):
    """A ring inside another is a hole."""
    area = shapely.Polygon()
    for ring in sorted(outlines(document, layer), key=lambda ring: -ring.area):
        area = area.difference(ring) if area.covers(ring) else area.union(ring)
    return area


def add_box(document, layer, *bounds):
    corners = shapely.box(*bounds).exterior.coords[:-1]
    return document.modelspace().add_lwpolyline(corners, close=True, dxfattribs={"layer": layer})


def figures(plan):
    """What `design` and `check` must agree on."""
    return {key: plan[key] for key in ("passed", "periods_s", "concrete_m3", "checks", "zones", "drifts", "walls")}


def length_m(plan):
    return sum(math.dist(wall["start"], wall["end"]) for wall in plan["walls"]) / 1000
