"""Is the model any good, and what does it say?"""

import streamlit as st

from linreg.figures.story import is_tellable
from linreg.ui import controls, current, exports, reports
from linreg.ui.flags import flags

flags()
model = current.model()
with st.container(horizontal=True, vertical_alignment="center"):
    view = controls.tabs("View", "report")
    if is_tellable(model):
        exports.menu(report=exports.report(model))
with st.container(key=f"report {view}"):
    reports.VIEWS[view](model)
