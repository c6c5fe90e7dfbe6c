"""Folders of StructGAN pictures or of drawings, as examples. All faults are reported together."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tqdm import tqdm

from cadwall.building.conditions import Conditions
from cadwall.formats.conditions_table import read_conditions_table, rows_naming
from cadwall.formats.dxf.options import ReadOptions
from cadwall.messages.errors import CadwallError, TrainingError
from cadwall.train import DATA_NEEDED
from cadwall.train.drawings import read_designed
from cadwall.train.examples import Example
from cadwall.train.structgan import find_pictures, read_pair


@dataclass(frozen=True)
class Sources:
    folders: Sequence[Path]
    layers: Sequence[str] = ()  # of the engineer's walls; by default S-SHEARWALL
    options: ReadOptions = ReadOptions()
    conditions: Path | None = None  # by default, each folder's conditions.csv

    def fingerprint(self) -> str:
        """Changes when the files or the way of reading them do, but not when the folder moves."""
        digest = hashlib.sha256(repr((tuple(self.layers), self.options)).encode())
        for folder in self.folders:
            for file in [*find_pictures(folder, "train"), *_drawings(folder), self._table(folder)]:
                try:
                    digest.update(file.name.encode() + file.read_bytes())
                except OSError:  # `read` reports it, if it matters
                    continue
        return digest.hexdigest()

    def read(self, part: Literal["train", "test"] = "train") -> list[Example]:
        """Every drawing, and that part of the StructGAN pictures."""
        faults: list[str] = []
        jobs: list[tuple[Path, str, Conditions | None]] = []
        for folder in self.folders:
            pictures, drawings = find_pictures(folder, part), _drawings(folder)
            jobs += [(picture, "", None) for picture in pictures]
            if drawings:
                jobs += self._with_conditions(folder, drawings, faults)
            elif not pictures:
                cause = "holds no drawings or StructGAN pictures" if folder.is_dir() else "is not a folder"
                faults.append(f"{folder}: {cause}.\n{DATA_NEEDED}")
        examples = []
        for path, name, conditions in tqdm(jobs, "Reading", unit="file", disable=None):
            try:
                if conditions is None:
                    examples.append(read_pair(path))
                else:
                    examples += read_designed(path, name, conditions, self.options, self.layers or ("S-SHEARWALL",))
            except CadwallError as error:
                faults.append(str(error))
        if faults:
            raise TrainingError("\n".join(faults))
        return examples

    def _table(self, folder: Path) -> Path:
        return self.conditions or folder / "conditions.csv"

    def _with_conditions(
        self, folder: Path, drawings: list[Path], faults: list[str]
    ) -> Iterator[tuple[Path, str, Conditions]]:
        path, files = self._table(folder), [drawing.relative_to(folder) for drawing in drawings]
        try:
            table = read_conditions_table(path)
        except CadwallError as error:
            faults.append(str(error))
            return
        found = {}
        for row, named in rows_naming(table, files).items():
            if len(named) == 1:
                found[named[0]] = table[row]
            else:
                faults.append(f"{path}: the row for {row} names {len(named)} files in {folder}. Give one file's path.")
        for file in files:
            if file in found:
                yield folder / file, file.with_suffix("").as_posix(), found[file]
            else:
                faults.append(f"{folder / file}: has no row in {path}. Add its height and intensity.")


def _drawings(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.[dD][xX][fF]"))
