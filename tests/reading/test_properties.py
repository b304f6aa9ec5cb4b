"""Any table in any dialect reads back, and damaged bytes give a table or a refusal."""

import csv
import io
import zipfile
from datetime import date
from unittest import mock

import numpy as np
import openpyxl
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg.errors import InputError
from linreg.reading import read_new_rows, read_table, sheet_names

NAMES = ["price", "Temp °C", "size, m²", 'the "best"', "a;b", "Größe", "x|y"]
LABELS = ["Köln", "New York", "Smith, J", 'a "b"', "x;y", "Total Recall", "two\nlines"]
CELLS = {
    "float": st.floats(allow_nan=False, allow_infinity=False),
    "money": st.integers(-(10**10), 10**10).map(lambda cents: cents / 100),
    "date": st.dates(date(1900, 1, 1), date(2100, 1, 1)),
    "label": st.sampled_from(LABELS),
}


@st.composite
def saved_tables(draw):
    """The bytes of a file, and the values that were written to it."""
    kinds = ["money", *draw(st.lists(st.sampled_from(list(CELLS)), min_size=1, max_size=4))]
    count = draw(st.integers(2, 8))
    # The first column has no gaps, so that no row is blank.
    columns = [
        [draw(CELLS[kind] if row == 0 or not place else CELLS[kind] | st.none()) for row in range(count)]
        for place, kind in enumerate(kinds)
    ]
    mark, group = draw(st.sampled_from([(".", ""), (".", ","), (",", ""), (",", "."), (",", "\u00a0")]))
    money = draw(st.sampled_from(["{}", "${}", "{} €", "{}%", "{} kg"]))
    negative = draw(st.sampled_from(["-{}", "({})"]))
    day = draw(st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y"]))
    gap = draw(st.sampled_from(["", "NA", "?", "#N/A"]))

    def written(kind, value):
        if value is None:
            return gap
        if kind == "float":
            return f"{value:.17e}".replace(".", mark)
        if kind == "money":
            text = money.format(f"{abs(value):,.2f}".translate({ord(","): group, ord("."): mark}))
            return negative.format(text) if value < 0 else text
        return value.strftime(day) if kind == "date" else value

    names = draw(st.permutations(NAMES))[: len(kinds)]
    writer = csv.writer(
        text := io.StringIO(),
        delimiter=draw(st.sampled_from(",;\t|")),
        lineterminator=draw(st.sampled_from(["\n", "\r\n"])),
        quoting=draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
    )
    writer.writerows(draw(st.sampled_from([[], [["A report"], []], [["# made by us"]]])))
    writer.writerow(names)
    writer.writerows(map(written, kinds, row) for row in zip(*columns, strict=True))
    writer.writerows(draw(st.sampled_from([[], [[]], [[], ["Source: our survey"]]])))
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    return text.getvalue().encode(encoding), dict(zip(names, columns, strict=True))


def plain(value):
    return None if pd.isna(value) else value.date() if isinstance(value, pd.Timestamp) else value


@settings(max_examples=150)
@given(saved_tables())
def test_any_dialect_reads_back(saved):
    data, columns = saved
    frame = read_table(data).frame
    assert {name: [plain(value) for value in frame[name]] for name in frame} == columns


def outcome(data):
    try:
        table = read_table(data)
    except InputError as refusal:
        return str(refusal)
    return table.frame.to_csv(), table.frame.dtypes.astype(str).tolist(), len(table.notes), table.doubts


@settings(max_examples=150)
@given(
    separator=st.sampled_from(",;\t"),
    cells=st.sampled_from(
        [("1.5", "-2.25", "3e-2", ""), ("1", "20", "-300"), ("1.234", "5.678"), ("20240131",)]
    ),
    oddity=st.sampled_from(
        ["", "nan", "-inf", "1e999", "NA", " 7 ", "+7", "7.", "1.234", '"1,5"', "oops", "0x1F"]
    ),
    clutter=st.sampled_from(["", "|", "||", "# a remark", "x|date|y", "Total|9|9", "\na|b|c"]),
    label=st.sampled_from(["4.5", "north", '"north"']),
)
def test_a_large_file_is_read_as_a_small_one_is(separator, cells, oddity, clutter, label):
    rows = [f"{label}|{cells[i % len(cells)]}|{i}.5" for i in range(90)]
    rows[44:44] = [f"{label}|{oddity}|1.5", clutter]
    data = "\n".join(["x|date|y", *rows]).replace("|", separator).encode()
    expected = outcome(data)
    with mock.patch("linreg.reading.formats.delimited.LARGE_BYTES", 0):
        assert outcome(data) == expected


def small_workbook():
    book = openpyxl.Workbook()
    for row in (["x", "y"], [1, 2.5], [2, "n/a"]):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    # Packed again without the time of saving, so that every run damages the same bytes.
    with zipfile.ZipFile(saved) as parts, zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in parts.namelist():
            if name != "docProps/core.xml":
                archive.writestr(zipfile.ZipInfo(name), parts.read(name), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


WORKBOOK = small_workbook()


@st.composite
def damaged_files(draw):
    data = draw(saved_tables().map(lambda saved: saved[0]) | st.just(WORKBOOK) | st.binary())
    pieces = st.binary(max_size=3) | st.sampled_from([b'"', b"\n", b"\r", b",", b";", b"#", b"Total", b"\0"])
    for _ in range(draw(st.integers(1, 5))):
        start = draw(st.integers(0, len(data)))
        data = data[:start] + draw(pieces) + data[start + draw(st.sampled_from([0, 1, 10, 1_000])) :]
    return data


@settings(max_examples=150)
@given(damaged_files(), st.booleans())
def test_damaged_bytes_give_a_table_or_a_refusal(data, as_new_rows):
    assert all(isinstance(name, str) for name in sheet_names(data))
    try:
        table = read_new_rows(data, {"price": "number"})[0] if as_new_rows else read_table(data)
    except InputError as refusal:
        assert str(refusal).endswith(".")
        return
    frame = table.frame
    assert isinstance(frame.index, pd.RangeIndex)
    assert frame.columns.is_unique
    assert all(frame.columns)
    assert set(map(str, frame.dtypes)) <= {"float64", "datetime64[us]", "category"}
    assert not np.isinf(frame.select_dtypes(float).to_numpy(float)).any()
