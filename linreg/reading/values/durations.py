"""Lengths of time, as minutes."""

import re
from datetime import timedelta

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.arrays import Floats
from linreg.reading.cells import as_mask, matched_numbers, matches
from linreg.reading.spelling import DURATION_SHAPES
from linreg.reading.values.evidence import Findings

_MINUTES_IN = {"days": 1440, "hours": 60, "minutes": 1, "seconds": 1 / 60}
_NAMED_SO = re.compile(
    r"(?i)durati|dur[ée]e|dauer|elapsed|length|\b(pace|lap|split|wait|spent|runtime|finish time|chip time)"
)
# A clock shows no days, no sign and no more than 24 hours, and a pace such as 5:30 could be one of its times.
_ON_A_CLOCK = r"^(?:(?:[01][0-9]|2[0-3]):[0-9]{2}:[0-9.]+|(?:[01]?[0-9]|2[0-4]):[0-9]{2})$"


def read_durations(text: pa.Array, found: Findings) -> Floats:
    """NaN where a cell is none. Two parts, as in 25:30, are minutes and seconds."""
    found.unit = "minutes"
    found.change("durations as minutes (1:15:00 is 75, and 2:30 is 2.5)")
    minutes = np.full(len(text), np.nan)
    for shape in DURATION_SHAPES:
        parts = pc.extract_regex(pc.utf8_lower(text), shape)
        fits = as_mask(parts.is_valid()) & matches(text, "[0-9]") & np.isnan(minutes)
        parts = parts.filter(fits)
        minutes[fits] = sum(size * matched_numbers(parts, name) for name, size in _MINUTES_IN.items())
    return np.where(as_mask(pc.starts_with(text, "-")), -minutes, minutes)


def mix_units(examples: list[str]) -> bool:
    """As 2h does beside 30m. With a single unit, they are plain numbers in that unit."""
    found = (re.match(DURATION_SHAPES[-1], cell.lower()) for cell in examples if cell[:1].isdigit())
    units = {match.lastgroup if match else None for match in found}
    return len(units) > 1 and None not in units


def are_times_of_day(name: str, examples: list[str]) -> bool:
    """Whether they could all be, and are mostly past the small hours, where durations crowd."""
    times = [cell for cell in examples if re.match(_ON_A_CLOCK, cell)]
    others = [cell for cell in examples if any(re.match(shape, cell.lower()) for shape in DURATION_SHAPES)]
    if len(others) - len(times) >= min(2, len(times)) or _NAMED_SO.search(name.replace("_", " ")):
        return False
    return bool(np.median([int(cell.split(":")[0]) for cell in times]) >= 5)


def clock_text(span: timedelta) -> str:
    """As a spreadsheet's [h]:mm:ss shows it."""
    minutes, seconds = divmod(abs(span.total_seconds()), 60)
    sign = "-" if span < timedelta() else ""
    return f"{sign}{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}".removesuffix(".000000")
