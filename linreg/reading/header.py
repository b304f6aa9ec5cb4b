"""Which of a file's first rows names the columns, and where the data begins."""

import re
import statistics
import unicodedata
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from linreg.errors import InputError
from linreg.labels import label_key
from linreg.reading.receipt import Receipt, counted, quoted, quoted_row
from linreg.reading.spelling import VALUES, looks_like

Row = list[str]

HEAD_ROWS = 500
COMMENT = re.compile(r"(#+|//|%)\s(?!of )|##|#-")
_YEAR = re.compile(r"(18|19|20)\d\d")
_DETAIL = re.compile(r"(?i).*:$|(source|author|title|report|export|generated|created|version|units?)\b")
_UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|[-=:]+|[%$€£°].{0,3}|\w{1,3}/\w{1,3}|units?|usd|eur|gbp|deg ?[cf]?|pp[mb]|sec|min|hrs?"
    r"|[kmcµn]?(m|g|s|l|w|v|j|hz|pa|wh)\^?[23²³]?|lbs?|ft|mph|years?|days?|hours?|seconds?|dollars?|percent"
)


@dataclass(frozen=True)
class Layout:
    header_row: int  # From 1; 0 when there is none.
    header: Row
    start: int  # How many rows lie above the data.
    kinds: list[str]  # What the cells of each column look like, going by the first rows.
    width: int  # The usual number of cells in a row.


def find_layout(
    head: list[Row], header_row: int | None, expected: Collection[str] | None, receipt: Receipt
) -> Layout:
    """`expected` names the columns of a file of new rows, in which nothing below the header is skipped."""
    if not any(map(any, head)):
        raise InputError("The file is empty. Choose one with a row of column names and rows of data.")
    if header_row and not (header_row <= len(head) and any(head[header_row - 1])):
        raise InputError(
            f"Row {header_row} is empty or past the end of the file, so it can't be the header. "
            "Choose the row that names the columns, or 0 for none."
        )
    if header_row is None and expected:
        header_row = _row_naming(head, expected)
    body = _Body(head[header_row or 0 :])
    if header_row is None:
        header_row = _find_header(head, body, receipt)

    if header_row:
        above, start = head[: header_row - 1], header_row
        header = _completed(head[header_row - 1], above[-1] if above else [])
    else:
        start = next((index for index, row in enumerate(head) if body.may_be_data(row)), 0)
        above, header = head[:start], []
        receipt.note("No row names the columns, so they are called Column 1, Column 2 and so on.")
    if skipped := [row for row in above if any(row)]:
        receipt.note(f"Skipped {counted(len(skipped), 'line')} above the table: {quoted_row(skipped[0])}.")
    while header and expected is None and start < len(head) - 1 and body.is_subheading(head[start]):
        receipt.note(f"Skipped row {start + 1}, which holds units or headings: {quoted_row(head[start])}.")
        start += 1
    widths = Counter(len(row) for row in head[start:] if any(row))
    width = max(widths, key=lambda length: (widths[length], length), default=len(header))
    return Layout(header_row, header, start, body.kinds, width)


def column_names(header: Row, width: int, wanted: range, receipt: Receipt) -> list[str]:
    """Unique, tidy names for the wanted columns."""
    given = [" ".join(unicodedata.normalize("NFC", name).split()) for name in header] + [""] * width
    names: dict[str, None] = {}
    taken, repeats, changed = set(given), Counter[str](), []
    for index in wanted:
        name = stem = given[index] or f"Column {index - wanted.start + 1}"
        while name in names or (name != given[index] and name in taken):
            repeats[stem] += 1
            name = f"{stem} ({repeats[stem] + 1})"
        names[name] = None
        if header and name != given[index]:
            changed.append(quoted(name))
    receipt.note_each("Named the columns whose name was blank or repeated", changed)
    return list(names)


def filled(row: Row) -> int:
    return len(row) - row.count("")


