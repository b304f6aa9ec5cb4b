"""Totals, sections and further tables, and the overrides that choose rows."""

import numpy as np
import pytest

from linreg.errors import InputError
from linreg.reading import read_table
from tests.reading.support import answers, saved, workbook

HEADER = ["shop", "staff", "sales", "margin"]


def shops(count=30, seed=0):
    chance = np.random.default_rng(seed)
    return [
        [
            f"Shop {seed}.{row}",
            int(chance.integers(3, 40)),
            round(chance.uniform(50, 400), 2),
            round(chance.uniform(1, 9), 1),
        ]
        for row in range(count)
    ]


def total(rows, label, averaged=False):
    sums = np.sum([row[1:] for row in rows], axis=0) / [1, 1, len(rows) if averaged else 1]
    return [label, *sums.round(2).tolist()]


def labels(rows, **options):
    return read_table(saved([HEADER, *rows]), **options).frame["shop"].tolist()


@pytest.mark.parametrize("averaged", [False, True])
@pytest.mark.parametrize(
    "label", ["Total", "Total 2023", "Gesamtergebnis", "Zwischensumme", "Yhteensä", "총계", ""]
)
@pytest.mark.parametrize(
    "below",
    [
        [],
        [["Average per shop", 21.4, 230.1, 5]],
        [["Previous year", 600, 6100, 150]],
        [["VAT 19%", "", 1300, ""], ["Gross", "", 8100, ""]],
    ],
)
def test_a_sum_ends_the_table_whatever_its_label(label, below, averaged):
    rows = shops()
    assert labels([*rows, total(rows, label, averaged), *below]) == [row[0] for row in rows]


@pytest.mark.parametrize("grand", [[], ["Kaikki"]])
@pytest.mark.parametrize("label", ["Subtotal", "Välisumma"])
@pytest.mark.parametrize("sizes", [(3, 3), (2, 5, 4), (10, 20), (4,) * 80, (3, 2, 5) * 20])
def test_a_sum_ends_a_section(sizes, label, grand):
    sections = [shops(size, seed) for seed, size in enumerate(sizes)]
    rows = [row for section in sections for row in section]
    written = [row for section in sections for row in [*section, total(section, label)]]
    table = read_table(saved([HEADER, *written, *(total(rows, name) for name in grand)]))
    assert (table.frame["shop"].tolist(), table.doubts) == ([row[0] for row in rows], [])


def test_a_total_at_the_top_or_of_gains_and_losses():
    rows = shops()
    assert len(labels([total(rows, "Kaikki"), *rows])) == 30
    net = [[name, staff, round(sales - 220, 2), round(margin - 5, 1)] for name, staff, sales, margin in rows]
    assert len(labels([*net, ["Netto", "", *total(net, "")[2:]]])) == 30


def test_an_average_under_any_label_is_doubted():
    rows = shops()
    data = saved([HEADER, *rows, ["Keskiarvo", *(round(each / 30, 2) for each in total(rows, "")[1:])]])
    assert [len(table.frame) for table in answers(data)] == [30]


def test_a_firm_called_total_raises_no_doubt():
    rows = shops()
    table = read_table(saved([HEADER, *rows[:5], ["Total", 20, 300, 4], *rows[5:]]))
    assert (len(table.frame), table.doubts) == (31, [])


def test_a_total_far_down_is_found():
    rows = shops(25_000)
    assert len(labels([*rows, total(rows, "Yhteensä"), ["Budget", 1, 2, 3]])) == 25_000


@pytest.mark.parametrize("name", ["Max", "SD", "Min", "Mean", "All Saints", "Total Wine"])
@pytest.mark.parametrize("closed", [True, False])
def test_a_real_row_with_a_statistics_name_stays(name, closed):
    rows = [*shops(12), [name, 39, 399.5, 8.9]]
    assert labels([*rows, *[total(rows, "Total")] * closed])[-1] == name


def test_statistics_that_hold_are_left_out_with_no_total():
    rows = shops(12)
    figures = np.array([row[1:] for row in rows])
    below = [
        ["Min", *figures.min(axis=0)],
        ["Max", *figures.max(axis=0)],
        ["Mean", *figures.mean(axis=0).round(1)],
    ]
    assert len(labels([*rows, *below])) == len(labels([*rows, below[-1]])) == 12


@pytest.mark.parametrize("labelled", [True, False])
@pytest.mark.parametrize(
    "series",
    [
        [2**n for n in range(22)],
        [1, *(2**n for n in range(21))],
        [1, 2, 3],
        [1, 1, 2, 3, 5, 8],
        [0, 1, 2, 3, 4],
    ],
)
def test_a_growing_series_is_no_total(series, labelled):
    rows = [[f"day {row}"] * labelled + [value, round(3.217 * value, 3)] for row, value in enumerate(series)]
    table = read_table(saved([["day"] * labelled + ["a", "b"], *rows]))
    assert (len(table.frame), table.doubts) == (len(series), [])


