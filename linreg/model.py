"""`fit`, and the model that it returns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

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
from linreg.design.design import Design, prepare
from linreg.design.recipe import Recipe
from linreg.errors import InputError
from linreg.explain import effects, export, notes, runs
from linreg.explain.equation import Equation
from linreg.lazy import kept, lazy
from linreg.options import Names
from linreg.statistics import inference, ranges, series, stability, tuning, validation
from linreg.statistics.covariance import Covariance, covariance_of
from linreg.statistics.prediction import Predictor
from linreg.statistics.spread import Spread
from linreg.statistics.validation import USUAL, Holdout
from linreg.wording import listed

_EXACT = SolverSettings()


def fit(
    frame: pd.DataFrame,
    target: str,
    features: Sequence[str],
    *,
    degree: int = Recipe.degree,
    interactions: bool = Recipe.interactions,
    harmonics: int = Recipe.harmonics,
    period: float | None = Recipe.period,
    log: Sequence[str] = Recipe.log,
    intercept: bool = Recipe.intercept,
    terms: Sequence[Sequence[Any]] = Recipe.terms,
    keep: Mapping[str, Any] | Sequence[Sequence[Any]] = Recipe.keep,
    leave_out: Iterable[int] = Recipe.leave_out,
    scaling: str = CostSettings.scaling,
    penalty: str = CostSettings.penalty,
    strength: float = CostSettings.strength,
    l1_ratio: float = CostSettings.l1_ratio,
    solver: str = SolverSettings.solver,
    learning_rate: float | None = SolverSettings.learning_rate,
    steps: int | None = SolverSettings.steps,
    start: Iterable[float] | None = SolverSettings.start,
    seed: int = SolverSettings.seed,
    batch_size: int = SolverSettings.batch_size,
    beta: float = SolverSettings.beta,
    decay: bool = SolverSettings.decay,
    split: str | None = Holdout.split,
    searched: bool = Holdout.searched,
) -> "Model":
    """Minimise SSE / 2n + strength * (r |w|₁ + (1 - r) |w|² / 2) over the weights w of the scaled terms.

    r is 0 for ridge, 1 for lasso and `l1_ratio` for elastic net. Rows with a gap in a used column are
    left out. Whatever cannot be fitted raises `InputError`. docs/api.md describes each argument.
    """
    given = locals()
    recipe, cost, descent = Recipe.among(given), CostSettings.among(given), SolverSettings.among(given)
    holdout = Holdout.among(given)
    return Model(prepare(frame, recipe), cost, descent, holdout)


class Model:
    """A fitted model.

    Its coefficients, scores and `predict` describe where the run ended, or the exact optimum if it
    diverged. The statistics, validation, effects and exports always describe the exact optimum.
    """

    def __init__(
        self,
        design: Design,
        settings: CostSettings,
        descent: SolverSettings = _EXACT,
        holdout: Holdout = USUAL,
    ) -> None:
        solver_names().checked("solver", descent.solver)
        self.design, self.settings, self.descent, self.holdout = design, settings, descent, holdout
        self.problem = Problem(design, settings)
        self._stepped = descent.solver != "exact" and self.run.outcome != "diverged"
        self.working = (
            self.problem.basis.to_working @ self.run.weights[-1]
            if self._stepped
            else self.problem.best_working
        )

    def refit(self, **changes: Any) -> "Model":
        """The same terms with another solver, rate, penalty or scaling, with no new pass over the rows."""
        current = vars(self.settings) | vars(self.descent) | vars(self.holdout)
        if unknown := sorted(changes.keys() - current.keys()):
            raise InputError(f"refit cannot change {listed(unknown)}. Call fit again.")
        given = current | changes
        return Model(
            self.design, CostSettings.among(given), SolverSettings.among(given), Holdout.among(given)
        )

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

    def predict(self, frame: pd.DataFrame) -> Floats:
        """One value a row in the target's units; NaN where a row has a gap or an unseen label."""
        return self.predictor.predict(frame)

    def predict_range(self, frame: pd.DataFrame, of: str = "case", method: str = "auto") -> pd.DataFrame:
        """prediction, low, high and note for each row: the 95% range of a new "case" or of the "mean".

        It comes from the misses on unseen rows, unless `method` is "classical".
        """
        return self.predictor.ranges(frame, self.spread(of, method))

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

    def without(self, positions: Iterable[int]) -> "Model":
        """The same model fitted without the rows at these positions of the frame."""
        return Model(stability.without(self.design, positions), self.settings, self.descent, self.holdout)

    def to_csv(self, errors: str = "auto") -> str:
        return export.safe_csv(self.summary(errors).rename_axis("term").reset_index())

    def to_formula(self, percents: Sequence[str] = ()) -> str:
        """A spreadsheet formula that expects the features in A2, B2 and so on.

        `percents` names the features whose cells will hold 45%, which a spreadsheet stores as 0.45.
        """
        return export.formula(self.problem, Names().checked("percents", percents))

    def to_script(self, file: str = "data.csv", **reading: Any) -> str:
        """Python that reads `file` with these `read_table` arguments and repeats the fit."""
        return export.script(self.design.recipe, self.settings, export.read_call(file, reading))
