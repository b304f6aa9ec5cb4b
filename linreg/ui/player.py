"""The player on a Streamlit page."""

from collections.abc import Callable
from importlib.metadata import version

import streamlit as st
from streamlit.components.v1 import declare_component

from linreg.figures.show import Show, programme
from linreg.figures.style import Json
from linreg.player import assets

_KEY = "player"
_PLOTLY_NAME = f"plotly-{version('plotly')}"


def player(*shows: Show, on_choice: Callable[[Json], None] | None = None, outside: int = 110) -> None:
    """`on_choice` hears of a rate, a drop or a fix.

    `outside` is the height in pixels that the page needs besides.
    """
    # Declaring the folder makes Streamlit serve plotly.js itself, also from a wheel and under a base path.
    served = declare_component(_PLOTLY_NAME, path=assets.PLOTLY.parent).name
    component = st.components.v2.component(
        "linreg_player", js=assets.script("in_streamlit.js"), css=assets.styles(), isolate_styles=False
    )

    def heard() -> None:
        if on_choice and (choice := st.session_state[_KEY].get("choice")):
            on_choice(choice)

    # Pages sit directly under the app's address, so a relative path finds the file from each of them.
    data = programme(*shows) | {"plotly": f"component/{served}/{assets.PLOTLY.name}", "outside": outside}
    component(key=_KEY, data=data, on_choice_change=heard)
