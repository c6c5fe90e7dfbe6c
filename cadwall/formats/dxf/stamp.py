"""Telling what cadwall drew from what a person drew or edited.

Each entity of ours carries a *stamp* in its XDATA, with a *digest* (a hash) of its geometry. It is *untouched*
while its geometry, layer and colour are as stamped. A wall's outline and its inner rings form a *group*, which
is untouched only as a whole.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ezdxf.document import Drawing
from ezdxf.entities.dxfgfx import DXFGraphic
from ezdxf.path import from_hatch

from cadwall.formats.dxf.designed_files import OUTPUT_MARKER
from cadwall.geometry.frame import Bounds
from cadwall.messages.errors import ContentError

APPID = "CADWALL"
FORMAT = 2  # 2: beams hold their sections, and layouts their pins
_TAG_CHARS = 250  # an XDATA string holds 255
_TAGS = (1000, 1070, 1000, 1000, 1000, 1000, 1040, 1040, 1040, 1040)


class Stamp(NamedTuple):
    digest: str
    group: str
    appearance: str
    role: str
    bounds: Bounds  # of the plan that the entity belongs to
    payload: str


def to_saved_digits(coordinate: float) -> float:
    """Rounded so that CAD programs, which save 15 or 16 digits, give back a number with the same digest."""
    return float(f"{round(coordinate, 6):.13g}") + 0.0


def stamp(group: Sequence[DXFGraphic], bounds: Bounds, role: str = "drawn", payload: str = "") -> None:
    digests = [digest(entity) for entity in group]
    chunks = [(1000, payload[start : start + _TAG_CHARS]) for start in range(0, len(payload), _TAG_CHARS)]
    for entity, own in zip(group, digests, strict=True):
        values = (OUTPUT_MARKER, FORMAT, own, _hash(sorted(set(digests))), _appearance(entity), role, *bounds)
        entity.set_xdata(APPID, [*zip(_TAGS, values, strict=True), *chunks])


def stamps(document: Drawing) -> list[tuple[DXFGraphic, Stamp]]:
    """Every stamped entity in model space, untouched or not."""
    found = []
    for entity in document.modelspace():
        if not entity.has_xdata(APPID):
            continue
        tags = entity.get_xdata(APPID)
        codes, values = tuple(tag.code for tag in tags), [tag.value for tag in tags]
        if codes[:2] == _TAGS[:2] and values[1] > FORMAT:
            raise ContentError("drawing.newer_format", found=values[1], known=FORMAT)
        if codes[: len(_TAGS)] == _TAGS:
            _, _, own, group, appearance, role, x0, y0, x1, y1, *chunks = values
            found.append((entity, Stamp(own, group, appearance, role, (x0, y0, x1, y1), "".join(map(str, chunks)))))
    return found


def untouched(stamped: Iterable[tuple[DXFGraphic, Stamp]]) -> list[tuple[DXFGraphic, Stamp]]:
    intact = [(e, mark) for e, mark in stamped if (digest(e), _appearance(e)) == (mark.digest, mark.appearance)]
    groups = defaultdict(set)
    for _, mark in intact:
        groups[mark.group, mark.appearance].add(mark.digest)
    return [(e, mark) for e, mark in intact if _hash(sorted(groups[mark.group, mark.appearance])) == mark.group]


def same_plan(a: Bounds, b: Bounds) -> bool:
    """Plans are known by where they lie, since their numbers change with the reading options."""
    shared = max(0.0, min(a[2], b[2]) - max(a[0], b[0])) * max(0.0, min(a[3], b[3]) - max(a[1], b[1]))
    return a == b or shared > max((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in (a, b)) / 2


def digest(entity: DXFGraphic) -> str:
    """The same for an old and a lightweight polyline, since CAD programs turn one into the other."""
    return _hash(item if isinstance(item, str) else to_saved_digits(item) for item in _geometry(entity))


def _geometry(entity: Any) -> list[Any]:
    """The words and numbers that fix the shape of the kinds of entity that we draw."""
    dxf = entity.dxf
    match entity.dxftype():
        case "LWPOLYLINE":
            corners = [
                (point.x, point.y, bulge, max(start, end, dxf.const_width))
                for point, (bulge, start, end) in zip(entity.vertices_in_wcs(), entity.get_points("bse"), strict=True)
            ]
            return ["polyline", entity.closed, *_flat(corners)]
        case "POLYLINE" if entity.is_2d_polyline:
            corners = [
                (point.x, point.y, vertex.dxf.bulge, max(vertex.dxf.start_width, vertex.dxf.end_width))
                for point, vertex in zip(entity.points_in_wcs(), entity.vertices, strict=True)
            ]
            return ["polyline", entity.is_closed, *_flat(corners)]
        case "LINE":
            return ["line", *dxf.start.vec2, *dxf.end.vec2]
        case "SOLID":
            return ["solid", *_flat(point.vec2 for point in entity.wcs_vertices())]
        case "HATCH":
            rings = sorted([tuple(point.vec2) for point in path.control_vertices()] for path in from_hatch(entity))
            return ["hatch", dxf.solid_fill, *_flat(_flat(rings))]
        case "TEXT":
            return ["text", dxf.text, dxf.height, dxf.rotation % 360, *entity.get_placement()[1].vec2]
    return [entity.dxftype()]


def _appearance(entity: DXFGraphic) -> str:
    if not entity.dxf.is_supported("layer"):
        return ""
    return f"{entity.dxf.layer.upper()}/{entity.dxf.color}"


def _flat(rows: Iterable[Iterable[Any]]) -> list[Any]:
    return [item for row in rows for item in row]


def _hash(items: Iterable[object]) -> str:
    return hashlib.sha256(repr(list(items)).encode()).hexdigest()[:16]
