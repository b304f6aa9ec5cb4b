"""The player and the charts on a Streamlit page. Streamlit's own charts would load Plotly a second time."""

from collections.abc import Callable

import streamlit as st
from plotly.io.json import to_json_plotly

from linreg.figures.fit_panel import sample_note
from linreg.figures.show import Show, programme
from linreg.figures.style import Json
from linreg.player import assets
from linreg.statistics.profiles import PLOTTED_ROWS
from linreg.ui.display import aside
from linreg.ui.serving import PLOTLY

_KEY = "player"


def player(*shows: Show, on_choice: Callable[[Json], None] | None = None, outside: int = 110) -> None:
    """`on_choice` hears of a rate, a drop or a fix.

    `outside` is the height in pixels that the page needs besides.
    """
    component = st.components.v2.component(
        "linreg_player", js=assets.script("in_streamlit.js"), css=assets.styles(), isolate_styles=False
    )

    def heard() -> None:
        if on_choice and (choice := st.session_state[_KEY].get("choice")):
            on_choice(choice)

    data = programme(*shows) | {"plotly": PLOTLY, "outside": outside}
    component(key=_KEY, data=data, on_choice_change=heard)


def chart(name: str, figure: Json, summary: str) -> None:
    """A chart of the same `name` is redrawn in place. `summary` is for a screen reader."""
    component = st.components.v2.component("linreg_chart", js=assets.script("chart.js"), isolate_styles=False)
    data = {"figure": to_json_plotly(figure), "summary": summary, "plotly": PLOTLY}
    component(key=f"chart {name}", data=data, height=figure["layout"]["height"])


def note_sample(rows: int) -> None:
    if note := sample_note(rows, PLOTTED_ROWS):
        aside(f"The points are {note}. Every number uses all rows.")
