"""Writing a file whole or not at all, and never over something that the user wants.

An output carries a *seal*: a hash of its own bytes. While the seal holds, nobody has changed the file.
"""

import hashlib
import itertools
import os
import re
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from cadwall.messages.errors import OutputError

BLANK_SEAL = "cadwall-seal:" + "0" * 32
_SEAL = re.compile(rb"cadwall-seal:[0-9a-f]{32}")
_SCRATCH_PREFIX, _SCRATCH_SUFFIX = ".cadwall-", ".partial"


def write_whole(path: Path, data: bytes, replace: bool = True) -> None:
    """Without `replace`, of two processes that write one path at once, one is refused."""
    # A plain file beside the target takes the folder's permissions, which one from `tempfile` does not.
    stem = _SCRATCH_PREFIX + hashlib.sha256(os.fsencode(path.name)).hexdigest()[:8]
    scratch, is_claimed = path.with_name(f"{stem}-{secrets.token_hex(4)}{_SCRATCH_SUFFIX}"), False
    try:
        scratch.write_bytes(data)
        if not replace:
            path.touch(exist_ok=False)
            is_claimed = True
        os.replace(scratch, path)
    except OSError as error:
        _remove([scratch, path] if is_claimed else [scratch])
        if isinstance(error, FileExistsError):
            raise OutputError("output.exists", path=path) from error
        raise OutputError("output.not_written", path=path, cause=error.strerror) from error
    _remove(path.parent.glob(f"{stem}-*{_SCRATCH_SUFFIX}"))  # of a run that was killed


def write_output(path: Path, data: bytes, overwrite: bool, is_unchanged: bool = False) -> Path | None:
    """Returns the copy that it kept of a file that a person had made or changed."""
    replaces = overwrite and path.is_file()
    copy = _kept_copy(path) if replaces and not is_unchanged else None
    write_whole(path, data, replaces)
    return copy


def sealed(data: bytes) -> bytes:
    """With its `BLANK_SEAL` filled in. Data that has none gets it as a last line, which pictures and pages ignore."""
    blank = BLANK_SEAL.encode()
    data = _SEAL.sub(blank, data) if blank in data else data + b"\n<!-- " + blank + b" -->\n"
    return data.replace(blank, b"cadwall-seal:" + hashlib.sha256(data).hexdigest()[:32].encode())


def _kept_copy(path: Path) -> Path | None:
    try:
        data = path.read_bytes()
        if _SEAL.search(data) and sealed(_SEAL.sub(BLANK_SEAL.encode(), data)) == data:
            return None
        names = (path.with_name(f"{path.name}.{number}.bak") for number in itertools.count(1))
        copy = next(name for name in names if not os.path.lexists(name))
        shutil.copy2(path, copy)
    except OSError as error:
        raise OutputError("output.no_copy_kept", path=path, cause=error.strerror) from error
    return copy


def remove_scratch(folder: Path) -> None:
    """Removes what `write_whole` left below `folder` when its process was killed."""
    _remove(folder.rglob(f"{_SCRATCH_PREFIX}*{_SCRATCH_SUFFIX}"))


def _remove(paths: Iterable[Path]) -> None:
    for path in list(paths):
        with suppress(OSError):
            path.unlink()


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
