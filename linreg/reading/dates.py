"""A column of text as dates."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg.arrays import Floats
from linreg.reading.cells import as_mask, trimmed
from linreg.reading.spelling import DATE_SHAPES, MONTHS

Moments = NDArray[np.datetime64]

NO_DATE = np.datetime64("NaT", "us")
_SHAPES = [re.compile(shape) for shape in DATE_SHAPES]
_MONTH_NUMBERS = MONTHS | {f"{month:{digits}}": month for month in range(1, 13) for digits in ("1", "02")}


@dataclass(frozen=True)
class Dates:
    values: Moments
    proven: bool | None  # Whether the day comes first, if the column shows it.
    unsettled: str | None  # If it does not, a cell that the other order would change.
    changes: list[str]


def read_dates(cells: pa.ChunkedArray, usually_day_first: bool) -> Dates:
    """NaT where a cell is no date. `usually_day_first` counts only if the column shows no order."""
    try:
        return Dates(np.array(cells.cast(pa.timestamp("us"))), None, None, [])
    except pa.ArrowInvalid:
        pass  # Not all ISO 8601.
    coded = pc.dictionary_encode(trimmed(cells))
    text = pc.utf8_lower(coded.dictionary)
    values = np.full(len(text), NO_DATE)
    proven, unsettled, changes = None, None, []
    left = np.flatnonzero(as_mask(pc.match_substring_regex(text, "[0-9]")))
    for shape in _SHAPES:
        if not len(left):
            break
        parts = pc.extract_regex(text.take(left), shape.pattern)
        found = as_mask(parts.is_valid())
        if not found.any():
            continue
        rows, left, parts = left[found], left[~found], parts.filter(found)
        year, day = _field(parts, "year"), _field(parts, "day", 1)
        if "first" in shape.groupindex:
            first, second = _field(parts, "first"), _field(parts, "next")
            votes = int((first > 12).sum()) - int((second > 12).sum())
            if (first > 12).any() or (second > 12).any():
                proven = votes > 0
            elif np.ptp(year) and any(
                (a == 1).all() and len(np.unique(b)) > 5 for a, b in ((first, second), (second, first))
            ):
                # The first of each month, year after year, and not the first days of each January.
                proven = bool((first == 1).all())
            elif (first != second).any():
                unsettled = coded.dictionary[rows[np.argmax(first != second)]].as_py()
            day_first = usually_day_first if proven is None else proven
            day, month = (first, second) if day_first else (second, first)
            changes.append(f"dates with the {'day' if day_first else 'month'} first")
        else:
            month = _month(parts)
        if (year < 100).any():
            year = np.where(year < 69, year + 2000, np.where(year < 100, year + 1900, year))
            changes.append("two-digit years (1969 to 2068)")
        values[rows] = _days(year, month, day)
        if "hour" in shape.groupindex:
            values[rows] += _time_of_day(parts, changes)
    return Dates(values[np.asarray(coded.indices)], proven, unsettled, changes)


def dates_from_numbers(numbers: Floats) -> Moments:
    """Years, 202401, 20240131, or a spreadsheet's count of days."""
    known = np.where(np.abs(numbers) < 1e8, numbers, 0)
    whole = known.astype(np.int64)
    values = np.full(len(numbers), NO_DATE)
    years = (known == whole) & (whole >= 1000) & (whole < 3000)
    values[years] = (whole[years] - 1970).astype("datetime64[Y]")
    serial = (known >= 3000) & (known < 100_000)
    values[serial] = np.datetime64("1899-12-30") + np.round(known[serial] * 86_400).astype("timedelta64[s]")
    months = (known == whole) & (whole >= 10**5) & (whole < 3 * 10**5)
    whole = np.where(months, 100 * whole + 1, whole)
    packed = (whole >= 10**7) & (whole < 3 * 10**7)
    values[packed] = _days(whole[packed] // 10_000, whole[packed] // 100 % 100, whole[packed] % 100)
    return values


def _field(parts: pa.StructArray, name: str, default: float = 0) -> Floats:
    if name not in parts.type.names:
        return np.full(len(parts), default, float)
    text = parts.field(name)
    return np.asarray(pc.if_else(pc.equal(text, ""), str(default), text).cast(pa.float64()))


def _month(parts: pa.StructArray) -> Floats:
    if "quarter" in parts.type.names:
        return 3 * _field(parts, "quarter") - 2
    places = pc.index_in(parts.field("month"), pa.array(_MONTH_NUMBERS)).fill_null(-1)
    return np.array([*_MONTH_NUMBERS.values(), 0], float)[np.asarray(places)]


def _days(year: NDArray[np.number], month: NDArray[np.number], day: NDArray[np.number]) -> Moments:
    months = ((year - 1970) * 12 + month - 1).astype(np.int64).astype("datetime64[M]")
    days = months + (day - 1).astype(np.int64).astype("timedelta64[D]")
    real = (month >= 1) & (month <= 12) & (days.astype("datetime64[M]") == months)
    return np.where(real, days, NO_DATE)


def _time_of_day(parts: pa.StructArray, changes: list[str]) -> NDArray[np.timedelta64]:
    hour, minute, second = (_field(parts, name) for name in ("hour", "minute", "second"))
    real = (hour <= 24) & (minute < 60) & (second < 61)
    hour = np.where(as_mask(pc.equal(parts.field("half"), "am")), hour % 12, hour)
    hour = np.where(as_mask(pc.equal(parts.field("half"), "pm")), hour % 12 + 12, hour)
    zone = _field(parts, "zone")
    offset = 60 * zone + np.copysign(_field(parts, "zone_minute"), zone)
    if offset.any():
        changes.append("times with a zone (moved to UTC)")
    microseconds = np.round(((60 * hour + minute - offset) * 60 + second) * 1e6).astype(np.int64)
    return np.where(real, microseconds.astype("timedelta64[us]"), np.timedelta64("NaT", "us"))
