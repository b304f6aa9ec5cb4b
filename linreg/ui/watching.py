"""The controls around the player: what is raced, and how it is looked at."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from linreg.arrays import Indices
from linreg.descent.settings import SolverSettings
from linreg.figures.descent_show import Stage, View, place_along
from linreg.figures.lab_shows import MAX_RACERS
from linreg.figures.style import Json, plain
from linreg.statistics.profiles import numeric_places
from linreg.statistics.validation import Holdout
from linreg.ui import controls, current
from linreg.ui.choices import BOUNDS
from linreg.ui.sources import Source
from linreg.ui.state import choose, remember, session
from linreg.wording import number

_PREDICTED, _PLANE = "Predicted against actual", "Two features in 3D"


def stage() -> Stage:
    source, choices = session().source, session().choices
    key = (
        current.design(),
        current.settings(),
        choices.part(SolverSettings, learning_rate=None),
        choices.part(View),
        choices.part(Holdout),
    )
    return remember("stage", key, lambda: Stage(*key, row_names=partial(row_names, source)))


def row_names(source: Source, positions: Indices) -> list[str]:
    """By the first column of names, or else by place in the file."""
    names = next((name for name in source.identifiers if source.frame[name].dtype.kind == "O"), None)
    rows = [f"row {row:,}" for row in np.asarray(source.table.row_numbers)[positions]]
    if names is None:
        return rows
    cells = source.frame[names].iloc[positions]
    return [row if pd.isna(cell) else plain(cell) for cell, row in zip(cells, rows, strict=True)]


def hear(choice: Json) -> None:
    """Take over what was chosen in the player."""
    if "rate" in choice:
        choose(learning_rate=float(choice["rate"]))
    elif "drop" in choice:
        choose(drop=tuple(round(float(place), 4) + 0.0 for place in choice["drop"]))
    elif "zeros" in choice:
        choose(zeros=bool(choice["zeros"]), drop=())
    elif "fix" in choice:
        choose(**stage().dial.fix.changes)


def has_view_controls(stage: Stage) -> bool:
    return len(session().choices.features) > 1 or stage.problem.size > 2


def view_controls(stage: Stage, detailed: bool = True) -> None:
    """With `detailed`, the fit can be seen in 3D too."""
    problem, choices = stage.problem, session().choices
    if len(choices.features) > 1:
        flat = {"predicted": False, "plane": False}
        views: dict[str, Json] = {f"Along {name}": flat | {"along": name} for name in choices.features}
        place, numbers = place_along(problem, choices.along), numeric_places(problem.design)
        shown = _PREDICTED if choices.predicted else list(views)[place]
        if detailed and len(numbers) > 1:
            views[_PLANE] = flat | {"plane": True, "along": choices.along if place in numbers else None}
            shown = _PLANE if choices.plane and place in numbers and not choices.predicted else shown
        views[_PREDICTED] = {"predicted": True, "plane": False, "along": None}
        binding = controls.bound("fit panel", shown, lambda view: choose(**views[view]))
        st.selectbox("Fit panel", list(views), width=250, label_visibility="collapsed", **binding)
    if problem.size > 2:
        pair = [name for name in choices.pair if name in problem.names]
        st.multiselect(
            "Slice the surface along",
            problem.names,
            max_selections=2,
            placeholder="Slice the surface along two weights",
            width=420,
            label_visibility="collapsed",
            **controls.bound("slice", pair, lambda names: choose(pair=tuple(names))),
        )


def race_rates(stage: Stage) -> tuple[float, ...]:
    """The rates to race: the dial's presets, until others are picked or typed."""
    cleared = st.session_state.get("race cleared on") == stage.id
    rates = session().choices.rates or (() if cleared else tuple(filter(None, stage.dial.presets.values())))
    low, high = BOUNDS["rates"]

    def pick(texts: list[str]) -> None:
        typed = pd.to_numeric(pd.Series(texts, dtype="str").str.replace(",", "."), errors="coerce")
        choose(rates=tuple(dict.fromkeys(typed[typed.between(low, high)].astype(float).tolist())))
        st.session_state["race cleared on"] = stage.id
        if not typed.between(low, high).all():
            session().notices.append("A learning rate is a number above 0, such as 0.01 or 1e-4.")

    offered = [number(rate, 15, grouped=False) for rate in sorted({*stage.dial.rates, *rates})]
    binding = controls.bound("race rates", [number(rate, 15, grouped=False) for rate in rates], pick)
    st.multiselect(
        "Rates to race",
        offered,
        max_selections=MAX_RACERS,
        accept_new_options=True,
        placeholder="Pick or type rates",
        wrap=True,
        label_visibility="collapsed",
        **binding,
    )
    return rates
