"""Asking a model about one case, or about the next periods."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from linreg.cost.settings import CostSettings
from linreg.design.inputs import Category, Input
from linreg.explain import export, quality
from linreg.explain.effects import importances
from linreg.figures import misses, results
from linreg.figures.descent_show import place_along
from linreg.keeping.saved import Origin, Saved
from linreg.model import Model
from linreg.statistics.series import PERIODS, next_rows
from linreg.statistics.spread import Spread
from linreg.ui import controls, handing
from linreg.ui.current import about_model
from linreg.ui.display import aside, bullets, code, literal, say, table
from linreg.ui.pictures import chart, note_sample
from linreg.ui.state import choose, session
from linreg.wording import listed, number

_MOST_INPUTS = 12


def _widget(source: Input, typical: float) -> tuple[Callable[..., Any], dict[str, Any], Any]:
    """The widget for an input, its arguments, and the value that it starts with."""
    if isinstance(source, Category):
        return st.selectbox, {"options": source.levels, "index": int(typical)}, source.levels[int(typical)]
    if source.clock:
        moment = source.clock.date(typical).round("min").to_pydatetime()
        widget, value = (
            (st.datetime_input, moment) if source.clock.has_hours else (st.date_input, moment.date())
        )
        return widget, {"value": value, **controls.DATES}, value
    low, high = source.decode(np.array([source.low, source.high]))
    step = 10.0 ** np.floor(np.log10((high - low) / 10 or 1))
    arguments = {"value": source.shown(typical), "step": float(step), "format": "%.12g"}
    return st.number_input, arguments, arguments["value"]


def _case(model: Model | Saved, typical: Sequence[float], origin: Origin) -> pd.DataFrame:
    """One row from the inputs. Past the most important few, they are drawn only when unfolded."""
    sources, values = model.predictor.terms.inputs, {}

    def ask(place: int, shown: bool) -> None:
        source, key = sources[place], f"what if {sources[place]!r}"
        (widget, arguments, start), unit = _widget(source, typical[place]), origin.units.get(source.name)
        label = literal(f"{source.name} ({unit})" if unit else source.name)
        values[place] = (
            widget(label, **arguments, key=key, persist_state="session")
            if shown
            else st.session_state.get(key, start)
        )

    places = list(range(len(sources)))
    if len(places) > _MOST_INPUTS and isinstance(model, Model):
        places.sort(key=importances(model.problem).__getitem__, reverse=True)
    for place in places[:_MOST_INPUTS]:
        ask(place, True)
    if rest := sorted(places[_MOST_INPUTS:]):
        more = st.expander(f"{len(rest)} more", key="more inputs", on_change="rerun")
        with more:
            for place in rest:
                ask(place, bool(more.open))
    return pd.DataFrame({source.name: [values[place]] for place, source in enumerate(sources)})


def _has_classical(model: Model | Saved) -> bool:
    return not CostSettings.among(model.options).penalised


def method_of(model: Model | Saved) -> str:
    return session().choices.method if _has_classical(model) else "auto"


def what_if(model: Model | Saved, typical: Sequence[float], origin: Origin) -> pd.DataFrame:
    """Gives the row that was asked about."""
    predictor, method = model.predictor, method_of(model)
    target, sources = predictor.target, predictor.terms.inputs
    inputs, answer = st.columns([1, 2], gap="large")
    with inputs, st.container(height=470 if len(sources) > 6 else "content", border=False):
        row = _case(model, typical, origin)
    with st.spinner("Working out the range…"):
        spread = model.spread(method=method)
    note, values = predictor.ranges(row, spread)["note"].iloc[0], predictor.encoded(row)
    ends = predictor.bounded(values, spread)[:, 0]
    with answer:
        if np.isnan(ends[0]):
            st.warning(literal(f"There is no prediction: {note or 'these values are too extreme'}."))
            return row
        middle, span = quality.with_range(target, *ends)
        st.subheader(literal(f"Predicted {target.name}: {middle}"), anchor=False)
        with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
            say(
                f"95% of new cases like this fall from {span}."
                if span
                else "The rows have no scatter to give a range from."
            )
            if span and _has_classical(model):
                controls.classical("Classical range")
        if span:
            aside(quality.about_range(spread, method == "classical", spread.is_ahead(sources, values)))
        if note:
            st.warning(literal(f"This is a guess beyond what the model has seen: {note}."))
        if isinstance(model, Model):
            _among_the_points(model, spread, [float(value[0]) for value in values])
    return row


def _among_the_points(model: Model, spread: Spread, asked: list[float]) -> None:
    for warning in about_model("swings", lambda model: quality.swing_warnings(model.problem)):
        st.warning(literal(warning))
    place, features = place_along(model.problem, session().choices.along), model.design.recipe.features
    figure = results.what_if(model, spread, place, asked)
    chart(
        "what if",
        figure,
        f"The prediction of {model.design.target.name} on the fitted curve, with its 95% range.",
    )
    note_sample(model.rows_used)
    if len(features) > 1:
        binding = controls.bound("curve along", features[place], lambda name: choose(along=name))
        st.selectbox(
            "Curve along", features, width=260, help="The points are adjusted to the other inputs.", **binding
        )


def next_periods(model: Model, asked: pd.DataFrame) -> None:
    """The features other than time are as `asked` in the what-if."""
    numbers, picture = st.columns([1, 2], gap="large")
    with numbers:
        periods = st.number_input(
            "Periods ahead", 1, int(PERIODS.high), 12, key="periods", persist_state="session"
        )
        rows, method, target = next_rows(model.design, periods), method_of(model), model.design.target
        time, *others = rows.columns
        rows[others] = asked[others].iloc[[0] * periods].set_axis(rows.index)
        spread = model.spread(method=method)
        ranges, ends = (
            model.predictor.ranges(rows, spread),
            model.predictor.bounded(model.predictor.encoded(rows), spread),
        )
        texts = [quality.with_range(target, *one) if np.isfinite(one[0]) else ("–", "") for one in ends.T]
        times = (
            rows[time].astype(str)
            if rows[time].dtype.kind == "M"
            else rows[time].map(lambda t: number(t, 7, grouped=False))
        )
        with st.container(height=260 if periods > 6 else "content", border=False):
            table(
                pd.DataFrame(
                    [[when, *text] for when, text in zip(times, texts, strict=True)],
                    columns=[time, "forecast", "95% range"],
                )
            )
        whole = pd.concat([rows, ranges.drop(columns="note")], axis=1)
        handing.download("Download the forecast", lambda: export.safe_csv(whole), "forecast.csv")
    with picture:
        chart(
            "forecast",
            misses.forecast(model, rows, ranges),
            f"{target.name} so far, and its forecast with a 95% range.",
        )
        held = f" It holds {listed(others)} as in the what-if." if others else ""
        aside(quality.about_range(spread, method == "classical", ahead=True) + held)


def saved_model(name: str, saved: Saved) -> None:
    """All that can be done with a model file and no data."""
    st.header(literal(saved.words.title or name), anchor=False)
    scores, target, miss = saved.scores, saved.predictor.target, saved.unseen_rmse
    unseen = (
        f" On unseen rows it typically missed {target.name} by {quality.figure(miss)}." if miss >= 0 else ""
    )
    say(
        f"A saved model, fitted to {scores['rows']:,.0f} rows.{unseen} "
        "To restore the whole analysis, upload its data in the sidebar."
    )
    with st.expander("The equation"):
        code(saved.equation)
        bullets(saved.notes)
    st.header("What if", anchor=False)
    what_if(saved, saved.typical, saved.origin)
    handing.new_rows(saved, saved.origin, method_of(saved))
