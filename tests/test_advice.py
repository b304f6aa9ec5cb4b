import numpy as np
import pandas as pd
import pytest

from linreg import advice
from linreg.reading import read_table


def noise(seed, count=100):
    return np.random.default_rng(seed).normal(size=count)


def counter(count=100):
    return np.arange(1.0, count + 1)


def test_kinds():
    frame = read_table(b"a,b,c\n1,2024-01-31,x\n").frame
    assert [advice.kind_of(frame[name]) for name in frame] == ["number", "date", "category"]


@pytest.mark.parametrize("count", [100, 50_000])
def test_identifiers(count):
    frame = pd.DataFrame(
        {
            "Column 1": counter(count) - 1,
            "Student": counter(count),
            "CustomerID": counter(count) % 7,
            "Order no.": counter(count)[::-1] * 3,
            "name": pd.Categorical(counter(count).astype(str)),
            "year": counter(count) + 1900,
            "Number of rooms": counter(count) % 5,
            "paid": np.round(noise(0, count) * 1e6),
            "y": noise(1, count),
        }
    )
    assert advice.identifiers(frame) == ["Column 1", "Student", "CustomerID", "Order no.", "name"]


@pytest.mark.parametrize("name", ["x", "dose", "Column 1"])
def test_the_only_input_is_the_feature_however_perfect(name):
    frame = pd.DataFrame({name: counter(), "y": counter()})
    assert (advice.identifiers(frame), advice.giveaways(frame, "y")) == ([], {})
    assert advice.default_features(frame, "y") == [name]


def test_a_perfect_predictor_beats_an_id_and_noise():
    frame = pd.DataFrame({"id": counter(), "x": noise(0), "z": noise(1), "y": 2 * noise(0) + 1})
    assert advice.default_features(frame, "y") == ["x"]


def test_giveaways():
    score = 5 + noise(0)
    frame = pd.DataFrame(
        {
            "score": score,
            "rank": pd.Series(-score).rank(),
            "upper": score + 0.5 + noise(1) / 50,
            "log score": np.log(score),
            "again": score,
            "wealth": 100 * score + 10 * noise(2),
        }
    )
    assert list(advice.giveaways(frame, "score")) == ["rank", "upper", "log score", "again"]
    assert advice.default_features(frame, "score") == ["wealth"]


def test_the_parts_of_a_sum_give_it_away():
    casual, registered = np.round(300 + 80 * noise(0)), np.round(3000 + 900 * noise(1))
    frame = pd.DataFrame({"temp": noise(1) + noise(2), "casual": casual, "registered": registered})
    frame["count"] = casual + registered
    assert advice.giveaways(frame, "count") == dict.fromkeys(
        ["casual", "registered"], "count is casual + registered."
    )
    assert advice.giveaways(frame, "casual")["count"] == "casual is count − registered."
    assert advice.default_features(frame, "count") == ["temp"]
    assert not advice.giveaways(frame.drop(columns="temp"), "count")
    assert not advice.giveaways(frame.assign(count=frame["count"] + 30 * noise(3)), "count")


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([*noise(0) * 10, -999], [-999]),
        ([*noise(0) + 50, 9999], [9999]),
        ([*noise(0) + 50, -999, -99], [-999, -99]),
        ([*noise(0) * 10, -200, -200], [-200]),
        ([*counter() + 17, -1, -1], [-1]),
        ([1, 2, 3, 4, 5, 99, 99], [99]),
        ([3, 5, -999, 9], [-999]),
        ([0.1, 0.5, -1, -1, -1, 0], []),
        ([-1, -1, 0, 1, 2, 3, 4, 5, 6], []),
        ([*counter(99), 99], []),
        ([*counter() * 10 - 300], []),
        ([199, 299, 399, 999], []),
        ([*noise(0) + 50, 0, 0, 0], []),
        ([-100, -100, -70, -20, 5, 60], []),
        ([-999, -999, -999], []),
        ([np.nan], []),
    ],
)
def test_missing_codes(values, codes):
    assert advice.missing_codes(pd.DataFrame({"v": np.array(values, float)})) == (
        {"v": codes} if codes else {}
    )


