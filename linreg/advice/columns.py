"""A column's kind, its values as numbers, and the words of its name."""

import re

import numpy as np
import pandas as pd

from linreg.arrays import Floats

SAMPLE_ROWS = 20_000
SAMPLE_CELLS = 1_000_000

TIME_WORDS = {"year", "yr", "month", "day", "week", "hour", "time", "date", "t", "quarter", "period"}
RANK_WORDS = {"rank", "ranking", "percentile"}
BOUND_WORDS = {"whisker", "upper", "lower", "ci", "bound", "lcl", "ucl"}


def kind_of(series: pd.Series) -> str:
    """One of "number", "date" and "category"."""
    if pd.api.types.is_datetime64_any_dtype(series):
        return "date"
    return "number" if pd.api.types.is_numeric_dtype(series) else "category"


def sample_of(frame: pd.DataFrame) -> pd.DataFrame:
    """Seeded rows, in order, indexed by their place in the table."""
    size = min(SAMPLE_ROWS, max(SAMPLE_CELLS // max(frame.shape[1], 1), 500))
    if len(frame) <= size:
        return frame
    return frame.take(np.sort(np.random.default_rng(0).choice(len(frame), size, replace=False)))


def word_list(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return re.findall(r"[^\W\d_]+", spaced.lower()) or [""]


def words_in(name: str) -> set[str]:
    return set(word_list(name))


def numbers_in(column: pd.Series) -> Floats:
    if kind_of(column) == "date":
        return (column - column.min()).dt.total_seconds().to_numpy(float)
    return column.to_numpy(float, na_value=np.nan)


def varies(values: Floats) -> bool:
    return bool(len(values) and np.fmin.reduce(values) < np.fmax.reduce(values))
