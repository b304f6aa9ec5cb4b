"""Rows that sum up other rows. A name is not enough, since a firm can be called Total."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import pyarrow as pa

from linreg.reading.cells import Floats, Grid, Mask, matches, trimmed
from linreg.reading.columns import Column
from linreg.reading.receipt import Receipt, quoted_row, rows_named

_SUM = (
    "(?:grand |sub-?)?(?:totals?|sum)|totale|totaal|totaux|summe|gesamt(?:summe)?|insgesamt|somme|suma|soma"
)
_STATISTIC = "average|avg|mean|median|count|min|max|minimum|maximum|std|stdev|mittelwert|moyenne"
_WORDS = f"{_SUM}|{_STATISTIC}|overall|all|итого|合计|合計"
_BARE = f"(?i)^[^\\pL]*(?:{_SUM}|итого|合计|合計)[^\\pL\\d]*$"
_MENTION = f"(?i)(?:^|[^\\pL])(?:{_WORDS})(?:[^\\pL]|$)"
MAX_SUBTOTALS = 2_000


def find_totals(grid: Grid, columns: Mapping[str, Column], receipt: Receipt) -> Mask:
    """`grid` holds the text of `columns`, in the same order."""
    count = len(grid.row_numbers)
    figures = [column.values for column in columns.values() if column.kind == "number"][:50]
    named, bare, misplaced = np.zeros((3, count), bool)
    for cells, column in zip(grid.cells.columns, columns.values(), strict=True):
        if column.kind == "category":
            labels = pa.array(column.values.categories, pa.string())
            mentions = np.append(matches(labels, _MENTION), False)[column.values.codes]
            if 2 * mentions.sum() <= count + 2:  # More, and it is just what the rows are called.
                named |= mentions
                bare |= mentions & np.append(matches(labels, _BARE), False)[column.values.codes]
        elif column.strays.any():
            misplaced[column.strays] |= matches(trimmed(cells.filter(column.strays)), _MENTION)

    named |= misplaced
    totals = misplaced.copy()
    last_data = count - 1 - int(np.argmin(named[::-1]))
    candidates = np.flatnonzero(named)
    if len(candidates) and figures:
        data = [values[~named] for values in figures]
        whole = _statistics(data)
        top = 0
        for index in candidates[-MAX_SUBTOTALS:].tolist():
            row = np.array([values[index] for values in figures])
            at_an_end = index > last_data or index == 0
            since = np.array([np.nansum(values[top:index]) for values in figures])
            is_bare_end = bare[index] and index > last_data
            totals[index] |= (
                (index - top > 1 - bare[index] and _agrees(row, since, is_bare_end))
                or (at_an_end and _agrees(row, whole[0], is_bare_end))
                or (index > last_data and _is_statistic(grid.row(index), row, whole))
                or (is_bare_end and _stands_out(index, row, whole, columns))
            )
            top = index + 1 if totals[index] else top
    elif count > 3 and figures:
        totals[-1] = _is_unnamed_total(figures, columns)

    for rows, text in (
        (totals, "Left out the totals in {}: {}."),
        (bare & ~totals & (np.arange(count) > last_data), "Kept {}, as it is not the sum of the others: {}."),
    ):
        if rows.any():
            example = quoted_row(grid.row(int(np.argmax(rows))))
            receipt.note(text.format(rows_named(grid.row_numbers[rows]), example))
    return totals


def _statistics(data: list[Floats]) -> Floats:
    """Rows of sums, maxima, means, medians, minima, counts and deviations."""
    frame = pd.DataFrame(dict(enumerate(data)), copy=False)
    with np.errstate(all="ignore"):
        return np.array([frame.sum(), frame.max(), frame.mean()], float)


def _agrees(row: Floats, sums: Floats, one_is_enough: bool = False, tolerance: float = 0.002) -> bool:
    """Whether the row's figures are these, give or take rounding. Rates in a totals row are not."""
    given = ~np.isnan(row) & (sums != 0)
    with np.errstate(all="ignore"):
        close = int((np.abs(row - sums) <= tolerance * np.abs(sums))[given].sum())
    return close > 0 and (one_is_enough or 2 * close >= given.sum())


def _is_statistic(cells: list[str], row: Floats, whole: Floats) -> bool:
    bare = matches(pa.array(cells), f"(?i)^(?:{_STATISTIC}|overall|{_SUM})\\W*$")
    names_others = matches(pa.array(cells), "(?i)^(?:median|minimum|maximum|std|stdev|count)\\W*$").any()
    return bool(names_others or (bare.any() and any(_agrees(row, each, False, 0.01) for each in whole[1:])))


def _stands_out(index: int, row: Floats, whole: Floats, columns: Mapping[str, Column]) -> bool:
    """A total that doesn't add up, as over a shortened table, has gaps or tops every column."""
    has_gaps = any(pd.isna(each.values[index]) and not pd.isna(each.values[0]) for each in columns.values())
    return has_gaps or bool((row > whole[1])[~np.isnan(row)].all())


def _is_unnamed_total(figures: list[Floats], columns: Mapping[str, Column]) -> bool:
    """A last row of exact sums. In a short table that can be chance, unless its label is missing too."""
    row = np.array([values[-1] for values in figures])
    given = ~np.isnan(row)
    with np.errstate(all="ignore"):
        if not _agrees(row, np.array([np.nansum(values[:-1][::1]) for values in figures]), False, 1e-6):
            return False
    first = next(iter(columns.values())).values
    unlabelled = pd.isna(first[-1]) and not pd.isna(first[:-1]).any()
    return bool(unlabelled or (given.sum() > 1 and len(first) > 8))
