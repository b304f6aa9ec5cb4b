"""Watch the ball roll down the cost surface while the line swings into place."""

from dataclasses import replace

import streamlit as st

from linreg.explain.notes import about_fit
from linreg.explain.runs import finish_note
from linreg.figures.descent_show import Stage
from linreg.figures.show import Show
from linreg.ui import watching
from linreg.ui.display import aside
from linreg.ui.flags import FLAG_HEIGHT, flags
from linreg.ui.player import player
from linreg.ui.state import remember, session

flagged = flags()
stage, rate = watching.stage(), session().choices.learning_rate
controlled = watching.has_view_controls(stage)
show = remember("show", (stage, rate), lambda: stage.show(rate))
player(show, on_choice=watching.hear, outside=100 + 45 * controlled + FLAG_HEIGHT * flagged)


def to_send(with_points: bool) -> list[Show]:
    """With no row names, which come from a column that the model does not use."""
    problem, view = stage.problem, replace(stage.view, points=with_points)
    return [
        Stage(problem.design, problem.settings, stage.settings, view, stage.holdout).show(rate, tested="all")
    ]


if controlled:
    with st.container(horizontal=True):
        watching.view_controls(stage)
finish = [finish_note(stage.problem)] if stage.stepping else []
aside(" ".join([f"Fitted to {stage.problem.design.count:,} rows.", *about_fit(stage.problem), *finish]))
with st.container(horizontal=True, vertical_alignment="center"):
    watching.send_button("this run", to_send)
