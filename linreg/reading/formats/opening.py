"""From the bytes of any kind of file to the cells below a header."""

from collections.abc import Collection
from dataclasses import replace

from linreg.errors import InputError
from linreg.reading.cells import Grid
from linreg.reading.formats import parquet
from linreg.reading.formats.delimited import DelimitedText
from linreg.reading.formats.dialect import SEPARATORS
from linreg.reading.formats.loading import Content
from linreg.reading.formats.text import LEGACY_ENCODINGS, as_utf8, check_is_table, detect_encoding
from linreg.reading.formats.workbook import Sheet, is_workbook
from linreg.reading.layout.header import EMPTY, HEAD_ROWS, Layout, find_layout
from linreg.reading.receipt import Receipt, quoted
from linreg.reading.table import Reading


def open_cells(
    data: Content,
    header_row: int | None,
    expected: Collection[str] | None,
    receipt: Receipt,
    trained_encoding: str | None = None,
) -> tuple[Grid, Layout, Reading]:
    """For a file of new rows, `expected` holds its names and `trained_encoding` that of the training file."""
    if not data:
        raise InputError(EMPTY)
    chosen, head_rows = receipt.chosen, HEAD_ROWS + (header_row or 0)
    file: Sheet | DelimitedText | parquet.ParquetTable
    if is_workbook(data[:8]):
        file = Sheet(bytes(data), chosen.sheet, head_rows, receipt)
        reading = Reading(sheet=file.name)
    elif data[:8].startswith(parquet.SIGNATURE):
        file, reading, header_row = parquet.ParquetTable(bytes(data), receipt), Reading(), 1
    else:
        encoding = chosen.encoding or detect_encoding(data)
        if encoding == "cp1252" and trained_encoding in LEGACY_ENCODINGS:
            encoding = trained_encoding
        # Text in an encoding that was only guessed still opens, so that the doubt can offer the right one.
        text = as_utf8(data, encoding, "strict" if chosen.encoding else "replace")
        check_is_table(text)
        file = DelimitedText(text, chosen.separator, head_rows, expected or (), receipt)
        reading = Reading("utf-8" if encoding == "ascii" else encoding, file.separator)
    layout = find_layout(file.head, header_row, expected, receipt)
    if reading.separator:
        separators = SEPARATORS.get(reading.separator, quoted(reading.separator))
        split = f"separated by {separators}" if layout.width > 1 else "in one column"
        receipt.notes.insert(0, f"Read as {reading.encoding} text, {split}.")
    grid = file.grid(layout)
    return grid, layout, replace(reading, header_row=layout.header_row)
