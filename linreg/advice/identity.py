"""Columns that number or name the rows."""

import numpy as np
import pandas as pd

from linreg.advice.columns import RANK_WORDS, TIME_WORDS, kind_of, numbers_in, sample_of, word_list, words_in

_ID_WORDS = {"id", "uuid", "guid", "rowid", "isbn", "sku", "zip", "zipcode", "postcode", "postal", "plz"}
_COUNTER_WORDS = {"index", "idx", "row", "rownames", "unnamed", "obs", "observation", "case", "record", "sno"}
_NUMBER_WORDS = {"no", "nr", "num", "number", "serial", "code", "key"}


def identifiers(frame: pd.DataFrame) -> list[str]:
    """Columns that number or name the rows, and so say nothing about a new one."""
    sample = sample_of(frame)
    kinds = {name: kind_of(sample[name]) for name in frame.columns}
    found = [name for name in frame.columns if _is_identifier(name, sample[name])]
    # With no other input left, a count from 1 is the x of the data.
    others = sum(kind != "category" and name not in found for name, kind in kinds.items())
    return [name for name in found if others > 1 or kinds[name] == "category" or _is_named_as_id(name)]


def _is_named_as_id(name: str) -> bool:
    words = word_list(name)
    return (
        name == "#"
        or words[-1] in _NUMBER_WORDS
        or set(words) <= _COUNTER_WORDS
        or bool(set(words) & _ID_WORDS)
    )


def _is_identifier(name: str, column: pd.Series) -> bool:
    if (kind := kind_of(column)) == "category":
        return bool(column.count() > 2 and column.nunique() >= 0.95 * column.count())
    values = numbers_in(column)
    known = values[~np.isnan(values)]
    words, count = words_in(name), len(known)
    if kind == "date" or count < 2 or (known != np.round(known)).any():
        return False
    if words & _ID_WORDS:
        return True
    if words & (TIME_WORDS | RANK_WORDS) or words in ({"x"}, {"y"}):
        return False
    if _is_named_as_id(name):
        return bool(column.nunique() >= 0.95 * count)
    if count < len(column) or (known[1:] <= known[:-1]).any() or column.index.dtype.kind != "i":
        return False
    # An unnamed index may skip the rows that were filtered out before saving.
    if words == {"column"}:
        return bool(known[0] <= 2 * column.index[0] + 3 and known[-1] < 2 * (column.index[-1] + 1))
    if str(name).lower().endswith("id"):
        return count > 20
    # In a handful of rows, 1, 2, 3 is as likely to be a typed input.
    return bool(count > 20 and set(np.unique(known - column.index.to_numpy())) in ({0}, {1}))
