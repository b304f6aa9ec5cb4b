"""Files as people save them, read into tables of numbers, dates and categories."""

from linreg.reading.formats.text import LEGACY_ENCODINGS
from linreg.reading.formats.workbook import sheet_names
from linreg.reading.limits import MAX_BYTES, MAX_COLUMNS
from linreg.reading.overrides import KINDS
from linreg.reading.reader import read_new_rows, read_table
from linreg.reading.table import Doubt, Reading, Table

__all__ = [
    "KINDS",
    "LEGACY_ENCODINGS",
    "MAX_BYTES",
    "MAX_COLUMNS",
    "Doubt",
    "Reading",
    "Table",
    "read_new_rows",
    "read_table",
    "sheet_names",
]
