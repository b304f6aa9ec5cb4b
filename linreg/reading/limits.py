"""How large a file may be."""

from linreg.errors import InputError

MAX_BYTES = 500 * 2**20
MAX_COLUMNS = 2_000
MAX_CELLS = MAX_BYTES // 2  # As many as a full table of that size can hold.


def check_size(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{what} is larger than the limit of {MAX_BYTES // 2**20} MB. "
            "Keep only the rows and columns that you need, and save it as CSV."
        )


def check_cells(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"{rows:,} rows of {columns:,} columns are more than the limit of {MAX_CELLS:,} cells. "
            "Remove the empty rows, and the columns that you don't need."
        )


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            f"The table has {columns:,} columns or more, and the limit is {MAX_COLUMNS:,}. "
            "Keep only the columns that you need, with one row for each observation."
        )
