"""A lesson on a page, with the file to send."""

from functools import partial

from linreg.design.design import Design
from linreg.errors import InputError
from linreg.explain.notes import about_rows
from linreg.figures.fit_panel import RowNames
from linreg.figures.show import Show, noting
from linreg.lessons.data import line_of
from linreg.lessons.one_point import one_point
from linreg.lessons.one_valley import one_valley
from linreg.lessons.one_weight import one_weight
from linreg.lessons.penalties import ridge_or_lasso, suits
from linreg.ui import current, exports, watching
from linreg.ui.pictures import player
from linreg.ui.state import remember, session


def _show(topic: str, design: Design | None, heavy: bool, with_points: bool, names: RowNames | None) -> Show:
    if topic == "penalty":
        return ridge_or_lasso(design)
    if topic == "point":
        return one_point(design, with_points)
    return one_valley(design, heavy) if topic == "valley" else one_weight(design, with_points, names)


def _to_send(topic: str, design: Design | None, heavy: bool, with_points: bool) -> list[Show]:
    show = _show(topic, design, heavy, with_points, None)
    if design and (suits(design) if topic == "penalty" else not line_of(design)[1]):
        return [noting(show, about_rows(design))]
    return [show]


def teach(topic: str) -> None:
    try:
        design = current.design()
    except InputError:
        design = None  # the lesson names the example that it falls back on
    key, names = (topic, design, session().choices.heavy), partial(watching.row_names, session().source)
    player(remember("lesson", key, lambda: _show(*key, True, names)), outside=180)
    exports.menu(lesson=exports.played(partial(_to_send, *key)))
