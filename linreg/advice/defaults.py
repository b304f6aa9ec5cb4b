"""The target and the feature to start with."""

import numpy as np
import pandas as pd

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
from linreg.advice.identity import identifiers
from linreg.advice.leaks import find_giveaways
from linreg.advice.strength import relations
from linreg.design.inputs import MAX_LEVELS

# From the surest sign of a target to the weakest.
_TARGET_WORDS = [
    set(words.split())
    for words in (
        "y target response outcome label",
        "price sales salary profit revenue score quality charges medv mpg saleprice",
        "value cost yield wage rent strength rating demand consumption cycles tip",
        "average total amount count",
    )
]


def default_target(frame: pd.DataFrame) -> str:
    """What a person would most likely predict: a column with a telling name, else the last number."""
    sample = sample_of(frame)
    ids = set(identifiers(sample))

    def merit(place: int) -> tuple[object, ...]:
        name = frame.columns[place]
        if kind_of(sample[name]) != "number":
            return (False,)
        values, words = numbers_in(sample[name]), words_in(name)
        known = values[~np.isnan(values)]
        # A y among other words, as in "pos_y", is a coordinate.
        telling = [-tier for tier, names in enumerate(_TARGET_WORDS) if (words - {"y"} or words) & names]
        return (
            True,
            varies(known),
            name not in ids,
            not (words <= TIME_WORDS or words & (RANK_WORDS | BOUND_WORDS)),
            np.count_nonzero((known >= 1900) & (known <= 2100) & (known % 1 == 0)) <= 0.9 * len(known),
            2 * len(known) >= len(values),
            max(telling, default=-len(_TARGET_WORDS)),
            place,
        )

    return frame.columns[max(range(frame.shape[1]), key=merit)]


def default_features(frame: pd.DataFrame, target: str) -> list[str]:
    """The one honest column that tells most about the target: a number or date if there is one."""
    sample = sample_of(frame)
    strengths = relations(sample, target)
    unfit = {target, *identifiers(sample), *find_giveaways(sample, target, strengths)}
    # Weighed by the rows it keeps, since any two points lie on a line.
    kept = dict(zip(sample, sample.notna().to_numpy()[sample[target].notna()].sum(axis=0), strict=True))

    def merit(name: str) -> tuple[bool, float]:
        return kind_of(sample[name]) != "category", strengths.get(name, 0) ** 2 * kept[name]

    usable = [name for name in frame.columns if name not in unfit and _is_usable(sample[name])]
    return [max(usable, key=merit)] if usable else []


def _is_usable(column: pd.Series) -> bool:
    if kind_of(column) == "category":
        return 1 < column.nunique() <= min(MAX_LEVELS, column.count() - 1)
    return varies(numbers_in(column))
