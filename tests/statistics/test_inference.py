import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from statsmodels.stats.outliers_influence import variance_inflation_factor

import linreg
from linreg.design.factor import repeating
from tests import simulating
from tests.support import fit_all, fit_xy, random_frame


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("rows", [60, 20_000])
def test_agrees_with_statsmodels(rows, intercept):
    frame = random_frame(rows, 2, noise=rows**0.5 / 4)
    a, b = frame["x0"], frame["x1"]
    terms = np.column_stack([np.ones(rows), a, b, a * a, a * b, b * b])[:, int(not intercept) :]
    oracle, model = sm.OLS(frame["y"], terms).fit(), fit_all(frame, degree=2, intercept=intercept)
    expected = np.column_stack([oracle.params, oracle.bse, oracle.tvalues, oracle.pvalues, oracle.conf_int()])
    assert_allclose(model.summary("classical"), expected, rtol=1e-8)
    test = model.f_test("classical")
    ours = [model.r2, model.adjusted_r2, test.statistic, test.p, model.mae]
    assert_allclose(
        ours,
        [oracle.rsquared, oracle.rsquared_adj, oracle.fvalue, oracle.f_pvalue, oracle.resid.abs().mean()],
        rtol=1e-8,
    )
    assert_allclose(model.cooks_distance(), oracle.get_influence().cooks_distance[0], rtol=1e-8, atol=1e-16)
    ranges = oracle.get_prediction(terms[:9]).summary_frame()
    assert_allclose(
        model.predict_range(frame[:9], method="classical")[["low", "high"]],
        ranges[["obs_ci_lower", "obs_ci_upper"]],
        rtol=1e-8,
    )
    assert_allclose(
        model.predict_range(frame[:9], "mean", "classical")[["low", "high"]],
        ranges[["mean_ci_lower", "mean_ci_upper"]],
        rtol=1e-8,
    )


def test_vif_agrees_with_statsmodels():
    frame = random_frame(80, 4)
    terms = sm.add_constant(frame.drop(columns="y")).to_numpy()
    assert_allclose(
        fit_all(frame).vif(), [variance_inflation_factor(terms, j) for j in range(1, 5)], rtol=1e-8
    )


def test_statistics_describe_the_optimum_whatever_the_run_did():
    exact = fit_all(random_frame())
    stopped = exact.refit(solver="batch", steps=2)
    assert stopped.rmse > 2 * exact.rmse
    assert stopped.summary().equals(exact.summary())
    assert stopped.cross_validate().rmse == exact.cross_validate().rmse


def test_penalised_fits_get_no_p_values():
    model = fit_all(random_frame(), penalty="ridge", strength=0.1)
    assert model.summary().drop(columns="coefficient").isna().all(axis=None)
    assert model.f_test() is None


def test_a_collinear_term_has_no_error_and_leaves_the_others_alone():
    frame = random_frame(50, 2)
    model = fit_all(frame.assign(twin=frame["x0"] * 3))
    assert_allclose(model.summary()[:3], fit_all(frame).summary())
    assert np.isnan(model.summary().loc["twin", "std_error"])
    assert model.vif()["twin"] == np.inf


def test_the_most_influential_row_is_found_by_its_place_in_the_frame():
    model = fit_xy([1, np.nan, 2, 3, 4, 5, 12], [2, 0, 4, 6, 8, 10, 0])
    assert model.cooks_distance().idxmax() == 6
    assert model.without([6]).coefficients["x"] == pytest.approx(2)


@pytest.mark.parametrize("rows", [400, 20_000])
def test_resampled_ranges_are_near_the_classical_ones(rows):
    model = fit_all(random_frame(rows))
    table, summary = model.stability().table, model.summary()
    assert_allclose(table["high"] - table["low"], summary["high"] - summary["low"], rtol=0.3)


