"""Is the model any good, and what does it say?"""

import streamlit as st

from linreg.ui import controls, current, reports
from linreg.ui.flags import flags

flags()
model = current.model()
view = controls.tabs("View", "report")
with st.container(key=f"report {view}"):
    reports.VIEWS[view](model)
