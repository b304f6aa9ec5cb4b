"""What to make of a table's columns: sensible defaults, and columns to be wary of."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]

MAX_LEVELS = 60
SAMPLE_ROWS = 20_000
SAMPLE_CELLS = 1_000_000

_ID_WORDS = {"id", "uuid", "guid", "key", "rowid", "isbn", "zip", "zipcode", "postcode", "phone", "sku"}
_COUNTER_WORDS = {
    "",
    "index",
    "idx",
    "row",
    "no",
    "nr",
    "num",
    "number",
    "serial",
    "sl",
    "sr",
    "s",
    "obs",
    "case",
}
_COUNTER_WORDS |= {"rownames", "unnamed", "record", "observation", "sno"}
_TIME_WORDS = {"year", "yr", "month", "day", "week", "hour", "time", "date", "t", "quarter", "period"}
_RANK_WORDS = {"rank", "ranking", "position", "place", "percentile"}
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
_USUAL_CODES = {
    float(sign * digits) for sign in (1, -1) for digits in (99, 999, 9999, 99999, 999999, 9999999)
}
_USUAL_CODES |= {
    -9.0,
    -9.9,
    -9.99,
    -0.99,
    -99.9,
    -99.99,
    -999.9,
    -999.99,
    -9999.9,
    -999.25,
    99.9,
    999.9,
    9999.9,
}


def kind_of(series: pd.Series) -> str:
    """ "number", "date" or "category"."""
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
    return [name for name in found if others > 1 or kinds[name] == "category" or _is_named_id(name)]


def giveaways(frame: pd.DataFrame, target: str) -> dict[str, str]:
    """Columns that are made from the target, each with the reason to think so."""
    sample = _sample(frame)
    return _giveaways(sample, target, relations(sample, target))


def missing_codes(frame: pd.DataFrame) -> dict[str, list[float]]:
    """Numbers such as -999 that seem to stand for a gap: round, and apart from all the real values."""
    extremes = {}
    for name, column in frame.items():
        if kind_of(column) == "number" and len(column):
            values = column.to_numpy(float, na_value=np.nan)
            extremes[str(name)] = (values, np.fmin.reduce(values), np.fmax.reduce(values))
    found = {
        name: [float(code) for code in (low, high) if _is_code(values, code)]
        for name, (values, low, high) in extremes.items()
    }
    # A code that is plain in some columns needs less proof in the others.
    known = {code for codes in found.values() for code in codes}
    for name, (values, low, _) in extremes.items():
        if low < 0 and low not in found[name] and _is_code(values, low, low in known, bool(known)):
            found[name].insert(0, float(low))
    return {name: codes for name, codes in found.items() if codes}


def default_target(frame: pd.DataFrame) -> str:
    """What a person would most likely predict: a column with a telling name, else the last number."""
    sample = _sample(frame)
    ids = set(identifiers(sample))

    def merit(place: int) -> tuple[object, ...]:
        name = frame.columns[place]
        column, words = sample[name], _words(name)
        is_number = kind_of(column) == "number"
        telling = [-tier for tier, names in enumerate(_TARGET_WORDS) if words & names]
        if "y" in words and len(words) > 1:  # As in "pos_y".
            telling = telling[1:]
        return (
            is_number,
            is_number and _varies(_numbers(column)),
            name not in ids,
            not (words <= _TIME_WORDS or words & (_RANK_WORDS | _BOUND_WORDS)),
            2 * column.count() >= len(column),
            max(telling, default=-len(_TARGET_WORDS)),
            place,
        )

    return frame.columns[max(range(frame.shape[1]), key=merit)]


def default_features(frame: pd.DataFrame, target: str) -> list[str]:
    """The one honest column that tells most about the target: a number or date if there is one."""
    sample = _sample(frame)
    strengths = relations(sample, target)
    unfit = {target, *identifiers(sample), *_giveaways(sample, target, strengths)}
    known = sample[target].notna()

    def merit(name: str) -> tuple[bool, float]:
        # Weighed by the rows it keeps, since any two points lie on a line.
        share = (sample[name].notna() & known).sum() / max(known.sum(), 1)
        return kind_of(sample[name]) != "category", strengths.get(name, 0) ** 2 * share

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


def _words(name: str) -> set[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return set(re.findall(r"[^\W\d_]+", spaced.lower())) or {""}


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


def _is_named_id(name: str) -> bool:
    words = _words(name)
    return (
        bool(words & _ID_WORDS - {"key"})
        or (words <= _COUNTER_WORDS and words not in ({"s"}, {""}))
        or name == "#"
    )


def _is_identifier(name: str, column: pd.Series) -> bool:
    kind, words = kind_of(column), _words(name)
    if kind == "category":
        return (
            column.count() > 2 and column.nunique() >= (0.95 if column.count() > 20 else 1) * column.count()
        )
    if kind == "date" or (words & _TIME_WORDS and not words & _ID_WORDS) or words & _RANK_WORDS:
        return False
    values = _numbers(column)
    known = values[~np.isnan(values)]
    if len(known) < 2 or (known != np.round(known)).any():
        return False
    if words & _ID_WORDS - {"key"}:
        return True
    if _is_named_id(name):
        return len(np.unique(known)) >= 0.95 * len(known)
    unnamed = words == {"column"}
    if unnamed and known[0] in (0, 1) and len(known) > 20 and (np.diff(known) > 0).all():
        return bool(known[-1] < 2 * (column.index[-1] + 1)) if column.index.dtype.kind == "i" else False
    counts_rows = len(known) == len(values) and column.index.dtype.kind == "i"
    counts_rows = counts_rows and any((values - column.index.to_numpy() == start).all() for start in (0, 1))
    # In a handful of rows, 1, 2, 3 is as likely to be a typed input.
    return counts_rows and words != {"x"} and (unnamed or len(known) > 20)


def _giveaways(sample: pd.DataFrame, target: str, strengths: dict[str, float]) -> dict[str, str]:
    numeric = [name for name in strengths if kind_of(sample[name]) == "number"]
    if len(strengths) < 2:
        return {}
    y = _numbers(sample[target])
    found = {}
    for name in numeric:
        if abs(strengths[name]) > 0.5:
            x = _numbers(sample[name])
            both = ~np.isnan(x) & ~np.isnan(y)
            if reason := _how_derived(name, x[both], y[both], target, strengths[name]):
                found[name] = reason
    return found


def _how_derived(name: str, x: Floats, y: Floats, target: str, r: float) -> str | None:
    """Strength alone proves nothing, as a law of physics is strong too."""
    words, many = _words(name), len(x) >= 20
    if len(x) >= 3 and (x == y).all():
        return f"It is a copy of {target}."
    if (
        words & _RANK_WORDS
        and abs(_pearson(pd.Series(x).rank().to_numpy(), pd.Series(y).rank().to_numpy())) > 0.98
    ):
        return f"It ranks the rows by {target}."
    if abs(r) > 0.98 and words & _BOUND_WORDS and ((x >= y).all() or (x <= y).all()):
        return f"It is {'an upper' if (x >= y).all() else 'a lower'} bound on {target}."
    if many and r > 0.99 and np.sqrt(np.mean((x - y) ** 2)) < 0.15 * y.std():
        return f"It is almost the same number as {target} in every row."
    if _words(target) - {""} <= words - _TIME_WORDS and words != _words(target) and len(x) >= 5:
        steps = np.diff(y[np.lexsort((y * np.sign(r), x))]) * np.sign(r)
        if (steps >= 0).all() or abs(r) > 0.9999:
            return f"It is {target} on another scale."
    return None


def _is_code(values: Floats, code: float, seen_elsewhere: bool = False, file_has_codes: bool = False) -> bool:
    usual = code in _USUAL_CODES
    if not (
        usual or (code < 0 and (code == -1 or code % 100 == 0 or code in (-77, -88, -777, -888, -32768)))
    ):
        return False
    repeats = np.count_nonzero(values == code)
    rest = values[:: max(len(values) // SAMPLE_ROWS, 1)]
    rest = rest[
        (rest != code) & ~np.isnan(rest) & ~((np.abs(rest) >= 999) & np.isin(rest, list(_USUAL_CODES)))
    ]
    if len(rest) < 3:
        return False
    low, high = rest.min(), rest.max()
    gap = low - code if code < low else code - high
    if code == -1:  # An honest value of ratios, signs and changes, so only counts and sizes qualify.
        counts = len(np.unique(rest)) > 10 and high > 5 and (rest == np.round(rest)).all()
        common = repeats > 2 * np.count_nonzero(values == np.partition(rest, 0)[0])
        return bool(
            low >= 0 and high > 5 and repeats > 1 and (low >= 5 or (counts and (file_has_codes or common)))
        )
    if code < 0 <= low:
        return bool(seen_elsewhere or repeats > 2 or (usual and (code <= -99 or gap > high - low)))
    far = gap > (high - low) * (0.5 if seen_elsewhere else 1 if abs(code) >= 999 else 2)
    return bool(far and (seen_elsewhere or repeats > 1 or (usual and abs(code) >= 999 and len(rest) > 3)))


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
    if not (_varies(y) and 1 < len(sizes) < len(y)):
        return np.nan
    y = _centred(y)
    return float(min(np.sqrt((np.bincount(groups, y) ** 2 / sizes).sum() / (y * y).sum()), 1))
