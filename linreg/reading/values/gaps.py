"""Values that stand for a gap: those that the user names, and dates such as 9999-12-31."""

from collections.abc import Collection

import numpy as np
import pandas as pd
import pyarrow as pa

from linreg.errors import InputError
from linreg.reading.receipt import Receipt, quoted
from linreg.reading.values.dates import Moments
from linreg.wording import counted, listed

# No record is dated outside these, but databases write such dates for "none" and "never".
_EARLIEST, _LATEST = np.datetime64("0002-01-01"), np.datetime64("9000-01-01")
# Past these, a date that lies apart from the others is a code or a slip, whatever its day.
_LONG_AGO, _FAR_AHEAD = np.datetime64("1500-01-01"), np.datetime64("2200-01-01")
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
    apart = _apart(pa.array(days, mask=impossible | np.isnat(days)).unique().drop_null().to_numpy(False))
    if apart:
        text = (
            f"In {quoted(name)}, {listed(apart, 3)} may be a code for a missing date, but was read as a date."
        )
        receipt.doubt(text, "Treat as missing", "missing", {name: apart}, [name])


def _apart(days: Moments) -> list[str]:
    """Those at the turn of a year, as 1900-01-01 and 2999-12-31 are, that lie far from all the rest."""
    at_the_turn = (days + 2).astype("M8[Y]") != (days - 1).astype("M8[Y]")
    suspect = at_the_turn | (days < _LONG_AGO) | (days >= _FAR_AHEAD)
    real = days[~suspect]
    if len(real) < 3:
        return []
    reach = max(_FAR, np.ptp(real))
    return sorted(map(str, days[suspect & ((days < real.min() - reach) | (days > real.max() + reach))]))
