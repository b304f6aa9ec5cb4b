"""Values that stand for a gap: those that the user names, and dates such as 9999-12-31."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from linreg.errors import InputError
from linreg.reading.receipt import Receipt, quoted
from linreg.wording import counted, listed

# No record is dated outside these, but databases write such dates for "none" and "never".
_EARLIEST, _LATEST = np.datetime64("0002-01-01"), np.datetime64("9000-01-01")
# These can be real, so they are only doubted, and only far from the other dates.
_ZERO_DAYS = np.array(
    ["1753-01-01", "1800-01-01", "1899-12-30", "1899-12-31", "1900-01-01", "1904-01-01", "1970-01-01"],
    "M8[D]",
)
_LAST_DAYS = np.array(
    ["2099-01-01", "2099-12-31", "2100-01-01", "2999-12-31", "3000-01-01", "4712-12-31"], "M8[D]"
)
_FAR = np.timedelta64(20 * 365, "D")


def blank_codes(frame: pd.DataFrame, receipt: Receipt) -> None:
    blanked = []
    given = receipt.chosen.missing or {}
    for name, codes in given.items():
        if (coded := is_coded(name, frame[name], codes)).any():
            column = frame[name].mask(coded)
            frame[name] = column.cat.remove_unused_categories() if column.dtype == "category" else column
            shown = listed(
                (code if isinstance(code, str) else f"{float(code):.15g}" for code in codes), 6, "or"
            )
            blanked.append(f"{shown} in {quoted(name)} ({counted(int(coded.sum()), 'cell')})")
    receipt.note_each("Treated as missing", blanked)
    for name, dtype in zip(frame.columns, frame.dtypes, strict=True):
        if dtype.kind == "M":
            _flag_dates(frame, name, receipt)


def is_coded(name: str, column: pd.Series, codes: Collection[float | str]) -> pd.Series:
    if column.dtype == "category":
        if not all(isinstance(code, str) for code in codes):
            raise InputError(f"{quoted(name)} is not numeric, so its missing codes must be labels in quotes.")
        return column.isin(list(codes))
    try:
        if column.dtype == float:
            return column.isin([float(code) for code in codes])
        days = np.array([np.datetime64(str(code), "D") for code in codes], "M8[D]")
        return pd.Series(np.isin(column.to_numpy().astype("M8[D]"), days), column.index)
    except (ValueError, OverflowError) as error:
        wanted = "numbers, such as -999" if column.dtype == float else "dates, such as “1900-01-01”"
        raise InputError(f"The missing codes of {quoted(name)} must be {wanted}.") from error


def _flag_dates(frame: pd.DataFrame, name: str, receipt: Receipt) -> None:
    days = frame[name].to_numpy().astype("M8[D]")
    if (impossible := (days < _EARLIEST) | (days >= _LATEST)).any():
        frame[name] = frame[name].mask(impossible)
        codes = listed(np.unique(days[impossible]).astype(str), 3)
        cells = counted(int(impossible.sum()), "cell")
        text = f"In {quoted(name)}, {codes} was read as a code for a missing date ({cells})."
        receipt.doubt(text, "Read the column as labels", "types", {name: "category"}, [name])
    days = days[~impossible & ~np.isnat(days)]
    usual = np.append(_ZERO_DAYS, _LAST_DAYS)
    if not len(days) or not np.isin([days.min(), days.max()], usual).any():
        return
    real = days[~np.isin(days, usual)]
    reach = max(_FAR, np.ptp(real)) if len(real) > 2 else None
    apart = [
        str(day)
        for day in usual
        if reach and day in days and not real.min() - reach < day < real.max() + reach
    ]
    if apart:
        text = f"In {quoted(name)}, {listed(apart)} may be a code for a missing date, but was read as a date."
        receipt.doubt(text, "Treat as missing", "missing", {name: apart}, [name])
