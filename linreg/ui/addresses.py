"""Keeping the address in step with the choices, in both directions, so that Back undoes a choice."""

from dataclasses import dataclass

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from linreg.examples import EXAMPLES
from linreg.explain.words import Words
from linreg.ui.links import Link, from_link, to_link
from linreg.ui.sources import SAVED, UPLOAD
from linreg.ui.state import FIRST_EXAMPLE, address, session, switch_to

_MOST_STEPS = 100


@dataclass
class _Written:
    """What the address should be on a page, and what it stood for while it was still bare."""

    page: str
    link: Link
    first: Link


def follow(page: str) -> None:
    """Only on Back or Forward: during quick changes, the address that the browser sends lags behind them."""
    written, asked, context = st.session_state.get("address"), address(), get_script_run_ctx()
    if not (written and context and context.is_history_navigation) or (not asked and page != written.page):
        return
    link, current = asked or written.first, session()
    key, step = link.get("data", [FIRST_EXAMPLE])[-1], link.get("step", [""])[-1]
    if key in EXAMPLES:
        switch_to(key)
        linked = from_link(link, current.source.starting, current.source.frame)[0]
        current.choices = linked.changed(current.source.frame, **vars(current.choices.part(Words)))
    elif (key == UPLOAD and current.upload) or (key == SAVED and current.saved):
        switch_to(key)
        earlier = {str(number): choices for number, choices in current.steps.items()}.get(step)
        if key == UPLOAD and earlier and earlier.fits(current.source.frame):
            current.choices = earlier
    # Writing the address now would add to the history that the visitor is going back through.
    st.session_state["address"] = _Written(page, _link(), written.first)


def _link() -> Link:
    current = session()
    link: Link = {"data": [SAVED if current.shows_saved else current.source.key]}
    if link["data"] == [UPLOAD]:
        steps = current.steps
        step = next(
            (number for number, choices in steps.items() if choices == current.choices),
            max(steps, default=0) + 1,
        )
        steps[step] = current.choices
        steps.pop(step - _MOST_STEPS, None)
        link["step"] = [str(step)]
    elif not current.shows_saved:
        link |= to_link(current.choices, current.source.starting)
    if current.has_own_work:
        link["tab"] = [current.tab]
    return {} if link == {"data": [FIRST_EXAMPLE]} else link


def write(page: str) -> None:
    written, link = st.session_state.get("address"), _link()
    if written and (page, link) == (written.page, written.link):
        return
    if link != address():
        st.query_params.from_dict(link)
    st.session_state["address"] = _Written(
        page, link, written.first if written and page == written.page else link
    )
