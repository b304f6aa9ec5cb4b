"""Which separator a text file uses."""

import csv
import re
from collections import Counter
from collections.abc import Collection

from linreg.errors import InputError
from linreg.labels import label_key
from linreg.reading.receipt import Receipt
from linreg.reading.spelling import COMMENT, PADDING, VALUES, looks_like

# In order of preference: a comma is the likeliest to be part of a value.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "pipes", ",": "commas", " ": "spaces"}
ONE_COLUMN = "\t"  # It leaves the commas and spaces of a lone column alone.
SEP_LINE = re.compile(r'(?i)"?sep=([^\w"\r\n])\W*$', re.ASCII)


def find_separator(lines: list[str], expected: Collection[str], receipt: Receipt) -> str:
    """The one that gives rows of equal length with whole numbers and dates in their cells.

    A first line that is one of the `expected` names heads a single column.
    """
    if (declared := SEP_LINE.match(lines[0])) and declared[1].isascii():
        return declared[1]
    lines = [line for line in lines if line.strip(PADDING) and not COMMENT.match(line)]
    if lines and label_key(lines[0].replace('"', "")) in map(label_key, expected):
        return ONE_COLUMN
    text = "".join(lines)
    scores = {separator: _score(lines, separator) for separator in SEPARATORS if separator in text}
    best = max(scores, key=scores.__getitem__, default=",")
    one_name = len(lines) > 1 and "," not in lines[0]
    if one_name and all(looks_like(line.strip(PADDING)) != "word" for line in lines[1:]):
        if "," in text and best == "," and looks_like(lines[0].strip(PADDING)) == "word":
            doubt = "The file was read as one column whose values hold commas, as the first line has none."
            receipt.doubt(doubt, "Split at the commas", "separator", ",")
            return ONE_COLUMN
        if best == " " and len(lines[0].split()) != len(lines[1].split()):
            return ONE_COLUMN
    return best if scores.get(best, 0) > 0 else ","


def records(lines: list[str], separator: str) -> tuple[list[list[str]], list[int]]:
    """The rows in these lines, and how many lines lie above each row and above the end."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, starts = [], [0]
    try:
        for row in reader:
            rows.append(row)
            starts.append(reader.line_num)
    except csv.Error as error:
        raise InputError(
            f"Line {starts[-1] + 1} starts a cell too long for a table, or opens a quote that never closes. "
            "Correct that line, or choose a CSV or Excel file."
        ) from error
    return rows, starts


def _score(lines: list[str], separator: str) -> float:
    if separator == " ":
        lines = [" ".join(line.split()) for line in lines]
    try:
        rows = records(lines, separator)[0]
    except InputError:
        return 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    width, count = widths.most_common(1)[0]
    even = [row for row in rows if len(row) == width]
    # Not the first of them, or long names would count against the separator that keeps them whole.
    # A tab after a figure is no padding: it shows that the file is split at tabs.
    cells = [
        cell.lstrip(PADDING).rstrip(PADDING.replace("\t", ""))
        for row in even[1:][-8:] or even
        for cell in row[:30]
    ]
    values = [cell for cell in cells if looks_like(cell) in VALUES]
    size, regular = sum(map(len, cells)) or 1, (count + widths.total()) / (2 * len(rows))
    if separator != " ":
        return regular + sum(map(len, values)) / size if count > 1 or len(rows) < 5 else 0
    # Spaces also lie between words, so they must earn their place: "Shop 12,34" holds no 12.34.
    has_names = any(re.fullmatch(r"[^\d,]*", "".join(row)) for row in even[:40])
    if len(values) < len(cells) and not has_names:
        values = [cell for cell in values if "," not in cell]
    return regular + sum(map(len, values)) / size - 0.3 if values and count > len(rows) / 3 else 0
