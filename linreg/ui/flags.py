"""What may make a fit wrong without failing, shown wherever the fit is, with the click that settles it."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import partial

import streamlit as st

from linreg.errors import InputError
from linreg.explain.notes import about_rows
from linreg.ui import current
from linreg.ui.display import aside, literal, say
from linreg.ui.state import choose, read_again, session
from linreg.wording import counted, listed, number

_MOST_SHOWN = 12

Flags = dict[str, dict[str, Callable[[], None]]]  # For each one's text, its remedies by label.


def flags() -> None:
    """One folded line for the flags on the columns in use that were not waved away."""
    choices, accepted = session().choices, session().accepted
    raised = _raised((choices.target, *choices.features))
    shown = {text: remedies for text, remedies in raised.items() if text not in accepted}
    # Drawn even when empty, so that what follows keeps its place.
    with st.container(key="flags"):
        narrowed = _narrowed()
        if shown or narrowed:
            doubts = (
                f"{counted(len(shown), 'doubt')}{'.' if narrowed else f': {next(iter(shown))}'}"
                if shown
                else ""
            )
            icon = ":material/warning:" if shown else ":material/filter_alt:"
            with st.popover(literal(f"{doubts} {narrowed}"), icon=icon, width="stretch", wrap=False):
                _list(
                    {narrowed: {"Use all the rows": partial(choose, keep=(), leave_out=())}}
                    if narrowed
                    else {},
                    None,
                )
                _list(shown, accepted.add)


def _narrowed() -> str:
    choices = session().choices
    try:
        return about_rows(current.design()) if choices.keep or choices.leave_out else ""
    except InputError:
        return "Only some of the rows are kept."


def all_flags() -> None:
    """Those on every column, waved away or not."""
    if raised := _raised(session().source.frame.columns):
        with st.expander(counted(len(raised), "doubt"), len(raised) < 4, icon=":material/warning:"):
            _list(raised, None)


def _raised(columns: Collection[str]) -> Flags:
    source, choices = session().source, session().choices
    raised: Flags = defaultdict(dict)
    for doubt in source.table.doubts:
        if doubt.affects(columns):
            raised[doubt.text][doubt.label] = partial(read_again, source, **{doubt.option: doubt.value})
    if coded := {name: codes for name, codes in source.missing_codes.items() if name in columns}:
        codes = listed(number(code, 8) for code in sorted(set().union(*coded.values())))
        earlier = source.overrides.get("missing", {})
        missing = earlier | {name: earlier.get(name, []) + found for name, found in coded.items()}
        text = f"{codes} in {listed(coded, 4)} may stand for a missing value, but is being used as a number."
        raised[text]["Treat as missing"] = partial(read_again, source, missing=missing)
    if leaks := [name for name in current.giveaways() if name in choices.features]:
        honest = tuple(name for name in choices.features if name not in leaks)
        text = f"{listed(leaks, 4)} may give {choices.target} away, which flatters the model."
        raised[text]["Remove from the features"] = partial(choose, features=honest)
    return raised


def _list(raised: Flags, accept: Callable[[str], None] | None) -> None:
    for text, remedies in list(raised.items())[:_MOST_SHOWN]:
        with st.container(gap="xsmall"):
            say(text)
            with st.container(horizontal=True, gap="xsmall"):
                for label, settle in remedies.items():
                    st.button(literal(label), key=f"settle {text} {label}", on_click=settle)
                if accept:
                    st.button("Keep as it is", key=f"keep {text}", on_click=accept, args=(text,))
    if len(raised) > _MOST_SHOWN:
        aside(f"And {len(raised) - _MOST_SHOWN:,} more. Those on a column show when it is used.")
