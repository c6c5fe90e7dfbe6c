"""The output DXF: the architect's drawing, whole, with the layouts added."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager

import ezdxf
from ezdxf.document import Drawing
from ezdxf.lldxf.const import DXF12, DXF2000
from ezdxf.lldxf.validator import is_binary_dxf_file
from ezdxf.zoom import window

from cadwall.formats.dxf import stored
from cadwall.formats.dxf.stamp import same_plan, stamps, untouched
from cadwall.formats.dxf.write.layers import add_layers
from cadwall.formats.dxf.write.members import draw_plan
from cadwall.formats.dxf.write.note_and_table import draw_notes
from cadwall.formats.dxf.write.pen import add_resources
from cadwall.workflow.result import Result


def dxf_bytes(result: Result, overlay: bool = False) -> bytes:
    """In the source's version and encoding. An overlay has our layers alone. The source is left as it was."""
    source = result.reading.document
    with _restored(source):
        _erase_earlier_design(source, result)
        source.dxfversion = output_version(source)
        document = _blank_like(source, result) if overlay else source
        add_resources(document)
        add_layers(document, max(len(plan.options) for plan in result.plans))
        draw_notes(document, result.plans, source)
        for plan in result.plans:
            draw_plan(document, plan, result.reading.options, overlay)
        name = source.filename
        return _encoded(document, binary=bool(name and os.path.isfile(name) and is_binary_dxf_file(name)))


def output_version(document: Drawing) -> str:
    """The drawing's own, unless it holds entities newer than its header admits: ezdxf would drop those."""
    versions = {entity.MIN_DXF_VERSION_FOR_EXPORT for block in document.blocks for entity in block}
    return max({document.dxfversion, *(version if version <= DXF12 else max(version, DXF2000) for version in versions)})


@contextmanager
def _restored(document: Drawing) -> Iterator[None]:
    """Undoes our drawing afterwards, which costs far less than a copy of the document."""
    space, version = document.modelspace(), document.dxfversion
    entities = list(space)
    tables = [(table, set(table)) for table in (document.layers, document.styles, document.appids)]
    states = [(layer, layer.dxf.color, layer.dxf.flags) for layer in document.layers]
    try:
        yield
    finally:
        for entity in set(space).difference(entities):
            document.entitydb.delete_entity(entity)
        space.entity_space.clear()
        space.entity_space.extend(entities)
        for entity in entities:
            if entity.dxf.owner is None:
                entity.set_owner(space.layout_key)
        for table, entries in tables:
            for entry in set(table) - entries:
                table.remove(entry.dxf.name)
        for layer, colour, flags in states:
            layer.dxf.color, layer.dxf.flags = colour, flags
        document.dxfversion = version


def _erase_earlier_design(document: Drawing, result: Result) -> None:
    """Takes out what we drew and nobody has edited. With a plan chosen, the other plans keep their designs."""
    stamped = stamps(document)
    ours = untouched(stamped) + [(entity, mark) for entity, mark in stamped if mark.role.startswith(stored.ROLE)]
    erased = {
        entity
        for entity, mark in ours
        if result.reading.options.plan is None or any(same_plan(mark.bounds, plan.bounds) for plan in result.plans)
    }
    space = document.modelspace()
    kept = [entity for entity in space if entity not in erased]
    space.entity_space.clear()
    space.entity_space.extend(kept)
    for entity in erased:
        entity.set_owner(None)


def _blank_like(source: Drawing, result: Result) -> Drawing:
    # CAD scales an xref by the two headers' units, so ours repeats the source's even where that is wrong.
    document = ezdxf.new(source.dxfversion, units=source.header.get("$INSUNITS", 0))
    document.encoding = source.encoding
    x0, y0, x1, y1 = zip(*(plan.bounds for plan in result.plans), strict=True)
    window(document.modelspace(), (min(x0), min(y0)), (max(x1), max(y1)))
    return document


def _encoded(document: Drawing, binary: bool) -> bytes:
    data = io.BytesIO()
    if binary:
        document.write(data, fmt="bin")
        return data.getvalue()
    with io.TextIOWrapper(data, encoding=document.output_encoding, errors="dxfreplace") as text:
        document.write(text)
        text.flush()
        return data.getvalue()
