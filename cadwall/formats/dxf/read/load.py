"""Opening a drawing file: any DXF version, text or binary, mended if need be, or a DWG."""

from importlib import import_module
from pathlib import Path

import ezdxf
from ezdxf.document import Drawing
from ezdxf.filemanagement import readfile
from ezdxf.lldxf.validator import is_binary_dxf_file, is_dxf_file

from cadwall.formats.dxf.read.limits import MAX_FILE_MB
from cadwall.messages.errors import DrawingError

_SAVE_AGAIN = "Open it in CAD and save it again as DXF (SAVEAS or DXFOUT)."


def load(path: Path) -> tuple[Drawing, list[str]]:
    """The document, and notes on what had to be mended."""
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise DrawingError(f"{path}: is not a file. Name a DXF drawing.")
        with path.open("rb") as file:
            signature = file.read(4)
    except OSError as error:
        raise DrawingError(f"{path}: cannot be read ({error.strerror}). Check the name and the folder.") from error
    if size == 0:
        raise DrawingError(f"{path}: the file is empty. {_SAVE_AGAIN}")
    if size > MAX_FILE_MB * 1e6:
        raise DrawingError(
            f"{path}: at {size / 1e6:.0f} MB it is over the limit of {MAX_FILE_MB} MB. "
            "Export the floor plan alone (WBLOCK), and PURGE it."
        )
    if signature == b"AC10":
        return _convert_dwg(path), ["Converted from DWG by the ODA File Converter."]
    try:
        return _with_model_space(readfile(path)), []
    except Exception as error:  # On damaged input ezdxf raises anything from StopIteration to struct.error.
        return _recover(path, error)


def _with_model_space(document: Drawing) -> Drawing:
    document.modelspace()
    return document


def _recover(path: Path, cause: Exception) -> tuple[Drawing, list[str]]:
    from ezdxf import recover

    detail = str(cause).strip().rstrip(".")[:120] or type(cause).__name__
    damaged = DrawingError(
        f"{path}: the file is damaged or truncated ({detail}). Ask for a fresh copy, or run RECOVER on it in CAD."
    )
    try:
        if not is_binary_dxf_file(str(path)) and not is_dxf_file(str(path)):
            raise DrawingError(f"{path}: is not a DXF file. {_SAVE_AGAIN}")
        document, auditor = recover.readfile(path)
        # A file cut short opens too, with some of its walls missing: only its last tag tells.
        whole = len(document.modelspace()) > 0 and b"EOF" in path.read_bytes()[-64:]
    except DrawingError:
        raise
    except Exception as error:
        raise damaged from error
    if not whole:
        raise damaged from cause
    repairs = f"{len(auditor.fixes)} repairs, {len(auditor.errors)} faults left"
    return document, [f"The file is damaged ({detail}) and was recovered: {repairs}. Check that no wall is missing."]


def _convert_dwg(path: Path) -> Drawing:
    odafc = import_module("ezdxf.addons.odafc")

    if not odafc.is_installed():
        raise DrawingError(f"{path}: is a DWG file. {_SAVE_AGAIN} Or install the free ODA File Converter.")
    try:
        document = odafc.readfile(path)
    except (OSError, ezdxf.DXFError) as error:
        raise DrawingError(f"{path}: the ODA File Converter could not read it ({error}). {_SAVE_AGAIN}") from error
    document.filename = None  # The converter names a sibling DXF, which a later save() would replace.
    return document