class _Body:
    """What a row of data looks like, judged from the last of the first rows."""

    def __init__(self, head: list[Row]) -> None:
        rows = [row for row in head if any(row) and not COMMENT.match(row[0])]
        wide = [row for row in rows if filled(row) > 1]
        rows = wide if 4 * len(wide) > len(rows) or len(wide) > 2 else rows
        self.rows = rows[1:][-20:] or rows
        self.filled = statistics.median_high([filled(row) for row in self.rows] or [0])
        self.kinds: list[str] = []
        self.years: list[bool] = []
        for index in range(max(map(len, self.rows), default=0)):
            cells = [row[index] for row in self.rows if index < len(row)]
            seen = Counter(map(looks_like, cells))
            kind = max(VALUES, key=seen.__getitem__)
            self.kinds.append(kind if 2 * seen[kind] > seen["word"] else "word" if seen["word"] else "gap")
            self.years.append(2 * sum(bool(_YEAR.fullmatch(cell)) for cell in cells) > len(cells))

    def split(self, row: Row) -> tuple[list[int], list[int]]:
        """Where the row has values, and where it has words, in the columns that hold values."""
        values: list[int] = []
        words: list[int] = []
        for index, (cell, kind) in enumerate(zip(row, self.kinds, strict=False)):
            if kind in VALUES and (look := looks_like(cell)) != "gap":
                (values if look == kind or (look, kind) == ("number", "measure") else words).append(index)
        return values, words

    def has_numbered_names(self, row: Row) -> bool:
        """Years in order over columns that are not years, or the 0, 1, 2 of an unnamed data frame."""
        values, _ = self.split(row)
        if values and all(_YEAR.fullmatch(row[index]) for index in values):
            steps = {int(row[right]) - int(row[left]) for left, right in pairwise(values)}
            in_order = all(0 < step <= 20 for step in steps) or steps == {-1}
            return in_order and not self.years[values[0]] and (len(values) > 2 or filled(row) > len(values))
        whole = all(cell.isdigit() for cell in self.rows[-1]) if self.rows else True
        return filled(row) > 2 and not whole and _counts_from_zero(row)

    def may_be_data(self, row: Row) -> bool:
        values, words = self.split(row)
        if not any(kind in VALUES for kind in self.kinds):
            return filled(row) >= self.filled
        return bool(values) and not COMMENT.match(row[0]) and (0 not in words or filled(row) >= self.filled)

    def is_data(self, row: Row) -> bool:
        values, words = self.split(row)
        full = 2 * filled(row) > self.filled and filled(row) >= min(self.filled, 3)
        return full and len(values) > len(words) and self.may_be_data(row)

    def may_be_header(self, row: Row) -> bool:
        if 2 * filled(row) <= self.filled and not (any(row) and not row[0] and self.filled == 2):
            return False
        values, words = self.split(row)
        unnamed_values = not values and (not row[0] or not any(kind in VALUES for kind in self.kinds))
        return len(words) > len(values) or unnamed_values or self.has_numbered_names(row)

    def is_subheading(self, row: Row) -> bool:
        values, words = self.split(row)
        if values or not any(row) or COMMENT.match(row[0]):
            return False
        if words:
            labelled = self.kinds[0] == "word" and row[0] and not _UNIT.fullmatch(row[0])
            repeats_a_word = len(words) > 1 and len({row[index] for index in words}) == 1
            return _is_units([row[index] for index in words]) or not (labelled or repeats_a_word)
        if all(re.fullmatch(":?[-=]{3,}:?", cell) for cell in row if cell):
            return True
        # A label alone is a heading only in a file that marks its real gaps.
        cells = [
            cell for data in self.rows if data is not row for cell in data[1:] if looks_like(cell) == "gap"
        ]
        return filled(row) == 1 and self.kinds[:1] == ["word"] and 2 * filled(cells) > len(self.rows)


def _find_header(head: list[Row], body: _Body, receipt: Receipt) -> int:
    top = _after_details(head, body)
    if len(head) > top + 1 and _counts_from_zero(head[top]) and body.may_be_header(head[top + 1]):
        top += 1
    candidates: list[int] = []
    end = top
    for end in range(top, len(head)):
        row = head[end]
        if body.may_be_header(row) and not (candidates and body.is_data(row) and not _is_years(row, body)):
            candidates.append(end)
            if not any(kind in VALUES for kind in body.kinds) and filled(row) >= body.filled:
                break
        elif body.is_data(row):
            break
    candidates = [
        index
        for index in candidates
        if not COMMENT.match(head[index][0]) or (index == end - 1 and filled(head[index]) >= body.filled)
    ]
    if candidates:
        best = max(candidates, key=lambda index: _merit(head, index))
        if body.split(head[best])[0] and not body.split(head[best])[1]:
            text = f"Row {best + 1} was read as the column names, though it holds numbers."
            receipt.doubt(text, "Read it as data", "header_row", 0)
        return best + 1
    first = next((index for index in range(top, len(head)) if body.may_be_data(head[index])), top)
    if 0 in body.split(head[first])[1]:
        text = f"Row {first + 1} was read as the column names, though it holds numbers."
        receipt.doubt(text, "Read it as data", "header_row", 0)
        return first + 1
    if _counts_from_zero(head[first]) or "word" in map(looks_like, head[first]):
        text = f"Row {first + 1} was read as data, though it could name the columns."
        receipt.doubt(text, "Read it as the header", "header_row", first + 1)
    return 0


def _is_years(row: Row, body: _Body) -> bool:
    return len(body.split(row)[0]) > 2 and body.has_numbered_names(row)


def _after_details(head: list[Row], body: _Body) -> int:
    """The row after a block of "name, value" details, which in a narrow table can pass for data."""
    top = 0
    for index, (row, below) in enumerate(pairwise(head[: len(head) // 2 + 3])):
        if filled(row) > 2 or (any(row) and looks_like(row[0]) in VALUES):
            break
        if not any(row) and below not in head[:index] and body.may_be_header(below):
            top = index + 1
    return top


def _merit(head: list[Row], index: int) -> float:
    """Names fill their row and differ; groups above them and units below them have gaps and repeats."""
    row = head[index]
    cells = [cell for cell in row if cell]
    return len(cells) + len(set(cells)) - 2.5 * _is_units(cells) - 0.5 * bool(_DETAIL.match(row[0]))


def _is_units(cells: Row) -> bool:
    return 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in cells) > len(cells)


def _counts_from_zero(row: Row) -> bool:
    cells = [cell for cell in row if cell]
    return len(cells) > 1 and all(cell == str(index) for index, cell in enumerate(cells))


def _row_naming(head: list[Row], names: Collection[str]) -> int | None:
    keys = {label_key(name) for name in names}
    hits = [len(keys.intersection(map(label_key, row))) for row in head[:50]]
    return hits.index(max(hits)) + 1 if max(hits) else None


def _completed(header: Row, above: Row) -> Row:
    """Without a comment sign, and with the names of cells merged over two rows."""
    if filled(above) > 1 and len(above) == len(header) and not _counts_from_zero(above):
        merged = filled(above) > 2 or above[0] and not header[0]
        header = [name or (upper if merged else "") for name, upper in zip(header, above, strict=True)]
    sign = COMMENT.match(header[0])
    return [header[0][sign.end() :] if sign else header[0], *header[1:]]
