"""A guess about cells needs more than one of them, can be undone, and gives way to an override."""

from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from babel.dates import format_date

from linreg import advice
from linreg.reading import read_table
from tests.reading.support import answers, one_column, saved, workbook


def read(cells, name="v", separator=",", **options):
    return read_table(one_column(cells, name, separator), **options)


def values(cells, name="v", **options):
    return read(cells, name, **options).frame[name].tolist()


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize(
    ("usual", "odd", "value", "odd_value"),
    [("8.654", "4,5", 8.654, 4.5), ("8,654", "12,00", 8654, 12), ("8.654", "1.234,5", 8.654, 1234.5)],
)
def test_one_odd_cell_is_reported_and_never_rescales_the_rest(usual, odd, value, odd_value, separator):
    table = read([usual] * 40 + [odd], separator=separator)
    assert table.frame["v"].tolist() == [value] * 40 + [odd_value]
    assert f"“{odd}” in row 42" in " ".join(table.notes)
    assert [doubt.option for doubt in table.doubts] == ["decimal"]


def test_one_odd_cell_never_rescales_another_column():
    frame = read_table(saved([["a", "b"], *[["8.654", "3"]] * 20, ["8.654", "4,5"]])).frame
    assert set(frame["a"]) == {8.654}


@pytest.mark.parametrize("others", [["4350.50"], ["4350.50"] * 20])
def test_the_decimal_override_always_wins(others):
    table = read(["5.393"] * 29 + others, decimal=",")
    assert (table.frame["v"].tolist(), table.doubts) == ([5393] * 29 + [4350.5] * len(others), [])


def test_a_doubts_button_changes_only_its_columns():
    data = saved([["t", "litres"], *([f"27,{tenth}", "25.461"] for tenth in range(5)), ["27,025", "28.900"]])
    (other,) = answers(data)
    assert read_table(data).frame.iloc[-1].tolist() == [27.025, 28900]
    assert (other.frame.iloc[-1].tolist(), other.doubts) == ([27.025, 28.9], [])


@pytest.mark.parametrize("odd", ["05/18/2023", "18/05/2023"])
def test_one_date_does_not_settle_the_order(odd):
    cells = [f"{row % 12 + 1:02}/{row // 12 + 3:02}/2023" for row in range(23)] + [odd]
    assert [doubt.option for doubt in read(cells).doubts] == ["day_first"]
    for day_first in (True, False):
        table = read(cells, day_first=day_first)
        first = pd.Timestamp("2023-03-01" if day_first else "2023-01-03")
        assert (table.frame["v"].iloc[[0, -1]].tolist(), table.doubts) == (
            [first, pd.Timestamp("2023-05-18")],
            [],
        )


@pytest.mark.parametrize(
    "labels",
    [
        ["AA", "Aa", "aa"],
        ["AA"] * 30 + ["Aa"] * 9 + ["aa"],
        ["AABB", "AaBb", "aabb"],
        ["AAA", "Aaa", "Baa"],
        ["+", "-"],
        ["++", "+", "-", "--"],
        ["K", "Na", "Fe"],
        ["Co", "CO", "Ni"],
        ["mW", "MW"],
        ["Nan", "Nat", "Bob"],
        ["*", "**", "***", "unrated"],
    ],
)
def test_labels_that_differ_stay_apart(labels):
    table = read(labels * 4)
    assert (table.frame["v"].tolist(), table.doubts) == (labels * 4, [])


@pytest.mark.parametrize(("labels", "slip"), [(["Male", "Female"], "male"), (["No", "Yes"], "no")])
def test_a_slip_of_case_is_the_same_label(labels, slip):
    table = read([*labels * 5, slip])
    assert (table.frame["v"].tolist(), table.doubts) == ([*labels * 5, labels[0]], [])


def test_a_merge_that_is_not_evident_is_offered_either_way():
    (merged,) = answers(one_column(["M", "F"] * 5 + ["m"]))
    (apart,) = answers(one_column(["Polish", "polish"] * 3))
    assert (merged.frame["v"].nunique(), apart.frame["v"].nunique()) == (2, 2)


def test_a_category_by_override_is_exactly_as_typed():
    typed = ["Male", "male", "Male ", "NA", "-", "?", "007", "1.50", "n/a", "Ko\u0308ln", "Köln"]
    assert values(typed, types={"v": "category"}) == typed
    assert pd.isna(values(typed, types={"v": "category"}, missing={"v": ["NA"]})[3])


