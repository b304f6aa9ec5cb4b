"""The cells of an Excel sheet, as text, so that one set of rules reads every kind of file."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pyarrow as pa
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from linreg.errors import InputError
from linreg.reading.cells import Grid
from linreg.reading.header import Layout
from linreg.reading.limits import MAX_COLUMNS, check_size, check_width
from linreg.reading.receipt import Receipt, listed, quoted
from linreg.reading.spelling import PADDING, VALUES, looks_like

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_SHEET_CELLS = 50_000_000


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


def sheet_names(data: bytes) -> list[str]:
    """The workbook's sheets, or none if the bytes are not a readable workbook."""
    try:
        with _refusing_damage():
            return list(_visibility(_open(data))) if is_workbook(data) else []
    except InputError:
        return []


class Sheet:
    """The sheet that was asked for, or else the one with the most values."""

    def __init__(self, data: bytes, name: str | None, head_rows: int, receipt: Receipt) -> None:
        with _refusing_damage():
            book = _open(data)
            visible = _visibility(book)
            if name is not None and name not in visible:
                choices = listed([quoted(choice) for choice in visible])
                raise InputError(f"The workbook has no sheet {quoted(name)}. Choose one of {choices}.")
            _check_extent(data)
            wanted = [name] if name else [each for each in visible if visible[each]] or list(visible)
            sheets = (book.get_sheet_by_name(each, load_merged_cells=False) for each in wanted)
            sheet = max(sheets, key=_values_in)
            check_width(sheet.width)
            rows = sheet.to_python(preserve_errors=True)
        # Empty rows above the cells still count, so that row numbers are those that Excel shows.
        self.rows = [[""] * sheet.width] * (sheet.start or (0, 0))[0] + rows
        self.name = sheet.name
        self.head = [[_text(cell).strip(PADDING) for cell in row] for row in self.rows[:head_rows]]
        others = f", one of {len(visible)}" if len(visible) > 1 else ""
        receipt.note(f"Read the sheet {quoted(self.name)}{others}.")

    def grid(self, layout: Layout) -> Grid:
        rows = self.rows[layout.start :]
        columns = {
            str(index): pa.array([_text(row[index]) or None for row in rows], pa.string())
            for index in range(len(self.rows[0]))
        }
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
            "of archive. Unpack it or open it, and save the table as .xlsx or CSV."
        ) from error


def _open(data: bytes) -> CalamineWorkbook:
    if data.startswith(ZIP):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
    return CalamineWorkbook.from_filelike(io.BytesIO(data))


def _visibility(book: CalamineWorkbook) -> dict[str, bool]:
    return {
        sheet.name: sheet.visible == SheetVisibleEnum.Visible
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    }


def _check_extent(data: bytes) -> None:
    """Calamine fills in the whole rectangle around the cells, so one far-off cell could take all memory."""
    if not data.startswith(ZIP):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for part in archive.namelist():
            if not re.search(r"worksheets/[^/]+\.xml$", part):
                continue
            with archive.open(part) as xml:
                start = xml.read(4096)
                corners = re.findall(rb'dimension ref="(?:\w+:)?([A-Z]+)(\d+)"', start)
                if not corners or _area(corners) > MAX_SHEET_CELLS:
                    # Formatting alone can stretch the declared size, so look at the cells with content.
                    corners = re.findall(rb'<c r="([A-Z]+)(\d+)"[^>/]*>', start + xml.read())
            if _area(corners) > MAX_SHEET_CELLS:
                raise InputError(
                    f"A sheet spreads over more than {MAX_SHEET_CELLS:,} cells. Delete the stray cells far "
                    f"from the table, keep at most {MAX_COLUMNS:,} columns, or save the sheet as CSV."
                )


def _area(cells: list[tuple[bytes, bytes]]) -> int:
    letters = max({column for column, _ in cells}, key=lambda name: (len(name), name), default=b"")
    width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
    return width * max((int(row) for _, row in cells), default=0)


def _values_in(sheet: CalamineSheet) -> tuple[float, int]:
    rows = sheet.to_python(nrows=100)
    values = sum(looks_like(_text(cell).strip(PADDING)) in VALUES for row in rows for cell in row[:50])
    return values * sheet.height / (len(rows) or 1), sheet.height


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A stored 1.234 is never a thousand and more, and a fourth decimal says so.
        return text + "0" if text[-4:-3] == "." and text[-3:].isdigit() else text
    return str(getattr(cell, "value", cell))
