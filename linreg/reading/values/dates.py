"""A column of text as dates."""

import re
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg.arrays import AnyArray, Floats
from linreg.reading.cells import as_mask, distinct, matched_numbers, matches
from linreg.reading.months import is_english_month, month_numbers
from linreg.reading.spelling import DATE_SHAPES, PADDING
from linreg.reading.values.evidence import Findings

Moments = NDArray[np.datetime64]

NO_DATE = np.datetime64("NaT", "us")
NEVER = 9999_12_31
YEARS_AHEAD = 20  # How far into the future a two-digit year may reach.
_AT_ONCE = 2**15  # A match takes many times the memory of its cell.
_SHAPES = [re.compile(shape) for shape in DATE_SHAPES]


def read_dates(
    cells: pa.ChunkedArray, day_first: bool | None, first_year: int | None, found: Findings
) -> Moments:
    """NaT where a cell is no date. What is left as None goes by the column's own cells."""
    try:
        return np.array(cells.cast(pa.timestamp("us")))
    except pa.ArrowInvalid:
        pass  # Not all ISO 8601.
    text, places = distinct(cells)
    pieces = [_parts(text[start : start + _AT_ONCE], found) for start in range(0, len(text), _AT_ONCE)]
    year, month, day, unordered, times = map(np.concatenate, zip(*pieces, strict=True))
    del pieces
    if (short := year < 0).any():
        year[short] = _full_years(year[short] + 100, first_year, found)
    if unordered.any():
        counts = np.bincount(places) * unordered
        swapped = _month_first(text, counts, year, day, month, day_first, found)
        day[swapped], month[swapped] = month[swapped], day[swapped]
        contrary = unordered & (swapped == found.evidence.taken) & (day > 12) & (month <= 12)
        found.contrary = contrary[places] if contrary.any() else None
    return (_days(year, month, day) + times)[places]


