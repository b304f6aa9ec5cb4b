"""The charts of the Results and Predict pages."""

from typing import Any

import numpy as np
import pandas as pd

from linreg.analysis import Analysis
from linreg.arrays import Floats, Indices
from linreg.cost.problem import Problem
from linreg.design.design import Design
from linreg.design.inputs import Number
from linreg.figures.fit_panel import jittered
from linreg.figures.style import (
    BEST,
    MUTED,
    POINTS,
    RUN,
    SERIES,
    UNSEEN,
    Json,
    axis_of,
    dots,
    figure,
    on_axis,
    padded,
    plain,
    titled,
)
from linreg.statistics import profiles
from linreg.statistics.spread import Spread
from linreg.statistics.support import sample_within, span_of

_MOST_BARS, _MOST_CURVES, _MOST_NAMED = 15, 50, len(SERIES)
_SHEET = 30


def line_trace(x: Any, y: Any, colour: str, name: str = "", **style: Any) -> Json:
    line = {"color": colour, "width": 2.5, **style}
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": y,
        "line": line,
        "name": name,
        "showlegend": bool(name),
        "hoverinfo": "skip",
    }


def _upright(x: float) -> Json:
    line = {"color": MUTED, "dash": "dot", "width": 1.5}
    return {
        "type": "line",
        "x0": x,
        "x1": x,
        "y0": 0,
        "y1": 1,
        "yref": "paper",
        "line": line,
        "label": {
            "text": "in use",
            "textposition": "end",
            "textangle": 0,
            "yanchor": "top",
            "xanchor": "left",
        },
    }


def importance(sizes: "pd.Series[float]") -> Json:
    shown = sizes[:_MOST_BARS]
    places = list(range(len(shown)))
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": shown.to_numpy(),
        "y": places,
        "marker": {"color": POINTS},
        "hoverinfo": "x",
    }
    names = {
        "tickvals": places,
        "ticktext": [plain(name, 28) for name in shown.index],
        "autorange": "reversed",
        "automargin": True,
    }
    return figure(
        [bars],
        titled("how far predictions move without it", showticklabels=False),
        names,
        height=70 + 26 * len(shown),
    )


class _Along:
    """Traces along one feature, with the others held."""

    def __init__(self, design: Design, place: int, held: list[float] | None = None) -> None:
        self.design, self.place, self.held, self.source = design, place, held, design.terms.inputs[place]
        span = span_of(design, place, held)
        self.sample = sample_within(design, profiles.sample_of(design), place, span)
        if held and not self.source.levels:
            low, high = span or (self.source.low, self.source.high)
            span = min(low, held[place]), max(high, held[place])
        self.grid = profiles.grid(design, place, span)
        self.values = profiles.holding(design, {place: self.grid}, held)
        self.matrix = design.terms.expand(self.values)

    def line(self, heights: Floats, colour: str, name: str = "", **style: Any) -> Json:
        x = self.grid
        if self.source.levels:
            x, heights = (x[:, None] + [-0.4, 0.4, np.nan]).ravel(), np.repeat(heights, 3)
        return line_trace(on_axis(self.source, x), self.design.target.decode(heights), colour, name, **style)

    def points(self, working: Floats, sample: profiles.Sample, **marker: Any) -> tuple[Json, Floats]:
        heights = profiles.adjusted(self.design, working, [self.place], sample, self.held)
        x = on_axis(self.source, jittered(self.design, self.place, sample.values[self.place]))
        return dots(x, self.design.target.decode(heights), **marker), heights

    def figure(self, traces: list[Json], *shown: Floats) -> Json:
        """The height follows what must be `shown`, not a curve's wildest swing."""
        heights = np.concatenate(shown)
        span = padded(float(np.nanmin(heights)), float(np.nanmax(heights)), 0.1)
        return figure(traces, axis_of(self.source), axis_of(self.design.target, span))


