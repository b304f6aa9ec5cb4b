"""Numbers, dates, categories and gaps."""

import numpy as np
import pandas as pd
import pytest

from linreg.reading import read_table

NAN = np.nan


def column(*cells, name="v", separator="\t", **options):
    lines = [f'{row}{separator}"{cell}"' for row, cell in enumerate(cells)]
    return read_table("\n".join([f"n{separator}{name}", *lines]).encode(), **options)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["-.18", "+3", "1e-3", " 4 ", "5."], [-0.18, 3, 0.001, 4, 5]),
        (
            ["0.1234567890123456789", "2.2250738585072011e-308"],
            [0.1234567890123456789, 2.2250738585072011e-308],
        ),
        (["27,3", "28", "1,234", "1,5e3"], [27.3, 28, 1.234, 1500]),
        (["3,995.383", "599.994"], [3995.383, 599.994]),
        (["1.234,5", "1.234", "12,5"], [1234.5, 1234, 12.5]),
        (["1.234.567", "1.234", "2.000.000"], [1234567, 1234, 2e6]),
        (["1 234,5", "1\u00a0200", "1\u202f000"], [1234.5, 1200, 1000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["$65,548.00 ", "-$2", "$-3", "($1,200.50)", "$(4)", "7"], [65548, -2, -3, -1200.5, -4, 7]),
        (["5,5 €", "1.200,00 €"], [5.5, 1200]),
        (["R$ 5,50", "R$ 6"], [5.5, 6]),
        (["5 EUR", "6 EUR"], [5, 6]),
        (["45%", "+4.5 %", "−2%"], [45, 4.5, -2]),
        (["0.5", "0.4%", "0.7%"], [0.5, 0.4, 0.7]),
        (["5", "12", "13%"], [5, 12, 13]),
        ([" $ -   ", " $ 20.00 ", "$-", "$ -", "$4"], [0, 20, 0, 0, 4]),
        (["-   €", "5,5 €"], [0, 5.5]),
        (["620", "1.2K", "640", "5K"], [620, 1200, 640, 5000]),
        (["273", "280 K", "291 K"], [273, 280, 291]),
        (["<0.5"] * 3 + ["0.6", "0.9", "1.4", "2", "3"], [NAN] * 3 + [0.6, 0.9, 1.4, 2, 3]),
        (["5-", "(6)", "7"], [-5, -6, 7]),
        (["12 m2", "13.5m2", "14"], [12, 13.5, 14]),
        (["-3 °C", "4 °C"], [-3, 4]),
        (["1.5", "2.5", "3,5"], [1.5, 2.5, 3.5]),
        (["１２", "13"], [12, 13]),
        (
            ["?", "n/a", "***", "..", "#NULL!", "#DIV/0!", "-", "inf", "-Infinity", "NaN", "", "1"],
            [NAN] * 11 + [1],
        ),
    ],
)
def test_numbers(cells, values):
    table = column(*cells)
    np.testing.assert_array_equal(table.frame["v"], values)
    assert not table.doubts


@pytest.mark.parametrize(
    ("cells", "stray"),
    [
        (["1", "oops", "3"], "oops"),
        (["1", "5x", "3"], "5x"),
        (["1", "12²", "3"], "12²"),
        (["1", "1,2,3", "3"], "1,2,3"),
        (["1 kg", "300 g", "3 kg"], "300 g"),
        (["$1", "€2", "$3"], "€2"),
    ],
)
def test_a_stray_cell_is_missing_and_reported_with_its_row(cells, stray):
    table = column(*cells)
    np.testing.assert_array_equal(table.frame["v"], [1, NAN, 3])
    assert f"“{stray}” in row 3" in " ".join(table.notes)


@pytest.mark.parametrize(
    ("cell", "separator", "taken", "other"),
    [("1,234", ",", 1234, 1.234), ("1,234", ";", 1.234, 1234), ("1.234", ";", 1.234, 1234)],
)
def test_an_unsettled_number_offers_the_other_reading(cell, separator, taken, other):
    table = column(cell, "5", separator=separator)
    (doubt,) = table.doubts
    again = column(cell, "5", separator=separator, **{doubt.option: doubt.value})
    assert (table.frame["v"][0], again.frame["v"][0]) == (taken, other)
    assert doubt.text in table.notes
    assert not again.doubts


def test_columns_settle_each_other():
    table = read_table(b"a\tb\tc\td\n1,234\t2,5\t01/02/2024\t13/02/2024\n7\t3,5\t\t14/02/2024\n")
    assert table.frame.iloc[0].tolist()[::2] == [1.234, pd.Timestamp("2024-02-01")]
    assert (table.reading.decimal, table.reading.day_first, table.doubts) == (",", True, [])


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("2024-01-31", "2024-01-31"),
        ("2024/1/31 7:05", "2024-01-31 07:05"),
        ("31.01.2024", "2024-01-31"),
        ("1/31/24 12:30 AM", "2024-01-31 00:30"),
        ("31-Jan-99", "1999-01-31"),
        ("Wed, January 31st, 2024 3:04:05.5 pm", "2024-01-31 15:04:05.5"),
        ("2024-01-31T10:00:00-03:30", "2024-01-31 13:30"),
        ("2024-01-31T10:00:00Z", "2024-01-31 10:00"),
        ("Feb 2024", "2024-02-01"),
        ("2024-02", "2024-02-01"),
        ("2024 Q3", "2024-07-01"),
    ],
)
def test_dates(cell, moment):
    table = column(cell, "n/a", cell)
    assert table.frame["v"].dtype == "datetime64[us]"
    assert table.frame["v"].tolist() == [pd.Timestamp(moment), pd.NaT, pd.Timestamp(moment)]


