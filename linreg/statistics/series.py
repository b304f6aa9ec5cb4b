"""Whether the rows form a series in time, and in what order."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from linreg.arrays import AnyArray, Floats, Indices
from linreg.design.design import Design
from linreg.design.inputs import DAY, YEAR
from linreg.lazy import kept, lazy
from linreg.options import Between
from linreg.statistics.profiles import typical

PERIODS = Between(1, 1000)
_FEWEST_TIMES = 5
_YEARS, _NAMED_YEARS = (1700, 2100), (1000, 2500)
_YEAR_WORD = re.compile(r"year|yr|yyyy|date|time|jahr|jaar|a[ñn]n?[oé]|\bår|год|年", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Timeline:
    """The used rows from the earliest. `times` are those of the input at `place`, or else positions."""

    design: Design
    place: int | None
    order: Indices
    times: Floats

    @lazy
    def step(self) -> float:
        return float(np.median(np.diff(np.unique(self.times))))

    def cuts(self, shares: Floats) -> list[int]:
        """How many rows come before each of these shares of them. Rows of one time stay together."""
        at = self.times[np.minimum(np.round(shares * len(self.times)).astype(np.intp), len(self.times) - 1)]
        found = {int(cut) for cut in np.searchsorted(self.times, at) if cut >= 2}
        return sorted(found) or [
            max(2, min(int(np.searchsorted(self.times, at[0], "right")), len(self.times) - 1))
        ]

    @property
    def seasons(self) -> list[float]:
        """The lengths that may repeat: the calendar's, and the model's own."""
        if self.place is None:
            return []
        clock, terms = self.design.terms.inputs[self.place].clock, self.design.terms.terms
        lengths = [seconds / clock.seconds for seconds in (DAY, 7 * DAY, YEAR)] if clock else [1.0]
        paces = [term.pace for term in terms if term.pace and not term.learned and self.place in term.factors]
        lengths += [2 * np.pi / min(paces)] if paces else []
        return [length for length in lengths if 1.9 * self.step < length < 0.45 * np.ptp(self.times)]

    def following(self, count: int) -> AnyArray:
        """The next times, as the user's column would hold them."""
        assert self.place is not None
        clock, ahead = self.design.terms.inputs[self.place].clock, np.arange(1, count + 1)
        if not clock:
            # Decimal years are rounded unevenly, so one step is taken from many.
            distinct = np.unique(self.times)
            span = distinct[-1] - distinct[-min(len(distinct), 25)]
            return distinct[-1] + ahead * span / max(1, round(span / self.step))
        latest = pd.DatetimeIndex([clock.date(time) for time in np.unique(self.times)[-12:]])
        seconds = self.step * clock.seconds
        months = round(12 * seconds / YEAR)
        rules: list[pd.offsets.BaseOffset] = (
            [pd.offsets.MonthEnd(months), pd.DateOffset(months=months)]
            if seconds >= 28 * DAY and abs(12 * seconds / YEAR - months) < 0.1 * months
            else [pd.offsets.BusinessDay()] * (len(latest) > 7) + [pd.offsets.Second(max(1, round(seconds)))]
        )
        rule = next((rule for rule in rules if all(a + rule == b for a, b in pairwise(latest))), rules[-1])
        return np.array([(latest[-1] + rule * step).to_datetime64() for step in ahead.tolist()])


def _values(design: Design, place: int, most: int | None = None) -> Floats:
    source = design.terms.inputs[place]
    rows = slice(most) if design.rows.index is None else design.rows.index[:most]
    return source.decode(source.read(design.rows.columns[place], rows))


def _is_regular(distinct: Floats) -> bool:
    """Whether most of these sorted values are one step apart."""
    gaps = np.diff(distinct)
    return len(distinct) >= _FEWEST_TIMES and float(np.mean(np.abs(gaps / np.median(gaps) - 1) < 0.15)) >= 0.7


def _is_in_order(values: Floats) -> bool:
    return bool((values[1:] >= values[:-1]).all() or (values[1:] <= values[:-1]).all())


def _is_years(design: Design, place: int) -> bool:
    """Years, one after another. Years that many rows share in no order, such as of birth, are not time."""
    source = design.terms.inputs[place]
    named = bool(_YEAR_WORD.search(str(source.name)))
    first, last = source.decode(np.array([source.low, source.high]))
    earliest, latest = _NAMED_YEARS if named else _YEARS
    if not earliest <= first < last <= latest:
        return False
    values = _values(design, place)
    distinct = np.unique(values)
    return (
        _is_regular(distinct)
        and (named or float(np.median(np.diff(distinct))) <= 1 + 1e-9)
        and (len(distinct) >= 0.9 * len(values) or _is_in_order(values))
    )


@kept
def time_place(design: Design) -> int | None:
    """The feature that is time: a date, or else years."""
    inputs = design.terms.inputs
    for i, source in enumerate(inputs):
        if source.clock and not source.constant and len(np.unique(_values(design, i))) >= _FEWEST_TIMES:
            return i
    return next(
        (i for i, source in enumerate(inputs) if source.kind == "number" and _is_years(design, i)), None
    )


@kept
def counting_place(design: Design) -> int | None:
    """Time, or else a feature that counts the rows off in even steps, as a week number does."""

    def counts(values: Floats) -> bool:
        return _is_in_order(values) and bool(np.diff(values).all()) and _is_regular(np.sort(values))

    if (place := time_place(design)) is not None:
        return place
    numbers = (i for i, source in enumerate(design.terms.inputs) if not source.levels)
    return next((i for i in numbers if counts(_values(design, i, 32)) and counts(_values(design, i))), None)


def in_order(design: Design, split: str | None) -> bool:
    """Whether a miss may depend on the one before. `split` is the user's word on it, if any."""
    return split == "last" if split else counting_place(design) is not None


def timeline_of(design: Design) -> Timeline:
    return Timeline(design, counting_place(design), *_sorted(design))


@kept
def _sorted(design: Design) -> tuple[Indices, Floats]:
    place = counting_place(design)
    times = np.arange(float(design.count)) if place is None else _values(design, place)
    order = np.argsort(times, kind="stable")
    return order, times[order]


def next_rows(design: Design, periods: int) -> pd.DataFrame:
    """The features of the next periods: their times first, then the others at typical values."""
    PERIODS.checked("periods", periods)
    place, inputs = counting_place(design), design.terms.inputs
    assert place is not None
    others = {
        source.name: source.cells(np.full(periods, value))
        for source, value in zip(inputs, typical(design), strict=True)
        if source is not inputs[place]
    }
    return pd.DataFrame({inputs[place].name: timeline_of(design).following(periods)} | others)
