import pandas as pd
import pytest

import linreg
from linreg.new_rows import predict_file
from tests.support import fit_all

MODEL = fit_all(pd.DataFrame({"x": [1, 2, 1, 3, 2], "group": list("AABBB"), "y": [12, 14, 17, 21, 19]}))


def test_every_row_comes_back_as_it_was_written():
    content = b"id;note;group;x\n007;=1+1;b;1,5\n008;;Z;2\n009;ok;A;\n010;ok;A;-200\nTotal;;;3,5\n"
    found = predict_file(MODEL, content, missing={"x": [-200]})
    header, *rows = (line.split(";") for line in found.to_csv().splitlines())
    assert header == ["id", "note", "group", "x", "predicted y", "95% from", "95% to", "note′"]
    assert [row[:4] for row in rows[:2]] == [["007", "'=1+1", "b", "1,5"], ["008", "", "Z", "2"]]
    assert float(rows[0][4].replace(",", ".")) == pytest.approx(18)
    assert [row[4] for row in rows[1:]] == [""] * 4
    assert "has not seen" in rows[1][7]
    assert found.failed == 4


def test_a_lone_column_comes_back_with_commas():
    found = predict_file(fit_all(pd.DataFrame({"x": [1, 2, 3], "y": [2, 4, 6]})), b"x\n4\n5\n")
    assert found.to_csv().startswith("x,predicted y,")


def test_a_missing_column_is_named():
    with pytest.raises(linreg.InputError, match="no column named group"):
        predict_file(MODEL, b"x,other\n1,2\n")


@pytest.mark.parametrize("cells", [b"10%\n25%", b"10\n25", b"0.10\n0.25"])
def test_a_percentage_means_the_same_however_it_is_written(cells):
    training = linreg.read_table(b"off,y\n5%,10\n15%,30\n30%,60\n")
    found = predict_file(fit_all(training.frame), b"off\n" + cells, training)
    assert found.rows["predicted y"].tolist() == pytest.approx([20, 50])
    assert bool(found.doubts) == (b"." in cells)


def test_another_unit_than_the_fitted_one_is_doubted():
    training = linreg.read_table(b"mass,y\n5 kg,10\n15 kg,30\n30 kg,60\n")
    found = predict_file(fit_all(training.frame), b"mass\n500 g\n", training)
    assert found.doubts == ["mass is in g here, but was fitted in kg. It was not converted."]


def test_new_rows_are_read_in_the_encoding_that_was_chosen_for_training():
    training = linreg.read_table("Площадь,y\n5,10\n15,30\n30,60\n".encode("cp1251"), encoding="cp1251")
    found = predict_file(fit_all(training.frame), "Площадь\n4\n".encode("cp1251"), training)
    assert (found.rows["predicted y"].tolist(), found.doubts) == (pytest.approx([8]), [])
