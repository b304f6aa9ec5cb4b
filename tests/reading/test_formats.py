"""Archives, Parquet, formats that are refused, and small files that would take all memory."""

import bz2
import gzip
import io
import json
import lzma
import struct
import subprocess
import sys
import tomllib
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

from linreg.errors import InputError
from linreg.reading import MAX_BYTES, limits, read_table, sheet_names
from linreg.reading.formats import extents
from tests.reading.support import open_document, workbook, zipped

ROOT = Path(__file__).parents[2]
CSV = b"x,y\n1,2\n3,5\n"
ROWS = [["x", "y"], [1, 2], [3, 5]]


def cells(*values):
    typed = (
        f'o:value-type="float" o:value="{v}"'
        if isinstance(v, int)
        else f'o:value-type="string" o:string-value="{v}"'
        for v in values
    )
    return "".join(f"<t:table-cell {each}/>" for each in typed)


def row(content):
    return f"<t:table-row>{content}</t:table-row>"


TABLE = "".join(row(cells(*values)) for values in ROWS)
FAR_OFF = '<t:table-row t:number-rows-repeated="99996"><t:table-cell/></t:table-row>' + row(
    '<t:table-cell t:number-columns-repeated="999"/>' + cells(7)
)


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(CSV),
        bz2.compress(CSV),
        lzma.compress(CSV),
        zipped({"data/": "", "data/a.csv": CSV, "README.txt": "Hello", "__MACOSX/._a.csv": "\0"}),
        zipped({"a.xlsx": workbook(Data=ROWS)}),
        open_document(Data=TABLE),
        b"x\ty\r\n1\t2\r\n3\t5",
    ],
    ids=["gz", "bz2", "xz", "zip", "zipped workbook", "ods", "pasted"],
)
def test_packed_files_read_as_the_plain_one(data):
    pd.testing.assert_frame_equal(read_table(data).frame, read_table(CSV).frame)


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a.csv": data})])
def test_the_unpacked_size_counts(pack, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000)
    with pytest.raises(InputError, match="Unpacked"):
        read_table(pack(CSV * 1_000))


def test_the_uploader_has_the_same_limit():
    config = tomllib.loads((ROOT / ".streamlit/config.toml").read_text(encoding="utf-8"))
    assert config["server"]["maxUploadSize"] * 10**6 == MAX_BYTES


RECORDS = [{"x": 1, "y": 2.5}, {"x": 3, "y": 5}]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (json.dumps(RECORDS), "JSON"),
        (json.dumps(RECORDS, indent=2), "JSON"),
        ("\n".join(map(json.dumps, RECORDS)), "JSON"),
        (json.dumps({"x": [1, 3], "y": [2, 5]}, indent=1), "JSON"),
        (json.dumps(ROWS), "JSON"),
        ("[1, 2]\n[3, 5]\n", "JSON"),
        (json.dumps([1.5, 2, 3], indent=0), "JSON"),
        (pd.DataFrame(RECORDS).to_html(), "HTML"),
        ("<!DOCTYPE html>\n<p>1,2</p>", "HTML"),
        ('<?xml version="1.0"?>\n<rows><row x="1"/></rows>', "XML"),
    ],
)
def test_markup_is_refused_by_name(text, named):
    with pytest.raises(InputError, match=f"holds {named}"):
        read_table(text.encode())


