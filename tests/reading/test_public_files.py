import json

import pandas as pd
import pytest

from linreg.reading import read_table
from tests.reading.support import answers


def test_wild_files_give_their_rows_counts_and_sums(outside_data, subtests):
    for name, expected in json.loads((outside_data / "wild/expected.json").read_bytes()).items():
        with subtests.test(name):
            table = read_table(outside_data / "wild" / name)
            assert table.frame.shape == (expected["n_rows"], len(expected["headers"]))
            assert table.reading.header_row == expected["header_line"]
            for column in expected["columns"]:
                values = table.frame.iloc[:, column["index"]]
                assert (values.name, values.count()) == (column["name"], column["count"])
                assert values.sum() == pytest.approx(column["sum"], rel=1e-12)


@pytest.mark.parametrize(
    ("name", "shape", "gaps"),
    [
        ("Advertising.csv", (200, 5), 0),
        ("AirQualityUCI.csv", (9357, 15), 0),
        ("Auto.csv", (397, 9), 5),
        ("co2_mm_mlo.csv", (798, 8), 0),
        ("ex1data1.txt", (97, 2), 0),
        ("ex1data2.txt", (47, 3), 0),
        ("housing.csv", (20640, 10), 207),
        ("titanium_fatigue_life.csv", (220, 24), 0),
        ("winequality-red.csv", (1599, 12), 0),
        ("world-happiness-report-2017.csv", (155, 12), 0),
    ],
)
def test_classic_files(outside_data, name, shape, gaps):
    table = read_table(outside_data / "classic" / name)
    assert (table.frame.shape, table.frame.isna().sum().sum(), table.doubts) == (shape, gaps, [])


def test_nist_sets_are_read_to_the_last_bit(outside_data):
    paths = sorted((outside_data / "nist").glob("*.csv"))
    assert len(paths) == 11
    for path in paths:
        exact = pd.read_csv(path, dtype=str).map(float)
        pd.testing.assert_frame_equal(read_table(path).frame, exact, check_exact=True)


@pytest.mark.parametrize(
    ("name", "rows", "ends", "column", "total"),
    [
        ("fama_french_factors.csv", 1136, ["Column 1", "RF"], "Mkt-RF", 775.54),
        ("heathrow_station.txt", 877, ["yyyy", "sun"], "rain", 44366.6),
        ("infrared_spectrum.csv", 3451, ["cm-1", "%T"], "%T", 318328.47),
        ("staff_numbers.csv", 9, ["Operating Segment", "2012-13 Total"], "Permanently employed staff1", 2035),
    ],
)
def test_files_of_several_blocks(outside_data, name, rows, ends, column, total):
    frame = read_table(outside_data / "wild" / name).frame
    assert (len(frame), list(frame.columns[[0, -1]])) == (rows, ends)
    assert frame[column].sum() == pytest.approx(total, rel=1e-12)
    assert frame.dtypes.iloc[-1].kind == "f"


def test_the_annual_factors_are_offered(outside_data):
    annual = answers(outside_data / "wild/fama_french_factors.csv")[0].frame
    assert annual["Column 1"].tolist() == list(range(1927, 2021))


def test_the_median_and_the_target_are_no_states(outside_data):
    states = read_table(outside_data / "wild/cdc_vaccinations.xlsx").frame["Names"]
    assert (len(states), states.iloc[-1]) == (51, "Wyoming")


def test_japanese_text_is_one_choice_away(outside_data):
    frames = [table.frame for table in answers(outside_data / "wild/tokyo_weather_cp932.csv")]
    assert [len(frame) for frame in frames if frame.columns[0] == "年月日"] == [365]


def test_clean_files_raise_no_doubt(outside_data):
    paths = [*outside_data.glob("tables/*.csv"), *outside_data.glob("series/*.csv")]
    assert paths
    assert [path.name for path in paths if read_table(path).doubts] == []
