"""The controls in which a presenter gives the model their own words."""

from functools import partial
from typing import Any

import streamlit as st

from linreg.explain.words import LONGEST
from linreg.ui import controls
from linreg.ui.display import aside, literal
from linreg.ui.state import choose, session

_MOST_COLUMNS = 12


def _name(column: Any, part: int, text: str) -> None:
    named = {name: [label, unit] for name, label, unit in session().choices.labels}
    named.setdefault(column, ["", ""])[part] = text.strip()
    choose(labels=tuple((name, *texts) for name, texts in named.items() if any(texts)))


def own_words(features: list[Any]) -> None:
    """`features` come most important first."""
    choices, frame = session().choices, session().source.frame
    given = {name: (label, unit) for name, label, unit in choices.labels}
    with st.popover("Your words", icon=":material/edit:"), st.container(width=440, gap="xsmall"):
        st.text_input(
            "Title", max_chars=LONGEST, placeholder="What drives our sales", **controls.choice("title")
        )
        st.text_input("One row is", max_chars=LONGEST, placeholder="a shop", **controls.choice("row"))
        for column in (choices.target, *features[:_MOST_COLUMNS]):
            with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
                label, unit = (
                    controls.bound(f"words {part} {column}", text, partial(_name, column, part))
                    for part, text in enumerate(given.get(column, ("", "")))
                )
                st.text_input(literal(f"Label for {column}"), max_chars=LONGEST, **label)
                if frame[column].dtype.kind == "f":
                    st.text_input("Unit", max_chars=LONGEST, placeholder="$, kg, %", width=130, **unit)
        if features[_MOST_COLUMNS:]:
            aside(f"These are the {_MOST_COLUMNS} features that matter most.")
