"""The parts of the Predict page."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from linreg.design.inputs import DAY, Category, Input
from linreg.errors import InputError
from linreg.explain import export, quality
from linreg.figures import results
from linreg.figures.descent_show import place_along
from linreg.model import Model
from linreg.new_rows import predict_file
from linreg.statistics import profiles
from linreg.statistics.prediction import encoded_row, validated_half_range
from linreg.ui import controls
from linreg.ui.current import about_model
from linreg.ui.display import aside, chart, literal, say
from linreg.ui.state import choose, remember, session
from linreg.ui.uploads import upload_box
from linreg.wording import counted, listed

_PREVIEW_ROWS = 200
_DATES = {"min_value": datetime(1000, 1, 1), "max_value": datetime(3000, 1, 1)}


def _input(source: Input, typical: float) -> Any:
    widget: Callable[..., Any]
    arguments: dict[str, Any]
    if isinstance(source, Category):
        widget, arguments = st.selectbox, {"options": source.levels, "index": int(typical)}
    elif source.clock:
        widget = st.date_input if source.clock.seconds >= DAY else st.datetime_input
        arguments = {"value": source.clock.date(typical).to_pydatetime(), **_DATES}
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


def _caution(model: Model) -> None:
    """The classical range trusts the model, so say when there is reason not to."""
    for warning in about_model("swings", lambda model: quality.swing_warnings(model.problem)):
        st.warning(literal(warning))
    if model.problem.penalised or model.rows_used < 3:
        return
    validation = about_model("default validation", Model.cross_validate)
    if quality.does_worse_unseen(model.problem, validation):
        reach = quality.miss(model.design.target, validated_half_range(model.design, model.settings))
        st.warning(
            f"This range is probably too narrow: on unseen rows, it took {reach} either way to cover 95%."
        )


def what_if(model: Model) -> None:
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
    prediction, low, high, note = model.predict_range(row).iloc[0]
    with answer:
        if np.isnan(prediction):
            st.warning(literal(f"There is no prediction: {note or 'these values are too extreme'}."))
            return
        texts = [
            target.text(value, 5)
            for value in target.encode(np.array([prediction, low, high]))
            if np.isfinite(value)
        ]
        st.subheader(literal(f"Predicted {target.name}: {texts[0] if texts else 0}"), anchor=False)
        origin = ", judging by the misses on unseen rows" if model.problem.penalised else ""
        say(
            f"95% of new cases like this fall between {texts[1]} and {texts[2]}{origin}."
            if len(texts) == 3
            else "The rows cannot give a range here."
        )
        _caution(model)
        if note:
            st.warning(literal(f"{note}, so this is a guess beyond what the model has seen."))
        place = place_along(model.problem, session().choices.along)
        figure = results.what_if(model, place, encoded_row(design, row))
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
                "new rows", (model, content), lambda: predict_file(model, content, source.table, missing)
            )
    except InputError as refusal:
        st.error(literal(f"{name}: {refusal}"))
        return
    failed = f" {found.failed:,} could not be predicted; the last column says why." if found.failed else ""
    origin = " The ranges come from the misses on unseen rows." if model.problem.penalised else ""
    say(f"{name} has {counted(len(found.rows), 'row')}.{failed}{origin}")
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
        _download("Coefficients (CSV)", model.to_csv, "coefficients.csv")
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
