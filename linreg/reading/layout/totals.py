"""Rows that sum up the rows above them, and so end a table or a section.

The figures decide. A word such as Total only lowers the proof that they must give: a firm can be called
Total, and a total can be called anything.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from linreg.arrays import Floats
from linreg.reading.layout.hints import Hints

SURE, POSSIBLE = 8, 6  # Points, each about a digit that chance would have had to match.
FEW_ROWS = 3
_FIRST_SEARCHED = 5_000  # A table with no subtotal this far down has none.
_LAST_SEARCHED = 100
_MOST_TRIED = 50  # Rows that come close and fail, before only the last few are looked at.
_MANY = 30  # So many subtotals are a pattern.
_ROUNDING = 0.002


@dataclass(frozen=True)
class Total:
    row: int
    start: int  # The first of the rows that it sums.
    points: int


class Totals:
    """`sure` and `possible` hold the rows that sum up others, and `end` is the row after the table's last."""

    def __init__(self, figures: list[Floats], hints: Hints) -> None:
        self.figures, self.hints, self.count = figures, hints, len(figures[0])
        self.is_total = np.zeros(self.count, bool)
        self.sure: list[Total] = []
        self.possible: list[Total] = []
        self.end = self.count
        self._search()

    def _search(self) -> None:
        towers = any(abs(values[0]) > np.abs(values[1:9]).sum() for values in self.figures)
        if self.count > FEW_ROWS and (self.hints.points[0] or (towers and self.hints.may_be_labelled[0])):
            top = self._weigh(0, 1, self.count)
            if top.points >= SURE:
                self._accept(top)
        start = len(self.sure)
        while total := self._next_sure(start):
            if self.sure and total.start > self.sure[-1].row and self._repeats(total, self.sure[-1]):
                self.end = self.sure[-1].row + 1  # What follows splits the same total in another way.
                return
            self._accept(total)
            if len(self.sure) > _MANY:
                self._accept_the_like(total)
            start = self.sure[-1].row + 1
        closed = self.sure and self.sure[-1].start == 0 < self.sure[-1].row
        if closed and self.count - start <= max(FEW_ROWS, min(start // 4, _LAST_SEARCHED)):
            self.end = start

    def _accept(self, total: Total) -> None:
        self.is_total[total.row] = True
        self.sure.append(total)

    def _accept_the_like(self, model: Total) -> None:
        """The subtotals that follow in the same pattern, by a running sum: weighing thousands is slow."""
        summed = (
            values
            for values in self.figures
            if np.isclose(values[model.row], _sum(values[model.start : model.row]))
        )
        if not (columns := list(islice(summed, 3))):
            return
        start, hint, sums = model.row + 1, self.hints.points[model.row], [0.0] * len(columns)
        for row in range(start, self.count):
            given = [values.item(row) for values in columns]
            is_like = self.hints.points[row] == hint and row - start > (0 if hint else 1)
            if is_like and all(map(math.isclose, given, sums)):
                self._accept(Total(row, start, model.points))
                start, sums = row + 1, [0.0] * len(columns)
            elif row - start > _LAST_SEARCHED:
                return
            else:
                sums = [
                    total + (0 if math.isnan(part) else part) for total, part in zip(sums, given, strict=True)
                ]

    def _next_sure(self, start: int) -> Total | None:
        for total in self._matches(start):
            # Subtotals bear each other out.
            if total.points >= SURE or (total.points >= SURE - 4 and self._has_company(total)):
                return total
            if total.points >= POSSIBLE:
                self.possible.append(total)
        return None

    def _has_company(self, total: Total) -> bool:
        if not self.hints.may_be_labelled[total.row]:
            return False
        following = (each for each in self._matches(total.row + 1, 200) if each.start > total.row)
        return bool(self.sure) or any(each.points >= SURE - 4 for each in following)

    def _repeats(self, total: Total, earlier: Total) -> bool:
        same = np.array_equal(
            self._rows(total.row, total.row + 1), self._rows(earlier.row, earlier.row + 1), True
        )
        return (
            same and earlier.start == 0 and len(self.figures) > 1 and total.row - total.start != earlier.row
        )

    def _matches(self, start: int, reach: int | None = None) -> Iterator[Total]:
        """The rows from `start` on that may sum their section, several sections, or the whole table."""
        for tried, row in enumerate(self._candidates(start, reach)):
            if tried > _MOST_TRIED and row < self.count - 1 - FEW_ROWS:
                continue
            if found := [self._weigh(row, first, row) for first in self._starts(start, row)]:
                yield max(found, key=lambda total: (min(total.points, SURE), total.start == 0))

    def _starts(self, start: int, row: int) -> list[int]:
        starts = {start, self.hints.after_last_total(row)}
        if len(self.sure) < _MANY or row >= self.count - _LAST_SEARCHED:  # Slow, for each of many subtotals.
            starts.add(0)
        if row == start:
            starts.update(total.row + 1 for total in self.sure[-40:])
        if self.sure and row - start < FEW_ROWS and np.isnan(self._rows(start, row + 1)[:-1]).all():
            starts.discard(self.sure[-1].start)  # With nothing added since, that sum is already taken.
        return sorted((first for first in starts if first < row), reverse=True)

    def _candidates(self, start: int, reach: int | None) -> Iterator[int]:
        """Rows with a telling label, or a figure that is the sum of those above, a stretch at a time."""
        last = self.count if reach is None else min(start + reach, self.count)
        sums, first, size = np.zeros(len(self.figures)), start, 64
        while first < last:
            if first - start > _FIRST_SEARCHED and first < (tail := last - _LAST_SEARCHED):
                yield from (first + np.flatnonzero(self.hints.says_total[first:tail])[:FEW_ROWS]).tolist()
                sums += [_sum(values[first:tail]) for values in self.figures]
                first = tail
            stop = min(first + size, last)
            block = np.nan_to_num(self._rows(first, stop))
            above = sums + np.cumsum(block, axis=0) - block
            equal = (np.abs(block - above) < _ROUNDING * np.abs(above)).sum(axis=1)
            hinted = self.hints.points[first:stop] > 0
            found = (equal > 0) & (hinted | (8 * equal >= np.count_nonzero(block, axis=1)))
            found |= self.hints.says_total[first:stop]
            if self.sure:  # A grand total follows a subtotal, or closes the table.
                places = np.arange(first, stop)
                found |= (places == start) | (places >= self.count - FEW_ROWS)
            yield from (first + np.flatnonzero(found)).tolist()
            sums, first, size = above[-1] + block[-1], stop, min(4 * size, 4096)

    def _rows(self, first: int, stop: int) -> Floats:
        return np.column_stack([values[first:stop] for values in self.figures])

    def _weigh(self, row: int, first: int, stop: int) -> Total:
        """The evidence that `row` sums the rows of data from `first` up to `stop`."""
        hint, totals = int(self.hints.points[row]), self.is_total[first:stop]
        data = ~totals if totals.any() else slice(None)
        place = 2 if row == self.count - 1 else row >= self.count - 1 - FEW_ROWS
        agree = differ = most_parts = 0
        digits: dict[tuple[float, ...], int] = {}
        for values in self.figures:
            if np.isnan(given := values[row]):
                continue
            parts = values[first:stop][data]
            if not (total := _sum(parts)) or abs(given - total) > _ROUNDING * abs(total):
                is_mean = abs(given * np.count_nonzero(parts == parts) - total) <= 0.02 * abs(total)
                agree, differ = agree + bool(is_mean and total), differ + (not is_mean)
                continue
            parts = parts[np.abs(parts) > 0]
            # A repeat of one large figure is nearly the sum too, and so is the next step of a series.
            is_evident = abs(total) >= 1.05 * np.abs(parts).max() and not _continues(parts, given)
            matched = _digits_matched(given, total)
            # Gains and losses sum to a figure like any other, so that counts only where a total is likely.
            is_net = parts.min() < 0 < parts.max() and len(parts) > 3 and (hint or (place and matched > 2))
            if is_evident or is_net or self.hints.says_total[row]:
                # Columns in proportion add up together, so they are one proof.
                shares = tuple(np.round(parts[-3:] / total, 2)) + ((len(digits),) if len(parts) > 8 else ())
                digits[shares] = min(digits.get(shares, matched), matched)
                most_parts = max(most_parts, len(parts) if is_evident or hint else 4)
        if not any(digits.values()):
            return Total(row, first, 0)
        points = sum(digits.values()) + min(most_parts - 2, 6) + min(agree, 2) + hint + place
        points -= min(differ, 1) if hint else differ
        if not self.hints.may_be_labelled[row]:  # Nothing sets it apart from the other rows but its figures.
            points = points - 2 if row == self.count - 1 else min(points - 4, POSSIBLE)
        return Total(row, first, int(points))


def _sum(values: Floats) -> float:
    """`nansum` copies, so it is kept for columns with gaps."""
    total = values.sum()
    return np.nansum(values) if np.isnan(total) else total


def _continues(parts: Floats, given: float) -> bool:
    """As 3 does after 1 and 2, or 8 after 2 and 4."""
    if len(parts) < 2:
        return False
    before, last = parts[-2:]
    grows = abs(given * before / last**2 - 1) < (0.02 if len(parts) > 3 else 0.001)
    return bool(grows or np.isclose(given, 2 * last - before))


def _digits_matched(given: float, total: float) -> int:
    written = len(f"{abs(given):.11e}".split("e")[0].replace(".", "").rstrip("0"))
    error = abs(given / total - 1)
    return written if error < 1e-9 else min(written, int(-np.log10(error)) - 1)
