"""Sources, limits and bad overrides."""

import io

import pytest

from linreg.errors import InputError
from linreg.reading import MAX_BYTES, MAX_COLUMNS, read_table

GOOD = b"x,y,g\n1,2,a\n3,4,b\n"


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "named wrongly.xlsx"
    path.write_bytes(GOOD)
    used = io.BytesIO(GOOD)
    used.read()
    for source in (path, str(path), bytearray(GOOD), used):
        assert read_table(source).frame["y"].tolist() == [2, 4]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \n\n,,\n", "empty"),
        (b"##", "only titles or comments"),
        (b"x,y\n", "header but no rows"),
        (b"x,y\n,\n\n", "header but no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "an image"),
        (b"PK\x03\x04 cut short", "not a readable Excel workbook"),
        (b"a,b\nx,y\nz,w\n", "no numeric column"),
        ("no such file.csv", "can't be opened"),
        (io.StringIO("x,y\n1,2\n"), "binary mode"),
        (None, "binary mode"),
    ],
)
def test_each_fault_has_its_own_message(source, cause):
    with pytest.raises(InputError, match=cause):
        read_table(source)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"encoding": "klingon"}, "not an encoding"),
        ({"encoding": "hex"}, "not an encoding"),
        ({"encoding": "utf-32"}, "not valid utf-32"),
        ({"encoding": 8}, "encoding can't be"),
        ({"separator": ";;"}, "one character"),
        ({"separator": '"'}, "one character"),
        ({"separator": ";"}, "no numeric column"),
        ({"header_row": -1}, "row number"),
        ({"header_row": 1.5}, "row number"),
        ({"header_row": 3}, "no rows"),
        ({"header_row": 10**30}, "past the end"),
        ({"decimal": ";"}, "decimal can't be"),
        ({"day_first": "yes"}, "True or False"),
        ({"sheet": 0}, "name of a sheet"),
        ({"types": {"x": "text"}}, "types can't be"),
        ({"types": {"z": "number"}}, "no column “z”"),
        ({"missing": {"x": -1}}, "list of numbers"),
        ({"missing": {"g": [1]}}, "not numeric"),
    ],
)
def test_bad_overrides(options, cause):
    with pytest.raises(InputError, match=cause):
        read_table(GOOD, **options)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    path = tmp_path / "large.csv"
    with path.open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 500 MB"):
        read_table(path)
    with path.open("rb") as file, pytest.raises(InputError, match="limit of 500 MB"):
        read_table(file)


def test_the_limit_on_columns():
    def table(width):
        return (",".join(f"c{index}" for index in range(width)) + "\n" + ",".join("1" * width)).encode()

    assert read_table(table(MAX_COLUMNS)).frame.shape == (1, MAX_COLUMNS)
    with pytest.raises(InputError, match="limit is 2,000"):
        read_table(table(MAX_COLUMNS + 1))
    with pytest.raises(InputError, match="Remove the empty rows"):
        read_table(table(MAX_COLUMNS) + b"\n" * 200_000)
