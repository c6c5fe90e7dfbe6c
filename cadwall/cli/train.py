"""`cadwall train`."""

from pathlib import Path

import click

from cadwall.cli import options as shared
from cadwall.cli.data_options import data_options
from cadwall.formats.dxf.options import ReadOptions
from cadwall.messages.message import Message
from cadwall.model.shipped import SHIPPED_WEIGHTS


@click.command(help=Message("help.train_command"))
@click.argument("data", nargs=-1, type=shared.PATH)
@click.option("-o", "--output", type=shared.PATH, metavar="RUN", help=Message("help.train_output"))
@click.option(
    "--recipe",
    metavar="NAME_OR_FILE",
    help=Message("help.recipe"),
)
@click.option(
    "--init",
    type=shared.PATH,
    is_flag=False,
    flag_value=SHIPPED_WEIGHTS,
    metavar="[FILE]",
    help=Message("help.init"),
)
@click.option("--prepare-only", is_flag=True, help=Message("help.prepare_only"))
@data_options
@shared.stacked(shared.device_option, shared.json_option)
def train(
    *,
    data: tuple[Path, ...],
    output: Path | None,
    recipe: str | None,
    init: Path | None,
    prepare_only: bool,
    layers: tuple[str, ...],
    conditions: Path | None,
    read_options: ReadOptions,
    device: str,
    as_json: bool,
) -> None:
    if not data:
        raise click.UsageError(Message("usage.no_data", needed=Message("training.data_needed")))
    if output is None:
        raise click.UsageError(Message("usage.no_run"))
    from cadwall.train import run
    from cadwall.train.recipe import read_recipe

    chosen = read_recipe(recipe or ("finetune" if init else "default"))
    if len(data) == 1 and data[0].suffix == ".safetensors" and not prepare_only:
        summary = run.train(data[0], output, chosen, device, init)
    else:
        from cadwall.train.data_folders import DataFolders

        folders = DataFolders(data, layers, read_options, conditions)
        if prepare_only:
            cache = run.prepare(folders, output, chosen, init)
            shared.echo_json({"cache": str(cache)}) if as_json else click.echo(Message("terminal.wrote", path=cache))
            return
        summary = run.train(folders, output, chosen, device, init)
    if summary is None:
        return
    if as_json:
        shared.echo_json({**vars(summary), "model": str(summary.model)})
        return
    click.echo(Message("run.trained", epochs=summary.epochs, plans_per_second=summary.plans_per_second))
    if summary.before:
        before, after = summary.before["validation_iou"], summary.best["validation_iou"]
        click.echo(Message("run.validation", before=before, after=after, epoch=summary.best["epoch"]))
    click.echo(Message("terminal.wrote", path=summary.model))
