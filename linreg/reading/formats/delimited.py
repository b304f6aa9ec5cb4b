"""Splitting UTF-8 text into cells."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress

import numpy as np
import pyarrow as pa
from pyarrow import csv

from linreg.errors import InputError
from linreg.reading.cells import Grid, is_parsed, matches, may_hold
from linreg.reading.formats.dialect import SEP_LINE, find_separator, records
from linreg.reading.formats.loading import Content
from linreg.reading.layout.header import Layout
from linreg.reading.limits import check_cells, check_width
from linreg.reading.receipt import Receipt, rows_named
from linreg.reading.spelling import PADDING, looks_like
from linreg.reading.values.numbers import are_plain

HEAD_BYTES = 2**20
TAIL_BYTES = 2**16
BLOCK_BYTES = LARGE_BYTES = 2**20
_ROWS_SEEN = 30


class DelimitedText:
    """Python splits the first rows, from which the layout is decided; Arrow splits the data."""

    def __init__(
        self,
        data: Content,
        separator: str | None,
        head_rows: int,
        expected: Collection[str],
        receipt: Receipt,
    ) -> None:
        self.receipt = receipt
        self.has_quotes = False
        lines = _first_lines(data, head_rows)
        self.separator = separator or find_separator(lines or [""], expected, receipt)
        self.data = _tidied(data, self.separator, "".join(lines))
        self.lines = lines if self.data is data else _first_lines(self.data, head_rows)
        rows, self.starts = records(self.lines, self.separator)
        if len(rows) < len(self.lines):
            self._check_quotes()
        self.head = [[cell.strip(PADDING) for cell in row] for row in rows]
        if lines and SEP_LINE.match(lines[0]):
            self.head[0] = []
            receipt.note("Skipped the first line, which names the separator.")
        check_width(max((len(row) - (row[-1:] == [""]) for row in self.head), default=0))

    def grid(self, layout: Layout) -> Grid:
        """A column for each usual cell of a row, and one more for what longer rows have left over."""
        offset = len("".join(self.lines[: self.starts[layout.start]]).encode())
        if layout.width > 50 or len(self.data) < 2**25:  # Counting lines slows a large file.
            check_cells(self._lines_above(len(self.data)), layout.width, len(self.data))
        body = pa.py_buffer(self.data).slice(offset)
        self.has_quotes = self.data.find(b'"', offset) >= 0
        as_text = self.receipt.chosen.types or self.receipt.chosen.decimal
        parsed = [] if as_text or body.size < LARGE_BYTES else self._plain_columns(layout)
        for shortcut in [parsed, []] if parsed else [[]]:
            with suppress(pa.ArrowInvalid):
                cells = self._split(body, layout.width, parsed=shortcut)
                break
        else:
            cells = self._split_ragged(body, layout)
        grid = Grid(cells, np.arange(len(cells)) + layout.start + 1)
        if self.has_quotes:
            texts = [column for column in cells.columns if not is_parsed(column)]
            broken = [matches(column, "[\r\n]") for column in texts if may_hold(column, "\r\n")]
            if np.any(broken):
                self._check_quotes()
                where = rows_named(grid.row_numbers[np.any(broken, axis=0)])
                self.receipt.note(f"Quotes join several lines into one cell in {where}.")
        return grid

    def _plain_columns(self, layout: Layout) -> list[int]:
        """The named columns that begin and end with plain numbers, which Arrow can parse as it splits."""
        last = self.data[-TAIL_BYTES:].splitlines()[1:][-_ROWS_SEEN:]
        ending, _ = records([line.decode() for line in last if line], self.separator)
        rows = [row for row in self.head[layout.start :][:_ROWS_SEEN] if row] + ending
        if any(len(row) != layout.width for row in [layout.header, *rows]):
            return []
        no_other_mark = self.separator == "," and not any(re.search(r"\d,\d", " ".join(row)) for row in rows)
        return [
            index
            for index, name in enumerate(layout.header)
            if looks_like(name) == "word" and are_plain([row[index] for row in rows], no_other_mark)
        ]

    def _split(
        self,
        text: pa.Buffer,
        width: int,
        on_ragged: Callable[[csv.InvalidRow], str] | None = None,
        parsed: Collection[int] = (),
    ) -> pa.Table:
        names = [str(index) for index in range(width)]
        if not text.size:
            return pa.table({name: pa.array([], pa.string()) for name in names})
        return csv.read_csv(
            pa.BufferReader(text),
            # Arrow knows the number of a ragged row only when it works on one thread.
            csv.ReadOptions(
                column_names=names,
                use_threads=on_ragged is None and text.size > BLOCK_BYTES,
                block_size=max(BLOCK_BYTES, 2048 * width),  # Each block costs a little for each column.
            ),
            csv.ParseOptions(
                delimiter=self.separator,
                quote_char=False if parsed and not self.has_quotes else '"',  # Which is a little quicker.
                newlines_in_values=self.has_quotes,
                ignore_empty_lines=False,
                invalid_row_handler=on_ragged,
            ),
            csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()) | {names[i]: pa.float64() for i in parsed},
                null_values=[""],
                strings_can_be_null=True,
                check_utf8=False,
            ),
        )

    def _split_ragged(self, body: pa.Buffer, layout: Layout) -> pa.Table:
        """Rows of other lengths are set aside, brought to one length, and put back in their places."""
        width = max(layout.width, len(layout.header)) + 1
        aside: dict[int, str] = {}
        short: list[int] = []

        def set_aside(row: csv.InvalidRow) -> str:
            if 1 < row.actual_columns < layout.width:
                short.append(row.number + layout.start)
            spare = width - row.actual_columns
            aside[row.number - 1] = (
                row.text + self.separator * spare if spare >= 0 else self._folded(row.text, width)
            )
            return "skip"

        check_cells(self._lines_above(len(self.data)), width, len(self.data))
        try:
            usual = self._split(body, layout.width, set_aside)
            others = self._split(pa.py_buffer("\n".join([*aside.values(), ""]).encode()), width)
        except pa.ArrowInvalid as error:
            self._check_quotes()
            raise InputError(
                "A line of the file is too long, or too damaged, to be a row. Save the table again as CSV."
            ) from error
        if short:
            self.receipt.note(f"Read the last cells as missing in the short {rows_named(np.array(short))}.")
        cells = pa.concat_tables([usual, others], promote_options="default")
        places = np.fromiter(aside, np.intp)
        is_usual = np.ones(len(cells), bool)
        is_usual[places] = False
        order = np.concatenate([np.flatnonzero(is_usual), places])
        return cells if (np.diff(order) > 0).all() else cells.take(np.argsort(order, kind="stable"))

    def _folded(self, line: str, width: int) -> str:
        """With all the cells from the last on in one, so that a long line can't widen the whole table."""
        edge = re.escape(self.separator)
        kept = re.match(f'(?:(?:"(?:[^"]++|"")*+")?+[^{edge}]*+{edge}){{{width - 1}}}', line)
        end = kept.end() if kept else 0
        rest = line[end:].replace('"', "").strip(self.separator + " ")
        return f'{line[:end]}"{rest}"'

    def _lines_above(self, end: int) -> int:
        text = np.frombuffer(self.data, np.uint8, end)
        blocks = np.split(text, range(BLOCK_BYTES, end, BLOCK_BYTES))
        return max(sum(int(np.count_nonzero(block == sign)) for block in blocks) for sign in b"\r\n")

    def _check_quotes(self) -> None:
        """Refuse a quote that runs past the end of its line and is not properly closed."""
        edge = re.escape(self.separator).encode() + rb"\r\n"
        inside_a_cell = rb'(?<=[^%s])"' % edge
        on_one_line = rb'"(?:[^"\r\n]++|"")*+"'
        closed = rb'"(?:[^"]++|"")*+"(?= *(?:[%s]|\Z))' % edge
        sound = re.match(rb'(?:[^"]++|%s|%s|%s)*+' % (inside_a_cell, on_one_line, closed), self.data)
        if sound and sound.end() < len(self.data):
            line = 1 + self._lines_above(sound.end())
            raise InputError(
                f'Line {line} opens a quote (") that is never closed, so the rows after it would be lost. '
                "Close or remove that quote."
            )


def _first_lines(data: Content, count: int) -> list[str]:
    lines = data[: HEAD_BYTES * (1 + count // 5_000)].splitlines(keepends=True)
    if sum(map(len, lines)) < len(data) and len(lines) > 1:
        lines.pop()  # It was cut short.
    return [line.decode(errors="ignore") for line in lines[:count]]


def _tidied(data: Content, separator: str, head: str) -> Content:
    """Without the spaces that line cells up, which Arrow can't skip."""
    if separator == " ":
        data = bytes(data).replace(b"\t", b" ")
        while b"  " in data:
            data = data.replace(b"  ", b" ")
        for end in (b"\n", b"\r"):
            data = data.replace(end + b" ", end).replace(b" " + end, end)
        # A comment sign stays in one cell with its first word.
        return re.sub(rb"(?m)^(#+) ", b"\\1\xc2\xa0", data.strip(b" ")) if b"# " in data else data.strip(b" ")
    if f'{separator} "' in head or (f"{separator}  " in head and ' "' in head):
        edge = re.escape(separator).encode()
        # Quoted cells are matched whole, so that the spaces inside them stay.
        return re.sub(rb'(?<![^%s\r\n]) *("(?:[^"]++|"")*+")' % edge, rb"\1", data)
    return data