def curves(problem: Problem, place: int, resampled: Floats | None = None) -> Json:
    along = _Along(problem.design, place)
    points, heights = along.points(problem.best_working, along.sample)
    others = np.empty(0) if resampled is None else resampled[:_MOST_CURVES]
    faint = [
        along.line(along.matrix @ working, RUN, "" if i else "resamples", width=1) | {"opacity": 0.3}
        for i, working in enumerate(others)
    ]
    return along.figure(
        [points, *faint, along.line(along.matrix @ problem.best_working, BEST, "best fit")], heights
    )


def influence(model: Analysis, reduced: Analysis, place: int, positions: Indices) -> Json:
    design, along = model.design, _Along(model.design, place)
    points, heights = along.points(model.working, along.sample)
    chosen = positions if design.rows.index is None else np.searchsorted(design.rows.index, positions)
    marked, extremes = along.points(
        model.working, profiles.sample_at(design, chosen), color=UNSEEN, size=11, symbol="diamond", opacity=1
    )
    # The reduced model counts dates and levels in its own way, so it is asked in the user's terms.
    frame = pd.DataFrame(
        {
            source.name: source.cells(values)
            for source, values in zip(design.terms.inputs, along.values, strict=True)
        }
    )
    without = along.line(design.target.encode(reduced.predict(frame)), RUN, "without them", dash="dash")
    marked |= {"name": "influential", "showlegend": True}
    return along.figure(
        [points, along.line(along.matrix @ model.working, BEST, "all rows"), without, marked],
        heights,
        extremes,
    )


def what_if(model: Analysis, spread: Spread, place: int, held: list[float]) -> Json:
    design, along = model.design, _Along(model.design, place, held)
    points, heights = along.points(model.working, along.sample)
    asked = [np.append(values, value) for values, value in zip(along.values, held, strict=True)]
    middles, lows, highs = model.predictor.bounded(asked, spread)
    ends = np.array([lows[-1], middles[-1], highs[-1]])
    x, y = on_axis(along.source, np.full(3, held[place])), design.target.decode(ends)
    traces = [
        points,
        along.line(lows[:-1], BEST, "95% range", width=1, dash="dot"),
        along.line(highs[:-1], BEST, width=1, dash="dot"),
        along.line(middles[:-1], BEST, "best fit"),
        line_trace(x, y, RUN),
        dots(x[1:2], y[1:2], color=RUN, size=14, opacity=1) | {"name": "this case", "showlegend": True},
    ]
    return along.figure(traces, heights, ends)


def sheet(problem: Problem, places: list[int]) -> Json:
    """The fitted plane or curved sheet over two features, among the points."""
    design, sample = problem.design, profiles.sample_of(problem.design)
    sources = [design.terms.inputs[place] for place in places]
    rows, held = np.linspace(sources[1].low, sources[1].high, _SHEET), profiles.typical(design)
    # Each row of the sheet spans only the values that occur with it.
    spans = [span_of(design, places[0], [*held[: places[1]], row, *held[places[1] + 1 :]]) for row in rows]
    whole = None if any(spans) else (sources[0].low, sources[0].high)
    mesh = np.array(
        [
            [np.linspace(*span, _SHEET), np.full(_SHEET, row)]
            for row, own in zip(rows, spans, strict=True)
            if (span := own or whole)
        ]
    ).swapaxes(0, 1)
    heights = (
        profiles.along(design, dict(zip(places, mesh.reshape(2, -1), strict=True))) @ problem.best_working
    )
    heights, actual = (
        heights.reshape(-1, _SHEET),
        profiles.adjusted(design, problem.best_working, places, sample),
    )
    x, y = (on_axis(source, values) for source, values in zip(sources, mesh, strict=True))
    surface: Json = {
        "type": "surface",
        "x": x,
        "y": y,
        "z": design.target.decode(heights),
        "colorscale": [[0, BEST], [1, BEST]],
    }
    surface |= {"opacity": 0.6, "showscale": False, "hoverinfo": "skip"}
    x, y = (on_axis(source, sample.values[place]) for source, place in zip(sources, places, strict=True))
    points = dots(x, y, size=2.5) | {"type": "scatter3d", "z": design.target.decode(actual)}
    axes = [
        *map(axis_of, sources),
        axis_of(design.target, padded(float(actual.min()), float(actual.max()), 0.2)),
    ]
    scene: Json = {
        name: {key: value for key, value in axis.items() if key != "automargin"}
        | {"title": {"text": axis["title"]["text"]}}
        for name, axis in zip(("xaxis", "yaxis", "zaxis"), axes, strict=True)
    }
    scene |= {
        "aspectmode": "cube",
        "camera": {"eye": {"x": 1.3, "y": -1.6, "z": 0.6}, "center": {"z": -0.15}},
    }
    return {
        "data": [surface, points],
        "layout": {"scene": scene, "height": 420, "margin": dict.fromkeys("lrtb", 0), "uirevision": 1},
    }


