"""Terms and rows of the user's own choosing."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.interpolate import CubicSpline

import linreg
from linreg.descent.solvers import SOLVERS
from tests.support import CHOSEN_TERMS, L1_SHARES, calculate, fit_all, fit_xy, shops

FRAME = shops()
A, B, Q, R = FRAME["a"], FRAME["b"], FRAME["kind"] == "q", FRAME["kind"] == "r"


@pytest.mark.parametrize(
    ("terms", "log", "columns"),
    [
        ([("log", "a")], [], [A, B, Q, R, np.log(A)]),
        ([("power", "a", 0.5)], [], [B, Q, R, A**0.5]),
        ([("power", "a", 1)], ["a"], [np.log(A), B, Q, R, A]),
        ([("ratio", "a", "b")], ["b"], [A, np.log(B), Q, R, A / B]),
        ([("product", "b", "a")], [], [A, B, Q, R, A * B]),
        ([("product", "kind", "a")], [], [A, B, Q, R, A * Q, A * R]),
        (
            [("triple", "a", "kind", "b")],
            [],
            [A, B, Q, R, B * Q, A * Q, A * B, A * B * Q, B * R, A * R, A * B * R],
        ),
        ([("within", "a", 2, 7)], [], [A.clip(2, 7), B, Q, R]),
    ],
)
def test_coefficients_are_those_of_the_columns_made_by_hand(terms, log, columns):
    model = linreg.fit(FRAME, "y", ["a", "b", "kind"], terms=terms, log=log)
    expected = np.linalg.lstsq(np.column_stack([np.ones(len(FRAME)), *columns]), FRAME["y"])[0]
    assert_allclose(np.sort([model.intercept, *model.coefficients]), np.sort(expected), rtol=1e-8)


def test_a_spline_is_the_natural_one_and_stays_straight_beyond_its_knots():
    model = fit_xy(A, np.sin(A), terms=[("spline", "x", 6)])
    knots = np.array(model.design.terms.terms[1].knots)
    oracle = CubicSpline(knots, model.predict(pd.DataFrame({"x": knots})), bc_type="natural")
    inside, end = np.linspace(knots[0], knots[-1], 99), knots[-1]
    assert_allclose(model.predict(pd.DataFrame({"x": inside})), oracle(inside), atol=1e-10)
    far = np.array([end + 1, 1e7])
    assert_allclose(
        model.predict(pd.DataFrame({"x": far})), oracle(end) + oracle(end, 1) * (far - end), rtol=1e-9
    )
    assert model.rmse < fit_xy(A, np.sin(A)).rmse / 5


def test_the_equation_gives_the_predictions():
    terms = [("log", "a"), ("ratio", "a", "b"), ("product", "a", "b"), ("power", "b", -0.5)]
    model = linreg.fit(FRAME, "y", ["a", "b"], terms=terms)
    assert_allclose(calculate(model.equation.replace("^", "**"), **FRAME), model.predict(FRAME), atol=0.02)


@pytest.mark.parametrize("penalty", L1_SHARES)
@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_and_penalty_takes_them(solver, penalty):
    terms = [("spline", "a"), ("product", "a", "kind"), ("ratio", "a", "b")]
    model = linreg.fit(
        FRAME, "y", ["a", "b", "kind"], terms=terms, solver=solver, penalty=penalty, strength=0.05
    )
    assert model.run.outcome == "converged"


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("scaling", ["standard", "range", "none"])
@pytest.mark.parametrize("term", CHOSEN_TERMS, ids=str)
def test_every_figure_can_be_had_for_each_kind(term, scaling, intercept):
    model = fit_all(FRAME, terms=[term], scaling=scaling, intercept=intercept, split="folds")
    assert_allclose(model.problem.basis.to_working @ model.run.weights[-1], model.working, atol=1e-6)
    lasso = model.refit(penalty="lasso", strength=0.01)
    assert np.isfinite(
        [lasso.cross_validate("last").rmse, *lasso.effects()["importance"], *model.by_degree()["validation"]]
    ).all()
    assert model.predict_range(FRAME).notna().all(axis=None)


def test_a_new_row_at_which_a_term_has_no_value_says_why():
    model = linreg.fit(FRAME, "y", ["a", "b"], terms=[("log", "a"), ("ratio", "a", "b")])
    found = model.predict_range(pd.DataFrame({"a": [-1, 3], "b": [2, 0]}))
    assert found["prediction"].isna().all()
    assert "no logarithm" in found["note"][0]
    assert "b is zero" in found["note"][1]


@pytest.mark.parametrize(
    ("keep", "mask", "words"),
    [
        ({"kind": ["p", "Q"]}, FRAME["kind"] != "r", "kind is p or Q"),
        ({"kind": "r", "y": (None, 40)}, R & (FRAME["y"] <= 40), "kind is r and y is up to 40"),
        (
            {"day": ("2020-02-01", "2020-03-01")},
            FRAME["day"].between("2020-02-01", "2020-03-01 23:59"),
            "day is from 2020-02-01",
        ),
    ],
)
def test_kept_rows_fit_as_a_frame_of_them_does_and_every_export_says_so(keep, mask, words):
    model = linreg.fit(FRAME, "y", ["a"], keep=keep, leave_out=[int(mask.argmax())])
    expected = linreg.fit(FRAME[mask][1:], "y", ["a"])
    assert_allclose(model.summary(), expected.summary())
    assert words in model.notes[0]
    assert "1 row left out by choice" in model.notes[0]
    assert "keep=" in model.to_script()
    assert "leave_out=" in expected.without([3]).to_script()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"terms": "ln(a)"}, "list such as"),
        ({"terms": [("exec", "a")]}, "one of log"),
        ({"terms": [("ratio", "a")]}, "2 column names"),
        ({"terms": [("power", "a", "two")]}, "number from -10"),
        ({"terms": [("log", "day")]}, "day is a date"),
        ({"terms": [("log", "z")]}, "not a feature"),
        ({"terms": [("log", "signed")]}, "no logarithm"),
        ({"terms": [("power", "signed", 0.5)]}, "cannot be raised"),
        ({"keep": {"z": [1, 2]}}, "no column named z"),
        ({"keep": {"a": [1, 2, 3]}}, "lowest and highest"),
        ({"keep": {"day": ["soon", None]}}, "lowest and highest dates"),
        ({"keep": {"kind": ["s"]}}, "Keep more"),
        ({"keep": "a > 1"}, "must be like"),
    ],
)
def test_refusals_name_the_cause(options, cause):
    with pytest.raises(linreg.InputError, match=cause):
        fit_all(FRAME.assign(signed=A - 5), **options)
