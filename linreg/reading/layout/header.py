"""Which of a file's first rows name the columns, and where the data begins."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from linreg.errors import InputError
from linreg.labels import label_key
from linreg.reading.cells import Row, filled
from linreg.reading.layout.blocks import first_table_end
from linreg.reading.layout.body import DETAIL, Body, are_units, counts_from_zero
from linreg.reading.layout.names import completed, joined
from linreg.reading.receipt import Receipt, quoted_row, rows_named
from linreg.reading.spelling import COMMENT, VALUES, looks_like
from linreg.wording import counted

HEAD_ROWS = 500
DETAIL_ROWS = 40
_LINKING_WORDS = {"the", "of", "for", "by", "and", "with", "is", "are"}  # Of prose that was split at spaces.
EMPTY = "The file is empty. Choose one with a row of column names and rows of data."


@dataclass(frozen=True)
class Layout:
    header_row: int  # From 1; 0 when there is none.
    header: Row  # The names, made of all the rows of the header.
    written: Row  # That one row as the file has it.
    start: int  # How many rows lie above the data.
    kinds: list[str]  # What the cells of each column look like, going by the first rows.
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
    if expected is None:
        head = head[: first_table_end(head, header_row or 0)]
    body = Body(head[max((header_row or 0) - 1, 0) :][: chosen.last_row])
    first_data = min(chosen.data_rows, default=len(head) + 1)
    if header_row is None:
        header_row = _find_header(head[: first_data - 1] if chosen.data_rows else head, head, body, receipt)
        if header_row and chosen.header_rows:  # The header ends where the data begins.
            end = _after_subheadings(head, header_row, first_data, body)
            header_row = (
                max(end - chosen.header_rows + 1, 1) if end - header_row < chosen.header_rows else header_row
            )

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
        start = min(_first_of_data(head, body), first_data - 1)
        above, header, written = head[:start], [], []
        receipt.note("No row names the columns, so they are called Column 1, Column 2 and so on.")
    if skipped := [row for row in above if any(row)]:
        receipt.note(f"Skipped {counted(len(skipped), 'line')} above the table: {quoted_row(skipped[0])}.")
    widths = Counter(len(row) for row in head[start:] if any(row))
    width = max(widths, key=lambda length: (widths[length], length), default=len(header))
    return Layout(header_row, header, written, min(start, len(head)), body.kinds, width)


def _after_subheadings(head: list[Row], end: int, first_data: int, body: Body) -> int:
    start = end
    while start < min(end + 3, len(head) - 1, first_data - 1) and body.is_subheading(head[start]):
        start += 1
    return start


def _find_header(eligible: list[Row], head: list[Row], body: Body, receipt: Receipt) -> int:
    """Among the `eligible` first rows, which lie above any that the user has called data."""
    if candidates := [index for index in _candidates(head, body) if index < len(eligible)]:
        merits = {index: _merit(head[index], body) for index in candidates}
        best, *rivals = [index for index in candidates if merits[index] == max(merits.values())]
        # Two cells above two cells are more often a name and its value than a header over unknown units.
        if rivals and body.filled <= 2 and not body.has_label(head[rivals[-1]]):
            best, rivals = rivals[-1], [best]
        if rivals and head[rivals[0]] != head[best]:
            text = f"Row {best + 1} was read as the header, though row {rivals[0] + 1} could be."
            receipt.doubt(text, f"Use row {rivals[0] + 1} as the header", "header_row", rivals[0] + 1)
        values, words = body.split(head[best])
        if words or not 0 < len(values) < 4:
            return best + 1
    elif (best := _first_of_data(head, body)) >= len(eligible):
        return 0
    # Such as "x, 1, 2, 3", but not a first figure with a slip in it.
    elif 0 not in body.split(head[best])[1] or any(map(str.isdigit, head[best][0])):
        if counts_from_zero(head[best]) or "word" in map(looks_like, head[best]):
            text = f"Row {best + 1} was read as data, though it could name the columns."
            receipt.doubt(text, "Read it as the header", "header_row", best + 1)
        return 0
    text = f"Row {best + 1} was read as the header, though it holds numbers."
    receipt.doubt(text, "Read it as data", "header_row", 0)
    return best + 1


def _candidates(head: list[Row], body: Body) -> list[int]:
    """The rows above the first clear row of data that could be names."""
    top = _after_details(head, body)
    if len(head) > top + 1 and counts_from_zero(head[top]) and body.may_be_header(head[top + 1]):
        top += 1
    found: list[int] = []
    for index, row in enumerate(head[top:], top):
        if COMMENT.match(row[0] if row else ""):
            # Only the last comment can be a header, as NumPy writes one.
            last = index + 1 < len(head) and body.is_data(head[index + 1])
            if last and not found and filled(row) >= body.filled and body.may_be_header(row):
                found.append(index)
        elif body.is_data(row):
            if body.has_numbered_names(row) and not (found and len(body.split(row)[0]) < 3):
                found.append(index)
            break
        elif body.may_be_header(row):
            found.append(index)
            if not body.has_values and filled(row) >= body.filled:
                break
    return found


def _first_of_data(head: list[Row], body: Body) -> int:
    """The first row with values, or the first of the rows with gaps just above it."""
    start = next((index for index, row in enumerate(head) if any(row) and body.may_be_data(row)), 0)
    while start and len(row := head[start - 1]) == len(head[start]) > 1 and any(row):
        if body.split(row) != ([], []) or row[0][:1] == "#" or (body.has_label(row) and body.filled > 2):
            break
        start -= 1
    return start


def _after_details(head: list[Row], body: Body) -> int:
    """The row after a short block of details, which can pass for a header and data of its own."""
    top, in_pairs = 0, True
    for index, (row, below) in enumerate(pairwise(head[:DETAIL_ROWS])):
        in_pairs = in_pairs and filled(row) <= 2 and not (any(row) and looks_like(row[0]) in VALUES)
        set_apart = not any(row) or (in_pairs and DETAIL.match(row[0]) and body.is_data(row))
        if set_apart and below not in head[:index] and body.may_be_header(below) and not are_units(below):
            values, words = body.split(below)
            # Below anything but "name, value" pairs, only a row of plain names starts the table afresh.
            plain_names = not values and len(set(below)) >= body.filled and len(words) > 1
            if in_pairs or (plain_names and not _is_table(head[top:index], body)):
                top = index + 1
    return top


def _is_table(rows: list[Row], body: Body) -> bool:
    return sum(body.is_data(row) and filled(row) >= body.filled for row in rows) > 2


def _merit(row: Row, body: Body) -> float:
    """A header has one name for each column. Groups and units have fewer, and prose has more."""
    cells = [cell for cell in row[: body.width] if cell]
    beyond = filled(row) - len(cells)
    is_detail = len(cells) <= 2 and DETAIL.match(row[0])
    is_sentence = bool(cells) and cells[-1].endswith(".") and not cells[0].endswith(".")
    is_prose = is_sentence or not _LINKING_WORDS.isdisjoint(cells)
    indexed = 1.5 * (not row[0] and len(cells) == body.filled - 1)
    faults = 2.5 * are_units(cells) + 0.25 * (bool(is_detail) + is_prose) + 1.5 * beyond
    return len(cells) + len(set(cells)) + indexed - faults


def _row_naming(head: list[Row], names: Collection[str]) -> int | None:
    keys = {label_key(name) for name in names}
    hits = [len(keys.intersection(map(label_key, row[:2_000]))) for row in head[:100]]
    return hits.index(max(hits)) + 1 if max(hits) else None
