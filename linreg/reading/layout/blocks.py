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
    may_be_data: bool  # Only one word, with no title, stands where a figure belongs.


def further_tables(row_at: Callable[[int], Row], blank: Mask, header: Row) -> Iterator[Block]:
    """Each begins with an empty row, maybe titles, and a row of names over values."""
    reached = int(blank.argmin()) + 1 if len(blank) else 0
    for start in (np.flatnonzero(blank[:-1] & ~blank[1:]) + 1)[:MOST_GAPS].tolist():
        if start < reached or (filled(first := row_at(start)) > 1 and not _are_names(first)):
            continue
        rows = [row_at(place) for place in range(start, min(start + _ROWS_SEEN, len(blank)))]
        titles = next((count for count, row in enumerate(rows) if filled(row) > 1), len(rows))
        below = next((row for row in rows[titles + 1 :] if not are_units(list(filter(None, row)))), [])
        if not below or not _are_names(names := rows[titles]):
            continue
        title = " ".join(cell for row in rows[:titles] for cell in row if cell)
        over = {name for name, cell in zip(names, below, strict=False) if name and looks_like(cell) in VALUES}
        runs_on = _keys(names) == _keys(header) and (not title or _NEXT_PAGE.search(title))
        # One word in place of the figures is a remark, unless it has a title or fills a row of names.
        is_named = len(over) > 1 or len(set(_keys(names))) >= (2 if title else max(filled(below), 2))
        if over and is_named and not runs_on:
            reached = start + titles + 1
            yield Block(start, start + titles, names, title, len(over) == 1 and not title)


def first_table(head: Sequence[Row], header_row: int) -> tuple[int, int]:
    """Where the table under this header starts and ends, or with 0 the first block that is a table."""
    rows, start = head[header_row:], 0
    for block in further_tables(rows.__getitem__, np.array([not any(row) for row in rows], bool), []):
        if _holds_a_table(rows[start : block.start], named=header_row > 0):
            return start, header_row + block.start
        start = start if header_row or are_units(block.names) else block.start
    return start, len(head)


def _holds_a_table(rows: Sequence[Row], named: bool) -> bool:
    rows = [row for row in rows if filled(row) > 1 and not (COMMENT.match(row[0]) or DETAIL.match(row[0]))]
    shapes = [tuple(looks_like(cell) for cell in row[:20] if cell) for row in rows[-20:]]
    with_values = sum(not set(shape).isdisjoint(VALUES) for shape in shapes)
    if named or not all(len(shape) == 2 and shape[0] == "word" for shape in shapes):
        return with_values > (not named)
    # Details are names beside values of all sorts, and a table has its header and then one sort.
    return with_values > 1 and len(set(shapes[1:])) == 1 and looks_like(rows[0][1]) == "word"


def _are_names(row: Row) -> bool:
    """Words, or several different years beside them."""
    years = [cell for cell in row[:50] if cell and looks_like(cell) != "word"]
    are_years = len(set(years)) == len(years) != 1 and all(map(YEAR.fullmatch, years))
    return are_years and not (YEAR.fullmatch(row[0]) or COMMENT.match(row[0]))


def _keys(names: Row) -> list[str]:
    return [label_key(name) for name in names if name]
