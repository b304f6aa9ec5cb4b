"""What a file's rows of data look like, and how any other row compares with them."""

import re
import statistics
from collections import Counter
from itertools import pairwise

from linreg.reading.cells import Row, filled
from linreg.reading.spelling import COMMENT, VALUES, looks_like

# How a line of details about an export begins.
DETAIL = re.compile(
    r"(?i).*:$|(source|author|title|report|export(ed)?|generated|created|version|units?|station|rows)"
    r"( (on|at|by|date|name))?$"
)
YEAR = re.compile(r"(18|19|20)\d\d")
_UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|[-–=:]+|[%$€£°].{0,3}|\w{1,3}/\w{1,3}|units?|usd|eur|gbp|deg ?[cf]?|pp[mb]|sec|min"
    r"|[kmcµn]?(m|g|s|l|w|v|j|hz|pa|wh)\^?[23²³]?|lbs?|ft|mph|hrs?|years|days|hours|seconds|dollars|percent"
    r"|met(er|re)s|\w+ per \w+"
)


class Body:
    """Judged from the last of the file's first rows, which are the furthest from any title."""

    def __init__(self, head: list[Row]) -> None:
        rows = [row for row in head if any(row) and not COMMENT.match(row[0])]
        wide = [row for row in rows if filled(row) > 1]
        rows = wide if 4 * len(wide) > len(rows) or len(wide) > 2 else rows
        self.rows = rows[1:][-20:] or rows
        self.filled = statistics.median_high([filled(row) for row in self.rows] or [0])
        self.width = max(map(len, self.rows), default=0)
        self.kinds: list[str] = []
        self.holds_years: list[bool] = []
        self.marked_gaps = 0
        for index in range(self.width):
            cells = [row[index] for row in self.rows if index < len(row) and row[index]]
            seen = Counter(map(looks_like, cells))
            kind = max(VALUES, key=seen.__getitem__)
            self.kinds.append(kind if 2 * seen[kind] > seen["word"] else "word" if seen["word"] else "gap")
            self.holds_years.append(2 * sum(bool(YEAR.fullmatch(cell)) for cell in cells) > len(cells))
            self.marked_gaps += seen["gap"]
        self.has_values = any(kind in VALUES for kind in self.kinds)

    def split(self, row: Row) -> tuple[list[int], list[int]]:
        """Where the row has values, and where it has words, in the columns that hold values."""
        values: list[int] = []
        words: list[int] = []
        for index, (cell, kind) in enumerate(zip(row, self.kinds, strict=False)):
            if kind in VALUES and (look := looks_like(cell)) != "gap":
                (values if look == kind or (look != "date" != kind and look != "word") else words).append(
                    index
                )
        return values, words

    def may_be_data(self, row: Row) -> bool:
        if not self.has_values:
            return filled(row) >= self.filled
        values, words = self.split(row)
        if filled(row) < self.filled and (0 in words or (values and DETAIL.match(row[0]))):
            return False
        return bool(values) and not COMMENT.match(row[0])

    def is_data(self, row: Row) -> bool:
        values, words = self.split(row)
        full = 2 * filled(row) > self.filled and filled(row) >= min(self.filled, 3)
        return full and len(values) > len(words) and self.may_be_data(row)

    def may_be_header(self, row: Row) -> bool:
        after_an_index = any(row) and not row[0]
        if 2 * (filled(row) + after_an_index) <= self.filled or not any(row):
            return False
        values, words = self.split(row)
        if not values and (after_an_index or not self.has_values):
            return True
        return len(words) > len(values) or self.has_numbered_names(row)

    def has_numbered_names(self, row: Row) -> bool:
        """Years over columns that are not years, or the 0, 1, 2 of an unnamed data frame."""
        values, _ = self.split(row)
        if values and all(YEAR.fullmatch(row[index]) for index in values):
            close = all(abs(int(row[left]) - int(row[right])) <= 20 for left, right in pairwise(values))
            labelled = filled(row) > len(values) or not row[0]
            return close and not self.holds_years[values[0]] and (len(values) > 2 or labelled)
        return filled(row) > 2 and counts_from_zero(row) and not all(map(str.isdigit, self.rows[-1]))

    def has_label(self, row: Row) -> bool:
        """Whether the row has text where data has text, and so could be data whatever else it holds."""
        labels = [cell for cell, kind in zip(row, self.kinds, strict=False) if kind == "word" and cell]
        return bool(labels) and not are_units(labels)

    def is_subheading(self, row: Row) -> bool:
        """Units, a rule or a second row of names, between the header and the data."""
        values, words = self.split(row)
        if values or not any(row) or COMMENT.match(row[0]):
            return False
        if not words and not self.has_label(row):
            return are_units([cell for cell in row if cell])
        if not words:  # A label alone is a heading only in a file that marks its real gaps.
            return filled(row) == 1 and 2 * self.marked_gaps > len(self.rows) and self.filled > 2
        cells = [row[index] for index in words]
        if filled(row) == len(cells) and self.kinds[0] == "word" and self.filled > 2:
            return True  # Every row of data has its label.
        one_remark = len(set(cells)) == 1 or (self.has_label(row) and len(cells) < 3)
        return are_units(cells) or not one_remark


def are_units(cells: Row) -> bool:
    return 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in cells) > len(cells)


def counts_from_zero(row: Row) -> bool:
    cells = [cell for cell in row if cell]
    return len(cells) > 1 and all(cell == str(index) for index, cell in enumerate(cells))
