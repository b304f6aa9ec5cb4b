"""The charts of a model's misses, and of a series with its forecast."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg.analysis import Analysis
from linreg.arrays import AnyArray, Indices
from linreg.explain import residuals as readings
from linreg.figures.results import line_trace
from linreg.figures.style import BEST, POINTS, RUN, Json, axis_of, dots, figure, on_axis, titled
from linreg.statistics import profiles
from linreg.statistics.series import Timeline, in_order, timeline_of

_MISS = "miss (actual − predicted)"


@dataclass(frozen=True, eq=False)
class Plot:
    name: str
    title: str
    reading: str
    figure: Json


def residual_plots(model: Analysis) -> list[Plot]:
    """The readings are from all rows. A series starts with its misses against time."""
    design, residuals = model.design, model.residuals
    predicted, chosen = design.heights() - residuals, profiles.sample_of(design).chosen
    flat = line_trace([predicted[chosen].min(), predicted[chosen].max()], [0, 0], BEST, width=1.5)
    expected = readings.normal_quantiles(len(chosen))
    diagonal = line_trace(
        expected[[0, -1]], residuals.mean() + residuals.std() * expected[[0, -1]], BEST, width=1.5
    )
    plots = [
        Plot(
            "residuals",
            "Misses against predictions",
            readings.read_residuals(predicted, residuals),
            figure(
                [dots(predicted[chosen], residuals[chosen]), flat],
                titled(f"predicted {design.target.label}"),
                titled(_MISS),
            ),
        ),
        Plot(
            "qq",
            "Misses against a bell curve (Q-Q)",
            readings.read_tails(residuals),
            figure(
                [dots(expected, np.sort(residuals[chosen])), diagonal],
                titled("expected, in standard deviations"),
                titled("miss"),
            ),
        ),
    ]
    if not in_order(design, model.holdout.split):
        return plots
    rows, x, axis = _in_time(timeline_of(design))
    traces = [
        line_trace(x, residuals[rows], POINTS, width=1),
        line_trace(x[[0, -1]], [0, 0], BEST, width=1.5),
    ]
    title = "Misses against time" if model.is_series else "Misses in the rows' order"
    return [
        Plot("time", title, readings.read_time(design, residuals), figure(traces, axis, titled(_MISS))),
        *plots,
    ]


def _in_time(timeline: Timeline) -> tuple[Indices, AnyArray, Json]:
    """The plotted rows from the earliest, their places across, and that axis."""
    design, sample = timeline.design, profiles.sample_of(timeline.design)
    if timeline.place is None:
        return sample.chosen, sample.chosen + 1, titled("row, among those used")
    source, order = (
        design.terms.inputs[timeline.place],
        np.argsort(sample.values[timeline.place], kind="stable"),
    )
    return sample.chosen[order], on_axis(source, sample.values[timeline.place][order]), axis_of(source)


def forecast(model: Analysis, rows: pd.DataFrame, ranges: pd.DataFrame) -> Json:
    """The series so far, and the `ranges` of the next `rows`."""
    design, timeline = model.design, timeline_of(model.design)
    assert timeline.place is not None
    chosen, past, axis = _in_time(timeline)
    # Enough of the past to judge by, and not so much that the forecast is a sliver.
    recent = timeline.times[-1] - max(5 * len(rows), 24) * timeline.step
    shown = np.isin(chosen, timeline.order[timeline.times >= recent])
    ahead = on_axis(design.terms.inputs[timeline.place], model.predictor.encoded(rows)[timeline.place])
    band = {"fill": "tonexty", "fillcolor": f"{RUN}26"}
    traces = [
        line_trace(
            past[shown], design.target.decode(design.heights()[chosen[shown]]), POINTS, "so far", width=1.5
        ),
        line_trace(ahead, ranges["low"].to_numpy(), RUN, width=0),
        line_trace(ahead, ranges["high"].to_numpy(), RUN, "95% range", width=0) | band,
        line_trace(ahead, ranges["prediction"].to_numpy(), RUN, "forecast")
        | {"mode": "lines+markers" if len(rows) < 30 else "lines"},
    ]
    return figure(traces, axis, axis_of(design.target), height=320)
