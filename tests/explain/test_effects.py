import numpy as np
import pandas as pd
import pytest

import linreg
from linreg.explain.effects import caveats
from linreg.figures import results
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
        (
            list("abc") * 2,
            [5, 6, 2] * 2,
            {},
            "Compared with x a, y tends to be 3 lower for c and 1 higher for b.",
        ),
        (pd.date_range("2020-01-01", periods=101), X, {}, "With each day of x, y tends to be 0.1 higher."),
        (X, X, {"penalty": "lasso", "strength": 99}, "x plays no part"),
    ],
)
def test_sentences_state_the_known_effect(x, y, options, expected):
    assert fit_xy(x, y, **options).effects().loc["x", "sentence"].startswith(expected)


@pytest.mark.parametrize("options", [{}, {"degree": 2}])
def test_importance_is_how_much_worse_unseen_rows_get(options):
    frame = random_frame(300)
    model = fit_all(frame, **options)
    for name, importance in model.effects()["importance"].items():
        rise = (
            fit_all(frame.drop(columns=name), **options).cross_validate().rmse ** 2
            - model.cross_validate().rmse ** 2
        )
        assert importance == pytest.approx(max(rise, 0) ** 0.5 / frame["y"].std(ddof=0), abs=1e-6)


def twins(rows=400):
    a, wobble, weak, noise = np.random.default_rng(0).normal(size=(4, rows))
    return pd.DataFrame({"a": a, "twin": a + 0.01 * wobble, "weak": weak, "y": 3 * a + weak + noise})


def test_features_that_stand_in_for_each_other_keep_their_importance_and_are_named():
    found = fit_all(twins()).effects()
    assert found.index[-1] == "weak"
    assert "a goes so closely with twin" in found.loc["a", "sentence"]


def test_an_effect_is_drawn_only_where_rows_have_the_other_features_values():
    model = fit_all(twins(), degree=2)
    points, curve = results.curves(model.problem, 0)["data"]
    assert np.ptp(curve["x"]) < 0.1
    assert twins()["y"].min() < curve["y"].min() < curve["y"].max() < twins()["y"].max()
    assert curve["x"].min() <= points["x"].min()


def test_an_interaction_is_not_passed_off_as_one_effect_and_the_caveat_comes_once():
    frame = random_frame(columns=2).assign(y=lambda frame: frame["x0"] * frame["x1"])
    found = fit_all(frame, degree=2).effects()
    assert found["changes_with"].to_dict() == {"x0": ["x1"], "x1": ["x0"]}
    assert found["sentence"].str.startswith("Where").all()
    assert "change with other features" in caveats(found)
    assert found["sentence"].str.contains("other features").sum() == 1


def test_after_a_lasso_only_the_terms_that_remain_are_described():
    found = fit_all(random_frame(noise=0.1), degree=3, penalty="lasso", strength=0.1).effects()
    assert found["sentence"].str.match("Where|x2 plays no part").all()
    assert not found["changes_with"].any()


@pytest.mark.parametrize(("rows", "columns", "copies"), [(5, 1, 1), (40, 8, 1), (12, 2, 3)])
def test_noise_gets_a_firm_finding_no_more_often_than_chance_allows(rows, columns, copies):
    generator = np.random.default_rng(0)
    frames = (
        pd.DataFrame(generator.normal(size=(rows, columns + 1))).rename(columns={0: "y"}) for _ in range(150)
    )
    firm = [
        fit_all(pd.concat([frame] * copies)).effects()["sentence"].str.contains("tends").any()
        for frame in frames
    ]
    assert np.mean(firm) <= 0.1


def test_income_leads_on_housing(outside_data):
    frame = linreg.read_table(outside_data / "classic/housing.csv").frame
    features = list(frame.columns.drop("median_house_value"))
    counts = ["total_rooms", "total_bedrooms", "population", "households"]
    for log in ([], counts, [*counts, "median_income", "median_house_value"]):
        model = linreg.fit(frame, "median_house_value", features, degree=2, log=log)
        assert model.effects().index[0] == "median_income"
        assert results.curves(model.problem, features.index("total_bedrooms"))["data"][-1]["y"].min() > 0


@pytest.mark.parametrize("intercept", [True, False])
def test_a_constant_feature_is_given_no_effect(intercept):
    frame = pd.DataFrame({"x": X, "flat": 3.0, "y": 5 + X + np.sin(9 * X)})
    found = fit_all(frame, intercept=intercept).effects().loc["flat"]
    assert found["sentence"].startswith("flat is the same in every row")
    assert not found["clear"]
