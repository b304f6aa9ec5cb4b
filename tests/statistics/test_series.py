import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import r2_score

import linreg
from linreg.explain import quality
from linreg.figures.misses import residual_plots
from tests.support import NOISE, fit_all, fit_xy, random_frame

MONTHS = pd.date_range("2001-01-01", periods=200, freq="MS")
SHUFFLE = np.random.default_rng(0).permutation(200)


@pytest.mark.parametrize(
    ("name", "values", "series"),
    [
        ("when", MONTHS, True),
        ("x", 1820 + SHUFFLE, True),
        ("decimal date", (1990 + np.arange(200) / 12).round(3), True),
        ("year", np.repeat(np.arange(2000, 2020), 10), True),
        ("year built", 1980 + SHUFFLE % 30, False),
        ("area", np.sort(1700 + 400 * np.random.default_rng(0).random(200)), False),
        ("kelvin", 1700 + 2 * np.arange(200), False),
        ("dose", np.arange(200), False),
    ],
)
def test_what_counts_as_time(name, values, series):
    model = fit_all(pd.DataFrame({name: values, "y": NOISE}))
    assert (model.is_series, model.cross_validate().split) == (series, "last" if series else "folds")
    assert model.refit(split="folds").cross_validate().split == "folds"


def test_later_rows_are_predicted_from_earlier_ones_in_whatever_order_they_come():
    frame = random_frame(50, 1).assign(day=pd.date_range("2020-01-01", periods=50))
    validation = fit_all(frame.sample(frac=1, random_state=0)).cross_validate()
    cuts = range(25, 50, 5)
    predicted = np.concatenate([fit_all(frame[:cut]).predict(frame[cut : cut + 5]) for cut in cuts])
    actual, last = frame["y"][25:].to_numpy(), np.repeat(frame["y"].to_numpy()[24:49:5], 5)
    assert validation.rmse == pytest.approx(np.sqrt(np.mean((actual - predicted) ** 2)))
    assert validation.r2 == pytest.approx(r2_score(actual, predicted))
    assert validation.repeating_rmse["value"] == pytest.approx(np.sqrt(np.mean((actual - last) ** 2)))


def test_rows_of_one_time_are_never_parted():
    years = np.repeat(np.arange(2000, 2010), 7)
    for fold in fit_xy(years, NOISE[:70]).cross_validate().folds:
        assert years[fold.training.rows.index].max() < years[fold.chosen].min()


def test_a_missed_season_is_shown_and_repeating_it_is_said_to_do_better():
    y = 10 * np.sin(np.arange(200) * np.pi / 6) + NOISE
    line, waved = fit_xy(MONTHS, y), fit_xy(MONTHS, y, harmonics=1, period=365.25)
    assert "repeating the last season does better" in " ".join(
        quality.warnings(line.problem, line.cross_validate())
    )
    assert quality.warnings(waved.problem, waved.cross_validate()) == []
    assert "streaks" in residual_plots(line)[0].reading
    assert "says little" in residual_plots(waved)[0].reading


def test_forecasts_of_wandering_series_are_covered_by_ranges_that_grow():
    generator, covered = np.random.default_rng(0), {"auto": [], "classical": []}
    for _ in range(40):
        frame = pd.DataFrame({"x": MONTHS, "y": np.cumsum(generator.normal(0.2, 1, 200)) - 50})
        model = fit_all(frame[:170])
        for method, shares in covered.items():
            found = model.predict_range(frame[170:], method=method)
            shares.append(frame["y"][170:].between(found["low"], found["high"]).mean())
            assert (np.diff(found["high"] - found["low"]) > 0).all()
    assert np.mean(covered["auto"]) >= 0.9 > 0.8 > np.mean(covered["classical"])


@pytest.mark.parametrize("frequency", ["MS", "ME", "QS", "YS", "W", "B", "h"])
def test_the_next_periods_follow_the_calendar(frequency):
    dates = pd.date_range("1990-01-01", periods=43, freq=frequency)
    found = fit_xy(dates[:40], NOISE[:40]).forecast(3)
    assert found["x"].tolist() == dates[40:].tolist()
    assert (found["low"] < found["high"]).all()


def test_years_are_forecast_and_a_table_is_not():
    assert fit_xy(np.arange(2015, 2025), NOISE[:10]).forecast(2)["x"].tolist() == [2025, 2026]
    assert fit_xy(np.arange(10), NOISE[:10], split="last").forecast(1)["x"].tolist() == [10]
    with pytest.raises(linreg.InputError, match="needs a series"):
        fit_all(random_frame()).forecast(3)


def test_the_advice_on_co2_can_be_carried_forward(outside_data):
    frame = linreg.read_table(outside_data / "classic/co2_mm_mlo.csv").frame
    options = {"target": "average", "features": ["decimal date"], "harmonics": 2, "period": 1}
    model = linreg.fit(frame, **options, degree=linreg.fit(frame, **options).simplest().degree)
    assert model.predict(pd.DataFrame({"decimal date": [2030.4]})) == pytest.approx([442], abs=5)


def test_a_forecast_holds_a_number_at_what_is_typical_of_the_commonest_level():
    rare = np.arange(len(MONTHS)) % 3 == 0
    frame = pd.DataFrame(
        {"t": MONTHS, "g": np.where(rare, "b", "a"), "x": 10 * rare + NOISE[::-1], "y": NOISE}
    )
    ahead = fit_all(frame).forecast(1).iloc[0]
    assert (ahead["g"], ahead["x"]) == ("a", pytest.approx(frame["x"][~rare].mean()))
