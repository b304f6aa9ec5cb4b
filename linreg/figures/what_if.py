"""The scene in which the room sets the main features. Every combination is worked out beforehand."""

from itertools import product

import numpy as np
import pandas as pd

from linreg.analysis import Analysis
from linreg.arrays import Floats
from linreg.explain.findings import Findings
from linreg.figures.diagram import Chart, diagram
from linreg.figures.findings import MOST_LEVELS, Across, cloud
from linreg.figures.show import Show, scene
from linreg.figures.style import BEST, POINTS, RUN, Json, key_entry, padded
from linreg.figures.worded_axes import worded_axis
from linreg.statistics import occurring, profiles
from linreg.statistics.series import timeline_of

_LEAD_STOPS, _OTHER_STOPS = 16, 6
# A forecast reaches as far as the test on later rows did, and follows this many times as much of the past.
_AHEAD, _PAST = 0.1, 3


def _future(model: Analysis, place: int) -> Floats:
    timeline, source = timeline_of(model.design), model.design.terms.inputs[place]
    count = max(1, round(_AHEAD * len(np.unique(timeline.times))))
    rows = pd.DataFrame({other.name: other.cells(np.zeros(1)) for other in model.design.terms.inputs})
    times = timeline.following(min(count, 1000))
    times = times[np.unique(np.linspace(0, len(times) - 1, _LEAD_STOPS).round().astype(np.intp))]
    rows = rows.loc[[0] * len(times)]
    rows[source.name] = times
    return np.unique([source.nearest_shown(time) for time in model.predictor.encoded(rows)[place]])


def what_if(model: Analysis, found: Findings, with_points: bool) -> Show:
    """The first slider's feature runs across the chart. In a series that is time, and it looks ahead."""
    design, inputs, typical = model.design, model.design.terms.inputs, profiles.typical(model.design)
    places = [effect.place for effect in found.top or found.telling[:1]]
    lead, *others = sorted(places, key=lambda place: place != found.time)
    if ahead := lead == found.time:
        asked, source = _future(model, lead), inputs[lead]
        span = max(source.low, source.high - _PAST * (asked[-1] - source.high)), asked[-1]
    else:
        asked = occurring.stops(design, lead, MOST_LEVELS if inputs[lead].levels else _LEAD_STOPS)
        low, high = occurring.populated(design, lead)
        span = min(low, asked[0]), max(high, asked[-1])
    across = Across(
        design, lead, asked if inputs[lead].levels else occurring.traced(design, lead, span, ahead)
    )
    stops = {place: occurring.stops(design, place, _OTHER_STOPS) for place in others} | {lead: asked}

    def held(values: dict[int, float]) -> list[float]:
        return [values.get(place, value) for place, value in enumerate(typical)]

    settings = [dict(zip(others, values, strict=True)) for values in product(*(stops[i] for i in others))]
    along = {lead: np.concatenate([across.values, asked])}
    bounds = np.array(
        [
            model.predictor.bounded(profiles.holding(design, along, held(one)), model.spread())
            for one in settings
        ]
    )
    curves, cases = np.split(np.where(np.isnan(bounds), bounds[:, :1], bounds), [len(across.values)], axis=2)
    past = profiles.sample_of(design)
    recent = (past.values[lead] >= span[0]) & (ahead and len(inputs) == 1 and with_points)
    seen = np.concatenate([curves.ravel(), past.target[recent]])
    chart = Chart(across.span, padded(np.nanmin(seen), np.nanmax(seen)))

    def case(setting: dict[int, float], value: float, heights: Floats) -> Json:
        values, x = {lead: value} | setting, across.at(np.array([value]))
        unusual = not ahead and any(occurring.is_unusual(design, i, held(values)) for i in values)
        stick = chart.mark("line", x, heights[1:], RUN, width=4)
        marks = [stick, chart.mark("dots", x, heights[:1], RUN, size=0.5)]
        return {"caption": found.what_if(values, heights, unusual), "marks": marks}

    def slider(place: int) -> Json:
        texts = [found.words.value(inputs[place], value) for value in stops[place]]
        first = -1 if ahead and place == lead else int(np.abs(stops[place] - typical[place]).argmin())
        return {"name": found.label(place), "texts": texts, "first": first % len(texts)}

    views = [
        {
            "marks": [*_band(chart, across, *curve[1:]), *across.curve(chart, curve[0])],
            "cases": [case(setting, *pair) for pair in zip(asked, heights.T, strict=True)],
        }
        for setting, curve, heights in zip(settings, curves, cases, strict=True)
    ]
    panel = diagram(
        "",
        f"The predicted {found.target} along {found.label(lead)}, with its range.",
        [across.axis(found), worded_axis(design.target, chart.up, found.words)],
        cloud(chart, past.values[lead][recent], past.target[recent], POINTS),
        note="the other columns are held at typical values" * (len(stops) < len(inputs)),
    )
    panel["key"] = [
        key_entry("the model", BEST),
        key_entry("likely (a 95% range)", f"{BEST}55", "dot"),
        key_entry("what we ask about", RUN, "dot"),
        *[key_entry("so far", POINTS, "dot")] * bool(recent.any()),
    ]
    return scene("What comes next?" if ahead else "What if?", "", panel) | {
        "whatIf": {"sliders": [slider(place) for place in (lead, *others)], "views": views}
    }


def _band(chart: Chart, across: Across, lows: Floats, highs: Floats) -> list[Json]:
    return [
        chart.mark("area", np.append(x, x[::-1]), np.append(low, high[::-1]), BEST, edged=False)
        for (x, low), (_, high) in zip(across.pieces(lows), across.pieces(highs), strict=True)
    ]