def test_a_total_that_does_not_add_up_is_kept_and_doubted():
    rows = shops(12)
    for label in ("Total", "Yhteensä"):
        data = saved([HEADER, *rows, [label, 1, round(1.05 * total(rows, "")[2]), 2]])
        assert [len(table.frame) for table in (read_table(data), *answers(data))] == [13, 12]


def test_what_is_left_out_below_a_total_can_be_put_back():
    rows = shops()
    data = saved([HEADER, *rows, total(rows, "Total"), ["Late shop", 5, 60, 2]])
    (again,) = answers(data)
    assert (again.frame["shop"].tolist()[-2:], again.doubts) == ([rows[-1][0], "Late shop"], [])
    assert len(read_table(data, put_back=[32, 33]).frame) == 32


def test_a_total_has_no_say_in_how_the_rest_is_read():
    table = read_table(saved([["team", "staff"], ["a", 609], ["b", 716], ["c", 720], ["Total", "2,045"]]))
    assert (table.frame["staff"].tolist(), table.doubts) == ([609, 716, 720], [])


@pytest.mark.parametrize("save", [saved, lambda rows: workbook(Data=rows)])
def test_the_table_with_the_most_rows_is_read_and_each_other_is_offered(save):
    regions = [["region", "share", "rank"], ["North", 0.4, 2], ["South", 0.6, 1]]
    years = [["By year"], ["year", "profit"], [2022, 5.5], [2023, 7.5]]
    data = save([["Report"], [], *regions, [], HEADER, *shops(), [], *years, [], ["Source: us"]])
    table = read_table(data)
    assert (list(table.frame), len(table.frame)) == (HEADER, 30)
    assert "“By year” in row 40" in table.doubts[0].text
    others = [(list(other.frame), len(other.frame), other.doubts) for other in answers(data)]
    assert others == [(regions[0], 2, []), (years[1], 2, [])]


def test_tables_under_the_same_names_can_be_read_as_one():
    data = saved([HEADER, *shops(9), [], ["Last year"], HEADER, *shops(4, 1)])
    counts = [table.frame["sales"].count() for table in (read_table(data), *answers(data))]
    assert counts == [9, 4, 13]
    paged = read_table(data.replace(b"Last year", b"Page 2"))
    assert (paged.frame["sales"].count(), paged.doubts) == (13, [])


def test_a_table_that_no_empty_row_sets_apart_is_doubted():
    data = b"x,y\n1,2\n3,5\n4,9\n6,9\na,b\n70,80\n90,95\n"
    assert [table.frame.shape[0] for table in answers(data)] == [4, 2]


@pytest.mark.parametrize(
    "above",
    [
        "Created as New Dataset,Sample 022 By Administrator Saturday, February 11\n",
        "Measured in May, by Ann.\n",
        "Instrument,X1\nOperator,Bob\nPoints,3\nGain,4\nStart,400\nStop,4000\nStep,1\nTemp,25\n\n",
        "A long sentence, with commas, that goes on, and on\n\n",
    ],
)
def test_prose_is_no_header(above):
    table = read_table(f"{above}wave,signal\n4000,98.7\n3999,98.1\n3998,97.2\n".encode())
    assert (list(table.frame), table.doubts) == (["wave", "signal"], [])


NUMBERED = saved([["x", "y"], ["s", "kg"], *([row, row * row + 1] for row in range(3, 10)), ["Source: us"]])


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ({}, [3, 4, 5, 6, 7, 8, 9]),
        ({"first_row": 5, "last_row": 7}, [5, 6, 7]),
        ({"first_row": 2, "last_row": 4}, [2, 3, 4]),
        ({"first_row": 9, "last_row": 10**6}, [9]),
        ({"leave_out": [3, 8, 99]}, [4, 5, 6, 7, 9]),
        ({"put_back": [2, 10], "leave_out": range(5, 9)}, [2, 3, 4, 9, 10]),
        ({"first_row": 8, "put_back": [4]}, [4, 8, 9]),
    ],
)
def test_rows_by_override(options, rows):
    assert read_table(NUMBERED, types={"x": "number"}, **options).row_numbers.tolist() == rows


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"first_row": 5, "last_row": 4}, "below the last"),
        ({"first_row": 50}, "ends at row 10"),
        ({"header_row": 2, "first_row": 2}, "not below the header"),
        ({"leave_out": [4], "put_back": [4]}, "both"),
        ({"leave_out": range(1, 11)}, "no rows"),
        ({"leave_out": 4}, "list of row numbers"),
    ],
)
def test_rows_that_cannot_be(options, cause):
    with pytest.raises(InputError, match=cause):
        read_table(NUMBERED, **options)


