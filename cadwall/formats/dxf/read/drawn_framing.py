"""The beams, slab edges and voids that a drawing shows: ours, as they may have been edited, or an engineer's own.

Each beam that we draw has its mark and its section in its stamp. A label counts only once a person has written it.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress, repeat
from typing import Any, NamedTuple

import numpy as np
import shapely

from cadwall.building.layout import DrawnBeam, DrawnFraming
from cadwall.formats.dxf import layer_names
from cadwall.formats.dxf.options import FramingLayers
from cadwall.formats.dxf.read.engineers_marks import drawn_on, nearest_plan, regions_on_layers
from cadwall.formats.dxf.read.layer_roles import matches
from cadwall.formats.dxf.read.reading import Reading
from cadwall.formats.dxf.read.refusals import faults_of
from cadwall.formats.dxf.read.shapes import shapes_of
from cadwall.formats.dxf.read.with_designs import ReadingWithDesigns
from cadwall.geometry.frame import Ring
from cadwall.geometry.labels import connected
from cadwall.geometry.search import neighbours
from cadwall.geometry.segments import as_pairs
from cadwall.geometry.tolerances import TOUCH_MM
from cadwall.geometry.vectors import Floats, Indices, as_shapes, lengths
from cadwall.messages.errors import DrawingError
from cadwall.recognise.beams import Label, beams_in, find_labels, section_in, with_sections
from cadwall.recognise.linework import Linework, Texts
from cadwall.recognise.vocabulary import mentions_beams

_EXACT_DECIMALS = 4  # our lines are not snapped: a diagonal beam's ends lie between the points of the grid
_SAME_SPAN_MM = 1.0  # pieces of one mark touch, unless one is a copy


@dataclass(frozen=True)
class ShownFraming:
    """Of one plan."""

    whole: DrawnFraming  # all that is shown
    persons: DrawnFraming  # what a person drew, moved or labelled
    on_our_layers: DrawnFraming  # the lines of those that stay in the drawing when ours are drawn afresh

    @property
    def has_our_beams(self) -> bool:
        return len(self.whole.beams) > len(self.persons.beams)

    @property
    def for_other_walls(self) -> DrawnFraming:
        """Our beams were chosen for our best layout, and say nothing of another."""
        return replace(self.whole, beams=self.persons.beams, has_all_beams=False)


class _Beams(NamedTuple):
    every: tuple[DrawnBeam, ...]
    touched: tuple[DrawnBeam, ...]  # a person drew, moved or labelled them
    moved: tuple[DrawnBeam, ...]  # a person drew or moved them


def shown_framing(reading: ReadingWithDesigns, layers: FramingLayers = FramingLayers()) -> dict[int, ShownFraming]:  # noqa: B008
    """For each plan's number."""
    ours = reading.ours
    with faults_of(reading.name):
        beams = _beams(reading, layers.beams or (layer_names.BEAM,))
    slab_layers, void_layers = layers.slabs or (layer_names.SLAB,), layers.voids or (layer_names.VOID,)
    edges, persons_edges = (_own_regions(reading, slab_layers, skip) for skip in ((), ours))
    voids, persons_voids = (_own_regions(reading, void_layers, skip) for skip in ((), ours))
    if layers.beams and not any(own.every for own in beams.values()):
        raise DrawingError("empty_layer.beam", path=reading.name, layers=layers.beams)
    if layers.slabs and not any(edges.values()):
        raise DrawingError("empty_layer.slab", path=reading.name, layers=layers.slabs)
    if layers.voids and not any(voids.values()):
        raise DrawingError("empty_layer.void", path=reading.name, layers=layers.voids)

    shown = {}
    for number, own in beams.items():
        # Our slab edge comes with every void. An engineer's may not.
        has_all_voids = bool(layers.voids or (edges[number] and not layers.slabs))
        shown[number] = ShownFraming(
            DrawnFraming(
                own.every, edges[number], voids[number], has_all_beams=bool(own.every), has_all_voids=has_all_voids
            ),
            # One edge that a person changed makes the whole outline theirs.
            DrawnFraming(own.touched, edges[number] if persons_edges[number] else (), persons_voids[number]),
            DrawnFraming(
                () if layers.beams else own.moved,
                () if layers.slabs else persons_edges[number],
                () if layers.voids else persons_voids[number],
            ),
        )
    return shown


