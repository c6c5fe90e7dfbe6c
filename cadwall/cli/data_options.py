"""What `train` and `evaluate` share: the options that say how to read engineers' designs."""

import click

from cadwall.cli import options as shared
from cadwall.messages.message import Message

data_options = shared.stacked(
    click.option(
        "--layer",
        "layers",
        multiple=True,
        metavar="NAME",
        help=Message("help.data_layer"),
    ),
    click.option(
        "--conditions",
        type=shared.PATH,
        metavar="FILE",
        help=Message("help.data_conditions"),
    ),
    shared.reading_options,
)
