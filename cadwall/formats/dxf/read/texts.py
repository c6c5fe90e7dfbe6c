"""The words of single texts, and roughly where they stand, in the coordinates of the block that holds them."""

import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np
from ezdxf.lldxf.encoding import decode_dxf_unicode
from ezdxf.math import Vec3

from cadwall.formats.dxf.read.limits import MAX_COORDINATE
from cadwall.recognise.linework import Texts

_LONGEST_LABEL = 200  # characters, with formatting: a longer text is a note, and names nothing
_LETTER_WIDTH, _IDEOGRAPH_WIDTH = 0.7, 1.0  # of the text's height
_LEFT, _RIGHT = 0, 2  # of a TEXT's `halign`, and of an MTEXT's attachment point within its row


def texts_of(entities: Iterable[Any]) -> Texts:
    words, baselines = [], []
    for entity in entities:
        if entity.dxftype() in ("TEXT", "ATTRIB", "MTEXT"):
            with suppress(ArithmeticError, AttributeError, TypeError, ValueError):  # A damaged text names nothing.
                if label := _label(entity):
                    words.append(label[0])
                    baselines.append(label[1])
    return Texts(tuple(words), np.reshape(baselines, (-1, 2, 2)))


def _label(entity: Any) -> tuple[str, list[tuple[float, float]]] | None:
    dxf, is_paragraph = entity.dxf, entity.dxftype() == "MTEXT"
    if len(entity.text if is_paragraph else dxf.text) > _LONGEST_LABEL:
        return None
    words = unicodedata.normalize("NFKC", decode_dxf_unicode(entity.plain_text())).strip()
    if is_paragraph:
        anchor, along, height = dxf.insert, entity.get_text_direction().normalize(), dxf.char_height
        side = (dxf.attachment_point - 1) % 3
    else:
        ocs, height, side = entity.ocs(), dxf.height * dxf.width, dxf.halign
        anchor, along = ocs.to_wcs(entity.get_placement()[1]), ocs.to_wcs(Vec3.from_deg_angle(dxf.rotation))
    width = height * sum(_LETTER_WIDTH if letter.isascii() else _IDEOGRAPH_WIDTH for letter in words.partition("\n")[0])
    middle = anchor + along * {_LEFT: width / 2, _RIGHT: -width / 2}.get(side, 0.0)
    if not words or not abs(middle.x) + abs(middle.y) <= MAX_COORDINATE:
        return None
    return words, [(middle.x, middle.y), (middle.x + along.x, middle.y + along.y)]
