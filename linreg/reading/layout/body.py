"""What a file's rows of data look like, and how any other row compares with them."""

import re
from collections import Counter
from statistics import median_high

from linreg.reading.cells import Row, filled
from linreg.reading.spelling import COMMENT, VALUES, looks_like

# How a line of details about an export begins.
DETAIL = re.compile(
    r"(?i).*:$|(source|author|title|report|export(ed)?|generated|created|version|units?"
    r"|station|rows)( (on|at|by|date|name))?$"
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
        self.rows = rows[1:][-20:] or rows or [[""]]
        self.filled = median_high(map(filled, self.rows))
        self.kinds: list[str] = []
        self.marked_gaps = 0
        for index in range(max(map(len, self.rows))):
            seen = Counter(looks_like(row[index]) for row in self.rows if index < len(row) and row[index])
            kind = max(VALUES, key=seen.__getitem__)
            self.kinds.append(kind if 2 * seen[kind] > seen["word"] else "word" if seen["word"] else "gap")
            self.marked_gaps += seen["gap"]
        self.has_values = any(kind in VALUES for kind in self.kinds)
        self.width = max(map(len, filter(self.is_data, self.rows)), default=len(self.kinds))

    def split(self, row: Row) -> tuple[list[int], list[int]]:
        """Where the row has values, and where it has something else, in the columns that hold values."""
        values: list[int] = []
        words: list[int] = []
        for index, (cell, kind) in enumerate(zip(row, self.kinds, strict=False)):
            if kind in VALUES and (look := looks_like(cell)) != "gap":
                fits = look != "word" and (look == "date") == (kind == "date")
                (values if fits else words).append(index)
        return values, words

    def is_data(self, row: Row) -> bool:
        values, words = self.split(row)
        full = 2 * filled(row) > self.filled and filled(row) >= min(self.filled, 3)
        return full and len(values) > len(words) and not COMMENT.match(row[0])

    def is_title(self, row: Row) -> bool:
        """Or a comment, or nothing at all."""
        if not any(row) or COMMENT.match(row[0]):
            return True
        values, words = self.split(row)
        is_record = bool(values) and 0 not in words and not DETAIL.match(row[0])
        return filled(row) < self.filled and "word" in map(looks_like, row) and not is_record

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
        if not values or not all(YEAR.fullmatch(row[index]) for index in values):
            return filled(row) > 2 and counts_from_zero(row) and not all(map(str.isdigit, self.rows[-1]))
        below = [other[values[0]] for other in self.rows if values[0] < len(other)]
        over_years = 2 * sum(bool(YEAR.fullmatch(cell)) for cell in below) > filled(below)
        return not over_years and (len(values) > 2 or len(row) > len(values))

    def has_label(self, row: Row) -> bool:
        """Whether the row has text where data has text, and so could be data whatever else it holds."""
        labels = [cell for cell, kind in zip(row, self.kinds, strict=False) if kind == "word" and cell]
        return bool(labels) and not are_units(labels)

    def is_subheading(self, row: Row) -> bool:
        """Units, a rule or a second row of names, between the header and the data."""
        values, words = self.split(row)
        if values or not any(row):
            return False
        if not words and self.has_label(row):  # A label alone is a heading if the file marks its real gaps.
            return filled(row) == 1 and 2 * self.marked_gaps > len(self.rows)
        cells = [row[index] for index in words] or [cell for cell in row if cell]
        lacks_its_label = self.kinds[0] in ("word", "date") and not row[0]
        are_names = len(set(cells)) > 1 + self.has_label(row)  # Fewer are a remark in a row of data.
        return are_units(cells) or (bool(words) and (lacks_its_label or are_names))


def are_units(cells: Row) -> bool:
    return 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in cells) > len(cells)


def counts_from_zero(row: Row) -> bool:
    cells = [cell for cell in row if cell]
    return len(cells) > 1 and all(cell == str(index) for index, cell in enumerate(cells))
