"""`cadwall design`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

import cadwall
from cadwall.building.assumptions import Assumptions
from cadwall.building.conditions import Conditions
from cadwall.cli import options as shared
from cadwall.cli.options import PATH, echo_note
from cadwall.cli.scheme_options import Outputs, assumption_options, condition_options, picture_options, show
from cadwall.files import OUTPUT_SUFFIX, output_name
from cadwall.formats.conditions_table import conditions_for
from cadwall.messages.errors import OutputError
from cadwall.workflow.settings import MAX_OPTIONS, Settings

if TYPE_CHECKING:
    from cadwall.formats.dxf.options import ReadOptions


@click.command()
@click.argument("drawing", type=PATH)
@condition_options
@click.option("--conditions", type=PATH, metavar="FILE", help="A CSV with the columns file, height and intensity.")
@click.option("-o", "--output", type=PATH, metavar="PATH", help="A file or a folder.  [default: beside the input]")
@click.option("--options", type=click.IntRange(1, MAX_OPTIONS), default=1, metavar="N", help="Give N layouts, ranked.")
@shared.layer_option("keep", "Pin the walls on this layer, as on S-SHEARWALL-KEEP. Repeatable.")
@click.option("--overlay", is_flag=True, help="Write only cadwall's layers, to attach as an xref.")
@picture_options
@shared.reading_options
@assumption_options
@click.option("--no-check", is_flag=True, help="Give the model's layout with no check, sizing or repair.")
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Files designed at once.  [default: the cores]")
@shared.stacked(shared.seed_option, shared.device_option, shared.model_option)
@shared.stacked(shared.overwrite_option, shared.json_option)
def design(
    *,
    drawing: Path,
    height: str | None,
    intensity: str | None,
    conditions: Path | None,
    output: Path | None,
    options: int,
    keep_layers: tuple[str, ...],
    overlay: bool,
    preview: Path | None,
    report: Path | None,
    read_options: "ReadOptions",
    assumed: dict[str, Any],
    no_check: bool,
    jobs: int | None,
    seed: int,
    device: str,
    model: Path | None,
    overwrite: bool,
    as_json: bool,
) -> None:
    """Lay out shear walls on a DXF, or on a folder of them.

    The output is the architect's drawing with the walls on layer S-SHEARWALL. To steer a design, draw walls on
    S-SHEARWALL-KEEP and regions on S-SHEARWALL-AVOID, or edit the outlines, and design the file again.

    \b
    Examples:
      cadwall design plan.dxf --height 30 --intensity 7
      cadwall design tower.dxf --height 80 --intensity 0.2g --options 3 --report tower.html
      cadwall design tower.shearwall.dxf --height 80 --intensity 8 -o second.dxf
      cadwall design plans -o out --conditions conditions.csv
    """
    given = _conditions(height, intensity, conditions)
    settings = Settings(read_options, Assumptions(**assumed), options, keep_layers, not no_check, seed, model, device)
    if drawing.is_dir():
        from cadwall.cli.design_folder import design_folder

        if preview or report:
            raise click.UsageError("--preview and --report are for one drawing. Pass them to check, on an output.")
        design_folder(drawing, output or drawing, given, settings, jobs, overlay, overwrite, as_json)
        return

    if isinstance(given, Path):
        given = conditions_for(drawing, given)
    outputs = Outputs(_target(drawing, output), preview, report, overwrite, overlay)
    outputs.require_writable(drawing)
    reading = cadwall.read(drawing, read_options)
    echo_note("\n".join(reading.summary()))
    result = cadwall.design(reading, given.height_m, given.intensity, settings)
    outputs.write(result)
    show(result, as_json, every_check=False)


def _conditions(height: str | None, intensity: str | None, table: Path | None) -> Conditions | Path:
    source = click.get_current_context().get_parameter_source
    if table and ParameterSource.COMMANDLINE in (source("height"), source("intensity")):
        raise click.UsageError("Give either --conditions, or --height and --intensity.")
    if table:
        return table
    if height is None or intensity is None:
        raise click.UsageError(
            "Give the building's --height in metres and its --intensity, as in --height 30 --intensity 7."
        )
    return Conditions.parse(height, intensity)


def _target(drawing: Path, output: Path | None) -> Path:
    if output is None and drawing.name.lower().endswith(OUTPUT_SUFFIX):
        raise OutputError(f"{drawing}: is a designed file, and is never changed. Name the new design with -o.")
    if output is None or output.is_dir():
        return (output or drawing.parent) / output_name(drawing)
    return output
