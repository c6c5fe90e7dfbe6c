"""A model's layouts over the engineers', side by side on one picture."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import shapely
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from shapely.plotting import patch_from_polygon

from cadwall.geometry.footprint import footprint

if TYPE_CHECKING:
    from cadwall.train.evaluation import Score

MOST_PLANS = 48
COLUMNS = 4
COLOURS = {"architect's wall": "#cfcfcf", "engineer only": "#0072b2", "model only": "#e69f00", "both": "#111111"}


def contact_sheet(scores: Sequence["Score"]) -> Figure:
    """From worst to best. Of a long list, it shows plans spread evenly over that order."""
    shown = sorted(scores, key=lambda score: score.iou)[:: math.ceil(len(scores) / MOST_PLANS)]
    columns, rows = min(COLUMNS, len(shown)), math.ceil(len(shown) / COLUMNS)
    figure = Figure(figsize=(4.5 * columns, 2.8 * rows + 0.5), layout="constrained")
    for place, score in enumerate(shown, 1):
        axes = figure.add_subplot(rows, columns, place, aspect="equal")
        ours, theirs = footprint(score.layout.walls), footprint(score.example.layout.walls)
        areas = (footprint(score.example.plan.walls), theirs, ours, ours & theirs)
        for area, colour in zip(areas, COLOURS.values(), strict=True):
            if parts := [part for part in shapely.get_parts(area) if part.area]:
                axes.add_patch(patch_from_polygon(shapely.MultiPolygon(parts), facecolor=colour, linewidth=0))
        axes.autoscale_view()
        axes.set_axis_off()
        axes.set_title(f"{score.example.name[-40:]}: {score.iou:.3f}", fontsize=9, parse_math=False)
    handles = [Patch(color=colour, label=label) for label, colour in COLOURS.items()]
    figure.legend(handles=handles, loc="outside lower center", ncols=2 * min(columns, 2), frameon=False)
    return figure