@pytest.mark.parametrize(
    "cells",
    [
        ["1", "2", "3", "4", "5+"],
        ["1", "2", "3", "4", "5+"] * 20,
        ["1", "2", "3", "4"] * 30 + [">4"] * 3,
        ["0", "1", "2", "3-5", "6 or more"] * 9,
        ["K", "1", "2", "3", "4", "5"] * 8,
        ["1B", "2M", "4K"],
        ["1B", "2B", "3B", "12B"],
        ["1", "1B", "2", "2B"],
        ["5-", "4-", "4", "4+"],
        ["5-", "4-", "4", "3"],
        ["007", "012", "031"],
        ["01067", "80331"],
        ["01067", "04109", "80331", "10115"] * 5,
        ["10:30:00", "11:30:00", "18:00:00"],
        ["LED-12", "LED-14", "LED-20"],
    ],
)
def test_labels_that_would_pass_for_numbers_lose_no_row(cells):
    assert values(cells) == cells


def test_codes_are_never_the_default_target():
    rows = [[120.5, "007", "01067"], [80.25, "012", "80331"], [99, "031", "04109"]]
    assert advice.default_target(read_table(saved([["takings", "store", "town"], *rows])).frame) == "takings"


def test_codes_deep_in_a_large_file_are_seen(monkeypatch):
    monkeypatch.setattr("linreg.reading.formats.delimited.LARGE_BYTES", 0)
    cells = ["80331"] * 100 + ["01067"] * 3 + ["10115"] * 100
    assert values(cells) == cells


@pytest.mark.parametrize("name", ["month", "Hour of day", "MM"])
def test_padded_parts_of_a_date_are_numbers(name):
    table = read(["01", "02", "11"], name)
    assert (table.frame[name].tolist(), table.doubts) == ([1, 2, 11], [])


def test_labels_become_numbers_on_request():
    assert values(["1B", "2M", "4K"], types={"v": "number"}) == [1e9, 2e6, 4e3]
    assert values(["007", "012"], types={"v": "number"}) == [7, 12]


@pytest.mark.parametrize("name", ["sales to date", "spend_to_date", "Balance as of date", "date"])
def test_amounts_are_not_dates(name):
    assert values([25000, 31000, 42000], name) == [25000, 31000, 42000]
    assert (read([25013, 31007, 42001], name).frame[name].dtype == float) == (name != "date")


def test_two_digit_years_lie_together_and_not_far_ahead():
    table = read(["14/03/55", "20/07/62", "19/09/71", "23/05/80"], "Born")
    assert table.frame["Born"].dt.year.tolist() == [1955, 1962, 1971, 1980]
    soon = date.today().year + 5
    born, due = (
        one_column([f"20/07/{year % 100:02}" for year in (soon, other)]) for other in (soon + 30, soon - 8)
    )
    assert [read_table(data).frame["v"][0].year for data in (born, due)] == [soon - 100, soon]
    assert [answers(data)[0].frame["v"][0].year for data in (born, due)] == [soon, soon - 100]


@pytest.mark.parametrize("code", ["9999-12-31", "0000-01-01", "0001-01-01 00:00:00", "31/12/9999"])
def test_an_impossible_date_is_a_missing_code(code):
    table = read(["2023-01-05", code, "2023-03-01", "2023-04-01"])
    assert table.frame["v"].isna().tolist() == [False, True, False, False]
    assert "code for a missing date" in table.doubts[0].text


def test_a_possible_date_far_from_the_others_is_only_doubted():
    data = one_column(["2023-01-05", "1900-01-01", "2023-03-01", "2023-04-01"])
    (blanked,) = answers(data)
    assert (read_table(data).frame["v"].count(), blanked.frame["v"].count(), blanked.doubts) == (4, 3, [])
    assert not read(["1900-01-01", "1901-01-01", "1902-01-01", "1903-01-01"]).doubts


@pytest.mark.parametrize(
    "cells",
    [
        ["0:25:00", "1:15:00", "26:30:00"],
        ["00:25:00", "01:15:00", "1 day, 2:30:00"],
        ["25:00", "1:15:00", "1590:00"],
        ["25m", "1h 15m", "26h 30min"],
        ["25 min", "75 min", "26h 30min"],
        ["PT25M", "PT1H15M", "P1DT2H30M"],
        ["0 days 00:25:00", "0 days 01:15:00", "1 days 02:30:00"],
    ],
)
def test_durations_are_minutes(cells):
    spans = [[number, timedelta(minutes=minutes)] for number, minutes in ((4, 25), (9, 75), (2, 1590))]
    for table in (read(cells), read_table(workbook(Data=[["n", "v"], *spans]))):
        assert (table.frame["v"].tolist(), table.units, table.doubts) == (
            [25, 75, 1590],
            {"v": "minutes"},
            [],
        )
        assert "durations as minutes" in " ".join(table.notes)


