"""Writing a file whole or not at all, and never over something that the user wants."""

import mmap
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cadwall.messages.errors import OutputError

OUTPUT_SUFFIX = ".shearwall.dxf"
OUTPUT_MARKER = "cadwall-stamp"  # in the XDATA of all that we draw, so it marks an output under any name
_SCRATCH_PREFIX = ".cadwall-"
_SCRATCH_NAME = "partial"


def output_name(source: Path) -> str:
    stem = source.stem
    return (stem.rpartition(".")[0] if source.name.lower().endswith(OUTPUT_SUFFIX) else stem) + OUTPUT_SUFFIX


def is_our_output(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
            return data.find(OUTPUT_MARKER.encode()) >= 0
    except (OSError, ValueError):  # unreadable or empty: it gets its own error later
        return False


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yields a scratch path, and moves it to `path` if the block ends without an error."""
    try:
        with tempfile.TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=path.parent) as folder:
            scratch = Path(folder, _SCRATCH_NAME)
            yield scratch
            os.replace(scratch, path)
    except OSError as error:
        raise OutputError(
            f"{path}: cannot be written ({error.strerror}). Close it in other programs, or choose another output."
        ) from error


def write_whole(path: Path, data: bytes) -> None:
    with written_whole(path) as scratch:
        scratch.write_bytes(data)


def remove_scratch(folder: Path) -> None:
    """Removes what `written_whole` left below `folder` when its process was killed."""
    for scratch in list(folder.rglob(f"{_SCRATCH_PREFIX}*")):
        with suppress(OSError):
            (scratch / _SCRATCH_NAME).unlink(missing_ok=True)
            scratch.rmdir()


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"{folder}: cannot be made a folder ({error.strerror}). Choose another output.") from error


def require_writable(path: Path, overwrite: bool, inputs: Iterable[Path] = ()) -> None:
    """Refuses an output before the work that would make it. An input is never replaced, even with `overwrite`."""
    if os.path.exists(path):
        if path.is_dir():
            raise OutputError(f"{path}: is a folder. Give the name of a file.")
        if any(os.path.exists(source) and path.samefile(source) for source in inputs):
            raise OutputError(f"{path}: is the input, which is never changed. Name another output.")
        if not overwrite:
            raise OutputError(f"{path}: exists already. Name another output, or pass --overwrite to replace it.")
    if not os.path.isdir(path.parent):
        raise OutputError(f"{path}: the folder {path.parent} does not exist. Create it, or choose another output.")
    if not os.access(path.parent, os.W_OK):
        raise OutputError(f"{path}: the folder {path.parent} is read-only. Choose another output.")
