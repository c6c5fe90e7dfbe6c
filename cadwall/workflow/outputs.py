"""Writing a result. Each file is written whole or not at all, and replaces nothing without `overwrite`.

Where one replaces a file that a person had made or changed, it keeps a copy of that, and returns its path.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from cadwall.files import require_writable, sealed, write_output
from cadwall.messages.errors import OutputError

if TYPE_CHECKING:
    from cadwall.workflow.result import Result

DRAWING_SUFFIXES = (".dxf",)
PREVIEW_SUFFIXES = (".png", ".svg")
REPORT_SUFFIXES = (".html", ".htm")


def write(result: "Result", path: str | Path, *, overlay: bool = False, overwrite: bool = False) -> Path | None:
    """The architect's drawing with the layouts added, or with `overlay`, the layouts alone."""
    from cadwall.formats.dxf.write.document import dxf_bytes

    target = _target(result, path, DRAWING_SUFFIXES, overwrite)
    return write_output(target, dxf_bytes(result.reading, result.plans, overlay), overwrite)


def write_preview(result: "Result", path: str | Path, *, overwrite: bool = False) -> Path | None:
    """A PNG or SVG picture of each plan's best layout."""
    from cadwall.report.figures import picture_bytes, preview_figure

    target = _target(result, path, PREVIEW_SUFFIXES, overwrite)
    picture = picture_bytes(preview_figure(result.plans), target.suffix.lower().lstrip("."))
    return write_output(target, sealed(picture), overwrite)


def write_report(result: "Result", path: str | Path, *, overwrite: bool = False) -> Path | None:
    """One self-contained HTML page."""
    from cadwall.report.page import report_html

    target = _target(result, path, REPORT_SUFFIXES, overwrite)
    page = report_html(result.reading, result.plans, result.notes).encode(errors="replace")
    return write_output(target, sealed(page), overwrite)


def require_output(path: Path, suffixes: tuple[str, ...], overwrite: bool, source: str | Path | None) -> None:
    if path.suffix.lower() not in suffixes:
        raise OutputError("output.wrong_suffix", path=path, suffixes=suffixes)
    require_writable(path, overwrite, [Path(source)] if source else [])


def _target(result: "Result", path: str | Path, suffixes: tuple[str, ...], overwrite: bool) -> Path:
    require_output(Path(path), suffixes, overwrite, result.reading.document.filename)
    return Path(path)
