import json

import pandas as pd
import pytest

from linreg.reading import read_table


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
