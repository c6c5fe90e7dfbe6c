"""The HTML report: one file that needs no network."""

import base64
import math
from collections.abc import Sequence

import jinja2
from matplotlib.figure import Figure

from cadwall.building.architecture import total_length_m
from cadwall.building.plan_result import PlanResult
from cadwall.formats import summary
from cadwall.formats.dxf.layer_names import option_layer
from cadwall.formats.dxf.read.reading import Reading
from cadwall.formats.schedule import schedule
from cadwall.messages.message import Message
from cadwall.report import figures
from cadwall.version import __version__


def report_html(reading: Reading, plans: Sequence[PlanResult], notes: Sequence[Message]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("cadwall", "report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"data_url": _data_url, "degrees": math.degrees, "length_m": total_length_m}
    return environment.get_template("page.html").render(
        reading=reading,
        plans=plans,
        notes=[*reading.notes, *notes],
        version=__version__,
        say=Message,
        figures=figures,
        summary=summary,
        schedule=schedule,
        option_layer=option_layer,
    )


def _data_url(figure: Figure) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(figures.picture_bytes(figure, "svg")).decode()