def test_late_dates_settle_the_order_of_the_column():
    table = column(*["01/02/2024"] * 1_800, *["13/02/2024"] * 201, "30/02/2024")
    assert table.frame["v"][0] == pd.Timestamp("2024-02-01")
    assert "“30/02/2024” in row 2003" in " ".join(table.notes)
    assert not table.doubts


def test_an_unsettled_date_offers_the_other_order():
    table = column("01/02/2024", "03/04/2024")
    (doubt,) = table.doubts
    again = column("01/02/2024", "03/04/2024", **{doubt.option: doubt.value})
    assert (table.frame["v"][0].month, again.frame["v"][0].month) == (1, 2)


@pytest.mark.parametrize("cell", ["45322", "20240131"])
def test_numbers_are_dates_when_the_name_or_the_user_says_so(cell):
    assert column(cell).frame["v"][0] == int(cell)
    assert column(cell, name="Order date").frame["Order date"][0] == pd.Timestamp("2024-01-31")
    assert column(cell, types={"v": "date"}).frame["v"][0] == pd.Timestamp("2024-01-31")


@pytest.mark.parametrize(
    "cells",
    [
        ["10:30", "11:30"],
        ["1st", "2nd"],
        ["5 Jan", "6 Jan"],
        ["S", "M", "10", "12"],
        ["1A", "2B", "3C", "4D"],
        ["1.2.3", "2.0.1"],
        ["NA", "US"],
    ],
)
def test_labels_that_resemble_values_are_categories(cells):
    assert column(*cells).frame["v"].tolist() == cells


def test_spellings_of_a_label_are_one_category():
    labels = column("new york", "New York", " New York", "NewYork", "Ko\u0308ln", "Köln", "None", "?").frame[
        "v"
    ]
    assert list(labels.cat.categories) == ["Köln", "New York", "None"]
    assert labels.cat.codes.tolist() == [1, 1, 1, 1, 0, 0, 2, -1]


def test_types_and_missing_codes():
    assert list(column("2", "1", types={"v": "category"}).frame["v"].cat.categories) == ["1", "2"]
    np.testing.assert_array_equal(column(*"abcd5", types={"v": "number"}).frame["v"], [NAN] * 4 + [5])
    table = column("1", "-200", "-200,0", missing={"v": [-200]})
    np.testing.assert_array_equal(table.frame["v"], [1, NAN, NAN])
    assert "-200 in “v” (2 cells)" in table.notes[-1]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["5k", "1.2M", "900", "(7k)"], [5e3, 1.2e6, 900, -7e3]),
        (["$2K", "$3M", "$4"], [2e3, 3e6, 4]),
        (["300K", "310K", "290"], [300, 310, 290]),
    ],
)
def test_suffixes_multiply_unless_they_are_one_unit(cells, values):
    content = "x,y\n" + "".join(f"{row},{cell}\n" for row, cell in enumerate(cells))
    assert read_table(content.encode()).frame["y"].tolist() == values


@pytest.mark.parametrize("spelling", ["01/{month:02}/{year}", "{month:02}/01/{year}"])
def test_the_first_of_each_month_settles_the_order(spelling):
    rows = [spelling.format(month=i % 12 + 1, year=2020 + i // 12) + f",{i}\n" for i in range(14)]
    table = read_table(("when,y\n" + "".join(rows)).encode())
    assert table.frame["when"].dt.month.tolist() == [*range(1, 13), 1, 2]
    assert not table.doubts


def test_the_receipt_says_why_numbers_became_labels():
    table = column(*["1", "2", "3", "4+"] * 4)
    assert list(table.frame["v"].cat.categories) == ["1", "2", "3", "4+"]
    assert "cells such as “4+” as labels" in " ".join(table.notes)


@pytest.mark.parametrize(("others", "gaps"), [(("EMEA", "APAC"), 0), (("YES", "NO"), 1), (("M", "F"), 1)])
def test_na_is_a_label_only_among_places(others, gaps):
    assert column("NA", *others).frame["v"].isna().sum() == gaps


def test_six_digits_are_a_month_only_under_such_a_name():
    months = column("202312", "202401", name="Month").frame["Month"]
    assert months.tolist() == [pd.Timestamp("2023-12-01"), pd.Timestamp("2024-01-01")]
    assert column("202312", "202401", name="price").frame["price"].dtype == float
    assert column("202312", "202413", name="Month").frame["Month"].dtype == float
    assert column("30100", "41200", name="sales per month").frame["sales per month"].dtype == float


def test_rows_keep_their_numbers_in_the_file():
    assert read_table(b"Report\n\nx,y\n1,2\n\n3,5\n4,9\nTotal,16\n").row_numbers.tolist() == [4, 6, 7]