def test_resamples_keep_the_penalty():
    table = fit_all(random_frame(), penalty="lasso", strength=100).stability().table
    assert (table.loc["x0":, ["low", "high"]] == 0).all(axis=None)


@pytest.mark.parametrize(("height", "width"), [(1, 4), (4, 4), (60, 60)])
def test_repeated_pieces_merge_as_their_rows_would(height, width):
    generator = np.random.default_rng(0)
    pieces, times = generator.normal(size=(30, height, width)), generator.integers(3, size=30)
    rows, factor = np.repeat(pieces, times, axis=0).reshape(-1, width), repeating(pieces)(times)
    assert_allclose(factor.T @ factor, rows.T @ rows, atol=1e-9)
    assert not np.tril(factor, -1).any()


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("rows", [100, 20_000])
def test_a_fan_gets_the_hc3_errors_of_statsmodels(rows, intercept):
    frame = simulating.fan(np.random.default_rng(0), rows)
    terms = np.vander(frame["x"], 3, increasing=True)[:, int(not intercept) :]
    oracle = sm.OLS(frame["y"], terms).fit(cov_type="HC3", use_t=True)
    model = fit_all(frame, degree=2, intercept=intercept)
    expected = np.column_stack([oracle.params, oracle.bse, oracle.tvalues, oracle.pvalues, oracle.conf_int()])
    assert_allclose(model.summary(), expected, rtol=1e-8)
    assert_allclose([model.f_test().statistic, model.f_test().p], [oracle.fvalue, oracle.f_pvalue], rtol=1e-8)
    means = oracle.get_prediction(terms[:9]).conf_int()
    assert_allclose(model.predict_range(frame[:9], "mean")[["low", "high"]], means, rtol=1e-8)


@pytest.mark.parametrize(
    ("make", "least", "most"),
    [
        (simulating.well_behaved, 0.93, 0.97),
        (simulating.fan, 0.9, 0.97),
        (simulating.streaky_trend, 0.86, 0.97),
    ],
)
def test_intervals_hold_the_true_slope(make, least, most):
    assert least <= simulating.slope_coverage(make, 120, 600) <= most


def test_the_method_follows_the_residuals_and_the_users_word():
    generator = np.random.default_rng(1)
    calm = [fit_all(simulating.well_behaved(generator, 200)).covariance().method for _ in range(100)]
    assert calm.count("classical") >= 90
    streaky = simulating.streaky_trend(generator, 200)
    for frame in (streaky, streaky.sample(frac=1, random_state=0), streaky.assign(x=np.arange(200))):
        assert fit_all(frame).covariance().method == "serial"
    assert fit_all(streaky, split="folds").covariance().method != "serial"
    test, slope = fit_all(streaky).f_test(), fit_all(streaky).summary().loc["x"]
    assert (test.statistic, test.p) == pytest.approx((slope["t"] ** 2, slope["p"]))
    with pytest.raises(linreg.InputError, match="errors must be one of"):
        fit_all(streaky).summary("robust")


def test_all_of_a_categorys_levels_make_a_constant():
    frame = random_frame(60, 1).assign(group=list("abc") * 20)
    oracle = sm.OLS(frame["y"], pd.get_dummies(frame.drop(columns="y"), dtype=float)).fit()
    model = fit_all(frame, intercept=False)
    ours = [model.r2, model.adjusted_r2, model.f_test("classical").statistic]
    assert_allclose(ours, [oracle.rsquared, oracle.rsquared_adj, oracle.fvalue], rtol=1e-8)


@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("slip", [9_999, 99_999_999, 1e15])
def test_a_far_out_row_ranks_first(slip, degree):
    generator = np.random.default_rng(0)
    age = generator.uniform(20, 60, 300)
    model = fit_xy(
        np.where(np.arange(300) == 7, slip, age), 2 * age + generator.normal(size=300), degree=degree
    )
    assert model.cooks_distance().idxmax() == 7
    assert model.cooks_distance().notna().all()
