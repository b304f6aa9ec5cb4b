"""Each lesson's numbers against an independent oracle, and its words against those numbers."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize_scalar
from sklearn.linear_model import ElasticNet
from sklearn.preprocessing import StandardScaler

import linreg
from linreg.figures.packing import unpack
from linreg.lessons import one_point, one_valley, one_weight, penalties
from linreg.lessons.wave import co2_wave, rolled
from linreg.lessons.wave import fate as fate_of
from tests.figures.unpacking import part
from tests.support import AWKWARD, fit_all, fit_xy, random_frame, sklearn_fit, sklearn_regressor


def test_one_weight_steps_by_rate_times_slope_and_says_what_follows():
    frame = random_frame(80, 1)
    show = one_weight.one_weight(fit_all(frame).design)
    z = (frame["x0"] - frame["x0"].mean()) / frame["x0"].std(ddof=0)
    curvature = np.mean(z**2)
    for stop, track in zip(show["knob"]["stops"], show["tracks"], strict=True):
        rate, slope, step = part(track, "sum").T
        # On a parabola the slope is the curvature times the distance from the bottom.
        assert_allclose(np.diff(slope[:20]), curvature * step[: len(slope[:20]) - 1], atol=1e-4)
        assert_allclose(step, -rate * slope, atol=1e-6, rtol=1e-6)
        ratio, said = slope[1] / slope[0], stop["changes"]["caption"]
        assert ("from one side" in said) == (ratio > 1e-6)
        assert ("at once" in said) == (part(track, "step")[-1, 0] == 1)
        assert ("lower each time" in said) == (-0.999 < ratio < -1e-6)
        assert ("flies out" in said) == (track["outcome"] == "diverged") == (ratio < -1.001)


def correlated(seed):
    x, other, noise = np.random.default_rng(seed).normal(size=(3, 40))
    return pd.DataFrame({"a": 5 * x, "b": x + other, "y": 3 * x - (-1) ** seed * (x + other) + noise})


@pytest.mark.parametrize("seed", range(2))
def test_the_optimum_at_each_strength_is_scikit_learns(seed):
    frame = correlated(seed)
    scaled, design = StandardScaler().fit_transform(frame[["a", "b"]]), fit_all(frame).design
    found = penalties.paths(design)
    for path in found.values():
        for settings, weights in zip(path.settings[1:], path.weights[1:], strict=True):
            peer = sklearn_regressor(len(frame), settings.penalty, settings.strength)
            if isinstance(peer, ElasticNet):
                peer.set_params(l1_ratio=settings.l1_share)
            assert_allclose(weights, peer.fit(scaled, frame["y"]).coef_, atol=1e-7)
    show = penalties.ridge_or_lasso(design)
    said = ["exactly 0" in stop["changes"]["caption"] for stop in show["knob"]["stops"]]
    assert said == (found["lasso"].weights == 0).any(axis=1).tolist()
    assert said[show["knob"]["first"]]
    assert found["ridge"].weights.all()
    assert "Example" not in show["introduction"]


def test_a_dragged_point_matches_a_refit_and_leaves_the_data_alone():
    frame = random_frame(20, 1)
    untouched, pull = frame.copy(), one_point.one_point(fit_all(frame).design)["pull"]
    points, grid = pd.DataFrame(unpack(pull["points"]), columns=["x", "y"]), unpack(pull["before"])[:, :1]
    peers = {}, {"degree": 7}, {"degree": 7, "penalty": "ridge", "strength": one_point.STRENGTH}
    within = unpack(pull["before"])[:, 1] > 0
    for handle, height in zip(pull["handles"][::8], np.linspace(0.05, 0.95, 9), strict=True):
        moved = points.copy()
        moved.loc[handle["row"]] = handle["x"], height
        low, gain = np.hsplit(unpack(handle["curves"]), 2)
        for ours, options in zip((low + height * gain).T, peers, strict=True):
            refit = sklearn_fit(moved, **options).predict(pd.DataFrame(grid, columns=["x"]))
            assert_allclose(ours[within], refit[within], atol=1e-3)
    pd.testing.assert_frame_equal(frame, untouched)


@pytest.mark.parametrize("solver", ["batch", "momentum"])
def test_each_settled_ball_is_at_a_local_minimum_of_the_true_cost(solver):
    wave, (_, periods) = co2_wave(), rolled(solver)

    def cost(period):
        return np.mean(
            (wave.height * np.cos(2 * np.pi * wave.months / period - wave.phase) - wave.values) ** 2
        )

    deepest, fates = min(map(cost, np.linspace(4, 40, 4000))), set()
    for trail in periods.reshape(len(periods), -1).T:
        fate, end = fate_of(trail)[0], trail[-1]
        fates.add(fate)
        if fate in ("best", "stuck"):
            found = minimize_scalar(cost, bounds=(0.97 * end, 1.03 * end))
            assert found.x == pytest.approx(end, abs=0.011)
            assert (found.fun < 1.01 * deepest) == (fate == "best")
    assert {"best", "stuck"} <= fates
    show = one_valley.one_valley(None, solver == "momentum")
    said = [stop["changes"]["standings"]["after"] for stop in show["knob"]["stops"]]
    assert all("all meet" in words for words in said)
    assert "new valley" not in said[show["knob"]["first"]]
    assert any("new valley" in words for words in said)


def test_the_waves_points_are_the_co2_example_less_its_trend():
    frame, wave = linreg.load_example("co2").frame, co2_wave()
    rows = frame.iloc[::2].query("'1990' <= date <= '1995'")
    assert_allclose(wave.values, linreg.fit(rows, "CO2 (ppm)", ["date"]).residuals, atol=1e-8)


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_is_taught_on_or_gives_way_to_an_example(name):
    design = fit_xy(*AWKWARD[name]).design
    for lesson in one_weight.one_weight, penalties.ridge_or_lasso, one_point.one_point, one_valley.one_valley:
        words = json.dumps(lesson(design), allow_nan=False).lower()
        suits = name in ("tiny", "huge", "perfect") and lesson is not penalties.ridge_or_lasso
        assert ("example: " in words) != suits


def test_a_file_without_points_holds_no_rows():
    design = fit_all(random_frame(50, 1)).design
    pull = one_point.one_point(design, with_points=False)["pull"]
    assert (pull["points"], len(pull["handles"])) == (None, pull["places"])
    fit = one_weight.one_weight(design, False, lambda rows: ["secret"] * len(rows))["panels"][1]
    assert (fit["points"], "names" in fit) == (None, False)
