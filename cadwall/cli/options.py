"""Options that mean the same on every command. This module imports nothing heavy, so that `--help` is instant."""

import functools
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from cadwall.cli.project_file import project_defaults
from cadwall.formats.dxf.options import MM_PER_UNIT, ReadOptions

Command = Callable[..., Any]
PATH = click.Path(path_type=Path, readable=False)  # the library's own errors say more than click's

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document on stdout.")
overwrite_option = click.option("--overwrite", is_flag=True, help="Replace outputs that exist.")
model_option = click.option("--model", type=PATH, metavar="FILE", help="Weights to use instead of the shipped ones.")
seed_option = click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), default=0, metavar="N", help="The same seed gives the same result."
)
device_option = click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda", "mps"], case_sensitive=False),
    default="auto",
    help="Where the model runs. The default, auto, takes CUDA if there is one.",
)


def stacked(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """One decorator for several options, which `--help` lists in this order."""
    return lambda command: functools.reduce(lambda decorated, option: option(decorated), reversed(options), command)


def layer_option(name: str, help: str) -> Callable[[Command], Command]:
    return click.option(f"--{name}-layer", f"{name}_layers", multiple=True, metavar="NAME", help=help)


def reading_options(command: Command) -> Command:
    """Adds the reading options, and passes them to the command as `read_options`, a `ReadOptions`.

    It also applies the project file, so it goes above any other decorator that gathers options.
    """

    @stacked(
        layer_option("wall", "Layer of the architect's walls: a name or a glob. Repeatable."),
        layer_option("door", "Layer of the doors. Repeatable."),
        layer_option("window", "Layer of the windows. Repeatable."),
        click.option(
            "--unit",
            type=click.Choice(list(MM_PER_UNIT), case_sensitive=False),
            help="The drawing's unit, where it is inferred wrongly.",
        ),
        click.option("--plan", type=click.IntRange(min=1), metavar="N", help="Only this plan, as inspect numbers it."),
        click.option(
            "--project",
            type=PATH,
            metavar="FILE",
            envvar="CADWALL_PROJECT",
            help="A TOML file of defaults.  [default: cadwall.toml with the drawing, or in this folder]",
        ),
    )
    @functools.wraps(command)
    def with_read_options(**arguments: Any) -> Any:
        arguments |= project_defaults(click.get_current_context(), arguments.pop("project"))
        names = ("wall_layers", "door_layers", "window_layers", "unit", "plan")
        read_options = ReadOptions(**{name: arguments.pop(name) for name in names})
        return command(read_options=read_options, **arguments)

    return with_read_options


def echo_json(document: object) -> None:
    """ASCII, so that it survives any console's encoding."""
    click.echo(json.dumps(document, indent=2, allow_nan=False))


def echo_note(text: str) -> None:
    click.echo(text, err=True)
