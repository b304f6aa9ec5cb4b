import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from tests.support import fit_all, fit_xy, random_frame

X = np.linspace(0, 10, 101)


@pytest.mark.parametrize(
    ("x", "y", "options", "expected"),
    [
        (X, 5 - 2 * X, {}, "Where x is 1 higher, y tends to be 2 lower."),
        (X * 1000, X, {}, "Where x is 1000 higher, y tends to be 1 higher."),
        (X + 1, 3 * np.log2(X + 1), {"log": ["x"]}, "Where x is twice as high, y tends to be 3 higher."),
        (X, 0.8**X, {"log": ["y"]}, "Where x is 1 higher, y tends to be 20% lower."),
        (
            X,
            30 - (X - 5) ** 2,
            {"degree": 2},
            "As x goes from 1 to 9, y tends to go from 14 to 14, with a peak of 30 near",
        ),
        (X, X**2, {"degree": 2}, "As x goes from 1 to 9, y tends to go from 1 to 81, along a curve."),
        (list("abc"), [5, 6, 2], {}, "Compared with x a, y tends to be 3 lower for c and 1 higher for b."),
        (pd.date_range("2020-01-01", periods=101), X, {}, "With each day of x, y tends to be 0.1 higher."),
        (X, X, {"penalty": "lasso", "strength": 99}, "x plays no part"),
    ],
)
def test_sentences_state_the_known_effect(x, y, options, expected):
    assert fit_xy(x, y, **options).effects().loc["x", "sentence"].startswith(expected)


def test_importance_is_the_standardised_coefficient():
    frame = random_frame()
    model = fit_all(frame)
    expected = (model.coefficients * frame.drop(columns="y").std() / frame["y"].std()).abs()
    assert_allclose(model.effects()["importance"], expected.sort_values(ascending=False))


def test_an_interaction_is_not_passed_off_as_one_effect():
    frame = random_frame(columns=2).assign(y=lambda frame: frame["x0"] * frame["x1"])
    assert fit_all(frame, degree=2).effects()["sentence"].str.endswith("it changes with them.").all()
