"""Whole-column operations on cells, which are Arrow strings and null where empty.

A column of nothing but plain numbers may come already parsed, as floats.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg.arrays import Floats, Indices
from linreg.reading.spelling import PADDING

Mask = NDArray[np.bool_]
Row = list[str]

SAMPLE_SIZE = 40
_STORED = r"^(-?[0-9]+\.[0-9]{3})e0$"


@dataclass(frozen=True)
class Grid:
    """The cells below the header, and the row of the file that each comes from."""

    cells: pa.Table
    row_numbers: Indices

    def row(self, index: int) -> Row:
        return [cell_text(column, index).strip(PADDING) for column in self.cells.columns]

    @property
    def by_name(self) -> dict[str, pa.ChunkedArray]:
        return dict(zip(self.cells.column_names, self.cells.columns, strict=True))

    def numbered(self, numbers: Collection[int] | None) -> Mask:
        listed = [] if numbers is None else list(numbers)
        return np.isin(self.row_numbers, listed) if listed else np.zeros(len(self.row_numbers), bool)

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
    return f"{cell:.15g}" if isinstance(cell, float) else re.sub(_STORED, r"\1", cell or "")


def stored_number(number: float) -> str:
    """A spreadsheet's number, for a column that also holds text. The e0 says that 1.234 is no thousand."""
    text = repr(number).removesuffix(".0")
    return text + "e0" if text[-4:-3] == "." and text[-3:].isdigit() else text


def as_written(cells: pa.ChunkedArray | pa.Array) -> pa.ChunkedArray | pa.Array:
    """As the file shows them, and "" where empty."""
    text = cells.cast(pa.string()).fill_null("")
    if pc.any(pc.ends_with(text, "e0")).as_py():
        return pc.replace_substring_regex(text, _STORED, r"\1")
    return text


def filled(row: Row) -> int:
    return len(row) - row.count("")


def trimmed(cells: pa.ChunkedArray) -> pa.Array:
    """In one piece, without padding, and "" where empty."""
    return pc.utf8_trim(cells.combine_chunks().cast(pa.string()), PADDING).fill_null("")


def distinct(cells: pa.ChunkedArray) -> tuple[pa.Array, NDArray[np.int32]]:
    """The different cells as written, and the place of each row's among them."""
    coded = pc.dictionary_encode(as_written(cells)).combine_chunks()
    return coded.dictionary, np.asarray(coded.indices)


def as_mask(flags: pa.Array | pa.ChunkedArray) -> Mask:
    return np.array(flags.fill_null(False), dtype=bool)


def matches(cells: pa.Array | pa.ChunkedArray, pattern: str) -> Mask:
    # Arrow compiles the pattern at each call, which is most of the time that a small column takes.
    return as_mask(pc.match_substring_regex(cells, pattern)) if len(cells) else np.zeros(0, bool)


def matched_numbers(parts: pa.StructArray, name: str, default: float = 0) -> Floats:
    """The numbers in one group of a pattern's matches."""
    if name not in parts.type.names:
        return np.full(len(parts), default, float)
    text = parts.field(name)
    return np.asarray(pc.if_else(pc.equal(text, ""), str(default), text).cast(pa.float64()))


def may_hold(cells: pa.Array | pa.ChunkedArray, characters: str) -> bool:
    """False if no cell holds any of the characters. It searches raw memory, to save slower work."""
    signs = [character.encode() for character in characters]
    blocks = (bytes(chunk.buffers()[2] or b"") for chunk in getattr(cells, "chunks", [cells]))
    # A search for one byte is far quicker than for several.
    return any(sign[0] in block and sign in block for block in blocks for sign in signs)


def sample(cells: pa.ChunkedArray) -> list[str]:
    """Some trimmed cells from all parts of the column, none of them null."""
    cells = cells.drop_null() if cells.null_count else cells
    count = len(cells)
    # Steps of the golden ratio cover the column evenly without falling in with a period of the rows.
    spread = (cells[int(step * 0.6180339887 % 1 * count)].as_py() for step in range(SAMPLE_SIZE))
    return [cell.strip(PADDING) for cell in (spread if count > SAMPLE_SIZE else cells.to_pylist())]
