"""Separators, headers and the rows around the data."""

import numpy as np
import pandas as pd
import pytest

from linreg.errors import InputError
from linreg.reading import read_table

CLEAN = pd.DataFrame({"x": [1.0, 2.0, 4.0], "y": [3.5, 5.0, 9.25]})
ROWS = "1,3.5\n2,5\n4,9.25\n"


def read(text, **options):
    return read_table(text.encode(), **options)


@pytest.mark.parametrize(
    ("text", "noted"),
    [
        ("x,y\n" + ROWS, "utf-8 text, separated by commas"),
        ("x;y\r\n1;3,5\r\n2;5\r\n4;9,25", "semicolons"),
        ("x\ty\r1\t3.5\r2\t5\r4\t9.25\r", "tabs"),
        ("x|y\n1|3.5\r\n2|5\n4|9.25\n", "pipes"),
        ("  x     y\n  1   3.5\n  2     5\n  4  9.25\n", "spaces"),
        ("# x y\n1 3.5\n2 5\n4 9.25\n", "spaces"),
        ('"x", "y"\n"1", "3.5"\n"2", "5"\n"4", "9.25"\n', "commas"),
        ("sep=;\nx;y\n1;3.5\n2;5\n4;9.25\n", "names the separator"),
        ("Sales, by region\nx;y\n1;3,5\n2;5\n4;9,25\n", "1 line above"),
        ("A title,\n,\nx,y\n" + ROWS, "1 line above"),
        ("# one, two\n# three\nx,y\n" + ROWS, "2 lines above"),
        ("Author,Bob\nHeight,12\n\nx,y\n" + ROWS, "2 lines above"),
        ("Exported,2024-01-01\nx,y\n" + ROWS, "1 line above"),
        ("lat,lon,height\n52.5,13.4,38\n\nx,y\n" + ROWS, "2 lines above"),
        ("0,1\nx,y\n" + ROWS, "1 line above"),
        ("Inputs,\nx,y\n" + ROWS, "1 line above"),
        ("x,y\ns,km/h\n" + ROWS, "units"),
        ("x,y\n-,-\n" + ROWS, "units"),
        (" x , y \n" + ROWS, "commas"),
        (",x,y,\n,1,3.5,\n,2,5,\n,4,9.25,\n", "2 empty columns"),
        ("x,y\n1,3.5,\n2,5,\n4,9.25,\n", "1 empty column"),
        ("x,y\n\n1,3.5\n  \n2,5\n4,9.25\n,\n,\n", "4 empty rows"),
        ("x,y\n1,3.5\nx,y\n2,5\n4,9.25\n", "repeated header in row 3"),
        ("x,y\n1,3.5\n# moved, sadly\n2,5\n4,9.25\n", "comment in row 3"),
        ("x,y\n" + ROWS + "Source: me, 2020, p. 4\n", "footer in row 5"),
        ("x,y\n" + ROWS + "\nCollected by Ann\n(3 rows)\n", "footer in rows 6 and 7"),
        ("```csv\nx,y\n" + ROWS + "```\n", "footer"),
        ("x,y\n" + ROWS + "Total,17.75\n", "totals in row 5"),
        ("x,y\n" + ROWS + ",17.75\n", "totals in row 5"),
    ],
)
def test_reads_as_the_clean_file_and_says_what_it_did(text, noted):
    table = read(text)
    pd.testing.assert_frame_equal(table.frame, CLEAN)
    assert noted in " ".join(table.notes)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_names_survive_each_encoding(encoding):
    table = read_table("Temp °C,Cost €\n10,25\n20,45\n30,65\n".encode(encoding))
    assert table.frame.to_dict("list") == {"Temp °C": [10, 20, 30], "Cost €": [25, 45, 65]}
    assert table.reading.encoding == encoding
    assert encoding in table.notes[0]