def _parts(text: pa.Array, found: Findings) -> tuple[AnyArray, ...]:
    """Each cell's year, month and day (0 if it has none), whether their order is open, and its time."""
    text = pc.utf8_lower(pc.utf8_trim(text, PADDING))
    year, month, day = np.zeros((3, len(text)), np.int16)
    unordered, times = np.zeros(len(text), bool), np.zeros(len(text), "timedelta64[us]")
    left = np.flatnonzero(matches(text, "[0-9]"))
    for shape in _SHAPES:
        if not (fits := matches(text.take(left), shape.pattern)).any():
            continue
        rows, left = left[fits], left[~fits]
        parts = pc.extract_regex(text.take(rows), shape.pattern)
        short = as_mask(pc.equal(pc.utf8_length(parts.field("year")), 2))
        year[rows] = matched_numbers(parts, "year") - 100 * short  # Below zero until the century is known.
        month[rows], day[rows] = _month(parts), matched_numbers(parts, "day", 1)
        unordered[rows] = "either" in shape.groupindex
        if "hour" in shape.groupindex:
            times[rows] = _time_of_day(parts, found)
    return year, month, day, unordered, times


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
    packed = ((whole >= 10**7) & (whole < 3 * 10**7)) | (whole == NEVER)
    values[packed] = _days(whole[packed] // 10_000, whole[packed] // 100 % 100, whole[packed] % 100)
    return values


def _month_first(
    text: pa.Array,
    counts: AnyArray,
    year: AnyArray,
    first: AnyArray,
    second: AnyArray,
    day_first: bool | None,
    found: Findings,
) -> NDArray[np.bool_]:
    """Which of the distinct cells have the month first. `counts` is 0 for those of other shapes."""
    unordered, evidence = counts > 0, found.evidence
    only = {
        True: (first > 12) & (first < 32) & (second <= 12),
        False: (second > 12) & (second < 32) & (first <= 12),
    }
    either = unordered & (first <= 12) & (second <= 12) & (first != second)
    for order, day, month in ((True, first, second), (False, second, first)):
        # The first of each month or quarter, year after year, and not the first days of each January.
        months = np.unique(month[unordered])
        spaced = len(months) > 5 or np.diff(months).tolist() == [3, 3, 3]
        monthly = (day[unordered] == 1).all() and np.ptp(year[unordered]) and spaced
        evidence.shown[order] = int(counts.sum() if monthly else counts[only[order]].sum())
    evidence.open, evidence.example = int(counts[either].sum()), text[int(either.argmax())].as_py().strip()
    evidence.taken = evidence.shown[True] > evidence.shown[False] if day_first is None else day_first
    found.change(f"dates with the {'day' if evidence.taken else 'month'} first")
    return unordered & (only[False] | (either & (not evidence.taken)))


def _full_years(years: AnyArray, first_year: int | None, found: Findings) -> AnyArray:
    def counted_from(first: int) -> AnyArray:
        return first + (years - first) % 100

    if first_year is None:
        past = date.today().year - 99
        first_year, other = past + YEARS_AHEAD, past
        if (unsure := counted_from(first_year) != counted_from(other)).any():
            if np.ptp(counted_from(other)) < np.ptp(counted_from(first_year)):
                first_year, other = other, first_year
            taken, offered = (int(counted_from(first)[unsure][0]) for first in (first_year, other))
            text = f"the year {taken % 100:02} was read as {taken}. It could be {offered}."
            found.ask(text, f"Read it as {offered}", "first_year", other)
    found.first_year = first_year
    found.change(f"two-digit years as {first_year} to {first_year + 99}")
    return counted_from(first_year)


def _month(parts: pa.StructArray) -> Floats:
    if "quarter" in parts.type.names:
        return 3 * matched_numbers(parts, "quarter") - 2
    if "word" not in parts.type.names:
        return matched_numbers(parts, "either" if "either" in parts.type.names else "month")
    coded = pc.dictionary_encode(parts.field("word"))
    words = coded.dictionary.to_pylist()
    numbers = month_numbers(words)
    if len(words) < 3 and "day" not in parts.type.names and len(parts.field("year")[0].as_py()) == 2:
        numbers = {word: numbers[word] for word in filter(is_english_month, words)}  # LED-12 is a product.
    return np.array([numbers.get(word, 0) for word in words], float)[np.asarray(coded.indices)]


def _days(year: AnyArray, month: AnyArray, day: AnyArray) -> Moments:
    """NaT where there is no such day. Each month is worked out once."""
    months = 12 * year.astype(np.int32) + month - 1
    first = months.min(initial=12 * 1970)
    starts = (np.arange(first, months.max(initial=first) + 2) - 12 * 1970).astype("M8[M]").astype("M8[D]")
    lengths, months = np.diff(starts).astype(np.int8), months - first
    days = starts.astype("M8[us]")[months]
    days += (day - 1).astype("m8[D]")
    days[(month < 1) | (month > 12) | (day < 1) | (day > lengths[months])] = NO_DATE
    return days


def _time_of_day(parts: pa.StructArray, found: Findings) -> NDArray[np.timedelta64]:
    hour, minute, second = (matched_numbers(parts, name) for name in ("hour", "minute", "second"))
    real = (hour <= 24) & (minute < 60) & (second < 61)
    hour = np.where(as_mask(pc.equal(parts.field("half"), "am")), hour % 12, hour)
    hour = np.where(as_mask(pc.equal(parts.field("half"), "pm")), hour % 12 + 12, hour)
    zone = matched_numbers(parts, "zone")
    offset = 60 * zone + np.copysign(matched_numbers(parts, "zone_minute"), zone)
    if offset.any():
        found.change("times with a zone (moved to UTC)")
    microseconds = np.round(((60 * hour + minute - offset) * 60 + second) * 1e6).astype(np.int64)
    return np.where(real, microseconds.astype("timedelta64[us]"), np.timedelta64("NaT", "us"))
