"""Saying why a drawing cannot be read, and what to do about it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from shapely.errors import GEOSException

from cadwall.formats.dxf.options import MM_PER_UNIT, ReadOptions
from cadwall.formats.dxf.read.contents import Contents
from cadwall.formats.dxf.read.layer_roles import Roles, likeliest_wall_layers
from cadwall.formats.dxf.read.limits import MAX_PLAN_EXTENT_M, MAX_WALL_SEGMENTS
from cadwall.formats.dxf.read.notes import listed, tally
from cadwall.formats.dxf.read.shapes import ContentError
from cadwall.geometry.segments import TooDenseError
from cadwall.messages.errors import DrawingError
from cadwall.recognise.vocabulary import layer_role

if TYPE_CHECKING:
    from cadwall.formats.dxf.read.reading import SheetPlan

_PROXY = "ACAD_PROXY_ENTITY"
_PROXY_SHARE = 0.05  # of the wall layers' entities: fewer are tags or hatches, and are only reported


@contextmanager
def faults_of(name: str) -> Iterator[None]:
    """Puts the file's name to the faults that are found in its contents."""
    try:
        yield
    except ContentError as error:
        raise DrawingError(f"{name}: {error}") from error
    except GEOSException as error:
        raise DrawingError(
            f"{name}: its lines are too tangled to read ({error}). Run OVERKILL on them in CAD."
        ) from error
    except TooDenseError as error:
        raise DrawingError(f"{name}: {error}, which is the limit. Check --unit, or name fewer layers.") from error


def require_plain_walls(contents: Contents, roles: Roles, everywhere: bool) -> None:
    """Refuses walls that are another program's own objects, since a design without them would be wrong."""
    on_wall_layers = roles.sources["wall"]
    sources = (
        [source for source in contents.sources if source.layer not in contents.hidden] if everywhere else on_wall_layers
    )
    suspects = [source for source in sources if any("WALL" in entity.dxftype() for entity in contents.entities(source))]
    unread = sum(map(contents.unread, suspects), Counter[str]())
    custom = Counter({kind: count for kind, count in unread.items() if "WALL" in kind})
    proxies = sum(contents.unread(source)[_PROXY] for source in on_wall_layers)
    if proxies > _PROXY_SHARE * sum(contents.counts[layer] for layer in roles.layers("wall")):
        custom[_PROXY] = proxies
    if custom:
        raise ContentError(
            f"its walls are custom objects that only their own program can draw ({tally(custom)}). From Tianzheng, "
            "export as T3 (图形导出, 天正3); from AutoCAD Architecture, use EXPORTTOAUTOCAD or EXPLODE them."
        )


def require_few_wall_lines(count: int) -> None:
    if count > MAX_WALL_SEGMENTS:
        raise ContentError(
            f"its wall layers hold {count:,} line segments, and the limit is {MAX_WALL_SEGMENTS:,}. "
            "Export one floor plan alone (WBLOCK), or name fewer layers with --wall-layer."
        )


def require_known_unit(unit: str) -> None:
    if unit not in MM_PER_UNIT:
        raise ContentError(f"cannot be read in {unit!r}. The units are {', '.join(MM_PER_UNIT)}.")


def no_walls(contents: Contents, roles: Roles, options: ReadOptions) -> ContentError:
    tried = roles.layers("wall")
    cause = f"no walls that form a floor plan were found on {listed(tried)}." if tried else "no wall layer was found."
    if contents.external:
        return ContentError(
            f"{cause} Its external references (xrefs) are not in the file: {listed(sorted(contents.external))}. "
            "BIND them in CAD, and save it again."
        )
    if not contents.counts:
        return ContentError("no walls were found: its model space is empty. The plan must be in model space.")
    remedies = [f"Check --unit {options.unit}."] if options.unit else []
    if unread := sum(map(contents.unread, roles.sources["wall"]), Counter[str]()):
        remedies.append(f"They hold {tally(unread)}, which cannot be read: export a 2D plan, or EXPLODE them.")
    if hidden := sorted(layer for layer in contents.hidden - roles.named if layer_role(layer) == "wall"):
        remedies.append(f"The layers {listed(hidden)} are off or frozen; --wall-layer reads them all the same.")
    if likely := [layer for layer in likeliest_wall_layers(contents) if layer not in tried]:
        remedies.append(
            f'The likeliest layers are {listed(likely[:5])}: if it is the first, pass --wall-layer "{likely[0]}".'
        )
    return ContentError(
        " ".join([cause, *(remedies or ["Name the layers of a floor plan's walls with --wall-layer."])])
    )


def chosen_plans(plans: Sequence["SheetPlan"], number: int | None, unit: str) -> tuple["SheetPlan", ...]:
    if number is not None and not 1 <= number <= len(plans):
        raise ContentError(f"there is no plan {number}: it has {len(plans)}. `cadwall inspect` lists them.")
    chosen = tuple(plan for plan in plans if number in (None, plan.number))
    for plan in chosen:
        if max(plan.size_m) > MAX_PLAN_EXTENT_M:
            raise ContentError(
                f"read in {unit}, plan {plan.number} is {max(plan.size_m):,.0f} m across, and the limit is "
                f"{MAX_PLAN_EXTENT_M} m. Give the true unit with --unit, or the walls' layers with --wall-layer."
            )
    return chosen
