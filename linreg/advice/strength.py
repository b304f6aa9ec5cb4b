"""How strongly each column goes with the target."""

import numpy as np
import pandas as pd

from linreg.advice.columns import kind_of, numbers_in, sample_of, varies
from linreg.arrays import Floats
from linreg.design.inputs import MAX_LEVELS


def relations(frame: pd.DataFrame, target: str) -> dict[str, float]:
    """Pearson's r with the target for numbers and dates, and the correlation ratio for categories."""
    sample = sample_of(frame)
    if kind_of(sample[target]) == "category":
        return {}
    y = numbers_in(sample[target])
    found = {
        str(name): _correlation_ratio(column, y)
        if kind_of(column) == "category"
        else pearson(numbers_in(column), y)
        for name, column in sample.items()
        if name != target
    }
    return {name: strength for name, strength in found.items() if not np.isnan(strength)}


def _centred(values: Floats) -> Floats:
    """Scaled first, so that squares neither overflow nor vanish."""
    values = values / (np.abs(values).max() or 1)
    return values - values.mean()


def pearson(x: Floats, y: Floats) -> float:
    both = np.isfinite(x) & np.isfinite(y)
    x, y = x[both], y[both]
    if not (varies(x) and varies(y)):
        return np.nan
    x, y = _centred(x), _centred(y)
    return float(np.clip((x * y).sum() / np.sqrt((x * x).sum() * (y * y).sum()), -1, 1))


def _correlation_ratio(labels: pd.Series, y: Floats) -> float:
    both = labels.notna().to_numpy() & np.isfinite(y)
    groups, y = pd.factorize(labels[both])[0], y[both]
    sizes = np.bincount(groups)
    # With a label for nearly every row, the ratio is high whatever the target does.
    if not (varies(y) and 1 < len(sizes) < min(len(y), MAX_LEVELS + 1)):
        return np.nan
    y = _centred(y)
    return float(min(np.sqrt((np.bincount(groups, y) ** 2 / sizes).sum() / (y * y).sum()), 1))
