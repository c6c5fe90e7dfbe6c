"""How a batch knows its own outputs when it runs again.

A *receipt* says from which input and settings an output was made, which bytes it had, and what its result was.
It is written before its output, so a kill between the two loses only that file's work.
"""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cadwall.files import make_folder, write_whole


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@dataclass(frozen=True)
class Receipts:
    folder: Path  # the batch's output folder

    def write(self, output: Path, data: bytes, fingerprint: str = "", result: dict[str, Any] | None = None) -> None:
        """Writes `output` and its receipt."""
        path = self._path(hashlib.sha256(data).hexdigest())
        make_folder(path.parent)
        make_folder(output.parent)
        earlier = self._path(file_digest(output)) if output.is_file() else path
        write_whole(path, json.dumps({"fingerprint": fingerprint, "result": result}).encode())
        write_whole(output, data)
        if earlier != path:
            earlier.unlink(missing_ok=True)

    def read(self, output: Path) -> dict[str, Any] | None:
        """None unless `output` is, byte for byte, what a batch wrote."""
        try:
            return json.loads(self._path(file_digest(output)).read_bytes())
        except (OSError, ValueError):
            return None

    def _path(self, digest: str) -> Path:
        return self.folder / ".cadwall" / f"{digest[:32]}.json"