def test_the_only_accent_may_come_late():
    table = read_table(("city,y\n" + "Rome,1\n" * 50_000 + "Köln,2\n").encode("cp1252"))
    assert list(table.frame["city"].cat.categories) == ["Köln", "Rome"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (ROWS, ["Column 1", "Column 2"]),
        (",a,a,a (2)\n0,1,2,3\n1,4,5,6\n", ["Column 1", "a", "a (3)", "a (2)"]),
        ("a*b*c,$x$,<b>,=1+1\n1,2,3,4\n", ["a*b*c", "$x$", "<b>", "=1+1"]),
        ("#,# of rooms\n1,2\n2,3\n", ["#", "# of rooms"]),
        ("Country,2019,2020,2021\nChad,5,6,7\nPeru,1,2,3\n", ["Country", "2019", "2020", "2021"]),
        (
            ",Sales,,Cost,\nArea,Q1,Q2,Q1,Q2\nN,1,2,3,4\n",
            ["Area", "Sales Q1", "Sales Q2", "Cost Q1", "Cost Q2"],
        ),
        ('"a" "b"\n"1" 5 6\n"2" 7 8\n', ["Column 1", "a", "b"]),
        ("x,empty,y\n1,,2\n3,,4\n", ["x", "empty", "y"]),
    ],
)
def test_column_names(text, names):
    assert list(read(text).frame) == names


@pytest.mark.parametrize(
    "text",
    [
        "2000,1990\n2001,1991\n2002,1992\n",
        "0,1\n1,3\n2,5\n",
        "?,?\n1,3\n2,5\n",
        "about 5,3,4\n1,3,4\n2,5,6\n",
        "x,y\n1,oops\n2,3\n3,4\n",
        "name,score\nBob,absent\nAl,3\nCy,4\n",
        "name,score\nStation 1,5\nStation 2,absent\nStation 3,4\n",
        "name,a,b\nAl,,\nBo,1,2\nCy,3,4\n",
        "name,a,b\nAl,1,2\nBo,3,4\nZed\n",
        "name,a,b\nAl,1,2\nBo,3,4\nStar Wars: A New Hope,3,\n",
        "x,tags\n1,a;b\n2,c;d\n3,e;f\n",
        "x,y,z\n1,2\n3,4\n5,6,7\n",
        "x,y\n1,2\n2,3,check this\n3,4\n",
        'x,size\n1,5" pipe\n2,nail\n3,6" pipe\n',
        "firm,sales\nBP,10\nShell,20\nTotal,17\n",
        "firm,sales\nBP,10\nShell,20\nTotal Wine,30\n",
        "name,age\nAnn,10\nBob,20\nMax,30\n",
        "tag,y\n#1,2\n#ff0000,3\n#N/A,4\n",
    ],
)
def test_odd_rows_of_data_stay(text):
    assert len(read(text).frame) == 3


def test_a_last_row_that_is_a_sum_by_chance_stays():
    assert len(read("x,y\n1,2\n2,4\n3,6\n6,12\n").frame) == 4
    assert len(read("firm,sales\nBP,10\nShell,20\nTotal,30\nEni,40\n").frame) == 4


@pytest.mark.parametrize(
    "rows",
    [
        "a,1,5\nb,2,6\nc,4,7\nd,5,9\nTOTAL:,12,6.75\n",
        "a,1,5\nb,2,6\nc,4,7\nd,5,9\nAll shops,12,27\n",
        "a,1,5\nb,2,6\nc,4,7\nd,5,9\n\nTotal,12,27\nAverage,3,6.75\nMax,5,9\n",
        "a,1,5\nb,2,6\nSubtotal,3,11\nc,4,7\nd,5,9\nSubtotal,9,16\nGrand total,12,27\n",
        "Total,12,27\na,1,5\nb,2,6\nc,4,7\nd,5,9\n",
        "a,1,5\nb,2,6\nc,4,7\nd,5,9\nTotal,120,270\nSource: a longer table\n",
    ],
)
def test_totals_are_left_out(rows):
    frame = read("shop,n,price\n" + rows).frame
    assert frame["n"].tolist() == [1, 2, 4, 5]
    assert list(frame["shop"].cat.categories) == ["a", "b", "c", "d"]


def test_an_uncertain_header_offers_the_other_reading():
    text = "Alice,2000\nBob,3500\nCy,4000\n"
    (doubt,) = read(text).doubts
    assert len(read(text, **{doubt.option: doubt.value}).frame) == 3


