"""Which rows of a table are totals, averages and the like, and so are no data."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.reading.cells import Grid, Mask
from linreg.reading.layout.hints import STATISTICS, Hints
from linreg.reading.layout.totals import FEW_ROWS, SURE, Totals
from linreg.reading.receipt import Receipt, quoted_row, rows_named
from linreg.reading.values.columns import Typed

_MOST_FIGURES = 50
_CLOSING_ROWS = 10
_MANY_ROWS = 20_000  # Among more, a row of averages makes no difference to a fit.


@np.errstate(all="ignore")  # Figures can be of any size.
def find_summaries(grid: Grid, columns: Mapping[str, Typed], receipt: Receipt) -> Mask:
    """`grid` holds the text of `columns`, in the same order."""
    count = len(grid.row_numbers)
    figures = [column.values for column in columns.values() if column.kind == "number"][:_MOST_FIGURES]
    if not figures or count < 3:
        return np.zeros(count, bool)
    hints = Hints(grid, columns)
    totals = Totals(figures, hints)
    wanted = grid.numbered(receipt.chosen.data_rows)
    below = np.zeros(count, bool)
    below[totals.end :] = True
    sums = (totals.is_total | (hints.says_total & hints.misplaced)) & ~below
    statistics, unproven = _closing_summaries(grid, figures, hints, sums, totals.end)
    # Below a total, and neither a total nor a known statistic.
    unproven |= below & ~statistics & (receipt.chosen.last_row is None)
    if len(totals.sure) == 1 and (lone := totals.sure[0]).points == SURE:
        unproven[lone.row] |= not hints.points[lone.row]
    if (hints.says_total & ~sums).sum() > sums.sum() + 1:  # Most rows of that name are no sums.
        unproven |= sums
    dropped = (sums | statistics | unproven) & ~wanted
    if dropped.all():
        return np.zeros(count, bool)

    def described(found: Mask) -> str:
        return f"{rows_named(grid.row_numbers[found])}: {quoted_row(grid.row(int(found.argmax())))}"

    if (proven := dropped & ~unproven).any():
        receipt.note(f"Left out the totals in {described(proven)}.")
    if (unproven := dropped & unproven).any():
        text = f"Left out what seems to sum up the table, not to belong to it, in {described(unproven)}."
        receipt.doubt(text, "Put back", "put_back", grid.row_numbers[unproven].tolist())
    if (suspects := _suspects(totals, dropped) & ~dropped & ~wanted).any():
        text = f"A total may have been read as data, in {described(suspects)}."
        receipt.doubt(text, "Leave out", "leave_out", grid.row_numbers[suspects].tolist())
    if len(totals.sure) == 1 and totals.sure[0].row and not receipt.chosen.last_row:
        before_total = int(grid.row_numbers[totals.sure[0].row - 1])
        if (later := (grid.row_numbers > before_total) & ~dropped & ~wanted).any():
            text = f"The rows below the total were read as data too, {described(later)}."
            receipt.doubt(text, "End the table at the total", "last_row", before_total)
    return dropped


def _suspects(totals: Totals, dropped: Mask) -> Mask:
    """The rows that stay, though they may be totals."""
    count, hints = totals.count, totals.hints
    suspects = hints.says_total & ~dropped
    if suspects.any() and not (suspects.sum() == 1 and suspects[-1 - FEW_ROWS :].any()):
        # Rows called Total that neither close the table nor are large are a firm or a group.
        pairs = (
            (pd.Series(each[suspects]), pd.Series(each[~suspects & ~dropped])) for each in totals.figures
        )
        suspects &= any(
            own.min() > others.max() or (len(own) > 1 and own.mean() > 1.5 * others.mean() > 0)
            for own, others in pairs
        )
    for total in totals.possible:  # What follows a closing total goes with it.
        suspects[total.row : count if count - total.row <= FEW_ROWS else total.row + 1] = True
    last = count - 1 - int(dropped[::-1].argmin())
    if hints.may_be_labelled[last] and not totals.is_total[last:].any():
        above = np.flatnonzero(~dropped[:last]) if dropped[:last].any() else slice(last)  # It copies nothing.
        suspects[last] |= _nearly_sums_up([(values[last], values[above]) for values in totals.figures])
    return suspects


def _closing_summaries(
    grid: Grid, figures: list[Floats], hints: Hints, sums: Mask, end: int
) -> tuple[Mask, Mask]:
    """The last rows that are named as statistics or totals: those that are proven, and the others."""
    count = len(sums)
    proven, unproven = np.zeros((2, count), bool)
    named: dict[int, str | None] = {}
    for row in range(count - 1, max(count - _CLOSING_ROWS, FEW_ROWS - 2), -1):
        label = next(filter(None, grid.row(row)), "")
        statistic = next((name for name, words in STATISTICS.items() if words.search(label)), None)
        if statistic or sums[row] or hints.mentions_total[row]:
            named[row] = statistic
        elif row < end:
            break
    if not any(statistic or (hints.says_total[row] and not sums[row]) for row, statistic in named.items()):
        return proven, unproven
    for first in sorted(named):
        data = pd.DataFrame({place: values[:first][~sums[:first]] for place, values in enumerate(figures)})
        given = {row: np.array([values[row] for values in figures]) for row in named if row >= first}
        holds = [row for row in given if named[row] and _holds(given[row], data, named[row])]
        # One Max or SD can be a person or a state, whatever its figures.
        is_evident = first in holds and (len(holds) > 1 or named[first] in ("mean", "median"))
        if sums[first] or first >= end or is_evident or (named[first] and hints.misplaced[first]):
            by_chance = is_evident and len(figures) == len(holds) == 1  # One figure can be near the mean.
            (unproven if by_chance else proven)[list(given)] = True
        elif hints.says_total[first] and not (given[first] <= np.fmax(data.max(), 0.8 * data.sum())).any():
            unproven[list(given)] = True  # The total of a longer table.
        else:
            continue
        if not sums[first] and first < end:
            unproven[_sharing_gaps(figures, first) : first] = True
        break
    return proven, unproven


def _holds(given: Floats, data: pd.DataFrame, statistic: str | None) -> bool:
    """In half the columns or more, give or take rounding."""
    expected, spread = data.agg(statistic or "sum").to_numpy(float), data.std().to_numpy()
    close = np.abs(given - expected) <= np.fmin(0.02 * np.abs(expected), 0.1 * spread)
    telling = ~np.isnan(given) & (spread > 0)
    return bool(telling.any() and 2 * (close & telling).sum() >= telling.sum())


def _sharing_gaps(figures: list[Floats], summary: int) -> int:
    """The first of the rows just above a summary that share its gaps, as a target or a budget does."""
    lacking = [
        values for values in figures if np.isnan(values[summary]) and np.isnan(values[:summary]).mean() < 0.2
    ]
    first = summary
    while len(lacking) > 2 and summary - first < FEW_ROWS:
        if np.mean([np.isnan(values[first - 1]) for values in lacking]) < 0.6:
            break
        first -= 1
    return first


def _nearly_sums_up(columns: list[tuple[float, Floats]]) -> bool:
    """Whether a row is near the sum of the others in a third of the columns, or is their mean in all."""
    near_sums, chance = 0, 1.0 if len(columns[0][1]) < _MANY_ROWS else np.inf
    for given, others in columns:
        if len(others) > 5 and given > 3 * np.fmax.reduce(others[-6:]):  # Which spares most columns a pass.
            near_sums += bool(given > 3 * np.fmax.reduce(others) and 0.8 < given / np.nansum(others) < 1.25)
        if chance < np.inf:
            series, rounding = pd.Series(others, copy=False), 0.5 / 10 ** len(f"{given % 1:g}"[2:])
            miss, spread = abs(given - series.mean()), series.std()
            chance *= max(miss, rounding) / spread if miss <= max(rounding, 0.01 * spread) else np.inf
    return bool(3 * near_sums >= len(columns) or chance < 1e-3)
