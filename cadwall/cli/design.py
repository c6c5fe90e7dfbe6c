"""`cadwall design`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

import cadwall
from cadwall.building.assumptions import Assumptions
from cadwall.building.conditions import Conditions
from cadwall.cli import options as shared
from cadwall.cli.options import PATH
from cadwall.cli.scheme_options import Outputs, assumption_options, condition_options, picture_options, read_aloud, show
from cadwall.formats.conditions_table import conditions_for
from cadwall.formats.dxf.designed_files import OUTPUT_SUFFIX, output_name
from cadwall.messages.errors import OutputError
from cadwall.messages.message import Message
from cadwall.workflow.settings import MAX_OPTIONS, Settings

if TYPE_CHECKING:
    from cadwall.formats.dxf.options import ReadOptions


@click.command(help=Message("help.design_command"))
@click.argument("drawing", type=PATH)
@condition_options
@click.option("--conditions", type=PATH, metavar="FILE", help=Message("help.design_conditions"))
@click.option("-o", "--output", type=PATH, metavar="PATH", help=Message("help.design_output"))
@click.option("--options", type=click.IntRange(1, MAX_OPTIONS), default=1, metavar="N", help=Message("help.options"))
@shared.layer_option("keep", Message("help.keep_layer"))
@click.option("--overlay", is_flag=True, help=Message("help.overlay"))
@picture_options
@shared.reading_options
@assumption_options
@click.option("--no-check", is_flag=True, help=Message("help.no_check"))
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help=Message("help.jobs"))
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
    given = _conditions(height, intensity, conditions)
    settings = Settings(read_options, Assumptions(**assumed), options, keep_layers, not no_check, seed, model, device)
    if drawing.is_dir():
        from cadwall.cli.design_folder import design_folder

        if preview or report:
            raise click.UsageError(Message("usage.pictures_of_folder"))
        design_folder(drawing, output or drawing, given, settings, jobs, overlay, overwrite, as_json)
        return

    if isinstance(given, Path):
        given = conditions_for(drawing, given)
    outputs = Outputs(_target(drawing, output), preview, report, overwrite, overlay)
    outputs.require_writable(drawing)
    reading = read_aloud(drawing, read_options)
    result = cadwall.design(reading, given.height_m, given.intensity, settings)
    outputs.write(result)
    show(result, as_json, every_check=False)


def _conditions(height: str | None, intensity: str | None, table: Path | None) -> Conditions | Path:
    source = click.get_current_context().get_parameter_source
    if table and ParameterSource.COMMANDLINE in (source("height"), source("intensity")):
        raise click.UsageError(Message("usage.conditions_twice"))
    if table:
        return table
    if height is None or intensity is None:
        raise click.UsageError(Message("usage.no_conditions"))
    return Conditions.parse(height, intensity)


def _target(drawing: Path, output: Path | None) -> Path:
    if output is None and drawing.name.lower().endswith(OUTPUT_SUFFIX):
        raise OutputError("output.is_designed", path=drawing)
    if output is None or output.is_dir():
        return (output or drawing.parent) / output_name(drawing)
    return output