@pytest.mark.parametrize("title", ["", "Last year\n", "Last year\n\n"])
@pytest.mark.parametrize("names", ["a,b", "y,x"])
def test_a_second_table_is_left_out_and_offered(title, names):
    text = f"x,y\n1,2\n3,5\n4,9\nTotal,16\n\n{title}{names}\n70,80\n90,95\n"
    table = read(text)
    assert table.frame.to_dict("list") == {"x": [1, 3, 4], "y": [2, 5, 9]}
    (doubt,) = table.doubts
    other = read(text, **{doubt.option: doubt.value})
    assert other.frame.to_dict("list") == dict(zip(names.split(","), [[70, 90], [80, 95]], strict=True))


@pytest.mark.parametrize("line", ["x,y", "X,Y", "closed,closed", "late,7", "Group B"])
def test_the_table_goes_on_past_a_remark_or_its_own_header(line):
    table = read(f"x,y\n1,2\n3,5\n4,9\n\n{line}\n70,80\n90,95\n")
    assert table.frame["x"].dropna().tolist() == [1, 3, 4, 70, 90]
    assert not table.doubts


def test_overrides_of_the_layout():
    table = read_table("a:b\nц:y\n1:2\n".encode("cp1251"), encoding="cp1251", separator=":", header_row=2)
    assert table.frame.to_dict("list") == {"ц": [1], "y": [2]}
    assert (table.reading.encoding, table.reading.separator, table.reading.header_row) == ("cp1251", ":", 2)


def test_a_quoted_line_break_is_kept_and_noted():
    table = read('x,note\n1,"two\nlines"\n2,one\n')
    assert table.frame["note"].tolist() == ["two\nlines", "one"]
    assert "several lines into one cell in row 2" in " ".join(table.notes)


@pytest.mark.parametrize("rows_before", [1, 900])
@pytest.mark.parametrize("rest", ['1,"a\n2,b\n3,c\n', '1,"a\n2,b\n3,"c\n4,d\n', '"1,a\n2,b\n'])
def test_an_unclosed_quote_is_refused(rows_before, rest):
    with pytest.raises(InputError, match=f"Line {rows_before + 2} opens a quote"):
        read("x,y\n" + "0,z\n" * rows_before + rest)


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("x,y\n1,2\n2,1,200\n3,4\n", 3),
        ("x,y\n1,2,5\n2,3,5\n", 2),
        ("name,age,city\nAl,3,NY\nSmith, J,4,LA\nBo,5,NY\n", 3),
    ],
)
def test_a_shifted_row_is_refused(text, row):
    with pytest.raises(InputError, match=f"Row {row} has more cells"):
        read(text)


def test_a_large_messy_file_keeps_every_row_in_order():
    count = 250_000
    lines = [f"{row};{row},25;shop {row % 7}" for row in range(count)]
    lines[200_000] = "200000;oops;shop 1"
    lines[100_000] = "100000;100000,25"
    table = read("Title\n\nx;y;shop\n" + "\n".join(lines) + "\nTotal;1;\n\nSource: us\n")
    expected = np.arange(count) + 0.25
    expected[200_000] = np.nan
    np.testing.assert_array_equal(table.frame["x"], np.arange(count))
    np.testing.assert_array_equal(table.frame["y"], expected)
    assert "“oops” in row 200004" in " ".join(table.notes)


def test_long_names_over_a_few_rows_are_not_split_at_their_spaces():
    assert list(read("week number\tsales per month\n1\t30\n2\t41\n").frame) == [
        "week number",
        "sales per month",
    ]


@pytest.mark.parametrize("last", [True, False])
def test_a_repeat_of_one_huge_figure_is_no_total(last):
    rows = ["Alien,900000", "Brazil,12", "Casino,7", "Dune,30"]
    rows.insert(4 * last, "Total Recall,900000")
    assert len(read("\n".join(["film,sales", *rows])).frame) == 5


@pytest.mark.parametrize("header", ["shop,sales\n", "shop name,sales\n", ""])
def test_a_label_that_ends_in_digits_is_not_split_at_its_space(header):
    frame = read(header + "Shop 10231,45\nShop 20417,38\nShop 30968,51\n").frame
    assert frame.to_numpy().tolist() == [["Shop 10231", 45], ["Shop 20417", 38], ["Shop 30968", 51]]


def test_a_double_spaced_file_keeps_its_last_row():
    assert len(read("name,score\n\nAl,3\n\nBo,4\n\nZed,\n").frame) == 3
