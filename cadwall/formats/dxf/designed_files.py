"""Naming cadwall's outputs, and knowing one without opening it as a drawing."""

import mmap
from pathlib import Path

OUTPUT_SUFFIX = ".shearwall.dxf"
OUTPUT_MARKER = "cadwall-stamp"  # in the XDATA of all that we draw, so it marks an output under any name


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
