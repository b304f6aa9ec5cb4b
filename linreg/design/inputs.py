"""How one column enters the model: as a number, a logarithm, a date or a category.

Both kinds of input answer the same questions, and only a category has `levels`.
"""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd

from linreg.arrays import EPSILON, AnyArray, Floats, Indices
from linreg.design.rows import MEASURED_ROWS, Block, Column, Rows, extent_of
from linreg.errors import InputError
from linreg.labels import label_key
from linreg.wording import counted, number, round_within, rounded

MAX_LEVELS = 60
DAY = 86_400.0
YEAR = 365.25 * DAY
# Unit, its seconds, and the NumPy unit that its origin is rounded down to.
_TIME_UNITS = (("year", YEAR, "Y"), ("day", DAY, "D"), ("hour", 3600.0, "h"), ("second", 1.0, "s"))
Limits = tuple[float, float] | None
# Outside these, squares leave the range of a float.
_SMALLEST, _LARGEST = 1e-100, 1e100


@dataclass(frozen=True)
class Clock:
    """Counts a date in a readable unit from a round origin."""

    unit: str
    seconds: float
    origin: float
    has_hours: bool

    @classmethod
    def spanning(cls, first: float, last: float, has_hours: bool) -> "Clock":
        unit, seconds, code = next((u for u in _TIME_UNITS if last - first >= 2 * u[1]), _TIME_UNITS[-1])
        origin = np.datetime64(math.floor(first), "s").astype(f"M8[{code}]").astype("M8[s]")
        return cls(unit, seconds, float(origin.astype(np.int64)), has_hours)

    def date(self, count: float) -> pd.Timestamp:
        return pd.Timestamp(np.datetime64(round(self.origin + count * self.seconds), "s"))

    def text(self, count: float) -> str:
        date = self.date(count)
        if self.seconds >= DAY:
            return date.strftime(
                "%Y-%m-%d %H:%M" if self.has_hours and self.seconds == DAY and count else "%Y-%m-%d"
            )
        return date.strftime("%Y-%m-%d %H:%M:%S")


@dataclass(frozen=True)
class Number:
    """A numeric or date column. Its statistics describe the values after the logarithm or the clock."""

    name: str
    low: float
    high: float
    mean: float
    logged: bool = False
    clock: Clock | None = None
    # A value beyond these counts as the nearer of them.
    limits: Limits = None
    levels: ClassVar[tuple[str, ...]] = ()
    unusable: ClassVar[str] = "is at or below zero, so it has no logarithm"

    @property
    def kind(self) -> str:
        return "date" if self.clock else "number"

    @property
    def typical(self) -> float:
        return self.mean

    @property
    def label(self) -> str:
        return f"ln({self.name})" if self.logged else f"{self.name}"

    @property
    def constant(self) -> bool:
        return self.high - self.low <= 4 * EPSILON * max(abs(self.low), abs(self.high))

    def centre_and_scale(self, intercept: bool) -> tuple[float, float]:
        """What makes the working value z = (x - centre) / scale lie within -1 and 1."""
        centre = self.mean if intercept else 0.0
        reach = 0.0 if self.constant and intercept else max(self.high - centre, centre - self.low)
        # A power of two, so that dividing by it adds no rounding error.
        return centre, 2.0 ** math.frexp(reach or centre)[1]

    def new_column(self, column: Column) -> Column:
        """New rows, ready to read. Plain numbers and ISO dates may be text; other text is a gap."""
        if column.labels is not None:
            text = pd.Series([*column.labels, None], dtype="str")
            parsed = (
                pd.to_datetime(text, format="ISO8601", errors="coerce", utc=True).dt.tz_localize(None)
                if self.clock
                else pd.to_numeric(text, errors="coerce")
            )
            return Column(self.name, parsed.to_numpy()[column.values])
        if column.is_date != bool(self.clock) and (column.gaps is None or not column.gaps.all()):
            raise InputError(
                f"{self.name} held {self.kind}s when the model was fitted. Give it {self.kind}s here too."
            )
        return column

    def read(self, column: Column, block: Block) -> Floats:
        values = column.floats(block)
        if self.limits:
            values = np.where(np.isinf(values), np.nan, values.clip(*self.limits))
        return self.encode(values)

    def encode(self, values: Floats) -> Floats:
        if self.clock:
            return (values - self.clock.origin) / self.clock.seconds
        return np.log(np.where(values > 0, values, np.nan)) if self.logged else values

    def decode(self, values: Floats) -> Floats:
        """Undo the logarithm."""
        return np.exp(np.minimum(values, 700)) if self.logged else values

    def cells(self, values: Floats) -> AnyArray:
        """Encoded values as a column of the user's would hold them."""
        if self.clock:
            return ((self.clock.origin + values * self.clock.seconds) * 1e6).astype("M8[us]")
        return self.decode(values)

    def shown(self, value: float, digits: int = 3) -> float:
        """One encoded number in the user's units, with sensible digits."""
        if self.logged:
            return rounded(math.exp(min(value, 700)), digits)
        return round_within(float(value), self.high - self.low, digits)

    def nearest_shown(self, value: float) -> float:
        """The encoded value that `text` really names, so that a sentence holds as it is written."""
        if self.clock:
            return (pd.Timestamp(self.clock.text(value)).timestamp() - self.clock.origin) / self.clock.seconds
        return float(self.encode(np.array(self.shown(value))))

    def text(self, value: float, digits: int = 3) -> str:
        return self.clock.text(value) if self.clock else number(self.shown(value, digits), 12)


