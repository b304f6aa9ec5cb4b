"""What surrounds every page: the sidebar, notices, and refusals as messages."""

from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from linreg.errors import InputError
from linreg.stopping import stopped_by
from linreg.ui import addresses, data_picker, predicting, sidebar, tried
from linreg.ui.display import literal
from linreg.ui.receiving import read_waiting
from linreg.ui.state import session

_STYLES = Path(__file__).with_name("pages.css").read_text(encoding="utf-8")
_DESCENDING = "Descent", "Learning rate"


def run_page(page: StreamlitPage) -> None:
    st.html(f"<style>{_STYLES}</style>")
    addresses.follow(page.title)
    # One container whatever it holds, so that the player keeps its place and is not built again.
    with st.container():
        with st.sidebar:
            data_picker.uploader()
        read_waiting()
        if refused := session().refused:
            remedy = "The previous data stays loaded. The Data page has more ways to read a file."
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                st.error(literal(f"{refused.name}: {refused.reading} {remedy}"))
                st.button("Dismiss", on_click=setattr, args=(session(), "refused", None))
        for notice in session().notices:
            st.info(literal(notice))
    saved = session().saved if session().shows_saved else None
    with st.sidebar, st.container(gap="xsmall"):
        data_picker.shelf()
        if not saved:
            sidebar.model_controls(page.title in _DESCENDING)
            tried.note()
    addresses.write(page.title)
    try:
        with stopped_by(session):
            if saved:
                predicting.saved_model(*saved)
            else:
                page.run()
    except InputError as refusal:
        st.error(literal(refusal))
