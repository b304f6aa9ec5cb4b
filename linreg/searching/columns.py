"""The columns that a search may use."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from linreg import advice
from linreg.design.inputs import MAX_LEVELS
from linreg.design.rows import Column, take_columns
from linreg.errors import InputError

_MOST_TERMS = 400
# Gappy columns may together cost this share of the rows.
_ROWS_TO_SPARE = 0.1


def usable(frame: pd.DataFrame, target: str, features: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """Those of the features that are honest and cost few rows, and the reason against each of the others."""
    *columns, aim = take_columns(frame, [*features, target])
    if aim.labels is not None or aim.is_date:
        raise InputError(f"The target {target} does not hold numbers. Choose a column of numbers to predict.")
    plain = pd.DataFrame({column.name: _plain(column) for column in (*columns, aim)}, copy=False)
    reasons = dict.fromkeys(advice.giveaways(plain, target), "gives the target away")
    reasons |= dict.fromkeys(advice.identifiers(plain), "is an ID")
    reasons.pop(target, None)
    widths = {c.name: 1 if c.labels is None else len(np.unique(c.values[c.values >= 0])) for c in columns}
    reasons = {name: "has too many labels" for name, width in widths.items() if width > MAX_LEVELS} | reasons

    kept, least = np.ones(len(frame), bool) if aim.gaps is None else ~aim.gaps, None
    for column in sorted(
        (c for c in columns if c.name not in reasons), key=lambda c: 0 if c.gaps is None else c.gaps.sum()
    ):
        left = kept if column.gaps is None else kept & ~column.gaps
        least = (1 - _ROWS_TO_SPARE) * left.sum() if least is None else least
        if left.sum() < least:
            reasons[column.name] = "has too many gaps"
        else:
            kept = left

    names = [name for name in features if name not in reasons]
    if sum(widths[name] for name in names) > _MOST_TERMS:
        links = advice.relations(plain, target)
        ranked = sorted(names, key=lambda name: -abs(links.get(name, 0)))
        spare = np.cumsum([widths[name] for name in ranked]) > _MOST_TERMS
        reasons |= {
            name: "is among the least related" for name, over in zip(ranked, spare, strict=True) if over
        }
    if not (names := [name for name in names if name not in reasons]):
        raise InputError(
            f"No column can predict {target}: the others are IDs, or are made from it. Add a column."
        )
    return names, reasons


def _plain(column: Column) -> "pd.Series":
    """As the reader would give it, whatever kind of table it came from."""
    if column.labels is None:
        return pd.Series(column.values if column.is_date else column.floats(slice(None)), copy=False)
    return pd.Series(pd.Categorical.from_codes(column.values, pd.RangeIndex(len(column.labels))))
