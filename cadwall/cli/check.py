"""`cadwall check`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import cadwall
from cadwall.building.conditions import parse_height, parse_intensity
from cadwall.cli import options as shared
from cadwall.cli.scheme_options import Outputs, assumption_options, condition_options, picture_options, show

if TYPE_CHECKING:
    from cadwall.formats.dxf.options import ReadOptions


@click.command()
@click.argument("drawing", type=shared.PATH)
@condition_options
@click.option(
    "--layer",
    "layers",
    multiple=True,
    metavar="NAME",
    help="Layer of the shear walls. Repeatable.  [default: S-SHEARWALL]",
)
@click.option(
    "-o",
    "--output",
    type=shared.PATH,
    metavar="FILE",
    help="Write a copy with fills, beams and tables for these walls.",
)
@picture_options
@shared.reading_options
@assumption_options
@shared.stacked(shared.overwrite_option, shared.json_option)
def check(
    *,
    drawing: Path,
    height: str | None,
    intensity: str | None,
    layers: tuple[str, ...],
    output: Path | None,
    preview: Path | None,
    report: Path | None,
    read_options: "ReadOptions",
    assumed: dict[str, Any],
    overwrite: bool,
    as_json: bool,
) -> None:
    """Check a layout, cadwall's or an engineer's, and change nothing.

    On a file that cadwall designed, whatever you leave out is as it was in the design.

    \b
    Examples:
      cadwall check plan.shearwall.dxf
      cadwall check plan.shearwall.dxf --layer S-SHEARWALL-OPTION-2 --report second.html
      cadwall check edited.dxf -o final.dxf
      cadwall check engineer.dxf --layer S-WALL --height 54 --intensity 8
    """
    from cadwall.workflow.check import MissingConditionsError

    height_m = None if height is None else parse_height(height)
    degree = None if intensity is None else parse_intensity(intensity)
    outputs = Outputs(output, preview, report, overwrite)
    outputs.require_writable(drawing)
    reading = cadwall.read(drawing, read_options)
    shared.echo_note("\n".join(reading.summary()))
    try:
        result = cadwall.check(reading, height_m, degree, assumptions=assumed, layers=layers)
    except MissingConditionsError as error:
        raise click.UsageError(str(error)) from error
    outputs.write(result)
    show(result, as_json, every_check=True)
