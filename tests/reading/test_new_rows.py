import numpy as np
import pandas as pd
import pytest

from linreg.errors import InputError
from linreg.reading import Reading, read_new_rows


def test_every_row_and_column_comes_back_with_its_text():
    table, text = read_new_rows(b"Title\nid,x,y\n007, $1.50,\n\nb,?,\nc\nTotal,1.5,\n,,\n\n", {"x": "number"})
    np.testing.assert_array_equal(table.frame["x"], [1.5, np.nan, np.nan, np.nan, 1.5])
    assert list(table.frame) == list(text) == ["id", "x", "y"]
    assert text.to_dict("list") == {
        "id": ["007", "", "b", "c", "Total"],
        "x": [" $1.50", "", "?", "", "1.5"],
        "y": [""] * 5,
    }


@pytest.mark.parametrize(
    ("data", "types", "values"),
    [
        (b"x\n5", {"x": "number", "absent": "date"}, [5]),
        (b"floor area\n1,5\n2\n", {"floor area": "number"}, [1.5, 2]),
        (b"city\nNew York\nLos Angeles\n", {"city": "category"}, ["New York", "Los Angeles"]),
        (b"street\nRoute 66\nHighway 1\n", {"street": "category"}, ["Route 66", "Highway 1"]),
        (b"Grade\n1\n2\n", {"grade": "category"}, ["1", "2"]),
        (b"2015,2016\n1,2\n", {"2015": "number"}, [1]),
        (b"1,2\n3,4\n", {"Column 1": "number"}, [1, 3]),
        (b"when\n2024-01-31 10:00\n", {"when": "date"}, [pd.Timestamp("2024-01-31 10:00")]),
    ],
)
def test_small_files(data, types, values):
    assert read_new_rows(data, types)[0].frame.iloc[:, 0].tolist() == values


def test_a_row_of_words_is_kept_as_gaps():
    table, text = read_new_rows(b"x,z\nten,two\n1,2\n", {"x": "number", "z": "number"})
    np.testing.assert_array_equal(table.frame, [[np.nan, np.nan], [1, 2]])
    assert text["x"].tolist() == ["ten", "1"]


def test_the_training_file_settles_only_what_the_new_one_cannot():
    types, like = {"d": "date", "x": "number"}, Reading(decimal=",", day_first=True)
    table, _ = read_new_rows(b'd,x\n01/02/2024,"1,234"\n', types, like=like)
    assert (table.frame.iloc[0].tolist(), table.doubts) == ([pd.Timestamp("2024-02-01"), 1.234], [])
    table, _ = read_new_rows(b'd,x\n01/02/2024,"1,234"\n01/13/2024,2.5\n', types, like=like)
    assert table.frame.iloc[0].tolist() == [pd.Timestamp("2024-01-02"), 1234]


def test_a_header_alone_is_refused():
    with pytest.raises(InputError, match="no rows"):
        read_new_rows(b"x,y\n\n", {"x": "number"})
