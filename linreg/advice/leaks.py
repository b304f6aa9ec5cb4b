"""Columns that are made from the target, or that it is made from."""

import numpy as np
import pandas as pd
from scipy.linalg import qr

from linreg.advice.columns import (
    BOUND_WORDS,
    RANK_WORDS,
    TIME_WORDS,
    kind_of,
    numbers_in,
    sample_of,
    varies,
    words_in,
)
from linreg.advice.strength import pearson, relations
from linreg.arrays import Floats

_MOST_PARTS, _MOST_SEARCHED = 6, 60


def giveaways(frame: pd.DataFrame, target: str) -> dict[str, str]:
    """Columns that are made from the target, each with the reason to think so."""
    sample = sample_of(frame)
    return find_giveaways(sample, target, relations(sample, target))


def find_giveaways(sample: pd.DataFrame, target: str, strengths: dict[str, float]) -> dict[str, str]:
    inputs = [name for name in strengths if kind_of(sample[name]) == "number"]
    if not inputs:
        return {}
    y = numbers_in(sample[target])
    found, twins = {}, []
    for name in (name for name in inputs if abs(strengths[name]) > 0.5):
        x = numbers_in(sample[name])
        both = ~np.isnan(x) & ~np.isnan(y)
        if len(inputs) > 1 and both.sum() > 2 and (x == y)[both].all():
            found[name] = f"It is a copy of {target}."
        elif reason := _how_derived(name, x[both], y[both], target, strengths[name]):
            found[name] = reason
        elif (
            both.sum() >= 20
            and strengths[name] > 0.99
            and np.abs(x - y)[both].mean() < 0.05 * np.ptp(y[both])
        ):
            twins.append(name)
    # One twin among two or three columns is the point of the file, and many are a series of years.
    if len(inputs) > 3 and len(twins) <= 2:
        found |= dict.fromkeys(twins, f"It is almost the same number as {target} in every row.")
    parts = _parts(sample, [name for name in inputs if name not in found], y)
    # With no other column to predict from, the sum is the point of the file.
    if parts and len(sample.columns) > len(parts) + 1:
        added, taken = ([name for name in parts if parts[name] == sign] for sign in (1, -1))
        formula = " − ".join([" + ".join(added), *taken]).strip()
        found |= dict.fromkeys(parts, f"{target} is {formula}.")
    return found


def _how_derived(name: str, x: Floats, y: Floats, target: str, r: float) -> str | None:
    """The name must say so too: strength alone proves nothing, as a law of physics is strong."""
    words = words_in(name)
    if words & RANK_WORDS and len(x) >= 5 and abs(pearson(_ranks(x), _ranks(y))) > 0.98:
        return f"It ranks the rows by {target}."
    if words & BOUND_WORDS and r > 0.98 and ((x >= y).all() or (x <= y).all()):
        return f"It is {'an upper' if (x >= y).all() else 'a lower'} bound on {target}."
    if words_in(target) < words - TIME_WORDS and len(x) >= 5 and abs(pearson(_ranks(x), _ranks(y))) > 0.9999:
        return f"It is {target} on another scale."
    return None


def _ranks(values: Floats) -> Floats:
    return np.asarray(pd.Series(values).rank(), np.float64)


def _parts(sample: pd.DataFrame, inputs: list[str], y: Floats) -> dict[str, int]:
    """The columns that add up to the target in every row, each with its sign."""
    names = [name for name in inputs if sample[name].count() > 0.8 * len(y)][:_MOST_SEARCHED]
    table = np.column_stack([y, *(numbers_in(sample[name]) for name in names)])
    table = table[np.isfinite(table).all(axis=1)]
    if len(table) < 5 or len(names) < 2 or not varies(table[:, 0]):
        return {}
    table /= np.abs(table).max()
    y, x = table[:, 0], table[:, 1:]
    # Among columns that depend on each other, a fit would share the weights out, so some are set aside.
    triangle, order = qr(x[:1_000], mode="r", pivoting=True)
    sizes = np.abs(np.diag(triangle))
    apart = np.sort(order[: np.count_nonzero(sizes > 1e-10 * sizes[0])])
    signs = np.linalg.lstsq(x[:1_000, apart], y[:1_000])[0].round()
    if not (2 <= np.count_nonzero(signs) <= _MOST_PARTS and np.abs(signs).max() == 1):
        return {}
    adds_up = np.mean(np.abs(x[:, apart] @ signs - y) <= 0.01 * y.std()) >= 0.99  # Give or take rounding.
    return {names[place]: int(sign) for place, sign in zip(apart, signs, strict=True) if sign and adds_up}
