"""`cadwall inspect`: what was read, before any design."""

from pathlib import Path

import click

from cadwall.cli.options import PATH, echo_json, echo_written, json_option, overwrite_option, reading_options
from cadwall.files import require_writable, sealed, write_output
from cadwall.formats.dxf.options import ReadOptions
from cadwall.messages.message import Message


@click.command(help=Message("help.inspect_command"))
@click.argument("drawing", type=PATH)
@reading_options
@click.option("--preview", type=PATH, metavar="FILE.png", help=Message("help.inspect_preview"))
@overwrite_option
@json_option
def inspect(drawing: Path, read_options: ReadOptions, preview: Path | None, overwrite: bool, as_json: bool) -> None:
    from cadwall.formats.dxf.read.with_designs import read
    from cadwall.formats.json_documents import reading_json
    from cadwall.report.terminal import inspection_lines

    if preview:
        require_writable(preview, overwrite, inputs=[drawing])
    reading = read(drawing, read_options)
    if preview:
        from cadwall.report.reading_picture import reading_picture

        echo_written(preview, write_output(preview, sealed(reading_picture(reading)), overwrite))
    if as_json:
        echo_json(reading_json(reading))
    else:
        click.echo("\n".join(inspection_lines(reading)))
