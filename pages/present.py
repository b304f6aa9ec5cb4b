"""Two short stories, walked through with the arrow keys."""

from functools import partial

import streamlit as st

from linreg.figures.story import story
from linreg.model import Model
from linreg.ui import choosing, controls, current, exports, naming
from linreg.ui.display import aside
from linreg.ui.flags import flags
from linreg.ui.pictures import player

flags()
model = current.model()
with st.container(horizontal=True, vertical_alignment="center"):
    name = controls.tabs("Story", "story")
    tell = partial(story, name=name)
    scenes = current.about_model(f"story {name}", tell)
    naming.own_words(current.about_model("effects", Model.effects).index.tolist())
    exports.menu(story=exports.played(partial(tell, model)), report=exports.report(model))
    hint = st.empty()
player(*scenes, outside=150)
# Last, since it takes a search.
if better := choosing.better_in_reach(model):
    with hint:
        aside(f"Before you start: try Find a better model, on Results. {better}")
