"""The controls around the player: what is raced, how it is looked at, and the file to send."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from linreg.descent.settings import SolverSettings
from linreg.figures.descent_show import Stage, View, place_along
from linreg.figures.lab_shows import MAX_RACERS
from linreg.figures.show import Show
from linreg.figures.style import Json
from linreg.player.offline import offline_page
from linreg.ui import controls, current
from linreg.ui.choices import BOUNDS
from linreg.ui.state import choose, remember, session
from linreg.wording import number

_PREDICTED = "Predicted against actual"


def stage() -> Stage:
    choices = session().choices
    key = (
        current.design(),
        current.settings(),
        choices.part(SolverSettings, learning_rate=None),
        choices.part(View),
    )
    return remember("stage", key, lambda: Stage(*key))


def hear(choice: Json) -> None:
    """Take over what was chosen in the player."""
    if "rate" in choice:
        choose(learning_rate=float(choice["rate"]))
    elif "drop" in choice:
        choose(drop=tuple(round(float(place), 3) + 0.0 for place in choice["drop"]))
    elif "fix" in choice:
        choose(**stage().dial.fix.changes)


def view_controls(stage: Stage) -> None:
    problem, choices = stage.problem, session().choices
    if len(choices.features) > 1:
        views: dict[str, Json] = {
            f"Along {name}": {"predicted": False, "along": name} for name in choices.features
        }
        views[_PREDICTED] = {"predicted": True, "along": None}
        shown = _PREDICTED if choices.predicted else list(views)[place_along(problem, choices.along)]
        binding = controls.bound("fit panel", shown, lambda view: choose(**views[view]))
        st.selectbox("Fit panel", list(views), width=260, **binding)
    if problem.size > 2:
        pair = [name for name in choices.pair if name in problem.names]
        binding = controls.bound("slice", pair, lambda names: choose(pair=tuple(names)))
        st.multiselect(
            "Slice the surface along",
            problem.names,
            max_selections=2,
            placeholder="Choose two weights",
            width=300,
            **binding,
        )


def race_rates(stage: Stage) -> tuple[float, ...]:
    """The rates to race: the dial's presets, until others are picked or typed."""
    rates = session().choices.rates or tuple(dict.fromkeys(filter(None, stage.dial.presets.values())))
    low, high = BOUNDS["rates"]

    def pick(texts: list[str]) -> None:
        typed = pd.to_numeric(pd.Series(texts, dtype="str").str.replace(",", "."), errors="coerce")
        choose(rates=tuple(dict.fromkeys(typed[typed.between(low, high)].astype(float).tolist())))
        if not typed.between(low, high).all():
            session().notices.append("A learning rate is a number above 0, such as 0.01 or 1e-4.")

    offered = [number(rate, 15, grouped=False) for rate in sorted({*stage.dial.rates, *rates})]
    binding = controls.bound("race rates", [number(rate, 15, grouped=False) for rate in rates], pick)
    st.multiselect(
        "Rates to race",
        offered,
        max_selections=MAX_RACERS,
        accept_new_options=True,
        wrap=True,
        label_visibility="collapsed",
        **binding,
    )
    return rates


def send_button(what: str, shows: Callable[[bool], list[Show]]) -> None:
    """`shows` makes the file's content, with or without data points.

    It runs only when the button is pressed.
    """
    title = f"{session().choices.target}: {what}"
    with_points = st.session_state.get("with points", True)
    holds = "with the plotted sample of the used columns" if with_points else "with no data points"
    st.download_button(
        f"Download {what} as HTML, {holds}",
        lambda: offline_page(title, *shows(with_points)),
        f"linreg-{what.split()[-1]}.html",
        "text/html",
        on_click="ignore",
        icon=":material/download:",
        wrap=True,
    )
    st.checkbox("Include data points", True, key="with points", persist_state="session")
