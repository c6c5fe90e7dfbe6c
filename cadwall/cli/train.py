"""`cadwall train`."""

from pathlib import Path

import click

from cadwall.cli import options as shared
from cadwall.cli.data_options import data_options
from cadwall.formats.dxf.options import ReadOptions
from cadwall.model.shipped import SHIPPED_WEIGHTS
from cadwall.train import DATA_NEEDED


@click.command()
@click.argument("data", nargs=-1, type=shared.PATH)
@click.option("-o", "--output", type=shared.PATH, metavar="RUN", help="The run's folder: new, or one to resume.")
@click.option(
    "--recipe",
    metavar="NAME_OR_FILE",
    help="default, quick, finetune (the default with --init), paper, or a TOML file.",
)
@click.option(
    "--init",
    type=shared.PATH,
    is_flag=False,
    flag_value=SHIPPED_WEIGHTS,
    metavar="[FILE]",
    help="Fine-tune the shipped model, or the one in FILE.",
)
@click.option("--prepare-only", is_flag=True, help="Write RUN/cache.safetensors, to give as DATA on a GPU server.")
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
    """Train a model on engineers' layouts. The same command again resumes a run that was stopped.

    DATA is the StructGAN folder, folders of your own drawings, or both; or one prepared cache.

    \b
    Examples:
      cadwall train StructGAN_v1/0_datasets -o runs/first --recipe quick
      cadwall train archive/ -o runs/ours --layer S-WALL --init
      cadwall design plan.dxf --height 30 --intensity 7 --model runs/ours/model.safetensors
    """
    if not data:
        raise click.UsageError(f"Give the data: cadwall train DATA -o RUN\n\n{DATA_NEEDED}")
    if output is None:
        raise click.UsageError("Name a folder for the run: -o RUN")
    from cadwall.train import run
    from cadwall.train.recipe import read_recipe

    chosen = read_recipe(recipe or ("finetune" if init else "default"))
    if len(data) == 1 and data[0].suffix == ".safetensors" and not prepare_only:
        outcome = run.train(data[0], output, chosen, device, init)
    else:
        from cadwall.train.data_folders import Sources

        sources = Sources(data, layers, read_options, conditions)
        if prepare_only:
            cache = run.prepare(sources, output, chosen, init)
            shared.echo_json({"cache": str(cache)}) if as_json else click.echo(f"Wrote {cache}")
            return
        outcome = run.train(sources, output, chosen, device, init)
    if outcome is None:
        return
    if as_json:
        shared.echo_json({**vars(outcome), "model": str(outcome.model)})
        return
    click.echo(f"Trained for {outcome.epochs} epochs, at {outcome.plans_per_second:.1f} plans a second.")
    if outcome.before:
        before, after = outcome.before["validation_iou"], outcome.best["validation_iou"]
        click.echo(f"Validation IoU: {before:.3f} before, {after:.3f} after (epoch {outcome.best['epoch']:.0f}).")
    click.echo(f"Wrote {outcome.model}")
