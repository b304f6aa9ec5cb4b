from datetime import date, datetime

import numpy as np
import pytest

from linreg.errors import InputError
from linreg.reading import limits, read_new_rows, read_table, sheet_names
from tests.reading.support import workbook

REPORT = workbook(
    About=[["Made by us"], ["in 2024"]],
    Data=[
        [],
        [None, "Sales by day"],
        [None, "day", "sales", "rate"],
        [None, date(2024, 1, 2), 500, 1.234],
        [None, datetime(2024, 1, 3, 12), "$1,000.50", "2,5"],
        [None, "2024-01-04", "#DIV/0!", 0.1 + 0.7],
        [None, "Total", 1500.5],
    ],
    Other=[["a", "b"], [1, 2]],
    Blank=[],
)


def test_the_sheet_with_the_table_is_chosen():
    table = read_table(REPORT)
    assert (table.reading.sheet, table.reading.header_row, table.reading.encoding) == ("Data", 3, None)
    assert table.frame["day"].tolist() == [
        datetime(2024, 1, 2),
        datetime(2024, 1, 3, 12),
        datetime(2024, 1, 4),
    ]
    np.testing.assert_array_equal(table.frame["sales"], [500, 1000.5, np.nan])
    assert "totals in row 7" in " ".join(table.notes)


def test_a_stored_number_is_never_read_as_thousands():
    assert read_table(REPORT, decimal=",").frame["rate"].tolist()[:2] == [1.234, 2.5]
    assert read_new_rows(REPORT, {})[1]["rate"][0] == "1.234"


def test_picking_a_sheet():
    assert sheet_names(REPORT) == ["About", "Data", "Other", "Blank"]
    assert read_table(REPORT, sheet="Other").frame.to_dict("list") == {"a": [1], "b": [2]}
    with pytest.raises(InputError, match="empty"):
        read_table(REPORT, sheet="Blank")
    with pytest.raises(InputError, match="no sheet “Nope”"):
        read_table(REPORT, sheet="Nope")


@pytest.mark.parametrize("data", [b"", b"x,y\n1,2\n", REPORT[:500]], ids=["empty", "text", "cut short"])
def test_other_files_have_no_sheets(data):
    assert sheet_names(data) == []


def test_the_unpacked_size_counts(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", len(REPORT))
    with pytest.raises(InputError, match="Unpacked"):
        read_table(REPORT)


def test_a_far_off_cell_is_refused_before_the_sheet_is_filled_in():
    with pytest.raises(InputError, match="stray cells"):
        read_table(workbook(Data={"A1": "x", "A2": 1, "BZZ30000": 2}))
