"""Rows below the header that are not data: blanks, comments, repeated headers and footers."""

import re

import numpy as np
import pyarrow.compute as pc

from linreg.errors import InputError
from linreg.reading.cells import Grid, Mask, as_mask, matches, trimmed
from linreg.reading.header import Layout, Row, filled
from linreg.reading.receipt import Receipt, counted, quoted_row, rows_named
from linreg.reading.spelling import PADDING, VALUES, looks_like

FOOTER_ROWS = 100
_REMARK = re.compile(
    r"(?i)[*†©#]+\s*[a-z]+ |\W+$|[\[(]\w[\])] |https?:|.*: |.*:$"
    r"|(sources?|notes?|copyright|generated|exported|downloaded|end of|quelle)\b|\(?\d+ (rows?|records?)\b"
)


def blank_rows(grid: Grid) -> Mask:
    return _rows_equal_to(grid, [])


def without_clutter(grid: Grid, layout: Layout, receipt: Receipt) -> Grid:
    blank = blank_rows(grid)
    dropped = blank.copy()
    end = len(blank) - int(np.argmin(blank[::-1])) if not blank.all() else 0
    if inner := int(blank[:end].sum()) + (len(blank) - end) * (len(blank) - end > 1):
        receipt.note(f"Skipped {counted(inner, 'empty row')}.")

    repeats = _rows_equal_to(grid, layout.header) if layout.header else np.zeros_like(blank)
    for found, what in (
        (repeats, "the header repeated in"),
        (_footer(grid, layout, blank, end), "the footer in"),
        (_comments(grid), "the comment in"),
    ):
        if (found := found & ~dropped).any():
            example = quoted_row(grid.row(int(np.argmax(found))))
            receipt.note(f"Skipped {what} {rows_named(grid.row_numbers[found])}: {example}.")
            dropped |= found
    return grid.without(dropped)


def check_alignment(grid: Grid, layout: Layout, receipt: Receipt) -> Layout:
    """Refuse rows that a stray separator has shifted. A remark past the last column does no harm."""
    width = len(layout.header) or layout.width
    if grid.cells.num_columns <= width:
        return layout
    extra = [as_mask(pc.not_equal(trimmed(column), "")) for column in grid.cells.columns[width:]]
    if all(column.all() or not column.any() for column in extra) and len(grid.row_numbers) > 1:
        labels = grid.cells.column(0)
        numbered = labels.slice(0, 2).to_pylist() == ["1", "2"]
        distinct = pc.count_distinct(labels).as_py() == len(labels)
        if len(extra) == 1 and extra[0].all() and distinct and (numbered or layout.kinds[0] == "word"):
            receipt.note("The header is one name short, so the first column was read as row names.")
            return Layout(layout.header_row, ["", *layout.header], layout.start, layout.kinds, layout.width)
        if np.any(extra):
            receipt.note("Every row has more cells than the header has names. Check that they line up.")
        return layout
    for index in np.flatnonzero(np.any(extra, axis=0))[:1_000].tolist():
        row = grid.row(index)
        looks = [looks_like(cell) for cell in row]
        misplaced = any(
            look == "word" and kind in VALUES for look, kind in zip(looks[:width], layout.kinds, strict=False)
        )
        spills = any(re.match(r"[-+]?\.?\d", cell) for cell in row[width:])
        if spills or (misplaced and any(look in VALUES for look in looks)):
            raise InputError(
                f"Row {grid.row_numbers[index]} has more cells than the table has columns ({width}): "
                f"{quoted_row(row)}. Put quotes around values that hold the separator, such as 1,200, "
                "or choose another separator or header row."
            )
    return layout


def _rows_equal_to(grid: Grid, cells: Row) -> Mask:
    """Each column rules rows out, so a large table is hardly read past its first."""
    equal = np.ones(len(grid.row_numbers), bool)
    for index, column in enumerate(grid.cells.columns):
        if not equal.any():
            break
        text = pc.utf8_trim(column if equal.all() else column.filter(equal), PADDING).fill_null("")
        equal[equal.copy()] = as_mask(pc.equal(text, cells[index] if index < len(cells) else ""))
    return equal


def _comments(grid: Grid) -> Mask:
    """Lines that begin with # and a space, and have no figures in their other cells."""
    first = grid.cells.column(0)
    found = as_mask(pc.starts_with(first, "#"))
    if found.any():
        found[found.copy()] = matches(first.filter(found), r"^#+(?:\s|$|[-=]{2})|^#[A-Za-z]+ ")
        for column in grid.cells.columns[1:]:
            found[found.copy()] = ~matches(column.filter(found), "^[^A-Za-z]*[0-9][^A-Za-z]*$")
    return found


def _footer(grid: Grid, layout: Layout, blank: Mask, end: int) -> Mask:
    """The last rows, for as long as they read as remarks and not as data with gaps."""
    found = np.zeros_like(blank)
    top = max(end - FOOTER_ROWS, 0)
    for index in range(end - 1, top, -1):
        if blank[index]:
            found[index:end] = True  # All that lies below is set apart and holds no data.
            continue
        row = grid.row(index)
        looks = list(zip(map(looks_like, row), layout.kinds, strict=False))
        has_values = any(look in VALUES and kind in VALUES for look, kind in looks)
        remark = bool(_REMARK.match(row[0])) and looks_like(row[0]) != "gap"
        out_of_place = bool(looks) and looks[0][0] == "word" and looks[0][1] in VALUES
        if has_values and not (remark and filled(row) <= 2 and (out_of_place or layout.width > 2)):
            break
        prose = filled(row) == 1 and len(row[0].split()) > 5
        if (remark and filled(row) <= 2) or prose or out_of_place:
            found[index] = True
        elif any(look == "gap" and cell for cell, (look, _) in zip(row, looks, strict=False)):
            break  # Marked gaps belong to data.
        elif filled(row) > 1 and 2 * filled(row) > layout.width and not blank[index - 1]:
            break
    return found
