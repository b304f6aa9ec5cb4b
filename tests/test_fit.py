import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import linreg
from linreg.descent.solvers import SOLVERS
from linreg.design.design import Expansion
from linreg.design.factor import BLOCK_ROWS
from tests.support import L1_SHARES, calculate, fit_all, fit_xy, random_frame, sklearn_fit, sklearn_regressor


@pytest.mark.parametrize("degree", [1, 2, 3])
@pytest.mark.parametrize("penalty", L1_SHARES)
def test_agrees_with_scikit_learn(penalty, degree):
    frame = random_frame()
    model, oracle = (
        fit_all(frame, penalty=penalty, strength=0.1, degree=degree),
        sklearn_fit(frame, penalty, 0.1, degree),
    )
    assert_allclose(model.run.weights[-1], [oracle[-1].intercept_, *oracle[-1].coef_], atol=1e-8)
    assert_allclose(model.predict(frame), oracle.predict(frame.drop(columns="y")), atol=1e-8)
    assert model.r2 == pytest.approx(oracle.score(frame.drop(columns="y"), frame["y"]))


@pytest.mark.parametrize("penalty", L1_SHARES)
@pytest.mark.parametrize(("scaling", "intercept"), [("none", True), ("range", True), ("none", False)])
def test_other_scalings_penalise_their_own_terms(scaling, intercept, penalty):
    frame = random_frame(columns=1, seed=3)
    x = frame["x0"].to_numpy()
    if scaling == "range":
        x = (x - x.mean()) / np.ptp(x)
    terms = np.column_stack([x, x**2])
    if scaling == "range":
        terms = (terms - terms.mean(axis=0)) / np.ptp(terms, axis=0)
    oracle = sklearn_regressor(len(frame), penalty, 0.02, intercept).fit(terms, frame["y"])
    model = fit_all(frame, degree=2, scaling=scaling, penalty=penalty, strength=0.02, intercept=intercept)
    assert_allclose(model.predict(frame), oracle.predict(terms), atol=1e-7)


@given(
    rows=st.integers(3, 40),
    columns=st.integers(1, 12),
    seed=st.integers(0, 999),
    strength=st.floats(1e-4, 10),
    share=st.sampled_from([0.0, 0.3, 1.0]),
    duplicate=st.booleans(),
)
def test_penalised_optimum_meets_the_optimality_conditions(rows, columns, seed, strength, share, duplicate):
    frame = random_frame(rows, columns, seed)
    if duplicate:
        frame.insert(1, "twin", 3 * frame["x0"] + 1)
    model = fit_all(frame, penalty="elastic_net", strength=strength, l1_ratio=share)
    x = frame.drop(columns="y").to_numpy()
    weights = model.coefficients.to_numpy() * x.std(axis=0)
    residuals = frame["y"].to_numpy() - model.predict(frame)
    pull = residuals @ ((x - x.mean(axis=0)) / x.std(axis=0)) / rows - strength * (1 - share) * weights
    assert_allclose(pull[weights != 0], strength * share * np.sign(weights[weights != 0]), atol=1e-8)
    assert (np.abs(pull) <= strength * share + 1e-8).all()
    assert abs(residuals.mean()) < 1e-9


@given(seed=st.integers(0, 999), x_power=st.integers(-12, 12), y_power=st.integers(-12, 12))
def test_units_do_not_change_the_fit(seed, x_power, y_power):
    frame = random_frame(30, 2, seed)
    converted = frame.assign(x0=frame["x0"] * 10.0**x_power, y=frame["y"] * 10.0**y_power)
    expected = fit_all(frame, degree=3).predict(frame)
    assert_allclose(fit_all(converted, degree=3).predict(converted) / 10.0**y_power, expected, atol=1e-9)


@given(seed=st.integers(0, 999), degree=st.integers(1, 8), offset=st.sampled_from([0, 50, 2020, -1e6]))
def test_the_displayed_equation_gives_the_predictions(seed, degree, offset):
    frame = random_frame(40, 1, seed)
    frame["x0"] += offset
    model = fit_all(frame, degree=degree)
    assert_allclose(
        calculate(model.equation, x0=frame["x0"]), model.predict(frame), atol=5e-3 * frame["y"].std()
    )