def errors(table: pd.DataFrame, target: Number, in_use: float | None) -> Json:
    """Training and validation error against the table's index: degree or strength."""
    by_degree, x = table.index.name == "degree", table.index.to_numpy()
    mode = {"mode": "lines+markers" if by_degree else "lines", "hoverinfo": "x+y"}
    traces = [
        line_trace(x, table["training"].to_numpy(), POINTS, "rows it has seen", dash="dot") | mode,
        line_trace(x, table["validation"].to_numpy(), UNSEEN, "unseen rows") | mode,
    ]
    across = (
        titled("degree", dtick=1)
        if by_degree
        else titled("strength", type="log", dtick=1, exponentformat="e")
    )
    # A wild overfit leaves the top of the chart, so that the useful part stays readable.
    top = min(table["validation"].max(), 2 * max(table["training"].max(), table["validation"].min()))
    up = titled(
        "typical miss" + (" (log scale)" if target.logged else ""),
        range=padded(table["training"].min(), max(top, table["training"].max())),
        exponentformat="e",
    )
    return figure(traces, across, up, height=280, shapes=[_upright(in_use)] if in_use else [])


def search_path(misses: "pd.Series[float]", texts: list[str], in_use: int | None) -> Json:
    """The steps from top to bottom, each named by what it added, with the miss by then."""
    steps = np.arange(len(misses))
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": misses.to_numpy(),
        "y": steps,
        "text": [text + "  (in use)" * (step == in_use) for step, text in enumerate(texts)],
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": UNSEEN},
        "hoverinfo": "skip",
    }
    names = [plain("+ " * bool(step) + added, 44) for step, added in enumerate(misses.index)]
    up = {"tickvals": steps, "ticktext": names, "range": [len(steps) - 0.5, -0.5], "automargin": True}
    across = titled("typical miss on unseen rows", range=[0, 1.25 * misses.max()])
    return figure([bars], across, up, height=80 + 24 * len(steps))


def paths(weights: pd.DataFrame, in_use: float | None) -> Json:
    """The largest weights are named and the next ones grey."""
    names = weights.abs().max().nlargest(_MOST_CURVES).index
    x, dashes = weights.index.to_numpy(), ("solid", "dash", "dot")
    traces = [
        line_trace(x, weights[name].to_numpy(), SERIES[i], plain(name, 28), dash=dashes[i % 3])
        if i < _MOST_NAMED
        else line_trace(x, weights[name].to_numpy(), MUTED, width=1)
        for i, name in enumerate(names)
    ]
    across = titled("strength", type="log", dtick=1, exponentformat="e")
    return figure(
        traces or [line_trace([], [], MUTED)],
        across,
        titled("weight (scaled)", exponentformat="e"),
        height=300,
        shapes=[_upright(in_use)] if in_use else [],
    )