@pytest.mark.parametrize("pattern", ["d MMM y", "d. MMMM y", "dd-MMM-yy", "MMM y"])
@pytest.mark.parametrize(
    "language", ["nl", "sv", "it", "pt", "de", "fr", "pl", "hr", "cs", "tr", "ru", "el", "fi"]
)
def test_months_in_many_languages(language, pattern):
    days = [date(2023, month, 15 if "d" in pattern else 1) for month in range(1, 13)]
    assert read([format_date(day, pattern, language) for day in days]).frame["v"].dt.date.tolist() == days


@pytest.mark.parametrize(
    "cell",
    [
        "15 mrt 2023",
        "15 de marzo de 2023",
        "Mittwoch, 15. März 2023",
        "2023年3月15日",
        "15 марта 2023\u202fг.",
        "15 marco 2023",
    ],
)
def test_a_date_in_another_language(cell):
    assert values([cell]) == [pd.Timestamp("2023-03-15")]


def test_units_may_be_plural_or_mixed():
    assert values(["1 week", "2 weeks", "5 weeks"]) == [1, 2, 5]
    assert values(["1h", "2h", "30m"]) == [60, 120, 30]


def test_a_footnote_mark_leaves_a_figure_a_number():
    assert values(["143.9#", "12*", "3.5 †", "7"]) == [143.9, 12, 3.5, 7]


def test_one_percent_sign_does_not_rescale_a_column():
    data = one_column(["0.11", "12%", "0.07"])
    assert read_table(data).frame["v"].tolist() == [0.11, 12, 0.07]
    assert answers(data)[0].frame["v"].tolist() == [11, 12, 7]
    mixed = one_column(["0.11", "12%", "0.07", "0", "14%"])
    np.testing.assert_array_equal(read_table(mixed).frame["v"], [11, 12, 7, 0, 14])
    np.testing.assert_array_equal(answers(mixed)[0].frame["v"], [0.11, 12, 0.07, 0, 14])


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Площадь", "Цена"], "cp1251"),
        (["Powierzchnia użytkowa", "Cena zł"], "cp1250"),
        (["Cena zł", "Waga"], "cp1250"),
        (["Εμβαδόν", "Τιμή"], "cp1253"),
        (["Büyüklük", "Satış"], "cp1254"),
        (["面積", "価格"], "cp932"),
        (["面积", "价格"], "gb18030"),
        (["面積", "價格"], "cp950"),
        (["면적", "가격"], "cp949"),
        (["Größe", "Fläche"], "mac-roman"),
    ],
)
def test_legacy_text_is_shown_in_each_likely_encoding(names, encoding):
    data = f"{';'.join(names)}\n50;100\n70;150\n95;190\n".encode(encoding)
    (right,) = [doubt for doubt in read_table(data).doubts if doubt.value == encoding]
    assert names[0].split()[-1] in right.text
    table = read_table(data, **{right.option: right.value})
    assert (list(table.frame), table.doubts) == (names, [])


def test_signs_alone_raise_no_doubt_about_the_encoding():
    assert not read_table("Temp °C,Cost €,µg/m³\n10,25,1\n20,45,2\n".encode("cp1252")).doubts
    assert read_table("town,y\nKöln,1\nRome,2\n".encode("cp1252")).doubts[0].columns == ("town",)


@pytest.mark.parametrize(
    ("cells", "amounts"),
    [
        (["1.2M", "$4", "900", "35"], [1.2e6, 4, 900, 35]),
        (["$1.2m", "$3.4m", "$900k"], [1.2e6, 3.4e6, 9e5]),
        (["1.2 million", "3.4 million", "900000"], [1.2e6, 3.4e6, 9e5]),
        (["500"] * 77 + ["1.2k"] + ["700"] * 99, [500] * 77 + [1200] + [700] * 99),
        (["12 m", "15 m", "14"], [12, 15, 14]),
        (["12.5[1]", "13", "14.25 (p)"], [12.5, 13, 14.25]),
        (["3:30", "4:15", "5:45"], [3.5, 4.25, 5.75]),
    ],
)
def test_suffixes_are_judged_by_the_whole_column(cells, amounts):
    assert values(cells) == amounts


@pytest.mark.parametrize("code", ["8888-08-08", "1111-11-11", "2200-01-01", "1901-01-01"])
def test_any_code_like_date_far_from_the_others_is_doubted(code):
    (blanked,) = answers(one_column(["2023-01-05", code, "2023-03-01", "2023-04-01"]))
    assert blanked.frame["v"].count() == 3


def test_eight_zeros_are_no_date():
    dates = values(["20230105", *["00000000"] * 3, "20230301"], "end date")
    assert dates == [pd.Timestamp("2023-01-05"), *[pd.NaT] * 3, pd.Timestamp("2023-03-01")]


def test_thousands_of_dollars_raise_no_doubt():
    table = read(["$3,202", "$4,025", "$950"])
    assert (table.frame["v"].tolist(), table.doubts) == ([3202, 4025, 950], [])
