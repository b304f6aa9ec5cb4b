"""What to make of a table's columns: sensible defaults, and columns to be wary of."""

import re

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.design.inputs import MAX_LEVELS
from linreg.reading.codes import missing_codes

__all__ = [
    "default_features",
    "default_target",
    "giveaways",
    "identifiers",
    "kind_of",
    "missing_codes",
    "relations",
]

SAMPLE_ROWS = 20_000
SAMPLE_CELLS = 1_000_000

_ID_WORDS = {"id", "uuid", "guid", "rowid", "isbn", "sku", "zip", "zipcode", "postcode"}
_COUNTER_WORDS = {"index", "idx", "row", "rownames", "unnamed", "obs", "observation", "case", "record", "sno"}
_NUMBER_WORDS = {"no", "nr", "num", "number", "serial", "code", "key"}
_TIME_WORDS = {"year", "yr", "month", "day", "week", "hour", "time", "date", "t", "quarter", "period"}
_RANK_WORDS = {"rank", "ranking", "percentile"}
_BOUND_WORDS = {"whisker", "upper", "lower", "ci", "bound", "lcl", "ucl"}
# From the surest sign of a target to the weakest.
_TARGET_WORDS = (
    {"y", "target", "response", "outcome", "label"},
    {
        "price",
        "sales",
        "salary",
        "profit",
        "revenue",
        "score",
        "quality",
        "charges",
        "medv",
        "mpg",
        "saleprice",
    },
    {
        "value",
        "cost",
        "yield",
        "wage",
        "rent",
        "strength",
        "rating",
        "demand",
        "consumption",
        "cycles",
        "tip",
    },
    {"average", "total", "amount", "count"},
)


def kind_of(series: pd.Series) -> str:
    """One of "number", "date" and "category"."""
    if pd.api.types.is_datetime64_any_dtype(series):
        return "date"
    return "number" if pd.api.types.is_numeric_dtype(series) else "category"


def identifiers(frame: pd.DataFrame) -> list[str]:
    """Columns that number or name the rows, and so say nothing about a new one."""
    sample = _sample(frame)
    kinds = {name: kind_of(sample[name]) for name in frame.columns}
    found = [name for name in frame.columns if _is_identifier(name, sample[name])]
    # With no other input left, a count from 1 is the x of the data.
    others = sum(kind != "category" and name not in found for name, kind in kinds.items())
    return [name for name in found if others > 1 or kinds[name] == "category" or _is_named_as_id(name)]


def giveaways(frame: pd.DataFrame, target: str) -> dict[str, str]:
    """Columns that are made from the target, each with the reason to think so."""
    sample = _sample(frame)
    return _giveaways(sample, target, relations(sample, target))


def default_target(frame: pd.DataFrame) -> str:
    """What a person would most likely predict: a column with a telling name, else the last number."""
    sample = _sample(frame)
    ids = set(identifiers(sample))

    def merit(place: int) -> tuple[object, ...]:
        name = frame.columns[place]
        if kind_of(sample[name]) != "number":
            return (False,)
        values, words = _numbers(sample[name]), _words(name)
        known = values[~np.isnan(values)]
        # A y among other words, as in "pos_y", is a coordinate.
        telling = [-tier for tier, names in enumerate(_TARGET_WORDS) if (words - {"y"} or words) & names]
        return (
            True,
            _varies(known),
            name not in ids,
            not (words <= _TIME_WORDS or words & (_RANK_WORDS | _BOUND_WORDS)),
            np.count_nonzero((known >= 1900) & (known <= 2100) & (known % 1 == 0)) <= 0.9 * len(known),
            2 * len(known) >= len(values),
            max(telling, default=-len(_TARGET_WORDS)),
            place,
        )

    return frame.columns[max(range(frame.shape[1]), key=merit)]


def default_features(frame: pd.DataFrame, target: str) -> list[str]:
    """The one honest column that tells most about the target: a number or date if there is one."""
    sample = _sample(frame)
    strengths = relations(sample, target)
    unfit = {target, *identifiers(sample), *_giveaways(sample, target, strengths)}
    # Weighed by the rows it keeps, since any two points lie on a line.
    kept = dict(zip(sample, sample.notna().to_numpy()[sample[target].notna()].sum(axis=0), strict=True))

    def merit(name: str) -> tuple[bool, float]:
        return kind_of(sample[name]) != "category", strengths.get(name, 0) ** 2 * kept[name]

    usable = [name for name in frame.columns if name not in unfit and _is_usable(sample[name])]
    return [max(usable, key=merit)] if usable else []


def relations(frame: pd.DataFrame, target: str) -> dict[str, float]:
    """Pearson's r with the target for numbers and dates, and the correlation ratio for categories."""
    sample = _sample(frame)
    if kind_of(sample[target]) == "category":
        return {}
    y = _numbers(sample[target])
    found = {
        str(name): _correlation_ratio(column, y)
        if kind_of(column) == "category"
        else _pearson(_numbers(column), y)
        for name, column in sample.items()
        if name != target
    }
    return {name: strength for name, strength in found.items() if not np.isnan(strength)}


