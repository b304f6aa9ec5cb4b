"""The parts of the Predict page."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from linreg.design.inputs import Category, Input
from linreg.errors import InputError
from linreg.explain import export, quality
from linreg.figures import misses, results
from linreg.figures.descent_show import place_along
from linreg.model import Model
from linreg.new_rows import predict_file
from linreg.statistics import profiles
from linreg.statistics.series import PERIODS, next_rows
from linreg.ui import controls
from linreg.ui.current import about_model
from linreg.ui.display import aside, chart, literal, say, table
from linreg.ui.state import choose, remember, session
from linreg.ui.uploads import upload_box
from linreg.wording import counted, listed, number

_PREVIEW_ROWS = 200


def _input(source: Input, typical: float) -> Any:
    widget: Callable[..., Any]
    arguments: dict[str, Any]
    if isinstance(source, Category):
        widget, arguments = st.selectbox, {"options": source.levels, "index": int(typical)}
    elif source.clock:
        widget = st.datetime_input if source.clock.has_hours else st.date_input
        arguments = {"value": source.clock.date(typical).round("min").to_pydatetime(), **controls.DATES}
    else:
        low, high = source.decode(np.array([source.low, source.high]))
        step = 10.0 ** np.floor(np.log10((high - low) / 10 or 1))
        widget, arguments = (
            st.number_input,
            {"value": source.shown(typical), "step": float(step), "format": "%.12g"},
        )
    return widget(
        literal(source.name + (" (%)" if source.name in session().source.table.percents else "")),
        **arguments,
        key=f"what if {session().source.id} {source!r}",
        persist_state="session",
    )


def _method(model: Model) -> str:
    """A fit with a penalty has no classical range."""
    return "auto" if model.problem.penalised else session().choices.method


def what_if(model: Model) -> pd.DataFrame:
    """Gives the row that was asked about."""
    design, target = model.design, model.design.target
    inputs, answer = st.columns([1, 2], gap="large")
    with inputs, st.container(height=470 if len(design.terms.inputs) > 6 else "content", border=False):
        typical = profiles.typical(design)
        row = pd.DataFrame(
            {
                source.name: [_input(source, value)]
                for source, value in zip(design.terms.inputs, typical, strict=True)
            }
        )
    method = _method(model)
    spread = about_model(f"spread {method}", lambda model: model.spread(method=method))
    note, values = model.predictor.ranges(row, spread)["note"].iloc[0], model.predictor.encoded(row)
    ends = model.predictor.bounded(values, spread)[:, 0]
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
            if span and not model.problem.penalised:
                controls.classical("Classical range")
        if span:
            aside(
                quality.about_range(
                    spread, method == "classical", spread.is_ahead(design.terms.inputs, values)
                )
            )
        for warning in about_model("swings", lambda model: quality.swing_warnings(model.problem)):
            st.warning(literal(warning))
        if note:
            st.warning(literal(f"This is a guess beyond what the model has seen: {note}."))
        place = place_along(model.problem, session().choices.along)
        figure = results.what_if(model, spread, place, [float(value[0]) for value in values])
        chart(figure, f"The prediction of {target.name} on the fitted curve, with its 95% range.")
        if len(design.terms.inputs) > 1:
            features = design.recipe.features
            binding = controls.bound("curve along", features[place], lambda name: choose(along=name))
            st.selectbox(
                "Curve along",
                features,
                width=260,
                help="The points are adjusted to the other inputs.",
                **binding,
            )
    return row


def next_periods(model: Model, asked: pd.DataFrame) -> None:
    """The features other than time are as `asked` in the what-if."""
    numbers, picture = st.columns([1, 2], gap="large")
    with numbers:
        periods = st.number_input(
            "Periods ahead", 1, int(PERIODS.high), 12, key="periods", persist_state="session"
        )
        rows, method, target = next_rows(model.design, periods), _method(model), model.design.target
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
        _download("Download the forecast", lambda: export.safe_csv(whole), "forecast.csv")
    with picture:
        chart(
            misses.forecast(model, rows, ranges), f"{target.name} so far, and its forecast with a 95% range."
        )
        held = f" It holds {listed(others)} as in the what-if." if others else ""
        aside(quality.about_range(spread, method == "classical", ahead=True) + held)


def new_rows(model: Model) -> None:
    def uploaded(name: str, content: bytes) -> None:
        session().new_rows = name, content

    label = f"Upload a file with {listed(model.design.recipe.features)}"
    upload_box(literal(label), "uploads of new rows", uploaded)
    if not (held := session().new_rows):
        return
    (name, content), source = held, session().source
    try:
        with st.spinner("Predicting…"):
            missing = source.overrides.get("missing", {})
            found = remember(
                "new rows",
                (model, content),
                lambda: predict_file(model, content, source.table, missing),
            )
    except InputError as refusal:
        st.error(literal(f"{name}: {refusal}"))
        return
    failed = f" {found.failed:,} could not be predicted; the last column says why." if found.failed else ""
    say(f"{name} has {counted(len(found.rows), 'row')}.{failed}")
    for doubt in found.doubts:
        st.warning(literal(doubt))
    st.dataframe(
        found.rows.head(_PREVIEW_ROWS),
        hide_index=True,
        placeholder="",
        alt="The first new rows with their predictions.",
    )
    _download("Download the predictions", found.to_csv, "predictions.csv")


def _download(label: str, text: Callable[[], str], name: str) -> None:
    # Excel reads a CSV as UTF-8 only if it starts with the byte order mark.
    encoding, mime = ("utf-8-sig", "text/csv") if name.endswith(".csv") else ("utf-8", "text/x-python")
    st.download_button(
        label, lambda: text().encode(encoding), name, mime, on_click="ignore", icon=":material/download:"
    )


def take_away(model: Model) -> None:
    script = export.script(model.design.recipe, model.settings, session().source.loading_code)
    with st.container(horizontal=True):
        _download("Coefficients (CSV)", partial(model.to_csv, _method(model)), "coefficients.csv")
        _download("Python script", lambda: script, "fit.py")
    percents = session().source.table.percents
    cells = [
        f"{name} in {export.cell_of(i)}" + (" (with its % sign)" if name in percents else "")
        for i, name in enumerate(model.design.recipe.features)
    ]
    try:
        formula = model.to_formula(percents)
    except InputError as refusal:
        aside(str(refusal))
    else:
        result = ". It gives 45 for 45%" if model.design.target.name in percents else ""
        say(f"A spreadsheet formula, for {listed(cells, len(cells))}{result}:")
        st.code(formula, language=None, wrap_lines=True)
    with st.expander("The script"):
        st.code(script)