@dataclass(frozen=True)
class Category:
    """A column of labels. Its value is the position of the label in `levels`."""

    name: str
    levels: tuple[str, ...]
    commonest: int
    kind: ClassVar[str] = "category"
    unusable: ClassVar[str] = "has a label that the model has not seen"
    low: ClassVar[float] = 0.0
    logged: ClassVar[bool] = False
    clock: ClassVar[None] = None
    limits: ClassVar[None] = None

    @property
    def high(self) -> float:
        return len(self.levels) - 1.0

    @property
    def typical(self) -> float:
        return float(self.commonest)

    @property
    def label(self) -> str:
        return f"{self.name}"

    @property
    def constant(self) -> bool:
        return len(self.levels) == 1

    def centre_and_scale(self, intercept: bool) -> tuple[float, float]:
        return 0.0, 1.0

    def new_column(self, column: Column) -> Column:
        return column

    def decode(self, values: Floats) -> Floats:
        return values

    def read(self, column: Column, block: Block) -> Floats:
        """NaN stands for a gap or a label that the model has not seen."""
        labels, codes = column.labels, column.values[block]
        if labels is None:
            # New rows may hold a label such as 3 as a number.
            codes, found = pd.factorize(codes)
            labels = tuple(f"{label:.15g}" if found.dtype.kind == "f" else str(label) for label in found)
        exact = {level: place for place, level in enumerate(self.levels)}
        keys = [label_key(level) for level in self.levels]
        # Another spelling of a label matches it only if it could be no other.
        loose = {key: place for place, key in enumerate(keys) if keys.count(key) == 1}
        places = [exact.get(label, loose.get(label_key(label), np.nan)) for label in labels]
        return np.array([*places, np.nan])[codes]

    def cells(self, values: Floats) -> AnyArray:
        return np.array(self.levels)[values.astype(np.intp)]

    def nearest_shown(self, value: float) -> float:
        return value

    def text(self, value: float, digits: int = 3) -> str:
        return self.levels[int(value)]


Input = Number | Category


def describe_feature(column: Column, rows: Rows, logged: bool, limits: Limits = None) -> Input:
    if column.labels is None or logged:
        return describe_number(column, rows, logged, None if column.is_date else limits)
    counts: Indices = np.zeros(len(column.labels), np.intp)
    for block in rows.blocks(MEASURED_ROWS):
        counts += np.bincount(column.values[block], minlength=len(counts))
    present = np.flatnonzero(counts)
    if len(present) > MAX_LEVELS:
        raise InputError(
            f"{column.name} has {len(present):,} different labels, and a category can have {MAX_LEVELS}. "
            "Group the rare labels, or leave the column out if it is a name or an ID."
        )
    return Category(column.name, tuple(column.labels[i] for i in present), int(counts[present].argmax()))


def describe_number(column: Column, rows: Rows, logged: bool, limits: Limits = None) -> Number:
    name = column.name
    if logged and (column.is_date or column.labels is not None):
        raise InputError(
            f"{name} does not hold numbers, so it has no logarithm. Turn the logarithm off for it."
        )
    found = _measured(Number(name, 0, 0, 0, limits=limits), column, rows)
    if logged and found.low <= 0:
        count = sum(int((column.floats(block) <= 0).sum()) for block in rows.blocks(MEASURED_ROWS))
        raise InputError(
            f"{name} has {counted(count, 'value')} at or below zero (the lowest is {number(found.low)}), and "
            "those have no logarithm. Turn the logarithm off for it, or remove those rows."
        )
    if logged or column.is_date:
        has_hours = column.is_date and bool((column.floats(rows.positions(rows.sample(1000))) % DAY).any())
        clock = Clock.spanning(found.low, found.high, has_hours) if column.is_date else None
        return _measured(Number(name, 0, 0, 0, logged, clock, limits), column, rows)
    size = max(abs(found.low), abs(found.high))
    if size and not _SMALLEST <= size <= _LARGEST:
        raise InputError(
            f"{name} reaches {number(size)}, outside 1e-100 to 1e100. Express it in other units."
        )
    return found


def _measured(blank: Number, column: Column, rows: Rows) -> Number:
    as_they_are = rows.index is None and not (blank.logged or blank.clock or blank.limits)
    blocks = (blank.read(column, block) for block in rows.blocks(MEASURED_ROWS))
    low, high, total = column.extent if as_they_are else extent_of(blocks)
    mean = min(max(total / len(rows), low), high)
    return Number(blank.name, low, high, mean, blank.logged, blank.clock, blank.limits)


def standard_deviation(source: Input, column: Column, rows: Rows) -> float:
    squares = sum(
        float(np.square(source.read(column, block) - source.typical).sum())
        for block in rows.blocks(MEASURED_ROWS)
    )
    return math.sqrt(squares / len(rows))


def spans_magnitudes(values: Floats) -> bool:
    """Three orders of them, with the large values few, so that a plain fit would heed only those."""
    known = values[np.isfinite(values)]
    return bool(len(known) and known.max() >= 1000 * known.min() > 0 and known.mean() > 2 * np.median(known))
