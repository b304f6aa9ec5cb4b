"""Which of a file's first rows names the columns, and where the data begins."""

import unicodedata
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import accumulate, pairwise

from linreg.errors import InputError
from linreg.labels import label_key
from linreg.reading.body import DETAIL, Body, Row, are_units, counts_from_zero, filled
from linreg.reading.receipt import Receipt, quoted, quoted_row
from linreg.reading.spelling import COMMENT, VALUES, looks_like
from linreg.wording import counted

HEAD_ROWS = 500
DETAIL_ROWS = 40
EMPTY = "The file is empty. Choose one with a row of column names and rows of data."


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
        raise InputError(EMPTY)
    if header_row and not (header_row <= len(head) and any(head[header_row - 1])):
        raise InputError(
            f"Row {header_row} is empty or past the end of the file, so it can't be the header. "
            "Choose the row that names the columns, or 0 for none."
        )
    if header_row is None and expected:
        header_row = _row_naming(head, expected)
    body = Body(head[max((header_row or 0) - 1, 0) :])
    if header_row is None:
        header_row = _find_header(head, body, receipt)

    if header_row:
        above, start = head[: header_row - 1], header_row
        header = _completed(head[header_row - 1], above[-1] if above else [])
    else:
        start = _first_of_data(head, body)
        above, header = head[:start], []
        receipt.note("No row names the columns, so they are called Column 1, Column 2 and so on.")
    if skipped := [row for row in above if any(row)]:
        receipt.note(f"Skipped {counted(len(skipped), 'line')} above the table: {quoted_row(skipped[0])}.")
    for row in head[start:-1][:3] if header and expected is None else []:
        if not body.is_subheading(row):
            break
        start += 1
        receipt.note(f"Skipped row {start}, which holds units or headings: {quoted_row(row)}.")
    widths = Counter(len(row) for row in head[start:] if any(row))
    width = max(widths, key=lambda length: (widths[length], length), default=len(header))
    return Layout(header_row, header, start, body.kinds, width)


def column_names(header: Row, wanted: range, receipt: Receipt) -> list[str]:
    """Unique, tidy names for the wanted columns."""
    given = [" ".join(unicodedata.normalize("NFC", name).split()) for name in header] + [""] * wanted.stop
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


def _find_header(head: list[Row], body: Body, receipt: Receipt) -> int:
    if candidates := _candidates(head, body):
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
    else:
        best = _first_of_data(head, body)
        # Such as "x, 1, 2, 3", but not a first figure with a slip in it.
        if 0 not in body.split(head[best])[1] or any(map(str.isdigit, head[best][0])):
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
    for index, (row, below) in enumerate(pairwise(head[: min(len(head) // 2 + 3, DETAIL_ROWS)])):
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
    """Names fill their row and differ; groups above them and units below them have gaps and repeats."""
    cells = [cell for cell in row if cell]
    is_detail = len(cells) <= 2 and DETAIL.match(row[0])
    indexed = 1.5 * (not row[0] and len(cells) == body.filled - 1)
    return len(cells) + len(set(cells)) + indexed - 2.5 * are_units(cells) - 0.25 * bool(is_detail)


def _row_naming(head: list[Row], names: Collection[str]) -> int | None:
    keys = {label_key(name) for name in names}
    hits = [len(keys.intersection(map(label_key, row[:2_000]))) for row in head[:100]]
    return hits.index(max(hits)) + 1 if max(hits) else None


def _completed(header: Row, above: Row) -> Row:
    """Without a comment sign, and with blank or repeated names filled out from a row of groups above."""
    if sign := COMMENT.match(header[0]):
        return [header[0][sign.end() :], *header[1:]]
    if filled(above) < 2 or len(above) != len(header) or counts_from_zero(above) or DETAIL.match(above[0]):
        return header
    groups = list(accumulate(above, _carried_over))
    uses = Counter(header)
    return [
        f"{group} {name}".strip() if name and uses[name] > 1 else name or (cell if filled(above) > 2 else "")
        for name, cell, group in zip(header, above, groups, strict=True)
    ]


def _carried_over(group: str, cell: str) -> str:
    return cell or group
