"""Start with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from linreg.ui.housekeeping import housekeeping
from linreg.ui.serving import ROUTES, Doorkeeper
from linreg.ui.shell import run_page

PAGES = Path(__file__).with_name("pages")


def main() -> None:
    st.set_page_config(page_title="linreg", page_icon="📉", layout="wide")
    # Watching, then analysing, then presenting.
    pages = [
        st.Page(PAGES / "descent.py", title="Descent", default=True),
        st.Page(PAGES / "learning_rate.py", title="Learning rate"),
        st.Page(PAGES / "lessons.py", title="Lessons"),
        st.Page(PAGES / "data.py", title="Data"),
        st.Page(PAGES / "results.py", title="Results"),
        st.Page(PAGES / "predict.py", title="Predict"),
        st.Page(PAGES / "present.py", title="Present"),
    ]
    run_page(st.navigation(pages, position="top"))


# As a plain script, a deep link on a cold server would run its page without this file.
app = st.App(main, lifespan=housekeeping, routes=ROUTES, middleware=[Middleware(Doorkeeper)])
