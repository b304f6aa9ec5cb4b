"""Axes for a room: the presenter's labels and units, and ticks as people write them."""

import math

import numpy as np
import pandas as pd

from linreg.design.inputs import Input, Number
from linreg.explain.words import Words
from linreg.figures.style import Json, plain
from linreg.wording import round_step, spoken

# The player wraps a title to two lines, and cuts it there.
_LONGEST_TITLE, _TICKS = 160, 7


def ticked(title: str, span: tuple[float, float], ticks: dict[float, str], grid: bool = True) -> Json:
    """Every tick is spelled out, so that the printed report can draw the axis too."""
    inside = {float(place): text for place, text in ticks.items() if span[0] <= place <= span[1]}
    return {
        "title": {"text": plain(title, _LONGEST_TITLE), "standoff": 10},
        "automargin": True,
        "zeroline": False,
        "showgrid": grid,
        "range": [float(end) for end in span],
        "tickvals": [*inside],
        "ticktext": [plain(text, 30) for text in inside.values()],
    }


def worded_axis(
    source: Input, span: tuple[float, float], words: Words, lead: str = "", whole: bool = False
) -> Json:
    title = lead + words.heading(source.name) + ", log scale" * source.logged
    if not isinstance(source, Number):
        return ticked(title, span, dict(enumerate(source.levels)), grid=False)
    if source.clock:
        return ticked(title, span, _dates(source, span))
    low, high = source.decode(np.array(span)).tolist()
    values = _decades(low, high) if source.logged and high > 8 * low else _round(low, high, whole)
    return ticked(title, span, {float(source.encode(np.array(value))): spoken(value, 12) for value in values})


def _round(low: float, high: float, whole: bool) -> list[float]:
    step = max(round_step((high - low) / _TICKS), whole)
    return [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _decades(low: float, high: float) -> list[float]:
    first, last = math.floor(math.log10(max(low, 1e-300))), math.ceil(math.log10(high))
    decades = math.log10(high) - math.log10(max(low, 1e-300))
    leads = (1, 2, 5) if decades < 2 else (1, 3) if decades < 3.2 else (1,)
    return [lead * 10.0**power for power in range(first, last, math.ceil(decades / _TICKS)) for lead in leads]


def _dates(source: Number, span: tuple[float, float]) -> dict[float, str]:
    assert source.clock
    clock = source.clock
    first, last = map(clock.date, span)
    if last.year - first.year < 3:
        places = map(source.nearest_shown, np.linspace(*span, 7)[1::2])
        return {place: source.text(place) for place in places}
    years = map(round, _round(first.year, last.year, whole=True))
    return {
        (pd.Timestamp(year, 1, 1).timestamp() - clock.origin) / clock.seconds: f"{year}" for year in years
    }
