"""Knowing a design again after it has been moved as a whole, as when a sheet is rearranged."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import shapely
from ezdxf.entities.dxfgfx import DXFGraphic
from ezdxf.entities.lwpolyline import LWPolyline
from ezdxf.entities.polyline import Polyline
from ezdxf.path import make_path

from cadwall.formats.dxf.stamp import Stamp, digest, to_saved_digits
from cadwall.formats.dxf.stored import ROLE, stored_layouts
from cadwall.geometry.footprint import footprint
from cadwall.geometry.frame import Point

_Stamped = Sequence[tuple[DXFGraphic, Stamp]]
_OUTLINES_TRIED = 4  # some may have been edited too
_SAMPLE = 40  # entities of each design, that show whether most of it has moved


def with_moves(stamped: _Stamped) -> list[tuple[DXFGraphic, Stamp]]:
    """With the `shift` and the present `bounds` in each stamp."""
    by_plan = defaultdict(list)
    for entity, mark in stamped:
        by_plan[mark.bounds].append((entity, mark))
    moved = []
    for (x0, y0, x1, y1), own in by_plan.items():
        dx, dy = next((shift for shift in _shifts(own) if _most_fit(own, shift)), (0.0, 0.0))
        moved += [
            (entity, mark._replace(shift=(dx, dy), bounds=(x0 + dx, y0 + dy, x1 + dx, y1 + dy))) for entity, mark in own
        ]
    return moved


def _shifts(stamped: _Stamped) -> Iterator[Point]:
    """None, and then each that takes an outline back to where the stored walls are."""
    yield 0.0, 0.0
    for stored in stored_layouts(mark for _, mark in stamped)[:1]:
        local = shapely.get_coordinates(footprint(stored.layout.walls)).tolist()
        corners = [tuple(map(to_saved_digits, stored.frame.to_drawing((x, y)))) for x, y in local]
        outlines = [
            (entity, mark)
            for entity, mark in stamped
            if mark.digest in stored.outlines and isinstance(entity, LWPolyline | Polyline) and len(entity)
        ]
        for entity, mark in outlines[:_OUTLINES_TRIED]:
            start = make_path(entity).start
            shifts = ((start.x - x, start.y - y) for x, y in corners)
            yield from (shift for shift in shifts if digest(entity, shift) == mark.digest)


def _most_fit(stamped: _Stamped, shift: Point) -> bool:
    drawn = [
        (entity, mark) for entity, mark in stamped if not mark.role.startswith(ROLE) and entity.dxftype() != "TEXT"
    ]
    sample = drawn[:: len(drawn) // _SAMPLE + 1]
    return 2 * sum(digest(entity, shift) == mark.digest for entity, mark in sample) >= len(sample)
