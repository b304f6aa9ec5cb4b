"""What happened to the cells, told column by column."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import pandas as pd
import pyarrow as pa

from linreg.labels import label_key
from linreg.reading.cells import Grid, Mask, cell_text
from linreg.reading.receipt import SHOWN, Receipt, first_of, quoted, quoted_names, quoted_row
from linreg.reading.values.columns import Typed


def report_columns(grid: Grid, columns: Mapping[str, Typed], receipt: Receipt) -> None:
    changed = defaultdict(list)
    empty, marked, strayed, contrary = [], [], [], []

    def placed(name: str, cells: pa.ChunkedArray, found: Mask) -> str:
        rows = np.flatnonzero(found)
        shown = [f"{quoted(cell_text(cells, row))} in row {grid.row_numbers[row]}" for row in rows[:SHOWN]]
        return f"{quoted(name)} ({first_of(len(rows), shown)})"

    for (name, column), cells in zip(columns.items(), grid.cells.columns, strict=True):
        for change in column.found.changes:
            changed[change].append(name)
        for asked in column.found.doubts:
            receipt.doubt(f"In {quoted(name)}, {asked.text}", asked.label, asked.option, asked.value, [name])
        if pd.isna(column.values[:1]).all() and pd.isna(column.values).all():
            empty.append(quoted(name))
        if len(marks := np.flatnonzero(column.marks)):
            marked.append(f"{len(marks):,} such as {quoted(cell_text(cells, marks[0]))} in {quoted(name)}")
        if column.strays.any():
            strayed.append(placed(name, cells, column.strays))
        if column.found.contrary is not None:
            contrary.append(placed(name, cells, column.found.contrary))
    for change, names in changed.items():
        receipt.note(f"Read {change} in {quoted_names(names)}.")
    receipt.note_each(
        "Read the only way they can be, with another decimal mark or date order than their column", contrary
    )
    receipt.note_each("Read marks as missing", marked)
    receipt.note_each("Read as missing the cells that are not their column's kind of number or date", strayed)
    receipt.note_each("No values in", empty)


def report_second_header(grid: Grid, columns: Mapping[str, Typed], receipt: Receipt) -> None:
    """A row with a different word in every column of values may head a table that no empty row sets apart."""
    strays = [column.strays for column in columns.values() if column.kind != "category"]
    if len(strays) < 2 or not all(map(np.any, strays)) or receipt.chosen.last_row:
        return
    for row in np.flatnonzero(np.all(strays, axis=0))[:SHOWN].tolist():
        cells, number = grid.row(row), int(grid.row_numbers[row])
        repeated = list(map(label_key, cells)) == list(map(label_key, columns))
        if 0 < row < len(strays[0]) - 1 and len(set(cells)) == len(cells) and not repeated:
            text = (
                f"Another table may start in row {number}, but was read with the first: {quoted_row(cells)}."
            )
            receipt.doubt(text, "Read only the rows above it", "last_row", int(grid.row_numbers[row - 1]))
            receipt.doubt(text, "Read that table instead", "header_row", number)
            return
