"""Widgets that show and change one field of the visitor's choices."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

import streamlit as st

from linreg.ui.choices import BOUNDS, OPTIONS
from linreg.ui.state import choose, session

DATES: dict[str, Any] = {"min_value": datetime(1000, 1, 1), "max_value": datetime(3000, 1, 1)}


def bound(key: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments that make a widget mirror `value`, which stays the truth across pages, links and buttons."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def choice(name: str, value: Any = None) -> dict[str, Any]:
    """`bound` for one field. `value` stands in while the field is left to the data."""
    own = getattr(session().choices, name)
    shown = list(own) if isinstance(own, tuple) else value if own is None else own

    def change(new: Any) -> None:
        choose(**{name: tuple(new) if isinstance(new, list) else new})

    return bound(name, shown, change)


def select(label: str, name: str, help: str | None = None, value: str | None = None) -> None:
    st.selectbox(
        label, list(OPTIONS[name]), format_func=OPTIONS[name].__getitem__, help=help, **choice(name, value)
    )


def tabs(label: str, name: str) -> str:
    options = OPTIONS[name]
    st.segmented_control(
        label,
        list(options),
        format_func=options.__getitem__,
        required=True,
        label_visibility="collapsed",
        **choice(name),
    )
    return getattr(session().choices, name)


def slider(label: str, name: str, help: str) -> None:
    st.slider(label, *BOUNDS[name], help=help, **choice(name))


def typed(label: str, name: str, help: str, placeholder: str | None = None) -> None:
    """With a `placeholder`, the box may be left empty."""
    low, high = BOUNDS[name]
    empty: dict[str, Any] = {"value": None, "placeholder": placeholder} if placeholder else {}
    st.number_input(
        label, low, high, format="%g" if isinstance(low, float) else None, help=help, **empty, **choice(name)
    )


def classical(label: str) -> str:
    """The one switch between the figures that hold up and the textbook's. Gives the method."""
    binding = bound(
        "classical",
        session().choices.method == "classical",
        lambda on: choose(method="classical" if on else "auto"),
    )
    st.toggle(label, help="The textbook's figures, for comparing with Excel or R.", **binding)
    return session().choices.method
