"""Rows below the header that hold no data: blanks, comments, repeated headers and footers."""

import re

import numpy as np
import pyarrow.compute as pc

from linreg.reading.cells import Grid, Mask, Row, as_mask, filled, is_parsed, matches, may_hold, trimmed
from linreg.reading.layout.body import Body
from linreg.reading.layout.header import Layout
from linreg.reading.receipt import Receipt, quoted_row, rows_named
from linreg.reading.spelling import PADDING, looks_like
from linreg.wording import counted

FOOTER_ROWS = 100
_REMARK = re.compile(
    r"(?i)[*†©]+\s*[a-z]|#+\s*[a-z]+ |`+$|[\[(]\w[\])] |https?:|copyright |end( of (file|data|report).*)?$"
    r"|(data )?(sources?|(foot)?notes?|quelle|legend)\s*(:|$)|\(?\d+ (rows?|records?)\b"
    r"|(generated|exported|downloaded|extracted|(last )?updated)\b.{3}"
)


def blank_rows(grid: Grid) -> Mask:
    return _rows_equal_to(grid, [])


def find_clutter(grid: Grid, layout: Layout, blank: Mask, open_rows: Mask, receipt: Receipt) -> Mask:
    """Among the `open_rows` of one table, which are those that the user has said nothing about."""
    dropped = blank & open_rows
    if dropped[:-1].any():
        receipt.note(f"Skipped {counted(int(dropped.sum()), 'empty row')}.")
    for found, what in (
        (_rows_equal_to(grid, layout.written), "the repeated header"),
        (_footer(grid, layout.body, blank, open_rows, receipt), "the footer"),
        (_comments(grid), "the comment"),
    ):
        if (found := found & open_rows & ~dropped).any():
            example = quoted_row(grid.row(int(np.argmax(found))))
            receipt.note(f"Skipped {what} in {rows_named(grid.row_numbers[found])}: {example}.")
            dropped |= found
    return dropped


def _rows_equal_to(grid: Grid, cells: Row) -> Mask:
    """Each column rules rows out, so a large table is hardly read past its first of numbers."""
    equal = np.ones(len(grid.row_numbers), bool)
    for index, column in sorted(enumerate(grid.cells.columns), key=lambda each: not is_parsed(each[1])):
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


def _footer(grid: Grid, body: Body, blank: Mask, open_rows: Mask, receipt: Receipt) -> Mask:
    """What follows the last row of data, if it reads as a remark or an empty row sets it apart."""
    found, with_values = np.zeros((2, len(blank)), bool)
    end = len(blank) - int(np.argmin(blank[::-1])) if len(blank) else 0
    for index in range(end - 1, max(end - FOOTER_ROWS, 0), -1):
        if blank[index]:
            found[index:end] |= blank[:index].mean() < 0.3  # Unless the whole file is double-spaced.
            continue
        row = grid.row(index)
        if grid.row_numbers[index] == receipt.chosen.last_row:
            break
        values, _ = body.split(row)
        found[index] = _is_remark(row, body, bool(values))
        with_values[index] = bool(values) and not found[index]
        looks = {looks_like(cell) for cell in row if cell}
        if not found[index] and (body.is_data(row) or "gap" in looks or "word" not in looks):
            break
    if (unsure := found & with_values & open_rows).any():
        rows = grid.row_numbers[unsure]
        text = f"Left out {rows_named(rows)} as a footer: {quoted_row(grid.row(int(unsure.argmax())))}."
        receipt.doubt(text, "Put back", "put_back", rows.tolist())
    return found


def _is_remark(row: Row, body: Body, has_values: bool) -> bool:
    place, text = next((place, cell) for place, cell in enumerate(row) if cell)
    announced, words = bool(_REMARK.match(text)), len(text.split())
    if looks_like(text) != "word" and not announced:
        return all(re.fullmatch("[-=_]{4,}|", cell) for cell in row)
    if body.kinds[place : place + 1] != ["word"]:
        return announced or words > 3 or (place == 0 and not has_values)
    # It could be a label, however long.
    if has_values or filled(row) > 1:
        return announced and (not has_values or filled(row) < 3)
    longest = max(len("".join(other[place : place + 1]).split()) for other in body.rows[:5])
    return announced or ": " in text or words > max(5, 2 * longest)
