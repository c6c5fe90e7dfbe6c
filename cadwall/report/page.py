"""The HTML report: one file that needs no network."""

import base64

import jinja2
from matplotlib.figure import Figure

from cadwall import __version__
from cadwall.building.scheme import NOT_CHECKED, NOTICE
from cadwall.formats import summary as wording
from cadwall.formats.dxf.write.layers import option_layer
from cadwall.formats.schedule import schedule
from cadwall.report import figures
from cadwall.workflow.result import Result


def report_html(result: Result) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("cadwall", "report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["data_url"] = _data_url
    return environment.get_template("page.html").render(
        result=result,
        version=__version__,
        notice=NOTICE,
        not_checked=NOT_CHECKED,
        figures=figures,
        wording=wording,
        schedule=schedule,
        option_layer=option_layer,
    )


def _data_url(figure: Figure) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(figures.picture_bytes(figure, "svg")).decode()
