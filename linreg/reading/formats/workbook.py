"""The cells of a spreadsheet, so that one set of rules reads every kind of file."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

import numpy as np
import pyarrow as pa
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from linreg.errors import InputError
from linreg.reading.cells import Grid, stored_number
from linreg.reading.formats import extents
from linreg.reading.formats.extents import Extent, Place
from linreg.reading.formats.loading import ZIP, unpacked
from linreg.reading.layout.header import Layout
from linreg.reading.limits import check_bytes, check_width
from linreg.reading.receipt import Receipt, quoted, quoted_names
from linreg.reading.spelling import PADDING, VALUES, looks_like
from linreg.reading.values.durations import clock_text
from linreg.wording import counted, listed

OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


def sheet_names(data: bytes) -> list[str]:
    """The workbook's sheets, or none if the bytes are not a readable workbook."""
    try:
        with _refusing_damage():
            return list(_Workbook(bytes(unpacked(data))).visible) if is_workbook(data) else []
    except InputError:
        return []


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self.archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(ZIP) else None
        self.extents: dict[str, Extent] = {}
        parts = self.archive.namelist() if self.archive else []
        self.is_open_document = "content.xml" in parts
        if self.archive:
            check_bytes(sum(part.file_size for part in self.archive.infolist()), "Unpacked, the workbook")
        declared = [] if self.archive else extents.old_excel_extents(data)
        if vast := [extent for extent in declared if extent.sprawls]:
            if vast == declared:
                _check_sprawl("A sheet", vast[0])
            data = extents.old_excel_without(data, vast)
        elif self.archive and "xl/workbook.bin" in parts:
            _check_sprawl("A sheet", extents.binary_extent(self.archive))
            self.archive = None  # It has no XML to measure.
        elif self.archive and self.is_open_document:
            self.extents = extents.open_document_extents(self.archive.read("content.xml"))
            if any(extent.sprawls for extent in self.extents.values()):
                data = extents.without_sprawl(self.archive, self.extents)
        self.book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if len(declared) == len(self.book.sheet_names):
            self.extents = dict(zip(self.book.sheet_names, declared, strict=True))
        elif vast:  # A chart declares a size too, and then the sizes can't be matched to names.
            _check_sprawl("A sheet", vast[0])
        self.visible = {
            sheet.name: sheet.visible == SheetVisibleEnum.Visible
            for sheet in self.book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }

    def extent(self, name: str) -> Extent:
        if self.archive and name not in self.extents:
            self.extents[name] = extents.excel_extent(self.archive, name)
        return self.extents.get(name, Extent())

    def sheet(self, name: str) -> CalamineSheet:
        return self.book.get_sheet_by_name(name, load_merged_cells=not self.is_open_document)

    def merged(self, sheet: CalamineSheet) -> list[tuple[Place, Place]]:
        return self.extents[sheet.name].merged if self.is_open_document else sheet.merged_cell_ranges

    def main_sheet(self, names: list[str]) -> CalamineSheet:
        """The one with the most values. A far-off cell matters only on a sheet that could be it."""
        fullest = max(names, key=lambda name: self.extent(name).cells)
        _check_sprawl(f"The sheet {quoted(fullest)}", self.extent(fullest))
        return max((self.sheet(name) for name in names if not self.extent(name).sprawls), key=_values_in)


def _check_sprawl(sheet: str, extent: Extent) -> None:
    if extent.sprawls:
        raise InputError(
            f"{sheet} reaches {listed(extent.far_cells)}, and is nearly all empty. "
            "Delete the stray cells far from the table, or save the table as CSV."
        )


class Sheet:
    """The sheet that was asked for, or else the main one."""

    def __init__(self, data: bytes, name: str | None, head_rows: int, receipt: Receipt) -> None:
        with _refusing_damage():
            book = _Workbook(data)
            if name is not None and name not in book.visible:
                raise InputError(
                    f"The workbook has no sheet {quoted(name)}. Its sheets are {quoted_names(book.visible)}."
                )
            shown = [each for each, visible in book.visible.items() if visible] or list(book.visible)
            sheet = book.main_sheet([name] if name else shown)
            check_width(sheet.width)
            rows, merged = sheet.to_python(preserve_errors=True, empty_as_none=True), book.merged(sheet)
        self.name, (top, left) = sheet.name, sheet.start or (0, 0)
        others = [each for each in book.visible if each != self.name]
        beside = f" The workbook also has {quoted_names(others)}." if others else ""
        receipt.note(f"Read the sheet {quoted(self.name)}.{beside}")
        # Empty rows above the cells still count, so that row numbers are those that Excel shows.
        self.rows: list[list[Any]] = [[None] * sheet.width] * top + rows
        if count := sum(self._fill_down(first, last, left) for first, last in merged):
            receipt.note(f"Repeated {counted(count, 'merged cell')} in each row that it covers.")
        self.head = [
            [_text(cell).strip(PADDING) for cell in row] if row.count(None) < len(row) else []
            for row in self.rows[: top + head_rows]
        ]

    def _fill_down(self, first: Place, last: Place, left: int) -> bool:
        column, rows = first[1] - left, self.rows[first[0] : last[0] + 1]
        if len(rows) < 2 or not 0 <= column < len(rows[0]) or rows[0][column] is None:
            return False
        for row in rows[1:]:
            row[column] = rows[0][column]
        return True

    def grid(self, layout: Layout) -> Grid:
        rows = self.rows[layout.start :]
        columns = {str(place): _cells([row[place] for row in rows]) for place in range(len(self.rows[0]))}
        return Grid(pa.table(columns), np.arange(len(rows)) + layout.start + 1)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in calamine is not an Exception.
        raise InputError(
            "The file is not a readable Excel workbook: it is damaged, has a password, or is another kind "
            "of document. Open it, and save the table as .xlsx or CSV."
        ) from error


def _values_in(sheet: CalamineSheet) -> tuple[float, int]:
    rows = sheet.to_python(nrows=100)
    values = sum(looks_like(_text(cell).strip(PADDING)) in VALUES for row in rows for cell in row[:50])
    return values * sheet.height / (len(rows) or 1), sheet.height


def _cells(cells: Sequence[Any]) -> pa.Array:
    if set(map(type, cells)) <= {float, int, type(None)}:
        return pa.array([None if cell is None else float(cell) for cell in cells], pa.float64())
    return pa.array([_text(cell) or None for cell in cells], pa.string())


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return stored_number(cell)
    if isinstance(cell, timedelta):
        return clock_text(cell)
    return "" if cell is None else str(getattr(cell, "value", cell))
