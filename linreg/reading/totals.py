"""Rows that sum up other rows. A name is not enough, since a firm can be called Total."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import pyarrow as pa

from linreg.arrays import Floats
from linreg.reading.cells import Grid, Mask, matches, trimmed
from linreg.reading.columns import Column
from linreg.reading.receipt import Receipt, quoted_row, rows_named

_SUM = (
    "(?:grand |sub[- ]?)?(?:totals?|sum)|totale|totaal|totaux|(?:gesamt)?summe|(?:ins)?gesamt|somme|suma"
    "|итого|合计|合計"
)
_MEAN = "averages?|avg|mean|mittelwert|moyenne"
_EDGE = "[[:punct:] \u00a0]"
_LABELS = {
    "total": f"^{_EDGE}*(?:{_SUM}){_EDGE}*$",
    "mentions_total": f"(?:^|{_EDGE})(?:{_SUM}|all|overall)(?:{_EDGE}|$)",
    "mean": f"^(?:{_MEAN}|overall)\\W*$",
    "statistic": f"^(?:{_MEAN}|median|count|min|max|minimum|maximum|sd|std|st(?:d\\.? ?)?dev)\\W*$",
}


def find_totals(grid: Grid, columns: Mapping[str, Column], receipt: Receipt) -> Mask:
    """`grid` holds the text of `columns`, in the same order."""
    figures = [column.values for column in columns.values() if column.kind == "number"][:50]
    labels, misplaced = _labels(grid, columns)
    named = labels["mentions_total"] | labels["statistic"]
    # The run of such rows that closes the table.
    closing = np.zeros_like(named)
    closing[len(named) - int(np.argmin(named[::-1])) :] = True

    totals = misplaced & (labels["total"] | closing)
    if named.any() and not named.all() and figures:
        totals |= _add_up(figures, labels, named, closing)
        totals |= closing & labels["total"] & _has_new_gaps(columns, closing)
        if closing.sum() > 1 and (totals[closing].any() or labels["mean"][closing].any()):
            totals |= closing & labels["statistic"]
    if not totals.any() and len(totals) > 3 and figures:
        totals[-1] = _is_unnamed_total(figures, next(iter(columns.values())))

    for rows, text in (
        (totals, "Left out the totals in {}: {}."),
        (closing & labels["total"] & ~totals, "Kept {}, as it is not the sum of the others: {}."),
    ):
        if rows.any():
            example = quoted_row(grid.row(int(np.argmax(rows))))
            receipt.note(text.format(rows_named(grid.row_numbers[rows]), example))
    return totals


def _labels(grid: Grid, columns: Mapping[str, Column]) -> tuple[dict[str, Mask], Mask]:
    """The rows with each kind of label, and those whose label stands in a column of values."""
    count = len(grid.row_numbers)
    labels = {kind: np.zeros(count, bool) for kind in _LABELS}
    misplaced = np.zeros(count, bool)
    for cells, column in zip(grid.cells.columns, columns.values(), strict=True):
        if column.kind == "category":
            texts, codes = pa.array(column.values.categories.array), column.values.codes
        elif column.strays.any():
            texts = trimmed(cells.filter(column.strays))
            codes = np.where(column.strays, np.cumsum(column.strays) - 1, -1)
        else:
            continue
        if not matches(texts, "(?i)" + "|".join(_LABELS.values())).any():
            continue
        for kind, pattern in _LABELS.items():
            found = np.append(matches(texts, "(?i)" + pattern), False)[codes]
            # A word that most rows bear, or a grade such as "Average", is just a category.
            if found.sum() <= (count / 2 + 1 if "total" in kind else 1 if kind == "mean" else 8):
                labels[kind] |= found
                misplaced |= found & column.strays
    return labels, misplaced


def _add_up(figures: list[Floats], labels: Mapping[str, Mask], named: Mask, closing: Mask) -> Mask:
    """The named rows that hold the sums of the rows just above, or the sums or means of the table."""
    rows = np.flatnonzero(named)
    given = np.column_stack([values[rows] for values in figures])
    data = pd.DataFrame({index: np.where(named, np.nan, values) for index, values in enumerate(figures)})
    with np.errstate(all="ignore"):
        running = np.column_stack([np.nancumsum(data[index])[rows] for index in data])
        since = np.diff(running, axis=0, prepend=0)
        sums, means, largest = (each.to_numpy() for each in (data.sum(), data.mean(), data.max()))
    plain, at_end = labels["total"][rows], closing[rows]
    # Two rows add up to a third by chance, and a repeat of one huge figure is nearly the sum as well.
    # So a name such as "Total Wine" needs more.
    sizes = np.column_stack(
        [np.fmax.reduceat(np.abs(data[i].to_numpy()), np.append(0, rows))[:-1] for i in data]
    )
    repeats = ~plain[:, None] & ((np.abs(given) == sizes) | (np.abs(given) == data.abs().max().to_numpy()))
    subtotal = (np.diff(rows, prepend=-1) > np.where(plain, 1, 3)) & _agree(
        given, np.where(repeats, 0, since)
    )
    subtotal &= at_end | (subtotal.sum() > 1) | (at_end & plain).any()
    grand = (at_end | (rows == 0)) & (plain | ((~named).sum() > 2))
    grand &= _agree(given, np.where(repeats | (sums == largest), 0, sums))  # One figure proves nothing.
    # Rates in a totals row are no sums, and the total of a shortened table is only larger.
    tops_all = ((given > largest) | np.isnan(given)).all(axis=1)
    evident = plain & at_end & (_close(given, sums).any(axis=1) | tops_all)
    mean = at_end & labels["mean"][rows] & _agree(given, means, 0.02)
    found = np.zeros_like(named)
    found[rows] = (labels["mentions_total"][rows] & (subtotal | grand)) | evident | mean
    return found


def _close(given: Floats, sums: Floats, tolerance: float = 0.002) -> Mask:
    with np.errstate(all="ignore"):
        return (np.abs(given - sums) <= tolerance * np.abs(sums)) & (sums != 0) & np.isfinite(sums)


def _agree(given: Floats, sums: Floats, tolerance: float = 0.002) -> Mask:
    """For each row, whether half its figures or more are these, give or take rounding."""
    close = _close(given, sums, tolerance).sum(axis=-1)
    return (close > 0) & (2 * close >= (~np.isnan(given) & (sums != 0)).sum(axis=-1))


def _has_new_gaps(columns: Mapping[str, Column], closing: Mask) -> Mask:
    """Rows with no label in a column where every row of data has one."""
    found = np.zeros_like(closing)
    for column in columns.values():
        if column.kind != "number" and not (gaps := pd.isna(column.values))[~closing].any():
            found |= gaps
    return found


def _is_unnamed_total(figures: list[Floats], first: Column) -> bool:
    """A last row of exact sums. In a short table that can be chance, unless its label is missing too."""
    last = np.array([values[-1] for values in figures])
    with np.errstate(all="ignore"):
        sums = np.array([_sum(values[:-1]) for values in figures])
    if not _agree(last, sums, 1e-6):
        return False
    # A column with a single figure in it proves nothing.
    proofs = sum(
        np.count_nonzero(np.nan_to_num(values[:-1])) > 2
        for values, close in zip(figures, _close(last, sums, 1e-6), strict=True)
        if close
    )
    gaps = pd.isna(first.values)
    return bool(proofs > 0 if gaps[-1] and not gaps[:-1].any() else proofs > 1 and len(gaps) > 8)


def _sum(values: Floats) -> float:
    """`nansum` copies, so it is kept for columns with gaps."""
    total = values.sum()
    return np.nansum(values) if np.isnan(total) else total
