"""Start with `streamlit run app.py`."""

import streamlit as st

from linreg.ui.shell import run_page


def main() -> None:
    st.set_page_config(page_icon="📉", layout="wide")
    pages = [
        st.Page("pages/descent.py", title="Descent", default=True),
        st.Page("pages/data.py", title="Data"),
        st.Page("pages/learning_rate.py", title="Learning rate"),
        st.Page("pages/results.py", title="Results"),
        st.Page("pages/predict.py", title="Predict"),
        st.Page("pages/present.py", title="Present"),
    ]
    run_page(st.navigation(pages, position="top"))


# As a plain script, a deep link on a cold server would run its page without this file.
app = st.App(main)
