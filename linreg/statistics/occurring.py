"""Values of a feature that a row could really have."""

import math

import numpy as np

from linreg.arrays import Floats
from linreg.design.design import Design
from linreg.statistics.profiles import grid, sample_of, typical
from linreg.statistics.series import timeline_of
from linreg.statistics.support import span_of
from linreg.wording import round_step, rounded

# From this many rows, a few stray values at either end are not where the data is.
_MANY, _STRAY = 400, 0.005
_FEW_VALUES = 15


def is_whole(design: Design, place: int) -> bool:
    source = design.terms.inputs[place]
    values = source.decode(sample_of(design).values[place])
    # A limit of the model's own need not be whole.
    values = values[(values > source.limits[0]) & (values < source.limits[1])] if source.limits else values
    return not source.clock and bool(np.allclose(values, values.round(), rtol=1e-13, atol=0))


def few_values(design: Design, place: int) -> Floats | None:
    """All the encoded values of a feature that keeps repeating a few."""
    values = sample_of(design).values[place]
    distinct = np.unique(values)
    return distinct if len(distinct) <= min(_FEW_VALUES, max(2, len(values) / 2)) else None


def nearest_occurring(design: Design, place: int, value: float) -> float:
    """An encoded value near this one that can be written out, and is no 6.5 cylinders."""
    source = design.terms.inputs[place]
    if (few := few_values(design, place)) is not None:
        value = float(few[np.abs(few - value).argmin()])
    elif is_whole(design, place):
        whole = float(source.decode(np.array(value)).round())
        value = math.log(max(whole, 1)) if source.logged else whole
    return source.nearest_shown(value)


def populated(design: Design, place: int) -> tuple[float, float]:
    """The stretch of a feature in which rows like the typical one lie."""
    source, values = design.terms.inputs[place], sample_of(design).values[place]
    if span := span_of(design, place):
        return span
    low, high = np.quantile(values, [_STRAY, 1 - _STRAY]).tolist()
    trims = len(values) >= _MANY and not (source.clock or source.levels) and low < high
    return (low, high) if trims else (source.low, source.high)


def traced(design: Design, place: int, span: tuple[float, float], is_time: bool) -> Floats:
    """Values to draw a curve through. A series has none between its periods, where waves may swing freely."""
    values = grid(design, place, span)
    if not (is_time and any(term.pace for term in design.terms.terms if place in term.factors)):
        return values
    timeline = timeline_of(design)
    gaps = np.diff(np.unique(timeline.times))
    even = gaps[np.abs(gaps / timeline.step - 1) < 0.15]
    if len(even) < 0.9 * len(gaps) or even.mean() < values[1] - values[0]:
        return values
    first, last = (np.array(span) - timeline.times[-1]) / even.mean()
    return timeline.times[-1] + even.mean() * np.arange(round(first), max(round(last), round(first) + 1) + 1)


def stops(design: Design, place: int, most: int) -> Floats:
    """About `most` round values to ask about, encoded; or a category's commonest levels."""
    source, (low, high) = design.terms.inputs[place], populated(design, place)
    if source.levels:
        counts = np.bincount(sample_of(design).values[place].astype(np.intp), minlength=len(source.levels))
        return np.sort(np.argsort(-counts, kind="stable")[:most]).astype(float)
    if (few := few_values(design, place)) is not None:
        values = few[np.linspace(0, len(few) - 1, most).round().astype(np.intp)]
    elif source.clock:
        values = np.linspace(low, high, most)
    elif source.logged:
        values = np.log([rounded(math.exp(value), 2) for value in np.linspace(low, high, most + 2)[1:-1]])
    else:
        step = round_step((high - low) / most)
        values = np.arange(math.ceil(low / step), math.floor(high / step) + 1).astype(np.float64) * step
    return np.unique([nearest_occurring(design, place, value) for value in values])


def is_unusual(design: Design, place: int, held: list[float]) -> bool:
    """Whether rows with the other `held` values hardly ever have this feature's."""
    if span_of(design, place) is None:
        return False
    span = span_of(design, place, held)
    return span is None or not span[0] <= held[place] <= span[1]


def typical_case(design: Design) -> list[float]:
    """The typical values as a row could really have them: 3 bedrooms, and not 3.18."""
    return [
        nearest_occurring(design, place, value) if is_whole(design, place) else value
        for place, value in enumerate(typical(design))
    ]
