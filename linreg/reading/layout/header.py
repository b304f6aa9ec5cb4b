"""Which of a file's first rows name the columns, and where the data begins."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from linreg.errors import InputError
from linreg.labels import label_key
from linreg.reading.cells import Row, filled
from linreg.reading.layout.blocks import first_table
from linreg.reading.layout.body import DETAIL, Body, are_units, counts_from_zero
from linreg.reading.layout.names import completed, joined
from linreg.reading.receipt import Receipt, quoted_row, rows_named
from linreg.reading.spelling import COMMENT, looks_like
from linreg.wording import counted

HEAD_ROWS = 500
_LINKING_WORDS = {"the", "of", "for", "by", "and", "with", "is", "are"}  # Of prose that was split at spaces.
EMPTY = "The file is empty. Choose one with a row of column names and rows of data."


@dataclass(frozen=True)
class Layout:
    header_row: int  # From 1; 0 when there is none.
    header: Row  # The names, made of all the rows of the header.
    written: Row  # That one row as the file has it.
    start: int  # How many rows lie above the data.
    body: Body
    width: int  # The usual number of cells in a row.


def find_layout(
    head: list[Row], header_row: int | None, expected: Collection[str] | None, receipt: Receipt
) -> Layout:
    """`expected` names the columns of a file of new rows, in which nothing below the header is skipped."""
    chosen = receipt.chosen
    if not any(map(any, head)):
        raise InputError(EMPTY)
    if header_row and not (header_row <= len(head) and any(head[header_row - 1])):
        raise InputError(
            f"Row {header_row} is empty or past the end of the file, so it can't be the header. "
            "Choose the row that names the columns, or 0 for none."
        )
    if header_row is None and expected:
        header_row = _row_naming(head, expected)
    first, last = first_table(head, header_row or 0) if expected is None else (0, len(head))
    first_data, head = min(chosen.data_rows, default=len(head) + 1), head[:last]
    first = first if first < first_data else 0
    body = Body(head[header_row - 1 if header_row else first : chosen.last_row])
    if header_row is None:
        header_row = _find_header(head[: first_data - 1], first, body, receipt)
        if header_row and chosen.header_rows:  # The header ends where the data begins.
            end = _after_subheadings(head, header_row, first_data, body)
            header_row = max(min(header_row, end - chosen.header_rows + 1), 1)

    if header_row:
        top, end = header_row - 1, header_row - 1 + (chosen.header_rows or 1)
        if first_data <= end and chosen.data_rows:
            raise InputError(
                f"Row {first_data} is not below the header, so it can't be data. "
                "Choose another header row, or 0 for none."
            )
        start = end if expected is not None else _after_subheadings(head, end, first_data, body)
        above, written = head[:top], head[top]
        header = (
            joined(head[top:end])
            if chosen.header_rows
            else completed(written, above[-1] if above else [], head[end:start])
        )
        if start > end:
            rows = rows_named(np.arange(end, start) + 1)
            receipt.note(f"Skipped the units or headings in {rows}: {quoted_row(head[end])}.")
    else:
        start = min(_after_titles(head, 0, body), first_data - 1)
        above, header, written = head[:start], [], []
        receipt.note("No row names the columns, so they are called Column 1, Column 2 and so on.")
    if skipped := [row for row in above if any(row)]:
        receipt.note(f"Skipped {counted(len(skipped), 'line')} above the table: {quoted_row(skipped[0])}.")
    widths = Counter(len(row) for row in head[start:] if any(row))
    width = max(widths, key=lambda length: (widths[length], length), default=len(header))
    if not width:
        raise InputError(
            "The file holds only titles or comments. Choose one with column names and rows of data."
        )
    return Layout(header_row, header, written, min(start, len(head)), body, width)


def _after_subheadings(head: list[Row], end: int, first_data: int, body: Body) -> int:
    start = end
    while start < min(end + 3, len(head) - 1, first_data - 1) and body.is_subheading(head[start]):
        start += 1
    return start


def _find_header(head: list[Row], first: int, body: Body, receipt: Receipt) -> int:
    """From row `first` on. `head` holds no row that the user has called data."""
    if candidates := _candidates(head, first, body):
        merits = {index: _merit(head[index], body) for index in candidates}
        best, *rivals = [index for index in candidates if merits[index] == max(merits.values())]
        # Two cells above two cells are more often a name and its value than a header over unknown units.
        if rivals and body.filled <= 2 and not body.has_label(head[rivals[-1]]):
            best, rivals = rivals[-1], [best] if any(head[rivals[-1] - 1]) else []
        if rivals and head[rival := rivals[-1]] != head[best]:
            text = f"Row {best + 1} was read as the header, though row {rival + 1} could be."
            receipt.doubt(text, f"Use row {rival + 1} as the header", "header_row", rival + 1)
        values, words = body.split(head[best])
        if words or not 0 < len(values) < 4:
            return best + 1
    elif (best := _after_titles(head, first, body)) >= len(head):
        return 0
    # A header such as "x, 1, 2, 3" has a word over the first column, and not a figure with a slip in it.
    elif 0 not in body.split(head[best])[1] or any(map(str.isdigit, head[best][0])):
        if counts_from_zero(head[best]) or "word" in map(looks_like, head[best]):
            text = f"Row {best + 1} was read as data, though it could name the columns."
            receipt.doubt(text, "Read it as the header", "header_row", best + 1)
        return 0
    text = f"Row {best + 1} was read as the header, though it holds numbers."
    receipt.doubt(text, "Read it as data", "header_row", 0)
    return best + 1


def _candidates(head: list[Row], first: int, body: Body) -> list[int]:
    """The rows that could be names, down to where the data clearly begins."""
    if len(head) > first + 1 and counts_from_zero(head[first]) and body.may_be_header(head[first + 1]):
        first += 1
    found: list[int] = []
    for index, row in enumerate(head[first:], first):
        if COMMENT.match(row[0] if row else ""):
            # Only the last comment can be a header, as NumPy writes one.
            over_data = any(map(body.is_data, head[index + 1 : index + 2]))
            if over_data and not found and filled(row) >= body.filled and body.may_be_header(row):
                found.append(index)
        elif body.is_data(row):
            if body.has_numbered_names(row) and not (found and len(body.split(row)[0]) < 3):
                return [*found, index]
            # A few details, such as "Gain, 4", can pass for rows of a table that has two columns.
            ends_a_section = any(filled(below) == 1 for below in head[index + 1 : index + 2])
            among_details = DETAIL.match(row[0]) or len(found) > 1 or (found and ends_a_section)
            if not (among_details and filled(row) == 2 and body.has_label(row)):
                break
        elif body.may_be_header(row):
            found.append(index)
            if not body.has_values and filled(row) >= body.filled:
                break
    return found


def _after_titles(head: list[Row], first: int, body: Body) -> int:
    return next((index for index in range(first, len(head)) if not body.is_title(head[index])), len(head))


def _merit(row: Row, body: Body) -> float:
    """A header has one name for each column. Groups and units have fewer, and prose has more."""
    kinds = body.kinds[: body.width]
    names = [cell for cell, kind in zip(row, kinds, strict=False) if cell and kind != "gap"]
    cells = [cell for cell in row if cell]
    is_detail = len(cells) <= 2 and bool(DETAIL.match(row[0]))
    is_sentence = cells[-1].endswith(".") and not cells[0].endswith(".")
    is_prose = is_sentence or not _LINKING_WORDS.isdisjoint(cells) or "date" in map(looks_like, cells[:9])
    indexed = 1.5 * (not row[0] and len(names) == body.filled - 1)
    faults = 2.5 * are_units(cells) + 0.25 * (is_detail + is_prose) + 1.5 * filled(row[body.width :])
    return len(names) + len(set(names)) + indexed + 0.1 * (cells != names) - faults


def _row_naming(head: list[Row], names: Collection[str]) -> int | None:
    keys = {label_key(name) for name in names}
    hits = [len(keys.intersection(map(label_key, row[:2_000]))) for row in head[:100]]
    return hits.index(max(hits)) + 1 if max(hits) else None
