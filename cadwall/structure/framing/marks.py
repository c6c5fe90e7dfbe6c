"""Numbering members as a drawing is read: from the top row down, and from the left."""

import itertools
import string
from collections.abc import Iterator

import numpy as np

from cadwall.geometry.labels import reading_order, totals
from cadwall.geometry.vectors import Floats, Indices


def ids_in_order(letter: str, lines: Floats, whole: Indices, marks_taken: int = 0) -> Iterator[tuple[int, str]]:
    """Each line's place and its id. Those with one label in `whole` share a mark."""
    middles = lines.mean(axis=1)
    _, whole, counts = np.unique(whole, return_inverse=True, return_counts=True)
    centres = np.column_stack([totals(axis, whole) for axis in middles.T]) / counts[:, None]
    number = np.argsort(reading_order(centres))[whole] + marks_taken + 1
    order = reading_order(middles)
    for mark, grouped in itertools.groupby(
        order[np.argsort(number[order], kind="stable")].tolist(), number.__getitem__
    ):
        members = list(grouped)
        for place, suffix in zip(members, _suffixes() if len(members) > 1 else [""], strict=False):
            yield place, f"{letter}{mark}{suffix}"


def _suffixes() -> Iterator[str]:
    for size in itertools.count(1):
        yield from map("".join, itertools.product(string.ascii_lowercase, repeat=size))
