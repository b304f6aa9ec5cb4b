import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg
from linreg.searching.found import gain_in_reach
from linreg.ui.choices import Choices
from tests.support import AWKWARD


def known_terms(generator, rows):
    a, b, c, d, e = generator.uniform(1, 9, (5, rows))
    group = generator.choice(list("pqr"), rows)
    y = (
        2 * a
        + 6 * np.log(b)
        + 0.8 * c * d
        + (group == "q") * (3 + 1.5 * a)
        + generator.normal(size=rows)
        - 30
    )
    return pd.DataFrame({"a": a, "b": b, "c": c, "d": d, "e": e, "group": group, "y": y})


def noise(generator, rows, columns):
    return (
        pd.DataFrame(generator.uniform(1, 9, (rows, columns)))
        .add_prefix("x")
        .assign(y=generator.normal(9, 1, rows))
    )


def test_known_terms_are_recovered_and_little_else():
    true = {"a", "ln(b)", "c·d", "[group = q]", "a·[group = q]"}
    found = [
        set(linreg.search(known_terms(np.random.default_rng(seed), 500), "y").coefficients.index)
        for seed in range(10)
    ]
    named = [{name.replace("d·c", "c·d") for name in names} for names in found]
    assert sum(true <= names for names in named) >= 9
    assert np.mean([len(names) for names in found]) <= 10


@pytest.mark.parametrize(("rows", "columns"), [(30, 3), (100, 20), (500, 8)])
def test_in_pure_noise_it_finds_nothing(rows, columns):
    generator = np.random.default_rng(0)
    models = [linreg.search(noise(generator, rows, columns), "y") for _ in range(30)]
    assert sum(model.coefficients.any() for model in models) <= 1


def test_the_plain_model_stays_when_nothing_beats_it():
    generator, plain = np.random.default_rng(0), 0
    for _ in range(20):
        x = pd.DataFrame(generator.normal(size=(300, 5))).add_prefix("x")
        model = linreg.search(x.assign(y=x.sum(axis=1) + generator.normal(size=300)), "y")
        plain += sorted(model.coefficients.index) == list(x)
    assert plain >= 18


@pytest.mark.parametrize("rows", [80, 400])
def test_the_reported_error_and_ranges_hold_on_fresh_rows(rows):
    generator, ratios, covered = np.random.default_rng(1), [], []
    for _ in range(12):
        model, fresh = linreg.search(known_terms(generator, rows), "y"), known_terms(generator, 2000)
        found = model.predict_range(fresh)
        ratios.append(model.cross_validate().rmse / np.sqrt(np.mean((fresh["y"] - found["prediction"]) ** 2)))
        covered.append(fresh["y"].between(found["low"], found["high"]).mean())
    assert np.mean(ratios) == pytest.approx(1, abs=0.1)
    assert np.mean(covered) >= 0.93


def test_a_tested_row_has_no_say_in_its_own_prediction():
    frame = known_terms(np.random.default_rng(0), 200)
    before = linreg.search(frame, "y").cross_validate()
    first = before.folds[0].chosen
    frame.loc[first, "y"] += 40 * np.sin(frame.loc[first, "e"])
    assert_allclose(
        linreg.search(frame, "y").cross_validate().predicted[: len(first)], before.predicted[: len(first)]
    )


def test_each_step_of_the_path_is_a_model():
    model = linreg.search(known_terms(np.random.default_rng(0), 300), "y")
    assert model.path["error"].iloc[-1] == pytest.approx(model.cross_validate().rmse)
    assert model.path["error"].iloc[-1] < model.path["error"].iloc[0] / 5
    for step, (_, terms, error) in model.path.iterrows():
        shorter = model.shorter(step)
        assert np.count_nonzero(shorter.coefficients) == terms
        assert shorter.cross_validate().in_units.rmse == pytest.approx(error)
    assert model.summary()["p"].isna().all()
    assert model.f_test() is model.refit(solver="batch").f_test() is None


def test_ids_giveaways_and_gappy_columns_are_passed_over():
    frame = known_terms(np.random.default_rng(0), 300).sort_values("y", ignore_index=True)
    frame = frame.assign(
        id=np.arange(300), copy=frame["y"], gappy=(frame["a"] * frame["c"]).where(frame["e"] < 5)
    )
    model = linreg.search(frame, "y")
    assert model.search.passed_over == {
        "id": "is an ID",
        "copy": "gives the target away",
        "gappy": "has too many gaps",
    }
    assert model.rows_used == 300


def test_growth_by_percentages_gets_a_logged_target():
    x = np.random.default_rng(0).uniform(0, 5, 200)
    model = linreg.search(
        pd.DataFrame({"x": x, "y": np.exp(x + np.random.default_rng(1).normal(0, 0.05, 200))}), "y"
    )
    assert model.equation.startswith("ln(y) =")
    assert model.coefficients.to_dict() == pytest.approx({"x": 1}, abs=0.01)


def test_a_series_gets_its_season_and_a_trend_that_can_be_carried_forward():
    frame = linreg.load_example("co2").frame.dropna()
    model, later = linreg.search(frame[:2000], "CO2 (ppm)"), frame[2000:]
    assert model.cross_validate().split == "last"
    assert "sin(2π·date)" in model.equation
    assert "bump" not in model.equation
    assert np.abs(model.predict(later) - later["CO2 (ppm)"]).max() < 4


def test_a_large_table_is_tested_on_rows_outside_the_searched_sample():
    model = linreg.search(known_terms(np.random.default_rng(0), 50_000), "y")
    (fold,) = model.cross_validate().folds
    assert not np.isin(fold.chosen, fold.training.rows.index).any()
    assert model.cross_validate().rmse == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_gives_a_model_or_a_refusal(name):
    frame = pd.DataFrame(dict(zip("xy", AWKWARD[name], strict=True))).assign(c=1)
    if len(frame) < 8:
        with pytest.raises(linreg.InputError, match="8 complete rows"):
            linreg.search(frame, "y")
    else:
        model = linreg.search(frame, "y")
        assert np.isfinite([*model.path["error"], *model.predict_range(frame)["high"]]).all()
        assert len(model.coefficients) <= 3


def test_advertising(outside_data):
    model = linreg.search(linreg.read_table(outside_data / "classic/Advertising.csv").frame, "Sales")
    assert model.cross_validate().in_units.rmse <= 0.35
    assert len(model.coefficients) <= 6


def test_a_target_over_many_magnitudes_opens_logged_and_is_searched_so():
    x, wobble = np.random.default_rng(0).normal(size=(2, 300))
    frame = pd.DataFrame({"x": x, "y": np.exp(2 * x + 3 * wobble)})
    assert Choices.starting(frame).log == ("y",)
    assert Choices.starting(frame.assign(y=np.linspace(0.01, 100, 300))).log == ()
    assert linreg.search(frame, "y").path["factor"].iloc[-1] == pytest.approx(np.exp(3), rel=0.3)


def test_a_better_model_is_said_to_be_in_reach_only_where_it_is():
    frame = known_terms(np.random.default_rng(0), 4000)
    assert gain_in_reach(linreg.fit(frame, "y", ["c"]), frame) > 0.8
    assert gain_in_reach(linreg.search(frame, "y"), frame) < 0.1


def test_a_zero_in_one_row_rules_out_the_logarithm_in_every_fold():
    frame = known_terms(np.random.default_rng(0), 200)
    frame.loc[5, "b"] = 0
    model = linreg.search(frame, "y")
    assert "ln(b)" not in model.equation
    assert np.isfinite(model.path["error"]).all()
