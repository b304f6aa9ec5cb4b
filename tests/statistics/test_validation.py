import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LassoCV, lasso_path
from sklearn.metrics import r2_score

import linreg
from linreg.explain import quality
from tests.support import L1_SHARES, fit_all, fit_xy, random_frame, sklearn_fit


def refitted(frame, validation, predict):
    """The unseen rows' targets, their predictions from a refit of each fold, and the training averages."""
    actual, predicted, averages = [], [], []
    for fold in validation.folds:
        training, unseen = frame.drop(index=fold.chosen), frame.iloc[fold.chosen]
        actual += unseen["y"].tolist()
        predicted += predict(training, unseen).tolist()
        averages += [training["y"].mean()] * len(unseen)
    return np.array(actual), np.array(predicted), np.array(averages)


@pytest.mark.parametrize("penalty", L1_SHARES)
def test_scores_equal_scikit_learn_refitted_on_each_fold(penalty):
    frame = random_frame(63, 2)
    validation = fit_all(frame, degree=3, penalty=penalty, strength=0.1).cross_validate()
    actual, predicted, averages = refitted(
        frame,
        validation,
        lambda seen, unseen: sklearn_fit(seen, penalty, 0.1, 3).predict(unseen.drop(columns="y")),
    )
    assert sorted(np.concatenate([fold.chosen for fold in validation.folds])) == list(range(63))
    assert_allclose(validation.residuals, actual - predicted, atol=1e-8)
    assert validation.rmse == pytest.approx(np.sqrt(np.mean((actual - predicted) ** 2)), rel=1e-8)
    assert validation.baseline_rmse == pytest.approx(np.sqrt(np.mean((actual - averages) ** 2)))
    assert validation.r2 == pytest.approx(r2_score(actual, predicted))


@pytest.mark.parametrize(
    "options",
    [
        {"scaling": "range"},
        {"scaling": "none"},
        {"harmonics": 2},
        {"harmonics": 1, "period": 9},
        {"intercept": False},
    ],
)
def test_scores_equal_our_own_refits_for_every_scaling_and_term(options):
    frame = random_frame(80, 2).assign(group=list("abcd") * 20)
    options = {"degree": 2, "penalty": "elastic_net", "strength": 0.05, **options}
    validation = fit_all(frame, **options).cross_validate()
    actual, predicted, _ = refitted(
        frame, validation, lambda seen, unseen: fit_all(seen, **options).predict(unseen)
    )
    assert validation.rmse == pytest.approx(np.sqrt(np.mean((actual - predicted) ** 2)), rel=1e-8)


@pytest.mark.parametrize("whole_target", [False, True])
def test_copies_of_a_row_stay_in_one_fold(whole_target):
    generator, scores = np.random.default_rng(0), []
    for _ in range(10):
        frame = pd.DataFrame(generator.normal(size=(30, 16))).add_prefix("x")
        frame["y"] = generator.integers(2, size=30) if whole_target else generator.normal(size=30)
        tripled = pd.concat([frame] * 3).sample(frac=1, random_state=0)
        validation = fit_all(tripled).cross_validate()
        assert sum(tripled.index[fold.chosen].nunique() for fold in validation.folds) == 30
        scores.append(validation.r2)
    assert max(scores) < 0.1


def test_chance_ties_are_not_copies():
    generator = np.random.default_rng(0)
    a, b = generator.integers(3, size=(2, 300))
    frame = pd.DataFrame({"a": a, "b": b, "y": a + b + generator.integers(2, size=300)})
    assert [len(fold.chosen) for fold in fit_all(frame).cross_validate().folds] == [60] * 5


def test_a_logged_model_is_also_scored_in_the_targets_own_units():
    frame = random_frame(60, 2).assign(y=lambda frame: np.exp(frame["y"]))
    validation = fit_all(frame, log=["y"]).cross_validate()
    actual, predicted, averages = refitted(
        frame, validation, lambda seen, unseen: fit_all(seen, log=["y"]).predict(unseen)
    )
    assert validation.in_units.rmse == pytest.approx(np.sqrt(np.mean((actual - predicted) ** 2)))
    assert validation.in_units.r2 == pytest.approx(r2_score(actual, predicted))
    assert validation.average_rmse == pytest.approx(np.sqrt(np.mean((actual - averages) ** 2)))
    assert "geometric mean" in quality.headline(validation)


def test_each_degree_scores_as_its_own_fit():
    frame = random_frame(60, 2)
    options = {"penalty": "ridge", "strength": 0.01}
    table = fit_all(frame, degree=2, **options).by_degree()
    assert len(table) > 4
    for degree, row in table.iterrows():
        model = fit_all(frame, degree=degree, **options)
        assert_allclose(
            [row["training"], row["validation"]], [model.rmse, model.cross_validate().rmse], rtol=1e-8
        )


def test_the_lasso_path_matches_scikit_learn():
    frame = random_frame(100, 8)
    model = fit_all(frame, penalty="lasso", scaling="none")
    path, x, y = model.by_strength(), frame.drop(columns="y"), frame["y"]
    strengths = path.weights.index.to_numpy()
    expected = lasso_path(x - x.mean(), y - y.mean(), alphas=strengths, tol=1e-14, max_iter=100_000)[1]
    assert_allclose(path.weights, expected.T, atol=1e-8)
    assert not path.weights.iloc[0].any()
    splits = [(np.setdiff1d(range(100), fold.chosen), fold.chosen) for fold in model.cross_validate().folds]
    oracle = LassoCV(alphas=strengths, cv=splits, tol=1e-14, max_iter=100_000).fit(x, y)
    assert_allclose(path.errors["validation"] ** 2, oracle.mse_path_.mean(axis=1), rtol=1e-7)


@pytest.mark.parametrize("noise", [0.0, 0.3])
def test_the_simplest_good_degree_is_the_true_one(noise):
    x = np.linspace(-2, 2, 80)
    y = x**3 - x + noise * np.random.default_rng(0).normal(size=80)
    assert fit_xy(x, y, degree=9).simplest().degree == 3


def test_the_simplest_strength_drops_useless_features():
    frame = random_frame(300, 6)
    frame["y"] = frame["x0"] / frame["x0"].std() + np.random.default_rng(1).normal(size=300)
    model = fit_all(frame, penalty="lasso")
    choice = model.simplest()
    assert choice.degree == 1
    assert model.refit(strength=choice.strength).notes == ["The penalty dropped x1, x2, x3, x4 and x5."]


def test_two_rows_cannot_be_validated():
    with pytest.raises(linreg.InputError, match="3 rows"):
        fit_xy([1, 2], [3, 5]).cross_validate()


def test_a_fold_owns_its_rows():
    for fold in fit_all(random_frame(100)).cross_validate().folds:
        assert fold.training.count == len(fold.training.rows) == 80
        assert not np.isin(fold.chosen, fold.training.rows.index).any()


@pytest.mark.parametrize("log", [(), ("y",)])
def test_the_predictions_of_some_rows_are_those_of_the_whole_test(log):
    frame = random_frame(100).pipe(lambda rows: rows.assign(y=rows["y"].abs() + 1))
    frame.iloc[[3, 4], 0] = np.nan
    validation = fit_all(frame, log=log).cross_validate()
    for picked in (validation.chosen % 3 == 0, validation.chosen == 7, validation.chosen < 0):
        assert_allclose(validation.predictions_of(picked), validation.predictions[picked])
