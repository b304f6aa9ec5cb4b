"""Ranges, counted on rows that the model has not seen."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg
from tests import simulating
from tests.simulating import judged, on_fresh_rows, worst_fifth
from tests.support import fit_all, fit_xy, random_frame


def wages(generator, rows):
    x = generator.uniform(0, 3, rows)
    return pd.DataFrame({"x": x, "y": np.exp(x + 0.7 * generator.normal(size=rows))})


def uneven_groups(generator, rows):
    """The spread differs where the prediction does not."""
    loud, x = generator.random(rows) < 0.3, generator.normal(size=rows)
    y = 3 * x + np.where(loud, 4, 1) * generator.normal(size=rows)
    return pd.DataFrame({"x": x, "group": np.where(loud, "loud", "calm"), "y": y})


@pytest.mark.parametrize("options", [{}, {"penalty": "ridge", "strength": 0.1}])
@pytest.mark.parametrize("make", [simulating.fan, wages, uneven_groups])
def test_uneven_misses_are_covered_everywhere_by_a_sharper_range(make, options):
    ours, classical = on_fresh_rows(make, 600, 25, **options), on_fresh_rows(make, 600, 25, "classical")
    assert ours["covered"].mean() == pytest.approx(0.95, abs=0.015)
    assert worst_fifth(ours) >= 0.92
    assert ours["score"].mean() <= 0.9 * classical["score"].mean()


@pytest.mark.parametrize("rows", [15, 60])
def test_few_well_behaved_rows_lose_little_to_the_classical_range(rows):
    ours, classical = (on_fresh_rows(simulating.well_behaved, rows, 100, m) for m in ("auto", "classical"))
    assert ours["score"].mean() <= 1.05 * classical["score"].mean()


def test_a_skewed_positive_target_gets_lopsided_ranges_that_are_never_negative():
    model = fit_all(wages(np.random.default_rng(0), 2000))
    found = model.predict_range(pd.DataFrame({"x": [-50, 0, 0.5, 2.8]}))
    assert (found["low"] >= 0).all()
    assert (found["high"] > found["low"]).all()
    assert "below zero, which y never is" in found["note"][0]
    middle, low, high = found.iloc[-1, :3]
    assert high - middle > 2 * (middle - low)


@pytest.mark.parametrize(
    "options", [{}, {"penalty": "lasso", "strength": 0.2}, {"penalty": "ridge", "strength": 1}]
)
def test_ranges_widen_away_from_the_data_and_still_cover(options):
    generator = np.random.default_rng(0)
    near, far = [], []
    for _ in range(30):
        model, fresh = (
            fit_all(simulating.well_behaved(generator, 60), **options),
            simulating.well_behaved(generator, 100),
        )
        near.append(judged(model.predict_range(fresh), fresh["y"]))
        far.append(
            judged(model.predict_range(fresh.assign(x=fresh["x"] + 12)), fresh["y"] + 12 * simulating.SLOPE)
        )
    near, far = pd.concat(near), pd.concat(far)
    assert (far["high"] - far["low"]).mean() > 1.5 * (near["high"] - near["low"]).mean()
    assert far["covered"].mean() >= 0.9


def test_an_unfinished_run_has_one_prediction_and_a_range_that_covers():
    frame = random_frame(2000)
    model = fit_all(frame[:500], solver="batch", steps=2)
    found = model.predict_range(frame[500:])
    assert_allclose(found["prediction"], model.predict(frame[500:]))
    assert found["prediction"].between(found["low"], found["high"]).all()
    assert frame["y"][500:].between(found["low"], found["high"]).mean() >= 0.93


def test_predicting_needs_none_of_the_rows():
    frame = random_frame(20_000).assign(group=list("ab") * 10_000)
    model = fit_all(frame, degree=2)
    stored = pickle.dumps((model.predictor, model.spread()))
    predictor, spread = pickle.loads(stored)
    assert len(stored) < 10_000
    assert predictor.ranges(frame[:50], spread).equals(model.predict_range(frame[:50]))


def test_a_penalty_has_no_classical_range():
    with pytest.raises(linreg.InputError, match="no classical range"):
        fit_xy([1, 2, 3, 4], [1, 3, 2, 5], penalty="ridge", strength=1).predict_range(
            pd.DataFrame({"x": [1]}), method="classical"
        )
