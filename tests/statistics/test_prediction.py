import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg
from linreg.statistics.occurring import typical_case
from tests.support import fit_all, fit_xy, random_frame


@pytest.mark.parametrize("options", [{}, {"penalty": "lasso", "strength": 0.2}, {"log": ["y"]}])
def test_ranges_cover_about_95_in_100(options):
    covered = []
    for seed in range(40):
        frame = random_frame(400, 2, seed)
        if "log" in options:
            frame["y"] = np.exp(frame["y"])
        ranges = fit_all(frame[:150], **options).predict_range(frame[150:])
        covered.append(frame["y"][150:].between(ranges["low"], ranges["high"]).mean())
    assert np.mean(covered) == pytest.approx(0.95, abs=0.012)


def test_every_row_comes_back_with_a_prediction_or_a_reason():
    model = fit_all(pd.DataFrame({"x": [1, 2, 1, 3, 2], "group": list("AABBB"), "y": [12, 14, 17, 21, 19]}))
    new = pd.DataFrame({"x": [2, None, 1, 9, 1], "group": [" b", "A", "Z", "A", None]}, index=list("vwxyz"))
    found = model.predict_range(new)
    assert list(found.index) == list("vwxyz")
    assert_allclose(found["prediction"], [19, np.nan, np.nan, 28, np.nan])
    assert found["note"].tolist() == [
        "",
        "x is missing or unreadable",
        "group has a label that the model has not seen",
        "x is outside the range of the data (1 to 3)",
        "group is missing or unreadable",
    ]
    assert len(model.predict(new[:0])) == 0


def test_an_infinite_value_has_no_prediction_even_where_its_weight_is_zero():
    model = fit_xy([1, 2, 3, 4], [1, 3, 2, 4], penalty="lasso", strength=9)
    assert_allclose(model.predict(pd.DataFrame({"x": [np.inf, 2]})), [np.nan, 2.5])


def test_a_missing_column_is_named():
    with pytest.raises(linreg.InputError, match="no column named x1"):
        fit_all(random_frame()).predict(random_frame().drop(columns="x1"))


def test_labels_that_are_numbers_match_as_numbers():
    model = fit_xy(["1", "1", "2", "2"], [3, 3, 8, 8])
    assert_allclose(model.predict(pd.DataFrame({"x": [2.0, 1.0, np.nan]})), [8, 3, np.nan])


@pytest.mark.parametrize("shift", [0, 1e15])
@pytest.mark.parametrize("options", [{}, {"penalty": "lasso", "strength": 0.5}, {"intercept": False}])
def test_many_rows_get_the_predictions_that_they_get_a_few_at_a_time(shift, options):
    generator = np.random.default_rng(0)
    x, idle = generator.integers(100, size=(2, 9000)).astype(float)
    frame = pd.DataFrame({"x": x + shift, "idle": idle, "y": 0.3 * x + generator.normal(size=9000)})
    model = linreg.fit(frame, "y", ["x", "idle"], **options)
    frame.loc[3, "x"], frame.loc[5, "idle"], frame.loc[7, "x"] = np.nan, np.nan, np.inf
    together = model.predict(frame)
    assert np.flatnonzero(np.isnan(together)).tolist() == [3, 5, 7]
    assert_allclose(together[:500], model.predict(frame[:500]), rtol=0, atol=1e-10)


def test_another_spelling_matches_only_where_one_level_fits():
    model = fit_xy(["AA", "Aa", "b"] * 2, [1, 2, 3] * 2)
    assert_allclose(model.predict(pd.DataFrame({"x": ["Aa", "aA", " B"]})), [2, np.nan, 3])


def test_a_what_if_starts_at_a_case_that_could_occur():
    generator = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"weekend": np.arange(70) % 7 > 4, "rooms": generator.integers(1, 40, 70)}, dtype=float
    )
    frame = frame.assign(size=generator.normal(size=70), y=generator.normal(size=70))
    expected = [0, round(frame["rooms"].mean()), frame["size"].mean()]
    assert_allclose(typical_case(fit_all(frame).design), expected)
