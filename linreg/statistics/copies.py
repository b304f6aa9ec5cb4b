"""Rows that are copies of each other, which a fair test must not part."""

import numpy as np
import pandas as pd

from linreg.arrays import AnyArray, Indices
from linreg.design.design import Design
from linreg.lazy import kept

# Equal rows are copies when they are this many times as common as the columns' own ties would make them.
_BEYOND_CHANCE = 4
_SAMPLE = 20_000
_CHECKED_AFTER = 1, 3, 9


def _tied_share(values: AnyArray) -> float:
    """The chance that two of the values are equal."""
    counts = np.unique_counts(values).counts
    return float(counts @ (counts - 1.0)) / (len(values) * (len(values) - 1))


@kept
def originals(design: Design) -> Indices | None:
    """For each used row, a number that only its copies share, counted from 0. None if there are none."""
    rows = design.rows
    used = slice(None) if rows.index is None else rows.index
    if all(source.levels for source in design.terms.inputs):
        return None
    keys = np.zeros(len(rows), np.uint64)
    for count, column in enumerate(reversed(rows.columns), 1):
        keys = keys * np.uint64(1_000_003) + pd.util.hash_array(column.values[used])
        # Most tables' rows are all told apart by a few columns.
        if count in _CHECKED_AFTER and np.diff(np.sort(keys)).all():
            return None
    sample = rows.positions(rows.sample(_SAMPLE))
    if _tied_share(keys) <= _BEYOND_CHANCE * np.prod([_tied_share(c.values[sample]) for c in rows.columns]):
        return None
    groups = pd.factorize(keys)[0]
    sizes = np.bincount(groups)
    # A row that fills much of the table, such as all zeros, is a common case that new data will hold too.
    common = (sizes > max(len(rows) / 20, 2 * np.median(sizes)))[groups]
    groups = pd.factorize(np.where(common, -1 - np.arange(len(rows)), groups))[0]
    return groups if 3 <= groups.max() + 1 < len(rows) else None


def distinct_count(design: Design) -> int:
    groups = originals(design)
    return design.count if groups is None else int(groups.max()) + 1