def _own_regions(
    reading: ReadingWithDesigns, layers: Sequence[str], skip: Collection[Any]
) -> dict[int, tuple[Ring, ...]]:
    """Each for the one plan that it lies on, though it may reach a neighbour across a joint."""
    sheet, regions = reading.whole_sheet, {}
    for plan in sheet.plans:
        others = {entity for entity, number in reading.drawn_for.items() if number != plan.number}
        rings, frame = regions_on_layers(sheet, plan, layers, others.union(skip).__contains__), plan.architecture.frame
        middles = np.array(
            [shapely.Polygon(map(frame.to_drawing, ring)).point_on_surface() for ring in rings], dtype=object
        )
        regions[plan.number] = tuple(compress(rings, nearest_plan(sheet, middles) == plan.number))
    return regions


def _beams(reading: ReadingWithDesigns, layers: Sequence[str]) -> dict[int, _Beams]:
    sheet = reading.whole_sheet
    notes = {
        own: stamp.payload
        for own, stamp in reading.stamped
        if own.dxftype() == "LINE" and matches(own.dxf.layer, layers)
    }
    stamped, others = shapes_of(notes)[0].segments, drawn_on(sheet, layers, notes.__contains__).segments
    nearest = zip(notes, nearest_plan(sheet, as_shapes(stamped)), strict=True)
    plan_of_stamped = np.array([reading.drawn_for.get(entity, number) for entity, number in nearest])
    plan_of_others = nearest_plan(sheet, as_shapes(others))
    # Release 0.1.0 gave a beam's section in its label alone.
    repeats = {entity for entity, stamp in reading.stamped if stamp.payload and entity in reading.ours}
    every_text, persons_text = (_label_texts(sheet, layers, skip) for skip in (repeats, reading.ours))

    found = {}
    for plan in sheet.plans:
        frame = plan.architecture.frame
        lines = Linework(stamped).in_frame(frame).segments.round(_EXACT_DECIMALS)
        is_own = (plan_of_stamped == plan.number) & (lengths(lines) > TOUCH_MM)
        entities, lines = list(compress(notes, is_own)), lines[is_own]
        ours = [
            DrawnBeam(*line, *section_in(notes[entity]) or ())
            for entity, line in zip(entities, as_pairs(lines), strict=True)
        ]
        beams = ours + beams_in(Linework(others[plan_of_others == plan.number]).in_frame(frame).segments)
        is_moved = [entity not in reading.ours for entity in entities] + [True] * (len(beams) - len(ours))

        spans = _spans(lines, [notes[entity] for entity in entities])
        labels = _by_beam(find_labels(beams, every_text.in_frame(frame)), spans)
        relabelled = _by_beam(find_labels(beams, persons_text.in_frame(frame)), spans)
        is_touched = [moved or index in relabelled for index, moved in enumerate(is_moved)]
        parts = [with_sections(beam, labels[index]) for index, beam in enumerate(beams)]
        found[plan.number] = _Beams(
            *(tuple(chain(*compress(parts, flags))) for flags in (repeat(True), is_touched, is_moved))
        )
    return found


def _label_texts(reading: Reading, layers: Sequence[str], skip: Collection[Any]) -> Texts:
    """Those on the beams' layers and on others named for beams. Our labels go with our beams alone."""
    contents = reading.every_layer.without(skip.__contains__)

    def holds_labels(layer: str) -> bool:
        if matches(layer_names.BEAM, layers):
            return matches(layer, [*layers, layer_names.BEAM_LABEL])
        is_ours = matches(layer, layer_names.ALL)
        return not is_ours and (matches(layer, [f"{name}*" for name in layers]) or mentions_beams(layer))

    sources = [source for source in contents.sources if holds_labels(source.layer)]
    return contents.texts(sources, shown={source.layer for source in sources})


def _spans(lines: Floats, notes: Sequence[str]) -> Indices:
    """A label for each of our lines, shared by those of one mark that still touch."""
    a, b = neighbours(as_shapes(lines), as_shapes(lines), _SAME_SPAN_MM)
    marks = np.array([note.partition(" ")[0] for note in notes], dtype=str)
    same = (marks[a] == marks[b]) & (marks[a] != "")
    return connected(len(lines), a[same], b[same])


def _by_beam(labels: Sequence[Label], spans: Indices) -> dict[int, list[Label]]:
    """A label on one piece of a span of ours is for the whole span."""
    found = defaultdict(list)
    for label in labels:
        for beam in np.flatnonzero(spans == spans[label.beam]).tolist() if label.beam < len(spans) else [label.beam]:
            found[beam].append(label)
    return found
