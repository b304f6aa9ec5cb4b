"""The steps from a file to a table."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg.errors import InputError
from linreg.labels import label_key
from linreg.reading.alignment import aligned_header
from linreg.reading.cells import Grid, Mask, cell_text, trimmed
from linreg.reading.columns import Column, read_columns
from linreg.reading.delimited import DelimitedText
from linreg.reading.dialect import SEPARATORS
from linreg.reading.header import EMPTY, HEAD_ROWS, Layout, column_names, find_layout
from linreg.reading.limits import check_width
from linreg.reading.numbers import PERCENTS
from linreg.reading.options import check_missing, check_names, check_reading, check_types
from linreg.reading.receipt import SHOWN, Receipt, listed, quoted
from linreg.reading.rows import blank_rows, without_clutter
from linreg.reading.source import Source, as_utf8, detect_encoding, load
from linreg.reading.table import Reading, Table
from linreg.reading.totals import find_totals
from linreg.reading.workbook import Sheet, is_workbook
from linreg.wording import counted


def read_table(
    source: Source,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    day_first: bool | None = None,
    types: Mapping[str, str] | None = None,
    missing: Mapping[str, Sequence[float]] | None = None,
) -> Table:
    """Read a CSV, text or Excel file from a path, bytes or a binary file. Raises only InputError.

    What is left as None is worked out from the file. `header_row` counts from 1, and 0 means none.
    `decimal` and `day_first` settle the columns that could be read either way. `types` makes columns
    "number", "date" or "category", and `missing` lists the numbers that stand for a gap in a column.
    """
    chosen = Reading(encoding, separator, header_row, decimal, sheet, day_first)
    types, missing = {} if types is None else types, {} if missing is None else missing
    check_reading(chosen)
    check_types(types)
    check_missing(missing)
    receipt = Receipt()
    grid, layout, reading = _split(source, chosen, None, receipt, as_text=bool(types or decimal))
    grid = _named(without_clutter(grid, layout, receipt), layout, reading.separator, receipt)
    check_names([*types, *missing], grid.cells.column_names)
    columns, reading = read_columns(_by_name(grid), types, reading, Reading(), receipt)
    kept = ~find_totals(grid, columns, receipt)
    frame = _frame(grid, columns, kept, receipt)
    _blank_codes(frame, missing, receipt)
    if not any(values.dtype == float and values.notna().any() for _, values in frame.items()):
        raise InputError(
            f"The file has no numeric column, and a regression needs one. Its columns were read as "
            f"{listed([quoted(name) for name in columns])}. If that is wrong, choose the separator, "
            "the header row or a column's type."
        )
    return Table(frame, receipt.notes, reading, receipt.doubts, grid.row_numbers[kept], _percents(columns))


def read_new_rows(
    source: Source, types: Mapping[str, str], *, like: Reading | None = None
) -> tuple[Table, pd.DataFrame]:
    """Every row below the header, to predict for: as a table, and as the text of each cell.

    `types` gives the kinds of a model's columns, and `like` how its training file was read.
    """
    check_types(types)
    receipt = Receipt()
    grid, layout, reading = _split(source, Reading(), list(types), receipt, as_text=True)
    rows = np.flatnonzero(~blank_rows(grid))
    grid = _named(grid.first(rows[-1] + 1 if len(rows) else 0), layout, reading.separator, receipt)
    by_key = {label_key(name): kind for name, kind in types.items()}
    kinds = {name: by_key[label_key(name)] for name in grid.cells.column_names if label_key(name) in by_key}
    columns, reading = read_columns(_by_name(grid), {**kinds, **types}, reading, like or Reading(), receipt)
    frame = _frame(grid, columns, np.ones(len(grid.row_numbers), bool), receipt)
    text = {name: cells.fill_null("") for name, cells in _by_name(grid).items()}
    if reading.sheet is not None:  # Take back the fourth decimal that marks a stored number.
        text = {
            name: pc.replace_substring_regex(cells, r"^(-?\d+\.\d{3})0$", r"\1")
            for name, cells in text.items()
        }
    table = Table(frame, receipt.notes, reading, receipt.doubts, grid.row_numbers, _percents(columns))
    return table, pa.table(text).to_pandas()


def _split(
    source: Source, chosen: Reading, expected: Collection[str] | None, receipt: Receipt, as_text: bool
) -> tuple[Grid, Layout, Reading]:
    data = load(source)
    if not data:
        raise InputError(EMPTY)
    head_rows = HEAD_ROWS + (chosen.header_row or 0)
    file: Sheet | DelimitedText
    if is_workbook(data):
        file = Sheet(data, chosen.sheet, head_rows, receipt)
        reading = replace(chosen, encoding=None, separator=None, sheet=file.name)
    else:
        encoding = chosen.encoding or detect_encoding(data)
        file = DelimitedText(as_utf8(data, encoding), chosen.separator, head_rows, expected or (), receipt)
        reading = replace(chosen, encoding=encoding, separator=file.separator, sheet=None)
    layout = find_layout(file.head, chosen.header_row, expected, receipt)
    if reading.separator:
        separators = SEPARATORS.get(reading.separator, quoted(reading.separator))
        split = f"separated by {separators}" if layout.width > 1 else "in one column"
        receipt.notes.insert(0, f"Read as {reading.encoding} text, {split}.")
    grid = file.grid(layout) if isinstance(file, Sheet) else file.grid(layout, as_text)
    return grid, layout, replace(reading, header_row=layout.header_row)


def _named(grid: Grid, layout: Layout, separator: str | None, receipt: Receipt) -> Grid:
    """With named columns, less those at either side that have neither a name nor a value."""
    count = len(grid.row_numbers)
    if not count:
        raise InputError(
            "The file has a header but no rows of data. Add rows below it, or choose another header row."
        )
    header = aligned_header(grid, layout, separator, receipt)
    absent = pa.chunked_array([pa.nulls(count, pa.string())])
    cells = grid.cells.columns + [absent] * (len(header) - grid.cells.num_columns)
    used = [
        index
        for index, column in enumerate(cells)
        if any(header[index : index + 1]) or cell_text(column, 0).strip() or _has_text(column)
    ]
    wanted = range(used[0], used[-1] + 1)
    check_width(len(wanted))
    if (unused := max(layout.width, len(header)) - len(wanted)) > 0:
        receipt.note(f"Left out {counted(unused, 'empty column')} with no name.")
    names = column_names(header, wanted, receipt)
    return Grid(pa.table(cells[wanted.start : wanted.stop], names), grid.row_numbers)


def _percents(columns: Mapping[str, Column]) -> tuple[str, ...]:
    return tuple(name for name, column in columns.items() if PERCENTS in column.changes)


def _has_text(cells: pa.ChunkedArray) -> bool:
    return bool(pc.any(pc.not_equal(trimmed(cells), "")).as_py())


def _by_name(grid: Grid) -> dict[str, pa.ChunkedArray]:
    return dict(zip(grid.cells.column_names, grid.cells.columns, strict=True))


def _frame(grid: Grid, columns: Mapping[str, Column], kept: Mask, receipt: Receipt) -> pd.DataFrame:
    """The kept rows, with a note of each kind of thing that happened to their cells."""
    count = int(kept.sum())
    rows = slice(count) if kept[:count].all() else kept
    values = {}
    changed = defaultdict(list)
    empty, marked, strayed = [], [], []
    for (name, column), cells in zip(columns.items(), grid.cells.columns, strict=True):
        values[name] = column.values[rows]
        if column.kind == "category" and count < len(kept):
            values[name] = values[name].remove_unused_categories()
        for change in column.changes:
            changed[change].append(quoted(name))
        if pd.isna(values[name][:1]).all() and pd.isna(values[name]).all():
            empty.append(quoted(name))
        if len(marks := np.flatnonzero(column.marks & kept)):
            marked.append(f"{len(marks):,} such as {quoted(cell_text(cells, marks[0]))} in {quoted(name)}")
        if len(strays := np.flatnonzero(column.strays & kept)):
            shown = [
                f"{quoted(cell_text(cells, row))} in row {grid.row_numbers[row]}" for row in strays[:SHOWN]
            ]
            strayed.append(f"{quoted(name)} ({listed(shown, len(strays))})")
    for change, names in changed.items():
        receipt.note(f"Read {change} in {listed(names)}.")
    receipt.note_each("Read marks as missing", marked)
    receipt.note_each("Read as missing the cells that are not their column's kind of number or date", strayed)
    receipt.note_each("No values in", empty)
    return pd.DataFrame(values, copy=False)


def _blank_codes(frame: pd.DataFrame, missing: Mapping[str, Sequence[float]], receipt: Receipt) -> None:
    blanked = []
    for name, codes in missing.items():
        if frame[name].dtype != float:
            raise InputError(f"{quoted(name)} is not numeric, so it has no missing codes. Make it a number.")
        if (coded := frame[name].isin(list(codes))).any():
            frame[name] = frame[name].mask(coded)
            shown = " or ".join(f"{float(code):.15g}" for code in codes)
            blanked.append(f"{shown} in {quoted(name)} ({counted(int(coded.sum()), 'cell')})")
    receipt.note_each("Treated as missing", blanked)
