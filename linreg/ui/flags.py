"""What may make a fit wrong without failing, shown wherever the fit is, with the click that settles it."""

from collections.abc import Collection

import streamlit as st

from linreg.ui import current
from linreg.ui.display import literal
from linreg.ui.state import choose, read_again, session
from linreg.wording import listed, number

# About how many pixels one flag takes from the picture.
FLAG_HEIGHT = 70


def _row(text: str, label: str, key: str) -> bool:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning(literal(text))
        return st.button(literal(label), key=key)


def flags(columns: Collection[str] | None = None) -> int:
    """Show the flags on these columns, by default those in use, and say how many there are."""
    source, choices = session().source, session().choices
    columns = (choices.target, *choices.features) if columns is None else columns
    coded = {name: codes for name, codes in source.missing_codes.items() if name in columns}
    leaks = {name: reason for name, reason in current.giveaways().items() if name in choices.features}
    with st.container():
        if coded:
            codes = listed(
                number(code, 8) for code in sorted({code for found in coded.values() for code in found})
            )
            text = f"{codes} in {listed(coded, 4)} looks like a code for a missing value, and is being used as a number."
            if _row(text, "Treat as missing", "treat as missing"):
                earlier = source.overrides.get("missing", {})
                read_again(
                    source,
                    missing=earlier | {name: earlier.get(name, []) + found for name, found in coded.items()},
                )
                st.rerun()
        if leaks:
            text = f"{listed(leaks, 4)} may give {choices.target} away, which makes the model look better than it is."
            if _row(text, "Remove from the features", "remove leaks"):
                choose(features=tuple(name for name in choices.features if name not in leaks))
                st.rerun()
        for place, doubt in enumerate(source.table.doubts):
            if _row(doubt.text, doubt.label, f"doubt {place}"):
                read_again(source, **{doubt.option: doubt.value})
                st.rerun()
    return bool(coded) + bool(leaks) + len(source.table.doubts)
