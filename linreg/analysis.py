"""All that can be worked out about one fit. `Model` adds the ways to change it and to take it away."""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from typing import Self

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.descent.loop import solve
from linreg.descent.rates import batch_limit
from linreg.descent.runs import Run
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import solver_names
from linreg.design.design import Design
from linreg.errors import InputError
from linreg.explain import effects, notes, runs
from linreg.explain.equation import Equation
from linreg.explain.words import Words
from linreg.lazy import kept, lazy
from linreg.statistics import inference, ranges, series, stability, tuning, validation
from linreg.statistics.covariance import Covariance, covariance_of
from linreg.statistics.prediction import Predictor
from linreg.statistics.scoring import Predicting
from linreg.statistics.spread import Spread
from linreg.statistics.validation import USUAL, Holdout

EXACT = SolverSettings()


class Analysis(Predicting):
    """A fitted model.

    Its coefficients, scores and `predict` describe where the run ended, or the exact optimum if it
    diverged. The statistics, validation, effects and exports always describe the exact optimum.
    """

    def __init__(
        self,
        design: Design,
        settings: CostSettings,
        descent: SolverSettings = EXACT,
        holdout: Holdout = USUAL,
    ) -> None:
        solver_names().checked("solver", descent.solver)
        self.design, self.settings, self.descent, self.holdout = design, settings, descent, holdout
        self.problem, self.words = Problem(design, settings), Words()
        self._stepped = descent.solver != "exact" and self.run.outcome != "diverged"
        self.working = (
            self.problem.basis.to_working @ self.run.weights[-1]
            if self._stepped
            else self.problem.best_working
        )

    def worded(self, words: Words) -> Self:
        """The same fit, with the user's own title, labels and units."""
        twin = copy(self)
        twin.words = words
        return twin

    def __repr__(self) -> str:
        return f"<Model {self.equation}>"

    @lazy
    def run(self) -> Run:
        return solve(self.problem, self.descent)

    @property
    def rate_limit(self) -> float:
        """Batch descent diverges above this learning rate."""
        return batch_limit(self.problem, self.descent)

    @lazy
    def _user(self) -> Floats:
        if self._stepped:
            return self.problem.in_user_units(self.run.weights[-1])
        return self.problem.best_in_user_units

    @property
    def intercept(self) -> float:
        return float(self._user[0])

    @property
    def coefficients(self) -> "pd.Series[float]":
        return pd.Series(self._user[1:], index=self.design.terms.names[1:], name="coefficient", copy=True)

    @property
    def equation(self) -> str:
        return Equation(self.design, self.working).text

    @property
    def rows_used(self) -> int:
        return self.design.count

    @property
    def notes(self) -> list[str]:
        found = notes.about_fit(self.problem) + notes.about_settings(self.settings, self.holdout.searched)
        return (
            found
            if self.descent.solver == "exact"
            else found + runs.about_run(self.problem, self.descent, self.run)
        )

    @property
    def rmse(self) -> float:
        return float(np.sqrt(self.design.squared_error(self.working) / self.rows_used))

    @property
    def mae(self) -> float:
        return float(np.abs(self.residuals).mean())

    @property
    def r2(self) -> float:
        """Uncentred when the terms can make no constant, as in statsmodels."""
        return inference.r_squared(self.design, self.working)

    @property
    def adjusted_r2(self) -> float:
        return inference.adjusted_r_squared(self.problem, self.r2)

    @lazy
    def residuals(self) -> Floats:
        """Actual less fitted for each row used, on the log scale if the target is logged."""
        return self.design.residuals(self.working, self.design.rows)

    @property
    def predictor(self) -> Predictor:
        return Predictor(self.design.terms, self.design.target, self.working)

    @kept
    def spread(self, of: str = "case", method: str = "auto") -> Spread:
        return ranges.spread_of(self.problem, self.holdout, of, method)

    @property
    def unseen_rmse(self) -> float:
        return self.cross_validate().in_units.rmse if self.rows_used >= 3 else np.nan

    def covariance(self, errors: str = "auto") -> Covariance:
        # A penalised fit reports none, so it is spared the pass that a robust one takes.
        chosen = "classical" if self.problem.penalised and errors == "auto" else errors
        return covariance_of(self.design, chosen, self.holdout.split)

    def summary(self, errors: str = "auto") -> pd.DataFrame:
        """coefficient, std_error, t, p, low and high (95%). A penalised or searched fit has only the first.

        `errors` is "classical", "hc3" or "serial"; "auto" takes the one that the residuals call for.
        """
        table = inference.summary(self.problem, self.covariance(errors))
        return table[["coefficient"]].reindex(columns=table.columns) if self.holdout.searched else table

    def f_test(self, errors: str = "auto") -> inference.FTest | None:
        return None if self.holdout.searched else inference.f_test(self.problem, self.covariance(errors))

    def vif(self) -> "pd.Series[float]":
        return inference.vif(self.design)

    def cooks_distance(self) -> "pd.Series[float]":
        """Of the unpenalised fit, indexed by each row's position in the frame."""
        return stability.cooks_distance(self.design)

    def _holdout(self, split: str | None) -> Holdout:
        return replace(self.holdout, split=split) if split else self.holdout

    def cross_validate(self, split: str | None = None) -> validation.Validation:
        """Scores on unseen rows: five random "folds", or for a series the "last" rows from earlier ones."""
        return self._validated(self._holdout(split))

    @kept
    def _validated(self, holdout: Holdout) -> validation.Validation:
        return validation.validate(self.design, self.settings, holdout)

    def by_degree(self, split: str | None = None) -> pd.DataFrame:
        return tuning.by_degree(self.design, self.settings, self._holdout(split))

    def by_strength(
        self, strengths: Iterable[float] | None = None, split: str | None = None
    ) -> tuning.StrengthPath:
        return tuning.by_strength(self.design, self.settings, self._holdout(split), strengths)

    def simplest(self, split: str | None = None) -> tuning.Choice:
        """The simplest degree and strength within one standard error of the best."""
        return tuning.simplest(self.design, self.settings, self._holdout(split))

    def effects(self) -> pd.DataFrame:
        """Each feature's importance and a sentence in its own units, most important first."""
        return effects.effects(self.problem, self.holdout)

    @property
    def is_series(self) -> bool:
        return self.holdout.is_series(self.design)

    def forecast(self, periods: int) -> pd.DataFrame:
        """The next periods of a series with their ranges. Other features are at typical values."""
        if not self.is_series:
            raise InputError(
                "A forecast needs a series, with a date, years or an even count among the features."
            )
        rows = series.next_rows(self.design, periods)
        return pd.concat([rows, self.predict_range(rows)], axis=1)

    def stability(self) -> stability.Stability:
        return stability.resample(self.design, self.settings, self.descent.seed)
