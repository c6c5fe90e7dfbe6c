"""What `train` and `evaluate` share: the options that say how to read engineers' designs."""

import click

from cadwall.cli import options as shared

data_options = shared.stacked(
    click.option(
        "--layer",
        "layers",
        multiple=True,
        metavar="NAME",
        help="Layer of the engineer's shear walls. Repeatable.  [default: S-SHEARWALL]",
    ),
    click.option(
        "--conditions",
        type=shared.PATH,
        metavar="FILE",
        help="Each drawing's conditions.  [default: DATA/conditions.csv]",
    ),
    shared.reading_options,
)