def test_the_default_target_is_the_last_sensible_number():
    frame = pd.DataFrame(
        {"a": noise(0), "b": noise(1), "year": counter() + 1900, "id": counter(), "same": 1.0, "none": np.nan}
    )
    assert advice.default_target(frame) == "b"
    assert advice.default_target(frame.rename(columns={"a": "SalePrice"})) == "SalePrice"


def test_features_fall_back_on_a_category_and_then_on_nothing():
    frame = pd.DataFrame(
        {"few": pd.Categorical(counter(200) % 60), "many": pd.Categorical(counter(200) % 61), "same": 1.0}
    ).assign(y=counter(200) % 61)
    assert advice.default_features(frame, "y") == ["few"]
    assert advice.default_features(frame.drop(columns="few"), "y") == []


def test_a_column_of_gaps_does_not_win_by_its_two_points():
    frame = pd.DataFrame({"sparse": [1, 2] + [np.nan] * 98, "x": noise(0), "y": noise(0) + noise(1)})
    assert advice.default_features(frame, "y") == ["x"]


def test_relations():
    frame = pd.DataFrame(
        {
            "huge": [4e200, np.nan, 2e200, 0],
            "day": pd.to_datetime(["2024-01-01", "2024-01-03", None, "2024-01-07"]),
            "group": pd.Categorical(["a", "a", "b", "b"]),
            "same": 0.1,
            "y": [1.0, 2, 3, 4],
        }
    )
    expected = {"huge": np.corrcoef([4, 2, 0], [1, 3, 4])[0, 1], "day": 1, "group": np.sqrt(4 / 5)}
    assert advice.relations(frame, "y") == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize(
    ("name", "target", "feature", "codes"),
    [
        ("Advertising.csv", "Sales", "TV", {}),
        ("Auto.csv", "mpg", "weight", {}),
        ("co2_mm_mlo.csv", "average", "year", {"ndays": [-1], "sdev": [-9.99], "unc": [-0.99]}),
        ("ex1data2.txt", "Column 3", "Column 1", {}),
        ("housing.csv", "median_house_value", "median_income", {}),
        ("non-linear-regression-x-y.csv", "y", "x", {}),
        ("winequality-red.csv", "quality", "alcohol", {}),
        ("world-happiness-report-2017.csv", "Happiness.Score", "Economy..GDP.per.Capita.", {}),
    ],
)
def test_defaults_on_public_files(outside_data, name, target, feature, codes):
    frame = read_table(outside_data / "classic" / name).frame
    assert advice.default_target(frame) == target
    assert advice.default_features(frame, target) == [feature]
    assert advice.missing_codes(frame) == codes


def test_flags_on_public_files(outside_data):
    happiness, air, titanium = (
        read_table(outside_data / "classic" / name).frame
        for name in ("world-happiness-report-2017.csv", "AirQualityUCI.csv", "titanium_fatigue_life.csv")
    )
    assert list(advice.giveaways(happiness, "Happiness.Score")) == [
        "Happiness.Rank",
        "Whisker.high",
        "Whisker.low",
    ]
    assert advice.missing_codes(air) == {name: [-200] for name in air.columns[2:]}
    assert (advice.missing_codes(titanium), advice.identifiers(titanium)) == ({}, ["SL. Number"])


def test_rounded_parts_still_give_their_sum_away():
    casual, registered, temperature = np.random.default_rng(0).uniform(0, 130, (3, 200))
    columns = {"casual": casual, "registered": registered, "temp": temperature, "count": casual + registered}
    assert list(advice.giveaways(pd.DataFrame(columns).round(1), "count")) == ["casual", "registered"]
