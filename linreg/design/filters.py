"""Rows of the user's own choosing: a category's levels, or a range of a number or date."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_hashable

from linreg.arrays import AnyArray
from linreg.design.rows import Column
from linreg.errors import InputError
from linreg.labels import label_key
from linreg.wording import listed, number

# A column's name, then its levels, or its lowest and highest value with None for an open end.
Filter = tuple[Any, ...]


class Filters:
    def checked(self, name: str, value: Any) -> tuple[Filter, ...]:
        if isinstance(value, Mapping):
            value = [(column, *([kept] if np.ndim(kept) == 0 else kept)) for column, kept in value.items()]
        if not isinstance(value, list | tuple) or not all(_is_filter(one) for one in value):
            raise InputError(f"{name} must be like {{'type': ['A', 'B'], 'price': (None, 500000)}}.")
        return tuple((column, *map(_plain, kept)) for column, *kept in value)


def _is_filter(one: Any) -> bool:
    return isinstance(one, list | tuple) and len(one) > 1 and all(map(is_hashable, one))


def _plain(value: Any) -> Any:
    """As a link or a JSON file can hold it."""
    if value is None or isinstance(value, str):
        return value
    return float(value) if isinstance(value, Real) else str(value).removesuffix(" 00:00:00")


def _ends(column: Column, kept: Filter) -> list[Any]:
    try:
        low, high = (None if end is None else _end(column, end) for end in kept)
    except (ValueError, OverflowError):
        kind = "dates" if column.is_date else "numbers"
        raise InputError(
            f"{column.name} is kept by its lowest and highest {kind}, or None, not {kept!r}."
        ) from None
    return [low, high]


def _end(column: Column, end: Any) -> Any:
    return pd.Timestamp(str(end)).to_datetime64() if column.is_date else float(end)


def passing(column: Column, kept: Filter) -> AnyArray:
    """Which rows of the frame pass. A gap does not, and a date with no time keeps its whole day."""
    if column.labels is not None:
        named = [str(level) for level in kept]
        loose = {label_key(level) for level in named if level not in column.labels}
        return np.array([*(label in named or label_key(label) in loose for label in column.labels), False])[
            column.values
        ]
    low, high = _ends(column, kept)
    found = np.isfinite(column.values)
    if low is not None:
        found &= column.values >= low
    if high is not None:
        whole_day = column.is_date and ":" not in str(kept[1])
        found &= column.values < high + np.timedelta64(1, "D") if whole_day else column.values <= high
    return found


def described(column: Column, kept: Filter) -> str:
    if column.labels is not None:
        return f"{column.name} is {listed(kept, joiner='or')}"
    low, high = (end if end is None or column.is_date else number(float(end), 12) for end in kept)
    ends = [f"{word} {end}" for word, end in (("from", low), ("up to", high)) if end is not None]
    return f"{column.name} is {' '.join(ends) or 'known'}"
