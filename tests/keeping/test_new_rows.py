import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

import linreg
from linreg.keeping.new_rows import predict_file
from linreg.keeping.saved import Origin
from tests.support import fit_all


def origin_of(table, **overrides):
    return Origin(table.reading, overrides, dict(table.units))


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


MODEL = fit_all(pd.DataFrame({"x": [1, 2, 1, 3, 2], "group": list("AABBB"), "y": [12, 14, 17, 21, 19]}))


def test_every_row_comes_back_as_it_was_written():
    content = b"id;note;group;x\n007;=1+1;b;1,5\n008;;Z;2\n009;ok;A;\n010;ok;A;-200\nTotal;;;3,5\n"
    found = predict_file(MODEL, content, Origin(overrides={"missing": {"x": [-200]}}))
    header, *rows = (line.split(";") for line in found.to_csv().splitlines())
    assert header == ["id", "note", "group", "x", "predicted y", "95% from", "95% to", "note′"]
    assert [row[:4] for row in rows[:2]] == [["007", "'=1+1", "b", "1,5"], ["008", "", "Z", "2"]]
    assert float(rows[0][4].replace(",", ".")) == pytest.approx(18)
    assert [row[4] for row in rows[1:]] == [""] * 4
    assert "has not seen" in rows[1][7]
    assert found.failed == 4


def test_a_lone_column_comes_back_with_commas():
    found = predict_file(fit_all(pd.DataFrame({"x": [1, 2, 3], "y": [2, 4, 6]})), b"x\n4\n5\n", Origin())
    assert found.to_csv().startswith("x,predicted y,")


def test_a_missing_column_is_named():
    with pytest.raises(linreg.InputError, match="no column named group"):
        predict_file(MODEL, b"x,other\n1,2\n", Origin())


@pytest.mark.parametrize("cells", [b"10%\n25%", b"10\n25", b"0.10\n0.25"])
def test_a_percentage_means_the_same_however_it_is_written(cells):
    training = linreg.read_table(b"off,y\n5%,10\n15%,30\n30%,60\n")
    found = predict_file(fit_all(training.frame), b"off\n" + cells, origin_of(training))
    assert found.rows["predicted y"].tolist() == pytest.approx([20, 50])
    assert bool(found.remarks) == (b"." in cells)


def test_another_unit_than_the_fitted_one_is_doubted():
    training = linreg.read_table(b"mass,y\n5 kg,10\n15 kg,30\n30 kg,60\n")
    found = predict_file(fit_all(training.frame), b"mass\n500 g\n", origin_of(training))
    assert found.remarks == ["mass is in g here, but was fitted in kg. It was not converted."]


def test_new_rows_are_read_in_the_encoding_that_was_chosen_for_training():
    training = linreg.read_table("Площадь,y\n5,10\n15,30\n30,60\n".encode("cp1251"), encoding="cp1251")
    found = predict_file(fit_all(training.frame), "Площадь\n4\n".encode("cp1251"), origin_of(training))
    assert (found.rows["predicted y"].tolist(), found.doubts) == (pytest.approx([8]), [])


@pytest.mark.parametrize(
    ("fitted", "expected"), [([0.02, 0.04, 0.09], 10), ([2, 4, 9], 10), ([0.2, 0.4, 0.9], 1)]
)
def test_a_sheet_saved_as_csv_gives_its_percentages_the_fitted_meaning(fitted, expected):
    training = linreg.read_table(
        workbook(Data=[["off", "y"], *zip(fitted, np.array([4, 8, 18]) * expected / 10, strict=True)])
    )
    cell = b"5.0%" if expected == 10 else b"0.5%"
    found = predict_file(fit_all(training.frame), b"off\n" + cell, origin_of(training))
    assert found.rows["predicted y"].tolist() == pytest.approx([expected])


def test_the_sheet_of_new_rows_is_read_and_the_training_sheet_is_offered():
    content = workbook(
        Old=[["x", "y"], *([x, 2 * x] for x in range(9))], Notes=[["by"], ["me"]], New=[["x"], [50]]
    )
    training = linreg.read_table(content)
    model, origin = fit_all(training.frame), origin_of(training)
    found = predict_file(model, content, origin)
    assert found.rows["predicted y"].tolist() == pytest.approx([100])
    (doubt,) = found.doubts
    assert predict_file(model, content, origin, {doubt.option: doubt.value}).score.rows == 9


def test_names_match_in_another_case_and_keep_their_own_spelling():
    found = predict_file(MODEL, b"X, Group ,Y\n1,A,12\n", Origin())
    assert (list(found.rows)[:3], found.failed, found.score.rows) == (["X", "Group", "Y"], 0, 1)


@pytest.mark.parametrize("content", [b"x\n1,5\n2,25\n", b'x,z\n"1,5",a\n"2,25",b\n', b"x;z\n1;0,5\n2;0,75\n"])
def test_decimal_commas_come_back_as_decimal_commas(content):
    text = predict_file(
        fit_all(pd.DataFrame({"x": [1, 2, 3], "y": [2.1, 4.2, 6.1]})), content, Origin()
    ).to_csv()
    assert "." not in text
    assert linreg.read_table(text.encode()).frame["predicted y"].between(2, 5).all()


def test_a_header_of_two_rows_is_read_as_in_training():
    def content(rows):
        return f"Area,Price\nm2,EUR\n{rows}".encode()

    training = linreg.read_table(content("1,2\n2,4\n3,6\n"), header_row=1, header_rows=2)
    model = linreg.fit(training.frame, training.frame.columns[1], training.frame.columns[:1])
    found = predict_file(model, content("5,\n"), origin_of(training, header_row=1, header_rows=2))
    assert found.rows.iloc[:, 2].tolist() == pytest.approx([10])
