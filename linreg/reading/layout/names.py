"""The columns' names, from one row or several."""

import unicodedata
from collections import Counter, defaultdict
from itertools import zip_longest

from linreg.reading.cells import Row, filled
from linreg.reading.layout.body import DETAIL, counts_from_zero
from linreg.reading.receipt import Receipt, quoted
from linreg.reading.spelling import COMMENT


def joined(rows: list[Row]) -> Row:
    """Each name is its cells from top to bottom. A group also holds for the names to its right."""
    names: Row = []
    before: Row = [""] * len(rows)
    for cells in zip_longest(*rows, fillvalue=""):
        top = next((level for level, cell in enumerate(cells) if cell), 0)
        before = [*before[:top], *cells[top:]]
        names.append(" ".join(dict.fromkeys(filter(None, before))))
    return names


def completed(header: Row, above: Row, below: list[Row]) -> Row:
    """Without a comment sign, and with blank or repeated names told apart by the rows around them."""
    if sign := COMMENT.match(header[0]):
        return [header[0][sign.end() :], *header[1:]]
    has_groups = filled(above) > 1 and len(above) == len(header)
    if has_groups and not counts_from_zero(above) and not DETAIL.match(above[0]):
        header = _told_apart(header, joined([above, header]))
        header = [
            name or (cell if filled(above) > 2 else "") for name, cell in zip(header, above, strict=True)
        ]
    for row in below:
        header = _told_apart(
            header, [f"{name} {cell}".strip() for name, cell in zip_longest(header, row, fillvalue="")]
        )
    return header


def _told_apart(names: Row, longer: Row) -> Row:
    versions = defaultdict(set)
    for name, long in zip(names, longer, strict=False):
        versions[name].add(long)
    return [
        long if name and len(versions[name]) > 1 else name for name, long in zip(names, longer, strict=False)
    ]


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
