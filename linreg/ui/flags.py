"""What may make a fit wrong without failing, shown wherever the fit is, with the click that settles it."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial

import streamlit as st

from linreg.ui import current
from linreg.ui.display import literal
from linreg.ui.state import choose, read_again, session
from linreg.wording import listed, number

# About how many pixels one flag takes from the picture.
FLAG_HEIGHT = 70


@dataclass(frozen=True)
class _Flag:
    text: str
    remedy: str
    settle: Callable[[], None]


def _raised(columns: Collection[str]) -> Iterator[_Flag]:
    source, choices = session().source, session().choices
    if coded := {name: codes for name, codes in source.missing_codes.items() if name in columns}:
        codes = listed(number(code, 8) for code in sorted(set().union(*coded.values())))
        earlier = source.overrides.get("missing", {})
        missing = earlier | {name: earlier.get(name, []) + found for name, found in coded.items()}
        text = f"{codes} in {listed(coded, 4)} may stand for a missing value, but is being used as a number."
        yield _Flag(text, "Treat as missing", partial(read_again, source, missing=missing))
    if leaks := [name for name in current.giveaways() if name in choices.features]:
        honest = tuple(name for name in choices.features if name not in leaks)
        text = f"{listed(leaks, 4)} may give {choices.target} away, which flatters the model."
        yield _Flag(text, "Remove from the features", partial(choose, features=honest))
    for doubt in source.table.doubts:
        if doubt.affects(columns):
            yield _Flag(doubt.text, doubt.label, partial(read_again, source, **{doubt.option: doubt.value}))


def flags(everything: bool = False) -> int:
    """Show the flags on the columns in use that were not waved away, or `everything`. Says how many."""
    choices, accepted = session().choices, session().accepted
    raised = _raised(session().source.frame.columns if everything else (choices.target, *choices.features))
    shown = [flag for flag in raised if everything or flag.text not in accepted]
    with st.container():
        for flag in shown:
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                st.warning(literal(flag.text))
                st.button(literal(flag.remedy), key=f"settle {flag.text}", on_click=flag.settle)
                if not everything:
                    st.button("Keep", key=f"keep {flag.text}", on_click=partial(accepted.add, flag.text))
    return len(shown)