@pytest.mark.parametrize("header", ["[mm],[kg]", "{x},{y}", "<b>,y", "[1] x,y", '"[0,10)",y'])
def test_names_in_brackets_are_no_markup(header):
    assert read_table(f"{header}\n1,2\n3,5\n".encode()).frame.shape == (2, 2)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"a.csv": CSV, "b.csv": CSV}), "2 files, “a.csv” and “b.csv”"),
        (zipped({"a.pdf": "%PDF"}), "no table"),
        (gzip.compress(CSV)[:-9], "damaged"),
        (b"PAR1\x15 cut short", "not a readable Parquet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        read_table(data)


def test_parquet_with_broken_text_is_refused():
    parquet.write_table(pa.table({"y": [1], "town": ["Oslo"]}), packed := io.BytesIO(), compression="none")
    with pytest.raises(InputError, match="not a readable Parquet"):
        read_table(packed.getvalue().replace(b"Oslo", b"Osl\xa2"))


def test_parquet_keeps_its_types():
    stored = {
        "2020": [1.234, None, 5.678],
        "price": [Decimal("1.10"), Decimal("2.25"), None],
        "when": pa.array([datetime(2024, 1, day, 12) for day in (1, 2, 3)], pa.timestamp("ns", "Asia/Tokyo")),
        "took": [timedelta(minutes=90), timedelta(days=1), None],
        "group": pa.array(["a", "b", "a"]).dictionary_encode(),
        "tags": [[1], [], [2]],
    }
    parquet.write_table(pa.table(stored), packed := io.BytesIO())
    table = read_table(packed.getvalue(), decimal=",")
    expected = [[1.234, 1.1, 90], [np.nan, 2.25, 1440], [5.678, np.nan, np.nan]]
    np.testing.assert_array_equal(table.frame[["2020", "price", "took"]], expected)
    assert table.frame.loc[1, ["when", "group"]].tolist() == [datetime(2024, 1, 2, 12), "b"]
    assert "“tags”" in " ".join(table.notes)


def test_a_merged_cell_holds_for_all_its_rows():
    rows = [[dose if not repeat else None, 10 * dose + repeat] for dose in (1, 2, 4) for repeat in range(3)]
    data = workbook(["A1:B1", "A3:A5", "A6:A8", "A9:A11"], Data=[["Trial"], ["dose", "y"], *rows])
    assert read_table(data).frame["dose"].tolist() == [1, 1, 1, 2, 2, 2, 4, 4, 4]
    spanning = cells(1).replace("/>", ' t:number-rows-spanned="2"/>') + cells(2)
    sheet = row(cells("dose", "y")) + row(spanning) + row("<t:covered-table-cell/>" + cells(5))
    assert read_table(open_document(Data=sheet)).frame.to_dict("list") == {"dose": [1, 1], "y": [2, 5]}


SPRAWLING = {
    "xlsx": workbook(Data=ROWS, Notes={"A1": "x", "ALL100000": 7}),
    "ods": open_document(Data=TABLE, Notes=row(cells("x")) + row("") * 2 + FAR_OFF),
}


@pytest.mark.parametrize("kind", SPRAWLING)
def test_a_far_off_cell_matters_only_on_its_own_sheet(kind):
    data = SPRAWLING[kind]
    assert sheet_names(data) == ["Data", "Notes"]
    assert read_table(data).frame.shape == read_table(data, sheet="Data").frame.shape == (2, 2)
    with pytest.raises(InputError, match="“Notes” reaches ALL100000"):
        read_table(data, sheet="Notes")


def test_an_old_workbook_that_declares_a_vast_sheet_is_not_opened():
    size = b"\0\x02\x0e\0" + struct.pack("<2I3H", 0, 65_536, 0, 256, 0)
    with pytest.raises(InputError, match="reaches IV65536"):
        read_table(b"\xd0\xcf\x11\xe0" + size)


def test_only_the_vast_sheet_of_an_old_workbook_is_emptied():
    small, vast = (b"\0\x02\x0e\0" + struct.pack("<2I3H", 0, rows, 0, 256, 0) for rows in (9, 65_536))
    data = small + b"cells" + vast + b"cells"
    sheets = extents.old_excel_extents(data)
    assert [sheet.sprawls for sheet in sheets] == [False, True]
    assert extents.old_excel_without(data, sheets[1:]) == small + b"cells\n\0" + vast[2:] + b"cells"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems report memory in other units")
def test_small_files_take_little_memory(tmp_path):
    lengths = np.random.default_rng(0).integers(1, 2_001, 5_000)
    header = ",".join(f"c{place}" for place in range(2_000)) + "\n"
    ragged = "\n".join(",".join(["12"] * length) for length in lengths)
    files = {
        "far.ods": open_document(Data=TABLE + FAR_OFF),
        "far.xlsx": workbook(Data={"A1": "x", "A2": 1, "AW1000000": 2}),
        "tall.xlsx": workbook(Data={"A1": "x", "A2": 1, "A1000000": 2}),
        "ragged.csv": (header + ragged).encode(),
        "unnamed.csv": ragged.encode(),
        "blank.csv": (header + "1,2\n" + "\n" * 100_000).encode(),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    script = (
        "import contextlib, sys, linreg\n"
        "for path in sys.argv[1:]:\n"
        "    with contextlib.suppress(linreg.InputError): linreg.read_table(path)\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    peak = subprocess.check_output([sys.executable, "-c", script, *tmp_path.iterdir()], cwd=ROOT)
    assert int(peak) < 1_000_000  # Kilobytes.


@pytest.mark.skipif(sys.platform != "linux", reason="other systems report memory in other units")
def test_damaged_files_give_a_table_or_a_refusal():
    command = [sys.executable, "-W", "error", "-m", "tests.reading.fuzzing", "0", "60"]
    tables, refusals, peak = map(int, subprocess.check_output(command, cwd=ROOT, timeout=120).split())
    assert min(tables, refusals) > 50
    assert peak < 1_000_000  # Kilobytes.


@pytest.mark.parametrize(
    "data",
    [
        CSV,
        b"\xef\xbb\xbfx;y\r1;2,5\r3\r4;5",
        "x  Größe\n1  2\n3  5\n".encode("cp1252"),
        b'x, "y"\n1, "2"\n3, "5"\n',
        gzip.compress(CSV),
        workbook(Data=ROWS),
    ],
    ids=["plain", "ragged", "cp1252", "padded", "gz", "xlsx"],
)
def test_a_mapped_file_reads_as_its_bytes_do(data, tmp_path, monkeypatch):
    monkeypatch.setattr("linreg.reading.formats.loading._MAPPED_BYTES", 0)
    (path := tmp_path / "large").write_bytes(data)
    mapped, copied = read_table(path), read_table(data)
    pd.testing.assert_frame_equal(mapped.frame, copied.frame)
    assert mapped.notes == copied.notes
