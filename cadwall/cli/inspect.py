"""`cadwall inspect`: what was read, before any design."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from cadwall.cli.options import PATH, echo_json, echo_note, json_option, overwrite_option, reading_options
from cadwall.files import require_writable
from cadwall.formats.dxf.options import ReadOptions

_PLAN_HEAD = "Plan  Size (m)        Turned  Wall (m)  Doors  Windows  Lower left corner"
_PLAN_ROW = (
    "{number:>4}  {size_m[0]:>5.1f} x {size_m[1]:<5.1f}  {angle_deg:>6.1f}°  {wall_length_m:>8.1f}  {doors:>5}  "
    "{windows:>7}  {bounds[0]:.0f}, {bounds[1]:.0f}"
)


@click.command()
@click.argument("drawing", type=PATH)
@reading_options
@click.option("--preview", type=PATH, metavar="FILE.png", help="Draw what was understood over the drawing.")
@overwrite_option
@json_option
def inspect(drawing: Path, read_options: ReadOptions, preview: Path | None, overwrite: bool, as_json: bool) -> None:
    """Show what cadwall reads in a drawing.

    The unit and why, each layer's role, the plans on the sheet, and all that was skipped or assumed.

    \b
    Examples:
      cadwall inspect plan.dxf --preview plan.png
      cadwall inspect plan.dxf --wall-layer "A-WALL*" --unit mm --json
    """
    from cadwall.formats.dxf.read.with_designs import read

    if preview:
        require_writable(preview, overwrite, inputs=[drawing])
    reading = read(drawing, read_options)
    if preview:
        from cadwall.report.reading_picture import save_reading_picture

        save_reading_picture(reading, preview)
        echo_note(f"Wrote {preview}")
    if as_json:
        echo_json(reading.to_json())
    else:
        click.echo("\n".join(_lines(reading.to_json())))


def _lines(found: dict[str, Any]) -> Iterator[str]:
    yield f"Unit: {found['unit']} ({found['unit_reason']})\n"
    yield "Role    Layer"
    yield from (f"{role:<8}{name}" for role, names in found["layers"].items() for name in names)
    yield f"\n{_PLAN_HEAD}"
    yield from (_PLAN_ROW.format(**plan) for plan in found["plans"])
    if found["notes"]:
        yield ""
        yield from (f"Note: {note}" for note in found["notes"])
