"""What a fitted model and a saved one both do: predict, give ranges, and score themselves on new rows."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.design.rows import as_frame, take_columns
from linreg.errors import InputError
from linreg.statistics.covariance import t_multiple
from linreg.statistics.prediction import Predictor
from linreg.statistics.scores import Scores
from linreg.statistics.spread import Spread


@dataclass(frozen=True)
class Score(Scores):
    """In the target's own units, on the `rows` that have both the target and a prediction.

    `inside` is their share within the 95% ranges, and `before` the RMSE on unseen rows when it was fitted.
    `bias` is the mean of actual less predicted, and is `steady` if it stands out from chance.
    """

    rows: int
    inside: float
    before: float
    bias: float
    steady: bool


class Predicting(ABC):
    @property
    @abstractmethod
    def predictor(self) -> Predictor: ...

    @abstractmethod
    def spread(self, of: str = "case", method: str = "auto") -> Spread: ...

    @property
    @abstractmethod
    def unseen_rmse(self) -> float:
        """In the target's own units; NaN if there were too few rows to tell."""

    def predict(self, frame: Any) -> Floats:
        """One value a row in the target's units; NaN where a row has a gap or an unseen label."""
        return self.predictor.predict(frame)

    def predict_range(self, frame: Any, of: str = "case", method: str = "auto") -> pd.DataFrame:
        """prediction, low, high and note for each row: the 95% range of a new "case" or of the "mean".

        It comes from the misses on unseen rows, unless `method` is "classical".
        """
        return self.predictor.ranges(frame, self.spread(of, method))

    def score(self, frame: Any, method: str = "auto") -> Score:
        """How it does on new rows that have the target."""
        predictor, target = self.predictor, self.predictor.target
        frame = as_frame(frame, [*predictor.features, target.name])
        actual = target.new_column(take_columns(frame, [target.name])[0]).floats(slice(None))
        ends = target.decode(predictor.bounded(predictor.encoded(frame), self.spread(method=method)))
        known = np.isfinite(actual) & np.isfinite(ends[0])
        if not known.any():
            raise InputError(f"No row has both {target.name} and a prediction, so there is nothing to score.")
        actual, (middle, low, high) = actual[known], ends[:, known]
        # A logged target's prediction is a median, so its lean is judged on the log scale.
        leans = target.encode(actual) - target.encode(middle)
        leans = leans[np.isfinite(leans)]
        least = (
            max(t_multiple(len(leans) - 1) / len(leans) ** 0.5, 0.1) * leans.std(ddof=1)
            if len(leans) > 2
            else np.inf
        )
        bias, slack = float((actual - middle).mean()), 1e-9 * np.abs(middle)
        return Score(
            **vars(Scores.of(actual, middle)),
            rows=len(actual),
            inside=float(((low - slack <= actual) & (actual <= high + slack)).mean())
            if np.isfinite(low).all()
            else np.nan,
            before=self.unseen_rmse,
            bias=bias,
            steady=bool(
                len(leans) and np.sign(bias) * leans.mean() > least + 1e-9 * (target.high - target.low)
            ),
        )
