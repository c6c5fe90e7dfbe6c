"""conditions.csv: the height and intensity of each drawing in a folder, as Excel and people save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path, PureWindowsPath

from cadwall.building.conditions import Conditions
from cadwall.messages.errors import ConditionsError
from cadwall.messages.message import Message

_DELIMITERS = ",;\t|"
# Each column's headings, in lower case and without spaces or punctuation.
_HEADINGS = {
    "file": re.compile(r"file(name)?|文件名?"),
    "height": re.compile(r"(height|(建筑|房屋)?高度)(m|米)?"),
    "intensity": re.compile(r"intensity|(抗震)?(设防)?烈度"),
}
_Row = tuple[int, list[str]]


def read_conditions_table(path: Path) -> dict[str, Conditions]:
    """The conditions of each file, by its name as typed but with forward slashes. Errors list every bad row."""
    columns, width, rows = _below_the_header(path, _text(path))
    table: dict[str, Conditions] = {}
    first_seen: dict[str, tuple[int, Conditions]] = {}
    faults = []
    for number, cells in rows:
        try:
            name, conditions = _parse_row(cells, columns, width)
            first_number, first = first_seen.setdefault(_key(name), (number, conditions))
            if first != conditions:
                raise ConditionsError("table.row_repeated", name=name, first=first_number)
            if first_number == number:
                table[name] = conditions
        except ConditionsError as error:
            faults.append(Message("table.in_row", path=path, row=number, fault=error.message))
    if faults:
        raise ConditionsError("list.faults", faults=faults)
    if not table:
        raise ConditionsError("table.no_rows", path=path)
    return table


def conditions_for(drawing: Path, path: Path) -> Conditions:
    """One drawing's row in the table at `path`: of those that its path ends with, the one with most folders."""
    table = read_conditions_table(path)
    whole = "/" + _key(drawing.absolute().as_posix())
    if rows := [row for row in table if whole.endswith("/" + _key(row).lstrip("/"))]:
        return table[max(rows, key=len)]
    raise ConditionsError("table.no_row_for", path=path, file=drawing.name)


def rows_naming(table: Iterable[str], files: Iterable[Path]) -> dict[str, list[Path]]:
    """The files that each row may mean: the one at that relative path, or else all of that name in any subfolder.

    Case and the `.dxf` ending do not matter.
    """
    by_path: dict[str, list[Path]] = {}
    by_name: dict[str, list[Path]] = {}
    for file in files:
        by_path.setdefault(_key(file.as_posix()), []).append(file)
        by_name.setdefault(_key(file.name), []).append(file)
    return {row: by_path.get(_key(row)) or by_name.get(_key(row), []) for row in table}


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".dxf")


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ConditionsError("table.unreadable", path=path, cause=error.strerror) from error
    except UnicodeDecodeError as error:
        raise ConditionsError("table.not_utf_8", path=path) from error


def _below_the_header(path: Path, text: str) -> tuple[dict[str, int], int, list[_Row]]:
    """The index of each column, the header's width, and the rows that hold data."""
    for delimiter in _DELIMITERS:
        rows = _rows(path, text, delimiter)
        for number, header in rows:
            found = {column: _indices(heading, header) for column, heading in _HEADINGS.items()}
            if not all(found.values()):
                continue
            if twice := [column for column, indices in found.items() if len(indices) > 1]:
                raise ConditionsError("table.column_twice", path=path, row=number, column=twice[0])
            columns = {column: indices[0] for column, indices in found.items()}
            return columns, len(header), [row for row in rows if row[1] != header]
    raise ConditionsError("table.no_header", path=path)


def _rows(path: Path, text: str, delimiter: str) -> Iterator[_Row]:
    """Rows as a spreadsheet numbers them, less their empty last cells. Blank rows and comments are left out."""
    try:
        for number, row in enumerate(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), 1):
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not cells[0].startswith("# "):
                yield number, cells
    except csv.Error as error:
        raise ConditionsError("table.not_a_table", path=path, cause=str(error)) from error


def _indices(heading: re.Pattern[str], cells: list[str]) -> list[int]:
    words = (re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell).casefold()) for cell in cells)
    return [index for index, word in enumerate(words) if heading.fullmatch(word)]


def _parse_row(cells: list[str], columns: dict[str, int], width: int) -> tuple[str, Conditions]:
    if len(cells) > width:
        raise ConditionsError("table.too_many_cells", cells=len(cells), headings=width)
    values = {column: cells[index] if index < len(cells) else "" for column, index in columns.items()}
    if empty := [column for column, value in values.items() if not value]:
        raise ConditionsError("table.empty_cells", columns=empty)
    return PureWindowsPath(values["file"]).as_posix(), Conditions.parse(values["height"], values["intensity"])
