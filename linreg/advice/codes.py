"""Numbers such as -999 that stand for a gap."""

import numpy as np
import pandas as pd

from linreg.advice.columns import SAMPLE_ROWS
from linreg.arrays import Floats

_NINES = {sign * (10.0**digits - 1) for sign in (1, -1) for digits in range(2, 10)}
_USUAL = _NINES | {-9, -9.9, -9.99, -0.99, -99.9, -99.99, -999.9, -999.99, -9999.9, -999.25, 999.9, 9999.9}
_RARER = {-1, -77, -88, -777, -888, -7777, -8888, -32768}


def missing_codes(frame: pd.DataFrame) -> dict[str, list[float]]:
    """By column, the numbers that look like a code and lie apart from all the real values."""
    columns = {
        str(name): column.to_numpy(float)
        for name, column in frame.items()
        if pd.api.types.is_numeric_dtype(column) and len(column)
    }
    ends = {name: (np.fmin.reduce(values), np.fmax.reduce(values)) for name, values in columns.items()}
    suspects = [name for name in columns if any(map(_looks_like_code, ends[name]))]
    # A code that is plain in one column needs less proof in the others.
    plain = {code for name in suspects for code in _codes_in(columns[name], set())}
    found = {name: _codes_in(columns[name], plain) for name in suspects} if plain else {}
    return {name: codes for name, codes in found.items() if codes}


def _looks_like_code(value: float) -> bool:
    return value in _USUAL or value in _RARER or (-1e6 < value < 0 and value % 100 == 0)


def _codes_in(values: Floats, plain: set[float]) -> list[float]:
    """The lowest or highest values in turn, for as long as they are codes."""
    step = max(len(values) // SAMPLE_ROWS, 1)
    ends = [np.fmin.reduce(values), np.fmax.reduce(values)]
    levels, counts = np.unique(np.append(values[::step], ends if step > 1 else []), return_counts=True)
    levels, counts = levels[~np.isnan(levels)], counts[~np.isnan(levels)]
    # Each code is judged against the values between all the suspects.
    inner = np.flatnonzero([not _looks_like_code(level) for level in levels[:3]] + [True])[0]
    outer = np.flatnonzero([level not in _USUAL for level in levels[:-4:-1]] + [True])[0]
    real = levels[inner : len(levels) - outer]
    rows = int(counts[inner : len(levels) - outer].sum())
    if rows < 3:
        return []
    codes = []
    for places in (range(inner - 1, -1, -1), range(len(levels) - outer, len(levels))):
        bounds = [real[0], real[-1]]
        for place in places:
            if _lies_apart(levels[place], counts[place], real, bounds, rows, plain):
                codes.append(float(levels[place]))
            else:
                bounds = [min(bounds[0], levels[place]), max(bounds[1], levels[place])]
    return sorted(codes)


def _lies_apart(
    code: float, repeats: int, real: Floats, bounds: list[float], rows: int, plain: set[float]
) -> bool:
    low, high = bounds
    gap, spread = max(low - code, code - high), high - low
    if code == -1:  # An honest ratio, sign or change, so it counts only among sizes and counts.
        counts = len(real) > 10 and (real == np.round(real)).all()
        return bool(low >= 0 and repeats > 1 and len(real) > 5 and (low >= 5 or (counts and plain)))
    if code in plain:
        return bool(code < 0 <= low or gap > spread / 2)
    if code < 0 <= low:
        return bool(
            (repeats > 2 and gap > spread / 100) or (code in _USUAL and (code <= -99 or gap > spread))
        )
    if code in _USUAL and code <= -99:
        return bool(gap > spread)
    if repeats > 1:
        return bool(gap > (1 if abs(code) >= 999 else 2) * spread and len(real) > 2)
    return bool(code in _USUAL and abs(code) >= 999 and gap > (3 if rows >= 20 else 10) * spread)
