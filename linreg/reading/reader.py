"""The steps from a file to a table."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from linreg.errors import InputError
from linreg.labels import label_key
from linreg.reading.cells import Grid, as_written
from linreg.reading.formats.loading import Content, FileLike, load, unpacked
from linreg.reading.formats.opening import open_cells
from linreg.reading.formats.text import doubt_encoding
from linreg.reading.layout.alignment import named_columns
from linreg.reading.layout.clutter import blank_rows
from linreg.reading.layout.selection import offer_others, select_rows
from linreg.reading.layout.summaries import find_summaries
from linreg.reading.overrides import Overrides
from linreg.reading.receipt import Receipt, quoted, quoted_names
from linreg.reading.report import report_columns, report_second_header
from linreg.reading.table import Reading, Table
from linreg.reading.values.columns import Typed, read_columns
from linreg.reading.values.gaps import blank_codes


def read_table(
    source: FileLike,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    header_rows: int | None = None,
    first_row: int | None = None,
    last_row: int | None = None,
    leave_out: Collection[int] | None = None,
    put_back: Collection[int] | None = None,
    decimal: str | Mapping[str, str] | None = None,
    day_first: bool | Mapping[str, bool] | None = None,
    first_year: int | None = None,
    fractions: bool | None = None,
    multiples: bool | None = None,
    types: Mapping[str, str] | None = None,
    missing: Mapping[str, Collection[float | str]] | None = None,
    merge_labels: Collection[str] | None = None,
) -> Table:
    """Read a table from a path, bytes or a binary file. Raises only InputError.

    What is left as None is worked out from the file, and what is given always wins. Rows count from 1, as a
    spreadsheet shows them. docs/files.md describes each argument.
    """
    chosen = Overrides(**{name: value for name, value in locals().items() if name != "source"})
    data = unpacked(load(source))
    grid, reading, receipt = _main_table(data, chosen)
    data = data if reading.encoding == "cp1252" else b""  # Only a doubt about the letters needs it again.
    if unknown := [name for name in chosen.columns if name not in grid.cells.column_names]:
        names = quoted_names(grid.cells.column_names)
        raise InputError(f"The file has no column {quoted(str(unknown[0]))}. Its columns are {names}.")

    # Totals must have no say in how the cells are read, but it takes numbers to find them.
    draft = Receipt(chosen)
    columns, settled = read_columns(grid.by_name, reading, Reading(), draft)
    if (summaries := find_summaries(grid, columns, receipt)).any():
        grid, draft = grid.without(summaries), Receipt(chosen)
        columns, settled = read_columns(grid.by_name, reading, Reading(), draft)
    receipt.notes += draft.notes
    receipt.doubts += draft.doubts
    report_second_header(grid, columns, receipt)
    table = _table(data, grid, columns, settled, receipt)
    if not any(values.dtype == float and values.notna().any() for _, values in table.frame.items()):
        raise InputError(
            f"The file has no numeric column, and a regression needs one. Its columns were read as "
            f"{quoted_names(columns)}. If that is wrong, choose the separator, "
            "the header row or a column's type."
        )
    return table


def read_new_rows(
    source: FileLike, types: Mapping[str, str], *, like: Reading | None = None, **overrides: Any
) -> tuple[Table, pd.DataFrame]:
    """Every row below the header, to predict for: as a table, and as the text of each cell.

    `types` gives the kinds of a model's columns, and `like` how its training file was read. The
    `overrides` are those of `read_table`, except that no row is left out.
    """
    receipt, data, like = Receipt(Overrides(**overrides)), unpacked(load(source)), like or Reading()
    grid, layout, reading = open_cells(data, receipt.chosen.header_row, list(types), receipt, like.encoding)
    rows = np.flatnonzero(~blank_rows(grid))
    grid = named_columns(
        grid.first(rows[-1] + 1 if len(rows) else 0), layout, reading.separator, receipt, True
    )
    by_key = {label_key(name): kind for name, kind in types.items()}
    kinds = {name: by_key[label_key(name)] for name in grid.by_name if label_key(name) in by_key}
    receipt.chosen = replace(receipt.chosen, types={**(receipt.chosen.types or {}), **kinds, **types})
    columns, reading = read_columns(grid.by_name, reading, like, receipt)
    text = pa.table({name: as_written(cells) for name, cells in grid.by_name.items()})
    return _table(data, grid, columns, reading, receipt), text.to_pandas()


def _main_table(data: Content, chosen: Overrides) -> tuple[Grid, Reading, Receipt]:
    """The table under the header that was chosen, or else the one with the most rows."""
    receipt = Receipt(chosen)
    grid, layout, reading = open_cells(data, chosen.header_row, None, receipt)
    grid, tables = select_rows(grid, layout, receipt)
    if len(tables) > 1 and chosen.header_row is None and not chosen.data_rows:
        main = max(tables, key=lambda table: table.rows)
        if main is not tables[0]:
            receipt = Receipt(chosen)
            grid, layout, reading = open_cells(data, main.header_row, None, receipt)
            grid, _ = select_rows(grid, layout, receipt)
        offer_others(tables, main, receipt)
    elif len(tables) > 1:
        receipt.note_each(
            "Left out the tables below", [f"{each.name} in row {each.header_row}" for each in tables[1:]]
        )
    return named_columns(grid, layout, reading.separator, receipt), reading, receipt


def _table(
    data: Content, grid: Grid, columns: Mapping[str, Typed], reading: Reading, receipt: Receipt
) -> Table:
    report_columns(grid, columns, receipt)
    frame = pd.DataFrame({name: column.values for name, column in columns.items()}, copy=False)
    blank_codes(frame, receipt)
    if reading.encoding == "cp1252" and not receipt.chosen.encoding:
        doubt_encoding(data, frame, receipt)
    units = {name: column.found.unit for name, column in columns.items() if column.found.unit}
    return Table(frame, receipt.notes, reading, receipt.doubts, grid.row_numbers, units)
