"""A file as a series of blocks: details, tables and notes, one below the other."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from linreg.labels import label_key
from linreg.reading.cells import Mask, Row, filled
from linreg.reading.layout.body import DETAIL, YEAR, are_units
from linreg.reading.spelling import COMMENT, VALUES, looks_like

MOST_GAPS = 200
_ROWS_SEEN = 7  # Room for titles, the names, their units and a row of data.
_NEXT_PAGE = re.compile(r"(?i)\b(page|seite|cont(inued|'?d)?)\b")


@dataclass(frozen=True)
class Block:
    """A table below the first. Its places count from 0."""

    start: int
    header: int
    names: Row
    title: str


def further_tables(row_at: Callable[[int], Row], blank: Mask, header: Row) -> Iterator[Block]:
    """Each begins with an empty row, maybe titles, and a row of names over values."""
    reached = int(blank.argmin()) + 1 if len(blank) else 0
    for start in (np.flatnonzero(blank[:-1] & ~blank[1:]) + 1)[:MOST_GAPS].tolist():
        if start < reached:
            continue
        rows = [row_at(start)]
        if filled(rows[0]) > 1 and not _are_names(rows[0]):
            continue
        rows += map(row_at, range(start + 1, min(start + _ROWS_SEEN, len(blank))))
        titles = next((count for count, row in enumerate(rows) if filled(row) > 1), len(rows))
        below = next((row for row in rows[titles + 1 :] if not are_units(list(filter(None, row)))), [])
        title = " ".join(cell for row in rows[:titles] for cell in row if cell)
        if below and _starts_a_table(rows[titles], below, title, header):
            reached = start + titles + 1
            yield Block(start, start + titles, rows[titles], title)


def first_table_end(head: Sequence[Row], top: int) -> int:
    """Where the first table from row `top` on gives way to another. A block of details is no table."""
    rows = head[top:]
    blank = np.array([not any(row) for row in rows], bool)
    for block in further_tables(rows.__getitem__, blank, []):
        if _holds_a_table(rows[: block.start], named=top > 0):
            return top + block.start
    return len(head)


def _holds_a_table(rows: Sequence[Row], named: bool) -> bool:
    rows = [row for row in rows if filled(row) > 1 and not COMMENT.match(row[0])][-20:]
    shapes = [
        tuple(looks_like(cell) for cell in row[:20] if cell) for row in rows if not DETAIL.match(row[0])
    ]
    with_values = [shape for shape in shapes if set(shape) & set(VALUES)]
    if named or len(with_values) < 2:
        return named and bool(with_values)
    # Details are names beside values of all sorts, and a table has one sort in each column.
    are_pairs = all(len(shape) == 2 and shape[0] == "word" for shape in shapes)
    return not are_pairs or (
        len(shapes) == len(rows) and len(with_values) > 2 and len(set(shapes[1:])) == 1 < len(set(shapes))
    )


def _are_names(row: Row) -> bool:
    looks = [(cell, looks_like(cell)) for cell in row[:50] if cell]
    years = [cell for cell, look in looks if look != "word"]
    return not years or (
        len(set(years)) == len(years) > 1 and all(map(YEAR.fullmatch, years)) and not YEAR.fullmatch(row[0])
    )


def _starts_a_table(names: Row, below: Row, title: str, header: Row) -> bool:
    if not _are_names(names) or COMMENT.match(names[0]):
        return False
    if [label_key(name) for name in names if name] == [label_key(name) for name in header if name]:
        return bool(title) and not _NEXT_PAGE.search(title)
    over_values = {
        name
        for name, cell in zip(names, below, strict=False)
        if name and looks_like(cell) in VALUES and not (YEAR.fullmatch(name) and YEAR.fullmatch(cell))
    }
    # One word, or the same word twice, in place of figures is only a remark.
    return len(over_values) > 1 or (len(over_values) == 1 and bool(title) and len(set(names) - {""}) > 1)
