"""Rows that sum up the rows above them, and so end a table or a section.

The figures decide. A word such as Total only lowers the proof that they must give: a firm can be called
Total, and a total can be called anything.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats
from linreg.reading.cells import Mask
from linreg.reading.layout.hints import Hints

SURE, POSSIBLE = 8, 6  # Points, each about a digit that chance would have had to match.
FEW_ROWS = 3
_FIRST_SEARCHED = 5_000  # A table with no subtotal this far down has none.
_LAST_SEARCHED = 100
_MOST_TRIED = 50  # Rows that come close and fail, before only the last few are looked at.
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
        towers = any(abs(values[0]) > 0.99 * np.abs(values[1:9]).sum() for values in self.figures)
        may_lead = self.hints.points[0] or (towers and self.hints.may_be_labelled[0])
        if self.count > FEW_ROWS and may_lead and (top := self._weigh(0, 1, self.count)).points >= SURE:
            self.is_total[0], self.sure = True, [top]
        start = len(self.sure)
        while total := self._next_like(start) or self._next_sure(start):
            if self.sure and self.sure[-1].start == 0 < total.start and self._repeats(total, self.sure[-1]):
                self.end = self.sure[-1].row + 1  # What follows splits the same total in another way.
                return
            self.sure.append(total)
            self.is_total[total.row], start = True, total.row + 1
        # A sum of all the rows ends the table, though a tax and then a larger sum may follow it.
        for total in reversed(self.sure):
            if total.start or not total.row:
                break
            if self.count - total.row - 1 <= max(2 * FEW_ROWS, min(total.row // 4, _LAST_SEARCHED)):
                self.end = total.row + 1

    def _next_like(self, start: int) -> Total | None:
        """A subtotal in the pattern of the last, which needs no more proof than its sums."""
        if not self.sure or not (model := self.sure[-1]).row or start == self.count:
            return None
        summed = _are_sums(self._rows(max(model.start, start - _FIRST_SEARCHED), start))[-1]
        block = self._rows(start, stop := start + _LAST_SEARCHED)[:, summed]
        exact = _are_sums(block).all(axis=1) & (self.hints.points[start:stop] == self.hints.points[model.row])
        if not (block.size and exact[parts := int(exact.argmax())]):
            return None
        digits = sum(_digits_matched(value, value) for value in block[parts])  # Few can match by chance.
        is_evident = digits + parts + self.hints.points[model.row] >= 4
        return Total(start + parts, start, model.points) if is_evident else None

    def _next_sure(self, start: int) -> Total | None:
        for total in self._matches(start):
            # Subtotals bear each other out.
            if total.points >= SURE or (total.points >= SURE - 4 and self._has_company(total)):
                return total
            if total.points >= POSSIBLE:
                self.possible.append(total)
        return None

    def _has_company(self, total: Total) -> bool:
        following = (each for each in self._matches(total.row + 1, 200) if each.start > total.row)
        has_company = bool(self.sure) or any(each.points >= SURE - 4 for each in following)
        return has_company and bool(self.hints.may_be_labelled[total.row])

    def _repeats(self, total: Total, earlier: Total) -> bool:
        own, other = (self._rows(each.row, each.row + 1) for each in (total, earlier))
        return len(self.figures) > 1 and np.array_equal(own, other)

    def _rows(self, first: int, stop: int) -> Floats:
        """With 0 for each gap."""
        block = np.column_stack([values[first:stop] for values in self.figures])
        return np.where(np.isnan(block), 0, block)

    def _matches(self, start: int, reach: int | None = None) -> Iterator[Total]:
        """The rows from `start` on that may sum their section, several sections, or the whole table."""
        for tried, row in enumerate(self._candidates(start, reach)):
            if tried > _MOST_TRIED and row < self.count - 1 - FEW_ROWS:
                continue
            # A section also starts below a row called Total that was not proven.
            named = np.flatnonzero(self.hints.says_total[start:row])
            starts = {0, start, *(start + named[-1:] + 1).tolist()}
            if row == start:  # It may sum the last few sections.
                starts.update(total.row + 1 for total in self.sure[-40:])
            if self.sure and not self._rows(start, min(row, start + FEW_ROWS)).any():
                starts.discard(self.sure[-1].start)  # With nothing added since, that sum is already taken.
            if found := [self._weigh(row, first, row) for first in sorted(starts)[::-1] if first < row]:
                yield max(found, key=lambda total: (min(total.points, SURE), total.start == 0))

    def _candidates(self, start: int, reach: int | None) -> Iterator[int]:
        """Rows with a telling label, and those near either end with a figure that sums those above."""
        last = self.count if reach is None else min(start + reach, self.count)
        head = min(start + _FIRST_SEARCHED, last)
        tail = max(head, last - _LAST_SEARCHED)
        yield from self._near_sums(start, start, head)
        yield from (head + np.flatnonzero(self.hints.says_total[head:tail])[:FEW_ROWS]).tolist()
        if tail < last:  # A sum of so many rows stands out, which spares most large tables a pass.
            usual, closing = (np.abs(self._rows(*rows)).max(axis=0) for rows in ((start, head), (tail, last)))
            if self.sure or self.hints.points[tail:last].any() or (closing > 3 * usual).any():
                yield from self._near_sums(start, tail, last)

    def _near_sums(self, start: int, first: int, stop: int) -> list[int]:
        block = self._rows(first, stop)
        carried = [_sum(values[start:first]) for values in self.figures]
        equal = _are_sums(block, carried, _ROUNDING).sum(axis=1)
        rows, hinted = np.arange(first, stop), self.hints.points[first:stop] > 0
        found = (equal > 0) & (hinted | (8 * equal >= np.count_nonzero(block, axis=1)))
        if self.sure:  # A grand total follows a subtotal, or closes the table.
            found |= (rows == start) | (rows >= self.count - FEW_ROWS)
        return rows[found | self.hints.says_total[first:stop]].tolist()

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


def _are_sums(block: Floats, carried: list[float] | float = 0, error: float = 1e-9) -> Mask:
    """Which figures are the sum of those above them in their column."""
    above = np.cumsum(block, axis=0) - block + carried
    return np.abs(block - above) < error * np.abs(above)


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
