"""What the player is told to draw is what the core worked out."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from linreg.cost.settings import CostSettings
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import SOLVERS
from linreg.figures import lab_shows
from linreg.figures.descent_show import Stage, View
from linreg.figures.packing import pack, unpack
from linreg.figures.story import story
from linreg.figures.style import axis_of, plain
from linreg.player.offline import offline_page
from linreg.statistics.profiles import typical
from tests.figures.unpacking import assert_sound, part
from tests.support import AWKWARD, L1_SHARES, NOISE, X, fit_all, fit_xy, random_frame


def test_packing_keeps_numbers_of_any_size():
    values = np.array([[1e-200, 5, 1e200], [-3e-200, 499_999, 0]])
    assert_allclose(unpack(pack(values)), values, rtol=1e-7)


@pytest.mark.parametrize("view", [View(along="x1"), View(predicted=True)])
def test_a_frame_draws_the_model_of_its_step(view):
    frame = random_frame()
    model = fit_all(frame, degree=2, solver="batch", steps=7, learning_rate=0.123)
    stage = Stage(model.design, model.settings, replace(model.descent, steps=None), replace(view, zeros=True))
    show = stage.show(0.123)
    panel, track = show["panels"][1], show["tracks"][show["shown"][0]]
    shares = unpack(panel["curve"])[:, 1] + unpack(panel["shapes"]) @ part(track, "amounts")[7]
    low, high = panel["axes"][1]["range"]
    asked = frame if view.predicted else pd.DataFrame({**frame.mean(), "x1": stage.fit.grid})
    assert_allclose(low + shares * (high - low), model.predict(asked), atol=1e-4)
    assert_allclose([part(track, "step")[7], part(track, "score")[7]], [[7], [model.run.costs[7]]], rtol=1e-6)
    assert_allclose(part(track, "equation")[7], [model.intercept, *model.coefficients[:7]], rtol=1e-6)


@pytest.mark.parametrize("plane", [False, True])
def test_a_second_feature_gives_a_line_for_each_level_or_a_plane(plane):
    frame = random_frame(60, 2).assign(group=list("abc") * 20)
    model = fit_all(frame, degree=2)
    stage = Stage(model.design, model.settings, SolverSettings("batch"), View(along="x0", plane=plane))
    panel, (low, high) = stage.show(None)["panels"][1], stage.fit.y_span
    seconds = np.linspace(frame["x1"].min(), frame["x1"].max(), 13) if plane else list("abc")
    held = {"x1": typical(model.design)[1], "group": "a"}
    rows = [
        held | {"x0": x, "x1" if plane else "group": second} for second in seconds for x in stage.fit.grid
    ]
    assert (panel["kind"], panel["strands"]) == ("plane" if plane else "fit", len(seconds))
    assert_allclose(
        low + unpack(panel["curve"])[:, 1] * (high - low), model.predict(pd.DataFrame(rows)), atol=1e-4
    )


def test_the_bars_end_at_the_optimum_and_show_the_lassos_zeros():
    model = fit_all(random_frame(columns=14), penalty="lasso", strength=1.0)
    show = Stage(model.design, model.settings, SolverSettings("batch"), View()).show(None)
    panel, bars = show["panels"][3], part(show["tracks"][show["shown"][0]], "bars")
    zeros = (model.coefficients[panel["names"]] == 0).to_numpy()
    assert (len(zeros), zeros.any()) == (10, True)
    assert_allclose(bars[-1], panel["best"], atol=0.01)
    assert_allclose(bars[-3:, zeros], panel["zero"], atol=1e-6)
    assert (np.abs(bars[0] - panel["best"]) > 0.01).all()


def test_labels_keep_their_text_and_dates_their_clock():
    assert [plain(name) for name in ("price ($)", "R&D", "5% < x")] == ["price ($)", "R&D", "5% < x"]
    assert plain("<b>&amp;%{x}") == "<\u200bb>&\u200bamp;%\u200b{x}"
    source = fit_xy(pd.date_range("2024-03-10", periods=9, freq="h"), X[:9]).design.terms.inputs[0]
    assert axis_of(source, (source.low, source.high))["range"] == [
        "2024-03-10T00:00:00.000",
        "2024-03-10T08:00:00.000",
    ]


def test_the_lit_points_are_the_rows_that_moved_the_ball():
    x, y = np.arange(20.0), NOISE[:20]
    model = fit_xy(
        x, y, solver="mini_batch", batch_size=3, decay=False, learning_rate=0.001, scaling="none", steps=20
    )
    lit, weights = (
        Stage(model.design, model.settings, model.descent, View()).show(None)["lit"],
        model.run.weights,
    )
    for step in range(20):
        errors = weights[step] @ [np.ones(3), x[lit[step]]] - y[lit[step]]
        assert weights[step + 1, 0] == pytest.approx(weights[step, 0] - 0.001 * errors.mean())


@pytest.mark.parametrize("penalty", L1_SHARES)
@pytest.mark.parametrize("solver", SOLVERS)
def test_every_kind_of_term_plays(solver, penalty):
    frame = random_frame(60, 1).assign(
        group=list("abc") * 20, day=pd.date_range("2020-01-01", periods=60), y=X[:60]
    )
    design = fit_all(frame, degree=2, harmonics=1, period=7, log=["y"], intercept=penalty != "ridge").design
    for along in ("x0", "group", "day"):
        stage = Stage(
            design,
            CostSettings(penalty=penalty, strength=0.01),
            SolverSettings(solver, steps=40),
            View(along),
        )
        assert_sound(stage.show(None))


@pytest.mark.parametrize("scaling", ["standard", "none"])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_gives_a_sound_picture(name, scaling):
    stage = Stage(fit_xy(*AWKWARD[name]).design, CostSettings(scaling), SolverSettings("batch"), View())
    show = stage.show(None)
    lessons = lab_shows.sweep(stage, None), lab_shows.why_scale(stage), lab_shows.race_solvers(stage)
    assert_sound(show, *(lesson.show for lesson in lessons))
    points, start = unpack(show["panels"][1]["points"]), part(show["tracks"][0], "ball")[0]
    assert ((points > 0) & (points < 1)).all()
    assert (np.abs(start) <= 1).all()


def test_a_file_without_points_holds_no_rows():
    model = fit_all(random_frame(), solver="mini_batch")
    run = Stage(model.design, model.settings, model.descent, View(predicted=True, points=False)).show(None)
    panels = [panel for show in [run, *story(model, False, "learns")] for panel in show["panels"]]
    fits = [panel for panel in panels if panel["kind"] == "fit"]
    assert len(fits) == 9
    assert {(panel["points"], panel["form"]) for panel in fits} == {(None, "curve")}
    assert run["lit"] is None


@pytest.mark.parametrize(("columns", "predicted"), [(29, True), (120, True), (499, True), (499, False)])
def test_exported_files_stay_under_7_mb(columns, predicted):
    model = fit_all(random_frame(2500, columns))
    stage = Stage(model.design, CostSettings("none"), SolverSettings("batch"), View(predicted=predicted))
    for shows in ([stage.show(None, tested="all")], story(model), story(model, name="learns")):
        assert len(offline_page("", *shows).encode()) < 7_000_000
