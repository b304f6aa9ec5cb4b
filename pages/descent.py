"""Watch the ball roll down the cost surface while the line swings into place."""

from dataclasses import replace

import streamlit as st

from linreg.explain.notes import about_fit
from linreg.figures.descent_show import Stage
from linreg.figures.show import Show
from linreg.ui import watching
from linreg.ui.display import aside
from linreg.ui.flags import FLAG_HEIGHT, flags
from linreg.ui.player import player
from linreg.ui.state import session

flagged = flags()
stage, rate = watching.stage(), session().choices.learning_rate
player(stage.show(rate), on_choice=watching.hear, outside=125 + FLAG_HEIGHT * flagged)
aside(" ".join([f"Fitted to {stage.problem.design.count:,} rows.", *about_fit(stage.problem)]))


def to_send(with_points: bool) -> list[Show]:
    return [
        Stage(
            stage.problem.design,
            stage.problem.settings,
            stage.settings,
            replace(stage.view, points=with_points),
        ).show(rate)
    ]


with st.container(horizontal=True):
    watching.view_controls(stage)
with st.container(horizontal=True, vertical_alignment="center"):
    watching.send_button("this run", to_send)
