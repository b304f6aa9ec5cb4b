"""Putting the names over their columns, also where rows have more cells than there are names."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.errors import InputError
from linreg.reading.cells import Grid, Mask, Row, as_mask, cell_text, matches, trimmed
from linreg.reading.layout.body import Body
from linreg.reading.layout.header import Layout
from linreg.reading.layout.names import column_names
from linreg.reading.limits import check_width
from linreg.reading.receipt import Receipt, quoted, quoted_row, rows_named
from linreg.reading.spelling import VALUES, looks_like
from linreg.wording import counted

ROWS_CHECKED = 1_000


def named_columns(
    grid: Grid, layout: Layout, separator: str | None, receipt: Receipt, whole: bool = False
) -> Grid:
    """Less the empty, unnamed columns at either side and, unless `whole`, remarks in the margin."""
    count = len(grid.row_numbers)
    if not count:
        raise InputError(
            "The file has a header but no rows of data. Add rows below it, or choose another header row."
        )
    header = _aligned_header(grid, layout, separator, receipt)
    absent = pa.chunked_array([pa.nulls(count, pa.string())])
    cells = grid.cells.columns + [absent] * (len(header) - grid.cells.num_columns)
    used = [
        index
        for index, column in enumerate(cells)
        if any(header[index : index + 1]) or cell_text(column, 0).strip() or _has_text(column).any()
    ] or [0]
    wanted = range(used[0], used[-1] + 1)
    check_width(len(wanted))
    if (unused := max(layout.width, len(header)) - len(wanted)) > 0:
        receipt.note(f"Left out {counted(unused, 'empty column')} with no name.")
    in_margin = header and wanted.stop > max(len(header), layout.width) and not whole
    asked_for = f"Column {len(wanted)}" in receipt.chosen.columns
    if in_margin and not asked_for and 2 * (remarks := _has_text(cells[used[-1]])).sum() < count:
        example = quoted(cell_text(cells[used[-1]], int(remarks.argmax())))
        where = rows_named(grid.row_numbers[remarks])
        receipt.note(f"Left out the remarks past the last column in {where}: {example}.")
        wanted = range(used[0], used[-2] + 1)
    names = column_names(header, wanted, receipt)
    return Grid(pa.table(cells[wanted.start : wanted.stop], names), grid.row_numbers)


def _has_text(cells: pa.ChunkedArray) -> Mask:
    return as_mask(pc.not_equal(trimmed(cells), ""))


def _aligned_header(grid: Grid, layout: Layout, separator: str | None, receipt: Receipt) -> Row:
    """The names, each over its column. Refuses rows that a separator inside a value has shifted."""
    width = len(layout.header) or layout.width
    extra = [trimmed(column) for column in grid.cells.columns[width:]]
    used = [mask for column in extra if (mask := as_mask(pc.not_equal(column, ""))).any()]
    if not used:
        return layout.header
    cut_at_commas = separator == "," and matches(extra[0], "^[0-9]+$").all()
    if all(mask.all() for mask in used) and not cut_at_commas:
        if len(used) == 1 and _starts_with_row_names(grid, layout):
            receipt.note("The header is one name short, so the first column was read as row names.")
            return ["", *layout.header]
        receipt.note("Every row has more cells than the header has names. Check that they line up.")
        return layout.header
    for index in np.flatnonzero(np.any(used, axis=0))[:ROWS_CHECKED].tolist():
        if _is_shifted(row := grid.row(index), width, layout.body):
            raise InputError(
                f"Row {grid.row_numbers[index]} has more cells than the table's {width}: {quoted_row(row)}. "
                "Put quotes around values that hold the separator, such as 1,200, or name every column, "
                "or choose another separator or header row."
            )
    return layout.header


def _starts_with_row_names(grid: Grid, layout: Layout) -> bool:
    """As R writes them."""
    names = grid.cells.column(0)
    numbered = names.slice(0, 2).to_pylist() == ["1", "2"]
    return (numbered or layout.body.kinds[0] == "word") and pc.count_distinct(names).as_py() == len(names)


def _is_shifted(row: Row, width: int, body: Body) -> bool:
    """A remark past the last column does no harm. A figure there, or a word among figures, does."""
    _, words = body.split(row[:width])
    spills = any(re.match(r"[-+]?\.?\d", cell) for cell in row[width:])
    is_footer = 0 in words
    return not is_footer and (spills or (bool(words) and any(looks_like(cell) in VALUES for cell in row)))
