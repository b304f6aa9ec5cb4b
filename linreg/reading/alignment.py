"""Rows with more cells than the header has names."""

import re

import numpy as np
import pyarrow.compute as pc

from linreg.errors import InputError
from linreg.reading.body import Row
from linreg.reading.cells import Grid, as_mask, matches, trimmed
from linreg.reading.header import Layout
from linreg.reading.receipt import Receipt, quoted_row
from linreg.reading.spelling import VALUES, looks_like

ROWS_CHECKED = 1_000


def aligned_header(grid: Grid, layout: Layout, separator: str | None, receipt: Receipt) -> Row:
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
        if _is_shifted(row := grid.row(index), width, layout.kinds):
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
    return (numbered or layout.kinds[:1] == ["word"]) and pc.count_distinct(names).as_py() == len(names)


def _is_shifted(row: Row, width: int, kinds: list[str]) -> bool:
    """A remark past the last column does no harm. A figure there, or a word among figures, does."""
    looks = [looks_like(cell) for cell in row]
    misplaced = any(
        look == "word" and kind in VALUES for look, kind in zip(looks[:width], kinds, strict=False)
    )
    spills = any(re.match(r"[-+]?\.?\d", cell) for cell in row[width:])
    # A line that begins with a word where figures belong is a footer.
    is_prose = looks[0] == "word" and kinds[0] in VALUES
    return not is_prose and (spills or (misplaced and any(look in VALUES for look in looks)))
