"""Four ideas that a class asks about, one screen each."""

import streamlit as st

from linreg.ui import controls, teaching
from linreg.ui.flags import flags

flags()
with st.container(horizontal=True, vertical_alignment="center"):
    topic = controls.tabs("Lesson", "topic")
    if topic == "valley":
        st.toggle("Momentum", help="The balls keep some of their speed.", **controls.choice("heavy"))
teaching.teach(topic)