@pytest.mark.parametrize("collinear", [False, True])
def test_many_blocks_with_gaps_match_least_squares(collinear):
    frame = random_frame(3 * BLOCK_ROWS + 17, 4)
    if collinear:
        # Harmless in the first block, so the quick route is started and must be abandoned.
        frame.loc[BLOCK_ROWS:, "x0"] *= 1e7
        frame.loc[BLOCK_ROWS:, "x1"] = frame["x0"]
    frame.loc[::100, "x2"] = np.nan
    frame.loc[5, "y"] = np.inf
    clean = frame[np.isfinite(frame).all(axis=1)]
    x = np.column_stack([np.ones(len(clean)), clean.drop(columns="y")])
    expected = np.linalg.lstsq(x / x.max(axis=0), clean["y"])[0] / x.max(axis=0)
    model = fit_all(frame)
    assert model.rows_used == len(clean)
    assert_allclose([model.intercept, *model.coefficients], expected, rtol=1e-7)


def test_terms_are_named_lowest_degree_first():
    frame = random_frame(columns=2)
    assert list(fit_all(frame, degree=2).coefficients.index) == ["x0", "x1", "x0²", "x0·x1", "x1²"]
    assert list(fit_all(frame, degree=2, interactions=False).coefficients.index) == ["x0", "x1", "x0²", "x1²"]
    assert fit_all(frame.rename(columns={"x1": "x0²"}), degree=2).coefficients.index.is_unique


def test_a_column_that_repeats_a_power_leaves_the_higher_powers_right():
    x = np.linspace(1, 9, 30)
    frame = pd.DataFrame({"x": x, "square": x**2, "y": 2 + x**2 - 0.5 * x**3})
    model = fit_all(frame, degree=3, interactions=False)
    assert_allclose(model.predict(frame), frame["y"], atol=1e-8)
    assert_allclose(calculate(model.equation, x=x, square=x**2), frame["y"], atol=0.1)


def test_more_terms_than_rows_pass_through_every_point_with_a_note():
    frame = random_frame(5, 9)
    model = fit_all(frame)
    assert_allclose(model.predict(frame), frame["y"])
    assert "more terms than 5 rows" in " ".join(model.notes)


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_constant_target_is_predicted_with_a_note(solver):
    model = fit_xy([1, 2, 3, 4], [0.1] * 4, solver=solver)
    assert_allclose([model.intercept, *model.coefficients], [0.1, 0], atol=1e-9)
    assert model.r2 == 1
    assert "constant" in model.notes[0]


def test_dates_give_a_slope_per_readable_unit():
    for frequency, unit, per_unit in [("30D", "year", 365.25 / 30), ("D", "day", 1), ("10min", "hour", 6)]:
        dates = pd.date_range("2020-03-01", periods=40, freq=frequency)
        model = fit_xy(dates, np.arange(40.0))
        assert model.coefficients["x"] == pytest.approx(per_unit)
        assert f"in {unit}s since 2020" in model.equation
        assert model.predict(pd.DataFrame({"x": [str(dates[7])]})) == pytest.approx([7])


def test_harmonics_recover_a_known_season():
    days = np.arange(0, 1500, 7)
    season = 3 + 2 * np.sin(2 * np.pi * days / 365.25) - np.cos(4 * np.pi * days / 365.25)
    for x in (days, pd.Timestamp("2001-01-01") + pd.to_timedelta(days, "D")):
        assert_allclose(
            fit_xy(x, season, harmonics=2, period=365.25).coefficients, [0, 2, 0, 0, -1], atol=1e-10
        )
    z = (days - days.mean()) / days.std()
    assert_allclose(fit_xy(days, 4 * np.cos(z), harmonics=1).coefficients, [0, 0, 4], atol=1e-10)


