"""The cells of a CSV file or of an Excel workbook, as text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from cadwall.formats.text_files import decoded
from cadwall.messages.errors import ConditionsError

Cells = list[tuple[int, list[str]]]  # each row's number, as a spreadsheet shows it, and its cells

MAX_TABLE_MB = 20
_MOST_ROWS, _MOST_COLUMNS = 20_000, 60  # that are looked at in a workbook, where formats may reach much further
_DELIMITERS = ",;\t|"
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"  # .xls, and the .et of WPS


def is_workbook(path: Path) -> bool:
    return zipfile.is_zipfile(path)


def sheets_in(path: Path) -> Iterator[Cells]:
    """Each visible sheet of a workbook. For a text file, its cells by each delimiter in turn."""
    try:
        _require_small(path, path.stat().st_size)
        data = path.read_bytes()
    except OSError as error:
        raise ConditionsError("table.unreadable", path=path, cause=error.strerror) from error
    if data.startswith(_OLD_WORKBOOK):
        raise ConditionsError("table.old_workbook", path=path)
    if is_workbook(path):
        yield from _worksheets(path, data)
        return
    text = decoded(data)
    for delimiter in _DELIMITERS:
        try:
            yield _with_data(csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise ConditionsError("table.not_a_table", path=path, cause=str(error)) from error


def _worksheets(path: Path, data: bytes) -> list[Cells]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _require_small(path, sum(part.file_size for part in archive.infolist()))
        with warnings.catch_warnings(action="ignore"):  # of the features that it would drop on saving
            workbook = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    except ConditionsError:
        raise
    except Exception as error:  # On damaged input openpyxl raises anything from KeyError to zlib.error.
        raise ConditionsError("table.not_a_table", path=path, cause=str(error)) from error
    return [_with_data(_values(sheet)) for sheet in workbook.worksheets if sheet.sheet_state == "visible"]


def _values(sheet: Any) -> list[list[str]]:
    """A value that is merged down a column holds for each of those rows."""
    cells = sheet.iter_rows(
        1, min(sheet.max_row, _MOST_ROWS), 1, min(sheet.max_column, _MOST_COLUMNS), values_only=True
    )
    rows = [
        ["" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value) for value in row]
        for row in cells
    ]
    for merged in sheet.merged_cells.ranges:
        if merged.min_col <= _MOST_COLUMNS:
            for row in rows[merged.min_row : merged.max_row]:
                row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
    return rows


def _with_data(rows: Iterable[list[str]]) -> Cells:
    """Less their empty last cells. Blank rows and comments are left out."""
    kept = []
    for number, row in enumerate(rows, 1):
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not cells[0].startswith("# "):
            kept.append((number, cells))
    return kept


def _require_small(path: Path, size: int) -> None:
    if size > MAX_TABLE_MB * 1e6:
        raise ConditionsError("table.too_large", path=path, limit_mb=MAX_TABLE_MB)
