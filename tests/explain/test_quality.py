import numpy as np
import pandas as pd
import pytest

import linreg
from linreg.explain import quality
from linreg.explain import residuals as readings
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
    ("residuals", "reading"),
    [
        (NOISE, "no clear"),
        ((X - 5) ** 2 + NOISE, "curve, so"),
        (np.sin(X) + NOISE, "curve, so"),
        (X * NOISE, "grow"),
    ],
)
def test_residual_readings(residuals, reading):
    assert reading in readings.read_residuals(X, residuals)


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
    assert reading in readings.read_tails(residuals)


def test_a_curve_that_swings_between_repeated_values_is_not_recommended():
    x = np.repeat([0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100], 3)
    y = 2 + np.log10(x) + 0.05 * NOISE[:27]
    wild = fit_xy(x, y, degree=7)
    assert wild.by_degree()["validation"].idxmin() > 4
    assert "swings wildly between the values of x" in warnings_of(wild)
    chosen = fit_xy(x, y, degree=wild.simplest().degree)
    between = chosen.predict(pd.DataFrame({"x": np.linspace(0.01, 100, 500)}))
    assert y.min() < between.min() < between.max() < y.max() + np.ptp(y) / 2
    assert "swings" not in warnings_of(chosen) + warnings_of(fit_xy(X, (X - 5) ** 3 + NOISE, degree=9))


@pytest.mark.parametrize(
    ("ends", "texts"),
    [
        ((67.01, 52.879, 81.141), ("67", "53 to 81")),
        ((4.0213e-5, 4.0101e-5, 4.0328e-5), ("4.021e-5", "4.01e-5 to 4.033e-5")),
        ((293081.46, 161234.5, 424928.4), ("290,000", "160,000 to 420,000")),
        ((30, 30, 30), ("30", "")),
    ],
)
def test_digits_follow_the_width_of_the_range(ends, texts):
    assert quality.with_range(fit_xy([1, 2, 3], np.array([0, 1, 2]) * ends[0]).design.target, *ends) == texts


def test_copies_are_mentioned_only_where_they_are_many():
    frame = random_frame(200)
    few, many = (fit_all(pd.concat([frame, frame[:count]])).cross_validate() for count in (3, 50))
    assert quality.comparisons(few) == []
    assert quality.comparisons(many)[0].startswith("50 rows match another in every column used")
