"""The Data page's overview of columns, and its picture of one against the target."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from linreg import advice
from linreg.figures.style import Json, dots, figure, plain, titled
from linreg.statistics.profiles import PLOTTED_ROWS

_BINS, _MOST_LEVELS = 20, 30


def _histogram(series: "pd.Series") -> list[int]:
    if advice.kind_of(series) == "category":
        return series.value_counts().head(_BINS).tolist()
    values = (series.dropna() if series.hasnans else series).to_numpy().astype(np.float64, copy=False)
    span = np.ptp(values) if len(values) else 0
    if not 0 < span < np.inf:
        return [len(values)]
    places = values - values.min()
    places /= span / _BINS
    return np.bincount(np.minimum(places.astype(np.uint8), _BINS - 1)).tolist()


def overview(frame: pd.DataFrame, target: str, remarks: Mapping[str, str]) -> pd.DataFrame:
    relations = advice.relations(frame, target)
    rows = [
        {
            "Column": name,
            "Type": advice.kind_of(series),
            "Gaps": f"{series.isna().sum():,}",
            "Histogram": _histogram(series),
            "Link to target": np.nan if name == target else round(relations.get(str(name), np.nan), 2),
            "Note": "the target" if name == target else remarks.get(str(name), ""),
        }
        for name, series in frame.items()
    ]
    return pd.DataFrame(rows)


def against_target(frame: pd.DataFrame, name: str, target: str) -> Json:
    sample = frame.iloc[
        np.random.default_rng(0).choice(len(frame), min(len(frame), PLOTTED_ROWS), replace=False)
    ]
    x, across = sample[name], titled(name)
    if advice.kind_of(x) != "category":
        return figure([dots(x.to_numpy(), sample[target].to_numpy())], across, titled(target), height=320)
    levels = x.value_counts().head(_MOST_LEVELS).index.astype(str)
    places = levels.get_indexer(pd.Index(x.astype(str))).astype(float)
    places = np.where(places < 0, np.nan, places) + np.random.default_rng(0).uniform(-0.25, 0.25, len(x))
    across |= {"tickvals": list(range(len(levels))), "ticktext": [plain(level, 18) for level in levels]}
    return figure([dots(places, sample[target].to_numpy())], across, titled(target), height=320)
