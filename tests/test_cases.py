"""Known answers: published results, and faults that users of other tools report."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg
from linreg.descent.solvers import SOLVERS
from tests.support import calculate, fit_all, fit_xy

NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley", *(f"Wampler{i}" for i in range(1, 6))]


def line(model):
    return [model.intercept, *model.coefficients]


@pytest.fixture
def classic(outside_data):
    return lambda name: linreg.read_table(outside_data / "classic" / name).frame


@pytest.mark.parametrize("name", NIST)
def test_nist(outside_data, name):
    certified = json.loads((outside_data / "nist/certified.json").read_text())[name]
    frame = linreg.read_table(outside_data / f"nist/{name}.csv").frame
    model = fit_all(frame, degree=certified["degree"], intercept=certified["intercept"])
    summary, errors = model.summary("classical"), np.array(certified["std_errors"], float)
    digits = 12 if name == "Filip" else 7
    assert_allclose(summary["coefficient"], np.array(certified["coefficients"], float), rtol=10.0**-digits)
    assert_allclose(summary["std_error"], errors, rtol=1e-7, atol=0 if errors.any() else 1e-7)
    assert model.r2 == pytest.approx(float(certified["r_squared"]), rel=1e-9)


def test_ng_one_feature(classic):
    frame = classic("ex1data1.txt")
    x, y = frame.columns
    model = linreg.fit(frame, y, [x], solver="batch", scaling="none", learning_rate=0.01, steps=1500)
    assert model.run.costs[0] == pytest.approx(32.07, abs=0.005)
    assert (model.run.outcome, len(model.run.costs)) == ("unfinished", 1501)
    assert_allclose(line(model), [-3.6303, 1.1664], atol=5e-5)
    assert_allclose(line(model.refit(solver="exact")), [-3.8958, 1.1930], atol=5e-5)
    assert model.rate_limit == pytest.approx(0.024324, abs=5e-7)


def test_ng_two_features(classic):
    frame = classic("ex1data2.txt")
    a, b, y = frame.columns
    model = linreg.fit(frame, y, [a, b])
    assert_allclose(line(model), [89597.91, 139.2107, -8738.019], rtol=3e-7)
    assert model.predict(pd.DataFrame({a: [1650], b: [3]})) == pytest.approx([293081.46], abs=0.005)


def test_happiness(classic):
    frame = classic("world-happiness-report-2017.csv")
    one = linreg.fit(frame, "Happiness.Score", ["Economy..GDP.per.Capita."])
    two = linreg.fit(frame, "Happiness.Score", ["Economy..GDP.per.Capita.", "Freedom"])
    assert_allclose([*line(one), one.r2], [3.20321, 2.18418, 0.66011], atol=5e-6)
    assert_allclose([*line(two), two.r2], [2.54608, 1.87359, 2.35571, 0.74433], atol=5e-6)


def test_collinear_powers_and_harmonics(classic):
    frame = classic("non-linear-regression-x-y.csv")
    model = fit_all(frame, degree=15, harmonics=15)
    assert model.rmse <= 2.2
    assert np.sqrt(np.mean((model.predict(frame) - frame["y"]) ** 2)) <= 2.2


def test_islr_advertising(classic):
    frame = classic("Advertising.csv")
    model = linreg.fit(frame, "Sales", ["TV", "Radio", "Newspaper"])
    assert_allclose(line(model), [2.939, 0.046, 0.189, -0.001], atol=5e-4)
    assert_allclose(model.summary("classical")["std_error"], [0.3119, 0.0014, 0.0086, 0.0059], atol=5e-5)
    assert (round(model.r2, 4), round(model.f_test("classical").statistic, 1)) == (0.8972, 570.3)
    two, row = linreg.fit(frame, "Sales", ["TV", "Radio"]), pd.DataFrame({"TV": [100], "Radio": [20]})
    assert two.predict_range(row, method="classical").iloc[0, :3].tolist() == pytest.approx(
        [11.256, 7.930, 14.583], abs=5e-4
    )
    assert two.predict_range(row, "mean", "classical").iloc[0, 1:3].tolist() == pytest.approx(
        [10.985, 11.528], abs=5e-4
    )


def test_islr_auto(classic):
    model = linreg.fit(classic("Auto.csv"), "mpg", ["horsepower"], degree=2)
    assert model.rows_used == 392
    assert_allclose(line(model), [56.9001, -0.4662, 0.0012], atol=5e-5)


def test_titanium(classic):
    model = linreg.fit(
        classic("titanium_fatigue_life.csv"), "Number of Cycles", ["Stress (MPa)"], log=["Number of Cycles"]
    )
    assert_allclose(line(model), [16.87489, -0.00969121], rtol=6e-7)
    assert model.r2 == pytest.approx(0.26269, abs=5e-6)


def test_divergence_names_the_limit_and_keeps_the_right_answer():
    area = np.array([800, 1200, 1500, 2000, 2600])
    model = fit_xy(area, 50000 + 100 * area, solver="batch", scaling="none", learning_rate=0.01)
    assert model.run.outcome == "diverged"
    assert np.isfinite(model.run.costs).all()
    assert_allclose(line(model), [50000, 100])
    assert model.rate_limit == pytest.approx(6.6e-7, abs=5e-9)
    assert "limit of 6.6" in model.notes[0]
    assert "scaling on" in model.notes[1]


def test_rows_with_gaps_are_counted():
    model = fit_all(linreg.read_table(b"x,y\n1,3\n2,\n3,7\n?,9\n5,11\n").frame)
    assert_allclose([*line(model), model.rows_used], [1, 2, 3])
    assert model.notes[0].startswith("2 rows of 5 were left out")


def test_a_flat_loss_is_not_arrival():
    x = np.arange(101, 106)
    model = fit_xy(x, 30 + 2 * x, solver="batch", scaling="none", learning_rate=1e-4, steps=1000)
    assert (model.run.outcome, round(model.r2, 2)) == ("unfinished", 0.98)


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_constant_column_is_noted(solver):
    model = fit_all(pd.DataFrame({"c": 1, "x": [1, 2, 3, 4, 5], "y": [5, 7, 9, 11, 13]}), solver=solver)
    assert_allclose(line(model), [3, 0, 2], atol=1e-6)
    assert model.notes == ["c is constant in the rows used, so it adds nothing."]


def test_a_cubic_in_calendar_years():
    years, y = np.arange(2015, 2025), [-110, -51, -16, 1, 6, 5, 4, 9, 26, 61]
    model = fit_xy(years, y, degree=3)
    assert model.predict(pd.DataFrame({"x": [2025]})) == pytest.approx([120], abs=1e-9)
    assert_allclose(calculate(model.equation, x=years), y, atol=1e-9)


def test_small_coefficients_stay_in_the_equation():
    model = fit_xy([1000, 2000, 3000, 4000, 5000], [3.3, 5.2, 7.7, 10.8, 14.5], degree=2)
    assert model.equation == "y = 2 + 0.001·x + 3e-7·x²"


@pytest.mark.parametrize(
    ("penalty", "strength", "slope"),
    [("ridge", 1, 1.5), ("lasso", 1, 2), ("elastic_net", 1, 5 / 3), ("lasso", 3, 0)],
)
def test_penalties_by_hand(penalty, strength, slope):
    model = fit_xy([-1, -1, 1, 1], [7, 7, 13, 13], penalty=penalty, strength=strength)
    assert_allclose(line(model), [10, slope], rtol=1e-12)


def test_categories_and_a_collinear_column():
    frame = pd.DataFrame({"x": [1, 2, 1, 3, 2, 4], "group": list("AABBCC"), "y": [12, 14, 17, 21, 11, 15]})
    model, twinned = fit_all(frame), fit_all(frame.assign(z=frame["x"] + 2))
    assert_allclose(line(model), [10, 2, 5, -3])
    assert "baseline of group is A" in model.notes[0]
    assert_allclose(line(twinned), [10, 2, 5, -3, 0])
    assert "z is collinear with x " in twinned.notes[0]


@pytest.mark.parametrize("scaling", ["standard", "range", "none"])
def test_scaling_never_changes_the_answer(scaling):
    frame = pd.DataFrame({"a": [1, 2, 3, 4, 5], "b": [100, 300, 200, 500, 400], "y": [12, 19, 20, 29, 30]})
    model = fit_all(frame, scaling=scaling)
    assert_allclose(line(model), [7, 3, 0.02])
    assert_allclose(model.predict(pd.DataFrame({"a": [10], "b": [1000]})), [57])
    assert_allclose(model.predict(pd.DataFrame({"a": [1, 10], "b": [100, 1000]})), [12, 57])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_names_survive_their_encoding(encoding):
    frame = linreg.read_table("Temp °C,Cost €\n10,25\n20,45\n30,65\n".encode(encoding)).frame
    assert linreg.fit(frame, "Cost €", ["Temp °C"]).equation == "Cost € = 5 + 2·Temp °C"
