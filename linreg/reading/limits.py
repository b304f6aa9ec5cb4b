"""How large a file may be."""

from linreg.errors import InputError

MAX_BYTES = 500 * 10**6  # As the uploader counts.
MAX_COLUMNS = 2_000
SPARE_CELLS = 20_000_000  # Empty cells take memory too, though they take no room in the file.


def check_bytes(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{what} is larger than the limit of {MAX_BYTES // 10**6} MB. "
            "Keep only the rows and columns that you need, and save it as CSV."
        )


def check_cells(rows: int, columns: int, size: int) -> None:
    """Every cell that a text file of this size really holds has at least its separator."""
    if rows * columns > size + SPARE_CELLS:
        raise InputError(
            f"The file spreads over {rows:,} rows of {columns:,} columns, and nearly all of that is empty. "
            "Remove the empty rows, and the columns that you don't need."
        )


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            f"The table has {columns:,} columns or more, and the limit is {MAX_COLUMNS:,}. "
            "Keep only the columns that you need, with one row for each observation."
        )
