"""Files as people save them, read into tables of numbers, dates and categories."""

from linreg.reading.limits import MAX_BYTES, MAX_COLUMNS
from linreg.reading.reader import read_new_rows, read_table
from linreg.reading.table import Doubt, Reading, Table
from linreg.reading.workbook import sheet_names

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "Doubt",
    "Reading",
    "Table",
    "read_new_rows",
    "read_table",
    "sheet_names",
]