def _sample(frame: pd.DataFrame) -> pd.DataFrame:
    """Seeded rows, in order, indexed by their place in the table."""
    size = min(SAMPLE_ROWS, max(SAMPLE_CELLS // max(frame.shape[1], 1), 500))
    if len(frame) <= size:
        return frame
    return frame.take(np.sort(np.random.default_rng(0).choice(len(frame), size, replace=False)))


def _word_list(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return re.findall(r"[^\W\d_]+", spaced.lower()) or [""]


def _words(name: str) -> set[str]:
    return set(_word_list(name))


def _numbers(column: pd.Series) -> Floats:
    if kind_of(column) == "date":
        return (column - column.min()).dt.total_seconds().to_numpy(float)
    return column.to_numpy(float, na_value=np.nan)


def _varies(values: Floats) -> bool:
    return bool(len(values) and np.fmin.reduce(values) < np.fmax.reduce(values))


def _is_usable(column: pd.Series) -> bool:
    if kind_of(column) == "category":
        return 1 < column.nunique() <= min(MAX_LEVELS, column.count() - 1)
    return _varies(_numbers(column))


def _is_named_as_id(name: str) -> bool:
    words = _word_list(name)
    return (
        name == "#"
        or words[-1] in _NUMBER_WORDS
        or set(words) <= _COUNTER_WORDS
        or bool(set(words) & _ID_WORDS)
    )


def _is_identifier(name: str, column: pd.Series) -> bool:
    if (kind := kind_of(column)) == "category":
        return bool(column.count() > 2 and column.nunique() >= 0.95 * column.count())
    values = _numbers(column)
    known = values[~np.isnan(values)]
    words, count = _words(name), len(known)
    if kind == "date" or count < 2 or (known != np.round(known)).any():
        return False
    if words & _ID_WORDS:
        return True
    if words & (_TIME_WORDS | _RANK_WORDS) or words in ({"x"}, {"y"}):
        return False
    if _is_named_as_id(name):
        return bool(column.nunique() >= 0.95 * count)
    if count < len(column) or (known[1:] <= known[:-1]).any() or column.index.dtype.kind != "i":
        return False
    # An unnamed index may skip the rows that were filtered out before saving.
    if words == {"column"}:
        return bool(known[0] <= 2 * column.index[0] + 3 and known[-1] < 2 * (column.index[-1] + 1))
    if str(name).lower().endswith("id"):
        return count > 20
    # In a handful of rows, 1, 2, 3 is as likely to be a typed input.
    return bool(count > 20 and set(np.unique(known - column.index.to_numpy())) in ({0}, {1}))


def _giveaways(sample: pd.DataFrame, target: str, strengths: dict[str, float]) -> dict[str, str]:
    inputs = [name for name in strengths if kind_of(sample[name]) == "number"]
    if not inputs:
        return {}
    y = _numbers(sample[target])
    found, twins = {}, []
    for name in (name for name in inputs if abs(strengths[name]) > 0.5):
        x = _numbers(sample[name])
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
    return found


def _how_derived(name: str, x: Floats, y: Floats, target: str, r: float) -> str | None:
    """The name must say so too: strength alone proves nothing, as a law of physics is strong."""
    words = _words(name)
    if words & _RANK_WORDS and len(x) >= 5 and abs(_pearson(_ranks(x), _ranks(y))) > 0.98:
        return f"It ranks the rows by {target}."
    if words & _BOUND_WORDS and r > 0.98 and ((x >= y).all() or (x <= y).all()):
        return f"It is {'an upper' if (x >= y).all() else 'a lower'} bound on {target}."
    if _words(target) < words - _TIME_WORDS and len(x) >= 5 and abs(_pearson(_ranks(x), _ranks(y))) > 0.9999:
        return f"It is {target} on another scale."
    return None


def _ranks(values: Floats) -> Floats:
    return np.asarray(pd.Series(values).rank(), np.float64)


def _centred(values: Floats) -> Floats:
    """Scaled first, so that squares neither overflow nor vanish."""
    values = values / (np.abs(values).max() or 1)
    return values - values.mean()


def _pearson(x: Floats, y: Floats) -> float:
    both = np.isfinite(x) & np.isfinite(y)
    x, y = x[both], y[both]
    if not (_varies(x) and _varies(y)):
        return np.nan
    x, y = _centred(x), _centred(y)
    return float(np.clip((x * y).sum() / np.sqrt((x * x).sum() * (y * y).sum()), -1, 1))


def _correlation_ratio(labels: pd.Series, y: Floats) -> float:
    both = labels.notna().to_numpy() & np.isfinite(y)
    groups, y = pd.factorize(labels[both])[0], y[both]
    sizes = np.bincount(groups)
    # With a label for nearly every row, the ratio is high whatever the target does.
    if not (_varies(y) and 1 < len(sizes) < min(len(y), MAX_LEVELS + 1)):
        return np.nan
    y = _centred(y)
    return float(min(np.sqrt((np.bincount(groups, y) ** 2 / sizes).sum() / (y * y).sum()), 1))
