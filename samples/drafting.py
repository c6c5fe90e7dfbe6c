"""A small drafting kit: describe a floor by its centre lines, and get the drawing that an architect would send."""

from dataclasses import dataclass, field, replace
from typing import Literal

import ezdxf
import shapely
from ezdxf.document import Drawing
from ezdxf.enums import TextEntityAlignment
from ezdxf.layouts import Modelspace
from ezdxf.math import Vec2
from shapely.affinity import scale

MAIN_MM = 200
PARTITION_MM = 100
Kind = Literal["wall", "partition", "door", "window", "gap", "stair", "lift", "railing", "room"]


@dataclass(frozen=True)
class Item:
    """A door's shape runs from its hinge to its latch and on to the side that it opens to."""

    kind: Kind
    shape: shapely.Geometry
    label: str = ""


@dataclass
class Floor:
    items: list[Item] = field(default_factory=list)

    def line(self, kind: Kind, *points: tuple[float, float]) -> None:
        self.items.append(Item(kind, shapely.LineString(points)))

    def across(self, kind: Kind, y: float, *spans: tuple[float, float]) -> None:
        for x0, x1 in spans:
            self.line(kind, (x0, y), (x1, y))

    def up(self, kind: Kind, x: float, *spans: tuple[float, float]) -> None:
        for y0, y1 in spans:
            self.line(kind, (x, y0), (x, y1))

    def door(self, hinge: tuple[float, float], latch: tuple[float, float], opens: Literal["left", "right"]) -> None:
        side = 1 if opens == "left" else -1
        self.line(
            "door", hinge, latch, (latch[0] - side * (latch[1] - hinge[1]), latch[1] + side * (latch[0] - hinge[0]))
        )

    def fitting(self, kind: Kind, x0: float, y0: float, x1: float, y1: float) -> None:
        self.items.append(Item(kind, shapely.box(x0, y0, x1, y1)))

    def rooms(self, *named: tuple[str, float, float]) -> None:
        self.items += [Item("room", shapely.Point(x, y), name) for name, x, y in named]

    def mirror(self, x: float | None = None, y: float | None = None) -> None:
        """Adds the mirror image of all that is there, about a vertical or a horizontal line."""
        factors, origin = (1 if x is None else -1, 1 if y is None else -1), (x or 0, y or 0)
        self.items += [replace(item, shape=scale(item.shape, *factors, origin=origin)) for item in self.items]

    def shapes(self, *kinds: Kind) -> list[shapely.Geometry]:
        return [item.shape for item in self.items if item.kind in kinds]

    def wall_area(self) -> shapely.Geometry:
        main, thin = (shapely.union_all(self.shapes(kind)) for kind in ("wall", "partition"))
        bands = [
            shapely.line_merge(lines).buffer(thickness / 2, cap_style="square", join_style="mitre")
            for lines, thickness in ((main, MAIN_MM), (thin, PARTITION_MM))
        ]
        spans = [shapely.LineString(shape.coords[:2]) for shape in self.shapes("door", "window", "gap")]
        holes = shapely.union_all(shapely.buffer(spans, MAIN_MM / 2, cap_style="flat"))
        return shapely.union_all(bands).difference(holes).simplify(0).normalize()


@dataclass(frozen=True)
class Office:
    """One office's habits: its layer names, and whether walls are outlines or loose lines."""

    wall: str
    door: str
    window: str
    stair: str
    grid: str
    text: str
    outlines: bool = False


