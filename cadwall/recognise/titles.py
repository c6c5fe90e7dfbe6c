"""The titles on a sheet, which say whether a view is a floor plan."""

from collections.abc import Sequence

import numpy as np

from cadwall.geometry.vectors import Floats, cross, directions, dot
from cadwall.recognise.linework import Texts
from cadwall.recognise.vocabulary import titled_view

_FARTHEST_MM = 12_000.0  # from a view, past its rows of dimensions
_ABOVE_WEIGHT = 3.0  # a title mostly stands under its view, so one above has to be this much nearer


def other_views_titles(views: Sequence[Floats], texts: Texts) -> list[str | None]:
    """For the lines of each view: its title, if that says that it is no floor plan."""
    titles = [(words, line) for words, line in zip(texts.words, texts.baselines, strict=True) if titled_view(words)]
    if not titles or not views:
        return [None] * len(views)
    baselines = np.array([line for _, line in titles])
    distance = np.array([_distances(view.reshape(-1, 2), baselines) for view in views])
    distance[distance > distance.min(axis=0)] = np.inf  # A title names one view only.
    nearest = [titles[row.argmin()][0] if np.isfinite(row.min()) else None for row in distance]
    return [words if words and titled_view(words) == "other" else None for words in nearest]


def _distances(points: Floats, baselines: Floats) -> Floats:
    """From a view to each title that stands under or over it. A text among its walls is a note, and no title."""
    along, offsets = directions(baselines)[:, None], points - baselines[:, :1]
    station, height = dot(offsets, along), cross(along, offsets)
    under, over = height.min(axis=1), -height.max(axis=1)
    gap = np.maximum(under, over)
    in_line = (station.min(axis=1) < 0) & (station.max(axis=1) > 0)
    return np.where(in_line & (gap > 0) & (gap < _FARTHEST_MM), np.maximum(under, _ABOVE_WEIGHT * over), np.inf)
