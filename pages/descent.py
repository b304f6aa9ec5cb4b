"""Watch the ball roll down the cost surface while the line swings into place."""

from dataclasses import replace
from functools import partial

import streamlit as st

from linreg.explain.notes import about_fit, about_rows
from linreg.explain.runs import finish_note
from linreg.figures.descent_show import Stage
from linreg.figures.show import Show, noting
from linreg.ui import choosing, current, exports, watching
from linreg.ui.display import aside
from linreg.ui.flags import flags
from linreg.ui.pictures import player
from linreg.ui.sources import UPLOAD
from linreg.ui.state import recalled, remember, session

flags()
stage, rate = watching.stage(), session().choices.learning_rate
controlled = watching.has_view_controls(stage)
tested_show = partial(remember, "show", (stage, rate), lambda: stage.show(rate))
test_later = stage.is_slow_to_test and not recalled("show", (stage, rate))
show = stage.show(rate, tested="none") if test_later else tested_show()
player(show, on_choice=watching.hear, outside=100 + 45 * controlled)


def to_send(with_points: bool) -> list[Show]:
    """With no row names, which come from a column that the model does not use."""
    problem, view = stage.problem, replace(stage.view, points=with_points)
    sent = Stage(problem.design, problem.settings, stage.settings, view, stage.holdout)
    return [noting(sent.show(rate, tested="all"), about_rows(problem.design))]


if controlled:
    with st.container(horizontal=True):
        watching.view_controls(stage)
finish = [finish_note(stage.problem)] if stage.stepping else []
aside(" ".join([f"Fitted to {stage.problem.design.count:,} rows.", *about_fit(stage.problem), *finish]))
if test_later:
    tested_show()
    st.rerun()
starting = session().source.starting
if session().source.key == UPLOAD and starting.features and session().choices.recipe == starting.recipe:
    better = choosing.better_in_reach(current.model())
    if better:
        aside(f"{better} See Results.")
exports.menu(run=exports.played(to_send))
