"""Rows below the header that hold no data: blanks, comments, repeated headers and footers."""

import re
import statistics

import numpy as np
import pyarrow.compute as pc

from linreg.reading.cells import (
    Grid,
    Mask,
    Row,
    as_mask,
    filled,
    is_parsed,
    matches,
    may_hold,
    sample,
    trimmed,
)
from linreg.reading.layout.header import Layout
from linreg.reading.receipt import Receipt, quoted_row, rows_named
from linreg.reading.spelling import PADDING, VALUES, looks_like
from linreg.wording import counted

FOOTER_ROWS = 100
_RULE = re.compile("[-=_]{4,}|")
_REMARK = re.compile(
    r"(?i)[*†©#]+\s*[a-z]+ |`+$|[\[(]\w[\])] |https?:|copyright |end of (file|data|report)"
    r"|(data )?(sources?|(foot)?notes?|quelle|legend)\s*(:|$)"
    r"|(generated|exported|downloaded|extracted|(last )?updated)( on| at| by| from|:)"
    r"|\(?\d+ (rows?|records?)\b"
)


def blank_rows(grid: Grid) -> Mask:
    return _rows_equal_to(grid, [])


def find_clutter(grid: Grid, layout: Layout, blank: Mask, open_rows: Mask, receipt: Receipt) -> Mask:
    """Among the `open_rows` of one table, which are those that the user has said nothing about."""
    end = len(blank) - int(np.argmin(blank[::-1])) if not blank.all() else 0
    dropped = blank & open_rows
    if dropped[:-1].any():
        receipt.note(f"Skipped {counted(int(dropped.sum()), 'empty row')}.")
    for found, what in (
        (_rows_equal_to(grid, layout.written), "the repeated header"),
        (
            _footer(
                grid,
                layout,
                blank,
                0 if receipt.chosen.last_row in grid.row_numbers[:end][-FOOTER_ROWS:] else end,
            ),
            "the footer",
        ),
        (_comments(grid), "the comment"),
    ):
        if (found := found & open_rows & ~dropped).any():
            example = quoted_row(grid.row(int(np.argmax(found))))
            receipt.note(f"Skipped {what} in {rows_named(grid.row_numbers[found])}: {example}.")
            dropped |= found
    return dropped


def _rows_equal_to(grid: Grid, cells: Row) -> Mask:
    """Each column rules rows out, so a large table is hardly read past its first."""
    equal = np.ones(len(grid.row_numbers), bool)
    for index, column in enumerate(grid.cells.columns):
        text = column if equal.all() else column.filter(equal)
        wanted = cells[index] if index < len(cells) else ""
        if not is_parsed(text):
            text = pc.utf8_trim(text, PADDING) if may_hold(text, PADDING) else text
            equal[equal.copy()] = as_mask(pc.equal(text, wanted).fill_null(not wanted))
        elif wanted.isdecimal():
            equal[equal.copy()] = as_mask(pc.equal(text, float(wanted)))
        elif wanted or not text.null_count:
            equal[:] = False
        else:
            equal[equal.copy()] = as_mask(text.is_null())
        if not equal.any():
            break
    return equal


def _comments(grid: Grid) -> Mask:
    """Lines that begin with # and a space, and have no figures in their other cells."""
    first = grid.cells.column(0)
    found = np.zeros(len(first), bool) if is_parsed(first) else as_mask(pc.starts_with(first, "#"))
    if found.any():
        found[found.copy()] = matches(first.filter(found), r"^#+(?:\s|$|[-=]{2})|^#[A-Za-z]+ ")
        for column in grid.cells.columns[1:]:
            found[found.copy()] = ~matches(trimmed(column.filter(found)), "^[^A-Za-z]*[0-9][^A-Za-z]*$")
    return found


def _footer(grid: Grid, layout: Layout, blank: Mask, end: int) -> Mask:
    """The last rows, for as long as they read as remarks and not as data with gaps."""
    found = np.zeros_like(blank)
    for index in range(end - 1, max(end - FOOTER_ROWS, 0), -1):
        if blank[index]:
            found[index:end] = True  # All that lies below is set apart and holds no data.
            continue
        row = grid.row(index)
        looks = [looks_like(cell) for cell in row]
        has_values = any(
            look in VALUES and kind in VALUES for look, kind in zip(looks, layout.kinds, strict=False)
        )
        if _is_remark(grid, row, layout, has_values) or all(map(_RULE.fullmatch, row)):
            found[index] = True
        elif has_values or any(cell and look == "gap" for cell, look in zip(row, looks, strict=True)):
            break
    return found


def _is_remark(grid: Grid, row: Row, layout: Layout, has_values: bool) -> bool:
    place, text = next(((place, cell) for place, cell in enumerate(row) if cell), (0, ""))
    announced, words = bool(_REMARK.match(text)), len(text.split())
    if looks_like(text) != "word" and not announced:
        return False
    if layout.kinds[place : place + 1] == ["word"]:  # It could be a label, however long.
        if has_values:
            return announced and filled(row) < min(layout.width, 3)
        usual = statistics.median(map(len, sample(grid.cells.column(place))))
        return announced or (words > 5 and filled(row) == 1 and len(text) > 2 * usual)
    if place == 0:
        return announced or not has_values or words > 3
    return filled(row) == 1 and (announced or words > 2)
