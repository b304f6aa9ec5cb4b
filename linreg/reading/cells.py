"""Whole-column operations on cells, which are Arrow strings and null where empty.

In a large file, a column of nothing but plain numbers may come already parsed, as floats.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg.reading.spelling import PADDING

Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]

SAMPLE_SIZE = 40


@dataclass(frozen=True)
class Grid:
    """The cells below the header, and the row of the file that each comes from."""

    cells: pa.Table
    row_numbers: Rows

    def row(self, index: int) -> list[str]:
        return [cell_text(column, index).strip(PADDING) for column in self.cells.columns]

    def first(self, count: int) -> "Grid":
        return Grid(self.cells.slice(0, count), self.row_numbers[:count])

    def without(self, dropped: Mask) -> "Grid":
        kept = len(dropped) - int(dropped.sum())
        if dropped[kept:].all():
            return self.first(kept)  # A slice copies nothing.
        return Grid(self.cells.filter(~dropped), self.row_numbers[~dropped])


def is_parsed(cells: pa.ChunkedArray) -> bool:
    return bool(cells.type == pa.float64())


def cell_text(cells: pa.ChunkedArray, index: int) -> str:
    cell = cells[index].as_py()
    return f"{cell:.15g}" if isinstance(cell, float) else cell or ""


def trimmed(cells: pa.ChunkedArray) -> pa.Array:
    """In one piece, without padding, and "" where empty."""
    return pc.utf8_trim(cells.combine_chunks().cast(pa.string()), PADDING).fill_null("")


def as_mask(flags: pa.Array | pa.ChunkedArray) -> Mask:
    return np.array(flags.fill_null(False), dtype=bool)


def matches(cells: pa.Array | pa.ChunkedArray, pattern: str) -> Mask:
    return as_mask(pc.match_substring_regex(cells, pattern))


def may_hold(cells: pa.Array | pa.ChunkedArray, characters: str) -> bool:
    """False if no cell holds any of the characters. It searches raw memory, to save slower work."""
    signs = [character.encode() for character in characters]
    blocks = (bytes(chunk.buffers()[2] or b"") for chunk in getattr(cells, "chunks", [cells]))
    # A search for one byte is far quicker than for several.
    return any(sign[0] in block and sign in block for block in blocks for sign in signs)


def sample(cells: pa.ChunkedArray) -> list[str]:
    """Some trimmed cells from all parts of the column, none of them null."""
    cells = cells.drop_null() if cells.null_count else cells
    if len(cells) <= 10_000:
        picked = cells.take(_spread(len(cells))).to_pylist()
    else:  # `take` would first join the chunks.
        picked = [cells[index].as_py() for index in _spread(len(cells)).tolist()]
    return [cell.strip(PADDING) for cell in picked]


def _spread(count: int) -> Rows:
    if count <= SAMPLE_SIZE:
        return np.arange(count)
    # Steps of the golden ratio cover the column evenly without falling in with a period of the rows.
    return (np.arange(SAMPLE_SIZE) * 0.6180339887 % 1 * count).astype(np.intp)
