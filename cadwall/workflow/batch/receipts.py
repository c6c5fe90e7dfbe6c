"""How a batch knows its own outputs when it runs again.

A *receipt* says from which input and settings an output was made, which bytes it had, and what its result was.
It is written before its output, so a kill between the two loses only that file's work.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from cadwall.files import make_folder, remove_scratch, write_output, write_whole
from cadwall.messages.errors import OutputError


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@dataclass(frozen=True)
class Receipts:
    folder: Path  # the batch's output folder

    def write(
        self, output: Path, data: bytes, overwrite: bool, fingerprint: str = "", result: dict[str, Any] | None = None
    ) -> Path | None:
        """Writes `output` and its receipt. Returns the copy that it kept of an output that was edited."""
        path = self._path(hashlib.sha256(data).hexdigest())
        make_folder(path.parent)
        make_folder(output.parent)
        earlier = self._path(file_digest(output)) if output.is_file() else path
        is_unchanged = output.is_file() and earlier.is_file()
        write_whole(path, json.dumps({"fingerprint": fingerprint, "result": result}).encode())
        copy = write_output(output, data, overwrite, is_unchanged)
        if earlier != path:
            earlier.unlink(missing_ok=True)
        return copy

    def read(self, output: Path) -> dict[str, Any] | None:
        """None unless `output` is, byte for byte, what a batch wrote."""
        try:
            return json.loads(self._path(file_digest(output)).read_bytes())
        except (OSError, ValueError):
            return None

    @contextmanager
    def alone(self) -> Iterator[None]:
        """While no other batch writes to the folder."""
        make_folder(self._path("").parent)
        try:
            with FileLock(self._path("").with_name("lock"), timeout=0):
                remove_scratch(self.folder)
                yield
        except Timeout as error:
            raise OutputError("output.busy", path=self.folder) from error

    def _path(self, digest: str) -> Path:
        return self.folder / ".cadwall" / f"{digest[:32]}.json"
