"""A five-minute story, walked through with the arrow keys."""

import streamlit as st

from linreg.figures.story import story
from linreg.ui import current, watching
from linreg.ui.flags import FLAG_HEIGHT, flags
from linreg.ui.player import player

flagged = flags()
model = current.model()
player(
    *current.about_model("story", story),
    outside=140 + FLAG_HEIGHT * flagged,
)

with st.container(horizontal=True, vertical_alignment="center"):
    watching.send_button("the story", lambda with_points: story(model, with_points))