@pytest.mark.parametrize("options", [{"header_row": 2, "header_rows": 3}, {"header_rows": 3}])
def test_a_header_of_several_rows(options):
    rows = [
        ["Title"],
        ["", "2023", "", "2024", ""],
        ["area", "sales", "cost", "sales", "cost"],
        ["", "€", "€", "$", "$"],
    ]
    frame = read_table(saved([*rows, ["N", 1, 2, 3, 4], ["S", 5, 6, 7, 9]]), **options).frame
    assert (list(frame), len(frame)) == (
        ["area", "2023 sales €", "2023 cost €", "2024 sales $", "2024 cost $"],
        2,
    )


def test_remarks_in_the_margin_are_left_out_unless_asked_for():
    data = b"x y\n1 2\n2 3#  Provisional\n3 5\n4 6\n"
    assert read_table(data).frame.to_dict("list") == {"x": [1, 2, 3, 4], "y": [2, 3, 5, 6]}
    assert read_table(data, types={"Column 3": "category"}).frame["Column 3"][1] == "Provisional"


def test_a_tax_between_two_sums_is_no_data():
    rows = shops()
    net = total(rows, "Total")
    tax = ["VAT 19%", *(round(0.19 * figure, 2) for figure in net[1:])]
    assert len(labels([*rows, net, tax, total([net, tax], "Gross")])) == 30


def test_subtotals_of_one_row_or_of_small_figures():
    sections = [shops(size, seed) for seed, size in enumerate((4, 2, 1, 5))]
    assert len(labels([row for rows in sections for row in [*rows, total(rows, "Ara toplam")]])) == 12
    counts = [(4, 6, 9), (2, 5, 1), (7, 7, 3, 8)]
    rows = [
        row
        for group, sizes in enumerate(counts)
        for row in [*([f"s{group}{place}", size] for place, size in enumerate(sizes)), ["Yht", sum(sizes)]]
    ]
    assert read_table(saved([["shop", "n"], *rows])).frame["n"].tolist() == [*sum(counts, ())]


def test_an_average_above_its_total_is_doubted():
    rows = shops()
    mean = ["Gemiddelde", *(round(each / 30, 2) for each in total(rows, "")[1:])]
    assert 30 in [len(table.frame) for table in answers(saved([HEADER, *rows, mean, total(rows, "Totaal")]))]


PAIRS = "name,score\nAl,3.5\nBo,4\nCy,9\nDi,5\n"


@pytest.mark.parametrize("above", ["Summary\nn,mean\n20,3.5\n\n", "site,lat,lon\nOslo,59.9,10.7\n\n"])
@pytest.mark.parametrize(
    "below",
    ["", "\nregion,sales\nN,100\nS,200\n", "\nChecked by,Ann\nPages,3\n", "Källa: SCB\n", "* estimated\n"],
)
def test_a_table_of_names_and_values_among_other_pairs(above, below):
    assert read_table((above + PAIRS + below).encode()).frame["score"].tolist() == [3.5, 4, 9, 5]


def test_details_with_no_empty_row_below_them_are_doubted():
    (other,) = answers(f"[Header]\nName,A\nRate,5\n[Data]\n{PAIRS}".encode())
    assert other.frame["score"].tolist() == [3.5, 4, 9, 5]


def test_numbered_notes_are_a_footer_that_can_be_put_back():
    data = b"x,y\n1,2\n3,5\n4,9\n6,7\n\nNotes\n1,Provisional\n"
    assert [table.frame["x"].count() for table in (read_table(data), *answers(data))] == [4, 5]


def test_a_remark_below_an_empty_row_starts_no_table():
    table = read_table(b"name,a,b\nAl,1,2\nBo,3,9\n\nCy,absent,absent\nDi,5,6\nEd,7,4\n")
    assert (len(table.frame), table.doubts) == (5, [])


def test_a_header_is_as_wide_as_the_longest_rows():
    table = read_table(b"Trial,May\nx,y,a,b\n1,2\n3,9\n4,4\n5,6,7,8\n")
    assert (list(table.frame), table.doubts) == (["x", "y", "a", "b"], [])


def test_a_mean_that_rests_on_one_figure_can_be_put_back():
    data = b"sector,sales\nBanks,10\nFood,30\nOil,25\nRail,15\nMedia,20\n"
    assert [len(table.frame) for table in (read_table(data), *answers(data))] == [4, 5]
