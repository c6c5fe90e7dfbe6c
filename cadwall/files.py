"""Writing a file whole or not at all, and never over something that the user wants."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cadwall.messages.errors import OutputError

_SCRATCH_PREFIX = ".cadwall-"
_SCRATCH_NAME = "partial"


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yields a scratch path, and moves it to `path` if the block ends without an error."""
    try:
        with tempfile.TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=path.parent) as folder:
            scratch = Path(folder, _SCRATCH_NAME)
            yield scratch
            os.replace(scratch, path)
    except OSError as error:
        raise OutputError("output.not_written", path=path, cause=error.strerror) from error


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
        raise OutputError("output.no_folder_made", path=folder, cause=error.strerror) from error


def require_writable(path: Path, overwrite: bool, inputs: Iterable[Path] = ()) -> None:
    """Refuses an output before the work that would make it. An input is never replaced, even with `overwrite`."""
    if os.path.exists(path):
        if path.is_dir():
            raise OutputError("output.is_folder", path=path)
        if any(os.path.exists(source) and path.samefile(source) for source in inputs):
            raise OutputError("output.is_input", path=path)
        if not overwrite:
            raise OutputError("output.exists", path=path)
    if not os.path.isdir(path.parent):
        raise OutputError("output.folder_missing", path=path, folder=path.parent)
    if not os.access(path.parent, os.W_OK):
        raise OutputError("output.folder_read_only", path=path, folder=path.parent)