def draw(floor: Floor, office: Office, title: str) -> Drawing:
    document = ezdxf.new("R2010", units=4)
    document.header["$DIMSTYLE"] = "Standard"  # ezdxf names one that it does not define
    document.styles.add("ROOMS", font="simsun.ttc")
    document.linetypes.add("CENTER", pattern=[2000, 1250, -250, 250, -250])
    colours = {office.wall: 7, office.door: 4, office.window: 4, office.stair: 2, office.grid: 1, office.text: 3}
    for name, colour in colours.items():
        document.layers.add(name, color=colour)
    door, window = document.blocks.new("M"), document.blocks.new("C")
    door.add_line((0, 0), (0, 1))
    door.add_arc((0, 0), 1, 0, 90)
    for y in (-0.5, -0.15, 0.15, 0.5):
        window.add_line((0, y), (1, y))

    space = document.modelspace()
    for ring in shapely.get_rings(shapely.get_parts(floor.wall_area())):
        if office.outlines:
            space.add_lwpolyline(ring.coords[:-1], close=True, dxfattribs={"layer": office.wall})
        else:
            for start, end in zip(ring.coords[:-1], ring.coords[1:], strict=True):
                space.add_line(start, end, dxfattribs={"layer": office.wall})
    # A window on a line of symmetry was described as two halves.
    panes = shapely.get_parts(shapely.line_merge(shapely.union_all(floor.shapes("window"))))
    windows = [Item("window", pane.simplify(0)) for pane in panes]
    for item in [item for item in floor.items if item.kind != "window"] + windows:
        _draw_item(space, item, office)
    _draw_grid(space, floor, office, title)
    return document


def _draw_item(space: Modelspace, item: Item, office: Office) -> None:
    points = [Vec2(point) for point in shapely.get_coordinates(item.shape)]
    fitting = {"layer": office.stair}
    if item.kind in ("door", "window"):
        span = points[1] - points[0]
        is_door = item.kind == "door"
        depth = span.det(points[2] - points[1]) / span.magnitude if is_door else MAIN_MM
        placing = {"xscale": span.magnitude, "yscale": depth, "rotation": span.angle_deg}
        space.add_blockref(
            "M" if is_door else "C", points[0], placing | {"layer": office.door if is_door else office.window}
        )
    elif item.kind == "room":
        _label(space, item.label, points[0], 300, office.text)
    elif item.kind in ("railing", "lift", "stair"):
        space.add_lwpolyline(points, dxfattribs=fitting)
    if item.kind == "lift":
        space.add_line(points[0], points[2], fitting)
        space.add_line(points[1], points[3], fitting)
    if item.kind == "stair":
        run, width = sorted((points[1] - points[0], points[3] - points[0]), key=lambda side: -side.magnitude)
        treads = round(run.magnitude / 270)
        for start in (points[0] + run * step / treads for step in range(1, treads)):
            space.add_line(start, start + width, fitting)
        space.add_line(points[0] + width / 2, points[0] + width / 2 + run, fitting)


def _draw_grid(space: Modelspace, floor: Floor, office: Office, title: str) -> None:
    corners = shapely.get_coordinates(floor.shapes("wall"))
    xs, ys = (sorted(set(corners[:, axis].tolist())) for axis in (0, 1))
    axes = [(str(number), Vec2(x, ys[0] - 2500), Vec2(x, ys[-1] + 1500)) for number, x in enumerate(xs, 1)]
    axes += [
        (name, Vec2(xs[0] - 2500, y), Vec2(xs[-1] + 1500, y))
        for name, y in zip("ABCDEFGHJKLMNPQRSTUV", ys, strict=False)
    ]
    for name, start, end in axes:
        space.add_line(start, end, {"layer": office.grid, "linetype": "CENTER"})
        bubble = start - (end - start).normalize(280)
        space.add_circle(bubble, 280, {"layer": office.grid})
        _label(space, name, bubble, 260, office.grid)
    _label(space, title, Vec2((xs[0] + xs[-1]) / 2, ys[0] - 4300), 600, office.text)


def _label(space: Modelspace, text: str, at: Vec2, height: float, layer: str) -> None:
    label = space.add_text(text, height=height, dxfattribs={"layer": layer, "style": "ROOMS"})
    label.set_placement(at, align=TextEntityAlignment.MIDDLE_CENTER)
