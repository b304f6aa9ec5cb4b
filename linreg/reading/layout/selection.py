"""The rows of the one table that is read: by the user's word, and else by the file's blocks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg.errors import InputError
from linreg.reading.cells import Grid
from linreg.reading.layout.blocks import Block, further_tables
from linreg.reading.layout.clutter import blank_rows, find_clutter
from linreg.reading.layout.header import Layout
from linreg.reading.receipt import Receipt, first_of, quoted, quoted_row, rows_named
from linreg.wording import counted

_MOST_OFFERED = 20


@dataclass(frozen=True)
class Offer:
    """One of a file's tables."""

    header_row: int
    last_row: int
    rows: int
    name: str
    runs_on: bool  # Whether it could be more of the first table.


def select_rows(grid: Grid, layout: Layout, receipt: Receipt) -> tuple[Grid, list[Offer]]:
    """The rows of the table under this header, and all the tables from it down."""
    chosen, numbers, blank = receipt.chosen, grid.row_numbers, blank_rows(grid)
    last = int(numbers[-1]) if len(numbers) else layout.start
    if (beyond := max(chosen.first_row or 0, *(chosen.put_back or [0]))) > last:
        raise InputError(
            f"The file ends at row {last}, so row {beyond} can't be data. Choose an earlier row."
        )
    blocks = [] if chosen.last_row else list(further_tables(grid.row, blank, layout.written))
    edges = [0, *(block.start for block in blocks), len(blank)]
    first = Block(0, layout.header_row - layout.start - 1, layout.written, "", True)
    tables = [
        Offer(
            layout.start + block.header + 1,
            int(numbers[stop - 1]),
            int(np.count_nonzero(~blank[max(block.header + 1, 0) : stop])),
            quoted(block.title) if block.title else quoted_row(block.names or grid.row(0)),
            block.may_be_data or [*filter(None, block.names)] == [*filter(None, layout.written)],
        )
        for block, stop in zip([first, *blocks], edges[1:], strict=True)
        if stop
    ]
    wanted = grid.numbered(chosen.data_rows)
    unwanted = grid.numbered(chosen.leave_out)
    if chosen.first_row or chosen.last_row:
        unwanted |= ((numbers < (chosen.first_row or 0)) | (numbers > (chosen.last_row or last))) & ~wanted
    if (unwanted & ~blank).any():
        receipt.note(f"Left out {rows_named(numbers[unwanted & ~blank])}, as asked.")
    end = edges[1] if not chosen.first_row or chosen.first_row <= layout.start + edges[1] else len(blank)
    dropped = ~wanted
    dropped[:end] = find_clutter(grid.first(end), layout, blank[:end], ~(wanted | unwanted)[:end], receipt)
    # A first or last row that is empty only marks where the data lies.
    return grid.without(dropped | unwanted | (blank & ~grid.numbered(chosen.put_back))), tables


def offer_others(tables: Sequence[Offer], taken: Offer, receipt: Receipt) -> None:
    others = [table for table in tables if table is not taken][:_MOST_OFFERED]
    named = [f"{table.name} in row {table.header_row or 1}" for table in others]
    text = (
        f"The file holds {counted(len(tables), 'table')}. The one with the most rows was read, "
        f"and not {first_of(len(tables) - 1, named)}."
    )
    for table, name in zip(others, named, strict=True):
        receipt.doubt(text, f"Read {name}", "header_row", table.header_row)
    if taken is tables[0] and all(table.runs_on for table in tables):
        receipt.doubt(text, "Read them as one", "last_row", tables[-1].last_row)