def test_logarithms_predict_in_the_users_units():
    x = np.array([1.0, 2, 4, 8])
    model = fit_xy(x, 3 * x**2, log=["x", "y"])
    assert model.coefficients["ln(x)"] == pytest.approx(2)
    assert_allclose(model.predict(pd.DataFrame({"x": [10, -1]})), [300, np.nan])


def test_without_an_intercept_a_category_keeps_every_level():
    model = fit_xy(list("aabb"), [1, 3, 10, 12], intercept=False)
    assert model.intercept == 0
    assert model.coefficients.to_dict() == pytest.approx({"[x = a]": 2, "[x = b]": 11})


def test_nullable_boolean_and_object_columns_are_numbers():
    frame = pd.DataFrame(
        {
            "a": pd.array([1, 2, None, 4, 6, 7], "Int64"),
            "b": [True, False, True, True, False, False],
            "y": np.array([5, 4, 0, 11, 12, None], object),
        }
    )
    assert_allclose(fit_all(frame).coefficients, [2, 3])


def test_choices_that_may_be_slips_get_a_note():
    assert "no penalty" in fit_all(random_frame(), strength=5).notes[0]
    assert "no penalty" in fit_all(random_frame(), penalty="ridge").notes[0]
    assert "numbers written as text" in fit_xy(["1.5", "2", "4"], [1, 2, 3]).notes[-1]


def test_periods_are_dates():
    assert fit_xy(pd.period_range("2020-01-01", periods=9, freq="D"), np.arange(9)).coefficients[
        "x"
    ] == pytest.approx(1)


def test_editing_the_frame_afterwards_does_not_change_the_model():
    frame = random_frame()
    model, expected = fit_all(frame), fit_all(frame.copy()).cross_validate().rmse
    frame.loc[:50, "y"] = 0.0
    assert model.cross_validate().rmse == expected


def test_refitting_makes_no_new_pass(monkeypatch):
    model = fit_all(random_frame(), degree=2)
    monkeypatch.setattr(Expansion, "matrix", lambda *_: pytest.fail("the rows were read again"))
    for scaling in ("standard", "range", "none"):
        for solver in ("exact", "batch", "momentum", "adam", "coordinate"):
            assert (
                model.refit(solver=solver, scaling=scaling, penalty="lasso", strength=0.1, steps=20).rmse > 0
            )


def test_fit_needs_less_memory_than_its_columns():
    frame = random_frame(400_000, 2)
    frame.loc[3, "x0"] = np.nan
    tracemalloc.start()
    fit_all(frame, degree=5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < frame.to_numpy().nbytes


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"features": ["nope"]}, "no column named nope"),
        ({"features": []}, "No feature"),
        ({"features": ["y"]}, "both the target and a feature"),
        ({"features": ["empty"]}, "gaps in empty"),
        ({"features": ["id"]}, "200 different labels"),
        ({"target": "id"}, "holds text"),
        ({"features": [f"x{i}" for i in range(20)], "degree": 15}, "limit is 500"),
        ({"log": ["x0"]}, "at or below zero"),
        ({"log": ["x1"]}, "neither a feature nor the target"),
        ({"log": True}, "list of column names"),
        ({"features": ["zero"], "intercept": False}, "zero throughout"),
        ({"degree": 16}, "from 1 to 15"),
        ({"degree": 1.5}, "whole number"),
        ({"solver": "newton"}, "one of batch"),
        ({"strength": -1}, "strength"),
        ({"learning_rate": float("nan")}, "learning_rate"),
        ({"solver": "batch", "start": [1, 2, 3]}, "one each for intercept and x0"),
    ],
)
def test_refusals_name_the_cause(options, cause):
    frame = random_frame(columns=20).assign(zero=0, empty=np.nan, id=[f"n{i}" for i in range(200)])
    frame["x0"] -= frame["x0"].mean()
    with pytest.raises(linreg.InputError, match=cause):
        linreg.fit(frame, **{"target": "y", "features": ["x0"]} | options)
