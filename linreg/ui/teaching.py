"""A lesson on a page, with the file to send."""

from functools import partial

import streamlit as st

from linreg.design.design import Design
from linreg.errors import InputError
from linreg.figures.fit_panel import RowNames
from linreg.figures.show import Show
from linreg.lessons.one_point import one_point
from linreg.lessons.one_valley import one_valley
from linreg.lessons.one_weight import one_weight
from linreg.lessons.penalties import ridge_or_lasso
from linreg.ui import current, watching
from linreg.ui.flags import FLAG_HEIGHT
from linreg.ui.player import player
from linreg.ui.state import remember, session


def _show(topic: str, design: Design | None, heavy: bool, with_points: bool, names: RowNames | None) -> Show:
    if topic == "penalty":
        return ridge_or_lasso(design)
    if topic == "point":
        return one_point(design, with_points)
    return one_valley(design, heavy) if topic == "valley" else one_weight(design, with_points, names)


def teach(topic: str, flagged: int) -> None:
    try:
        design = current.design()
    except InputError:
        design = None  # the lesson names the example that it falls back on
    key, names = (topic, design, session().choices.heavy), partial(watching.row_names, session().source)
    player(remember("lesson", key, lambda: _show(*key, True, names)), outside=180 + FLAG_HEIGHT * flagged)
    with st.container(horizontal=True, vertical_alignment="center"):
        watching.send_button("this lesson", lambda with_points: [_show(*key, with_points, None)])
