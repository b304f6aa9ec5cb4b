import numpy as np
import pytest

import linreg
from linreg import quality
from tests.support import fit_all, fit_xy, random_frame

GENERATOR = np.random.default_rng(0)
X, NOISE = GENERATOR.uniform(1, 9, 800), GENERATOR.normal(size=800)


def warnings_of(model):
    return " ".join(quality.warnings(model.problem, model.cross_validate()))


def test_warnings_tell_good_from_useless_from_overfitted():
    curve = linreg.load_example("curve").frame
    assert warnings_of(fit_all(random_frame())) == warnings_of(fit_xy(X, 2 * X)) == ""
    assert warnings_of(fit_xy(X, NOISE)) == "This model is no better than guessing the average."
    assert "overfits" in warnings_of(linreg.fit(curve, "response", ["dose"], degree=11))


@pytest.mark.parametrize(
    ("residuals", "reading"), [(NOISE, "no clear"), ((X - 5) ** 2 + NOISE, "curve, so"), (X * NOISE, "grow")]
)
def test_residual_readings(residuals, reading):
    assert reading in quality.read_residuals(X, residuals)


@pytest.mark.parametrize(
    ("residuals", "reading"),
    [
        (NOISE, "close to"),
        (np.exp(NOISE), "mostly above"),
        (GENERATOR.laplace(size=5000), "more common"),
        (X, "evenly"),
    ],
)
def test_tail_readings(residuals, reading):
    assert reading in quality.read_tails(residuals)
